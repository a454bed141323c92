import { PRIVATE_RANGES } from "../../address/azure-ranges";
import { divide, spansOf } from "../../address/spans";
import { groupsOf } from "../../common/group";
import type { AksCluster } from "../../model/cluster";
import type { Model } from "../../model/model";
import type { Route, Subnet } from "../../model/network";
import { isServiceTag } from "../../model/service-tag";
import { AddressOf, firstUnknown, ifKnown, isKnown, knownItems, type Value } from "../../model/value";
import { clusterSubnets, routesOwnEgress } from "../../topology/topology";
import { isIndispensable, neededHosts, needsPublicHosts, requiredHostParty } from "../firewall/needed-hosts";
import { EVERY_PORT, tcp } from "../match";
import { virtualNetworkTag } from "../nsg/virtual-network-tag";
import { partiesAt, partyAt } from "../parties/locate";
import { azureHost, internet } from "../parties/public";
import type { Party } from "../party";
import { internetRoute } from "../routes/survey";
import { defaultRoute } from "../routes/tables";
import { type ImpliedFlow, nodesOf, partiesOf } from "./flow";

/** The hosts that every node needs, as one party. */
export const AKS_HOSTS = azureHost(
  "the hosts of AKS",
  undefined,
  (tag) => /^(azurecloud|azurefrontdoor|microsoftcontainerregistry)/.test(tag) && "perhaps",
);

const AKS_NEED = "nodes need for their images and for Azure's APIs";

/** From the nodes to the internet. */
export function nodeEgress(cluster: AksCluster): ImpliedFlow[] {
  const { outboundType } = cluster.network;
  if (outboundType === "none" || outboundType === "block") return [];
  return nodesOf(cluster).map((from) => ({
    purpose: "egress",
    owner: cluster,
    need: AKS_NEED,
    weight: cluster.behindHttpProxy ? "meant" : "vital",
    doubt: firstUnknown([outboundType]),
    from,
    to: AKS_HOSTS,
    service: tcp(443),
  }));
}

/** To each host that AKS and the add-ons call. Only a firewall's rules tell these apart. */
export function hostFlows(model: Model, cluster: AksCluster): ImpliedFlow[] {
  if (model.firewalls.length + model.firewallRules.length === 0 || !needsPublicHosts(cluster)) return [];
  return partiesOf(cluster)
    .filter(({ subnet }) => ifKnown(internetRoute(model, subnet!).route)?.hop !== "Internet")
    .flatMap((from) =>
      neededHosts(model, cluster, from.subnet!).map(({ host, doubt }): ImpliedFlow => ({
        purpose: "egress-host",
        owner: cluster,
        need: host.purpose === "aks" ? AKS_NEED : "the cluster needs for its add-ons and its Windows or GPU pools",
        weight: isIndispensable(host) ? "vital" : "meant",
        doubt,
        host,
        from,
        to: requiredHostParty(host),
        service: tcp(host.port),
      })),
    );
}

/** From a cluster's private subnets, along each route that takes some destinations straight to the internet. */
export function directEgress(model: Model, cluster: AksCluster): ImpliedFlow[] {
  // udr-next-hop reports a default route that goes to Internet.
  const skipsDefault = routesOwnEgress(cluster) === true;
  return nodesOf(cluster).flatMap((from) =>
    alongInternetRoutes(model, from, skipsDefault).map((way) => ({ ...way, purpose: "direct-egress", owner: cluster })),
  );
}

export function alongInternetRoutes(
  model: Model,
  from: Party,
  skipsDefault: boolean,
): Omit<ImpliedFlow, "purpose" | "owner">[] {
  const { settings, routeTable } = from.subnet!;
  const table = settings.defaultOutbound === true ? undefined : ifKnown(routeTable);
  const skipped = table && skipsDefault && defaultRoute(table);
  return (table?.routes ?? [])
    .filter((route) => route.hop === "Internet" || !isKnown(route.hop))
    .filter((route) => route !== skipped && !(route.prefix instanceof AddressOf))
    .flatMap((route) =>
      targetsOf(model, route).map((to) => ({
        need: `route "${route.label}" is for`,
        weight: "meant",
        from,
        to,
        service: tcp(EVERY_PORT),
      })),
    );
}

function targetsOf(model: Model, { prefix }: Route): Value<Party>[] {
  if (!isKnown(prefix)) return [prefix];
  if (!isServiceTag(prefix)) return partiesAt(model, prefix).filter(({ role }) => role === "public");
  return [{ ...azureHost(prefix.tag, undefined, (tag) => tag === prefix.tag.toLowerCase()), text: prefix.tag }];
}

/** From the nodes to their HTTP proxy. One that is given by name could be anywhere outside the cluster. */
export function proxyFlows(model: Model, cluster: AksCluster): ImpliedFlow[] {
  const { present = false, urls = [] } = cluster.features.proxy ?? {};
  if (present === false) return [];
  const common = { owner: cluster, need: "nodes need to reach their HTTP proxy", doubt: firstUnknown([present]) };
  const endpoints = groupsOf(urls, ({ endpoint }) =>
    isKnown(endpoint) ? `${endpoint.address?.text} ${endpoint.port}` : endpoint,
  );
  return nodesOf(cluster).flatMap((from) =>
    endpoints.flatMap(([{ endpoint }]): ImpliedFlow[] => {
      const { address, port, mayBePublic } = ifKnown(endpoint) ?? {};
      if (address && port)
        return [
          { purpose: "proxy", weight: "vital", from, to: partyAt(model, address, from), service: tcp(port), ...common },
        ];
      if (!mayDenyOutbound(from.subnet!) || (isKnown(endpoint) && !port)) return [];
      const places = isKnown(endpoint)
        ? [...neighbours(model, cluster, from.subnet!), ...(mayBePublic ? [internet(model)] : [])]
        : [endpoint];
      return places.map((to) => ({
        purpose: "named-proxy",
        weight: "meant",
        isAnyEnough: true,
        group: places,
        from,
        to,
        service: tcp(port ?? EVERY_PORT),
        ...common,
      }));
    }),
  );
}

function mayDenyOutbound({ securityGroup }: Subnet): boolean {
  return (
    !isKnown(securityGroup) ||
    (securityGroup?.rules.some(({ allows, direction }) => allows !== true && direction !== "Inbound") ?? false)
  );
}

/** The private addresses that the subnet can call, other than the cluster's own. */
function neighbours(model: Model, cluster: AksCluster, subnet: Subnet): Party[] {
  const own = spansOf(
    knownItems([...clusterSubnets(cluster).flatMap(({ prefixes }) => prefixes), ...cluster.podCidrs]),
  );
  const near = knownItems(virtualNetworkTag(model, subnet)).flatMap((range) =>
    range.family === 6 ? [] : range.prefix > 0 ? range : PRIVATE_RANGES,
  );
  const spans = divide(spansOf(near), own).outside;
  const text = "VirtualNetwork";
  return spans.length > 0
    ? [{ role: "host", title: "the networks around", text, spans, elements: [], vnet: subnet.vnet }]
    : [];
}
