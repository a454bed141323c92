import { cloudOf } from "../../../core/address/cloud";
import type { Ip } from "../../../core/address/ip";
import { groupBy } from "../../../core/common/group";
import type { AksCluster } from "../../../core/model/cluster";
import type { PrivateZone, Vnet } from "../../../core/model/network";
import { worded } from "../../../core/model/terms";
import { ifKnown, isKnown, knownItems, Unknown } from "../../../core/model/value";
import { clusterVnet } from "../../../core/topology/topology";
import { flowsFor, hopsOf } from "../../../core/traffic/flows";
import type { TracedFlow } from "../../../core/traffic/flows/flow";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { texts } from "../wording";

const forward = ({ location }: AksCluster): string =>
  `make sure that they forward ${cloudOf(ifKnown(location)).apiSuffix} to 168.63.129.16 from a VNet linked to the zone.`;

export const privateCustomDns = defineRule({
  id: "private-custom-dns",
  summary: "DNS servers that cannot resolve a private API server",
  severities: ["error", "warning"],
  why: "Nodes find a private API server through your DNS servers, which see its zone only from a VNet linked to it. The zone that AKS makes is linked to the cluster's VNet alone, so with resolvers elsewhere creation fails. A custom zone with no link to their VNet is a warning, and unchecked when the zone is made elsewhere.",
  fix: "Use a custom zone, linked to the resolvers' VNet before the cluster is created.",
  azureCodes: ["VMExtensionError_K8SAPIServerDNSLookupFail"],
  sources: ["aks-private-clusters", "support-dns-lookup"],
  example: ({ cluster, customZone, dnsServers, peer, privateCluster, zoneLink }) => ({
    given: [privateCluster, peer("hub", "10.50.0.0/22"), dnsServers("10.50.1.4")],
    wrong: cluster({ private_dns_zone_id: "System" }),
    right: [customZone(), zoneLink("hub")],
    show: ["dns_servers", "hub.address_space", "private_cluster_enabled"],
  }),
  check(model, judge) {
    for (const [cluster, flows] of groupBy(flowsFor(model, "api-name"), ({ owner }) => owner as AksCluster)) {
      const { zone } = cluster.apiServer;
      const vnet = clusterVnet(cluster)!;
      if (!judge.knowsAll([flows[0].to, ...vnet.dnsServers]) || !judge.knows(zone) || zone === "none") continue;
      const lookups = flows.flatMap(lookupOf).filter(({ outcome }) => outcome !== "resolved");
      if (lookups.length === 0) continue;
      if (zone === "system")
        checkSystemZone(cluster, vnet, lookups.length < flows.length, lookups, model.privateZones, judge);
      else checkCustomZone(cluster, zone, lookups, judge);
    }
  },
});

interface Lookup {
  readonly servers: readonly Ip[];
  /** It is "presumed" when the zone is there for a server of the user's own, if that passes the query on. */
  readonly outcome: "resolved" | "presumed" | "missed" | Unknown;
}

/** There is none when the query does not reach the servers, which other rules report. */
function lookupOf(flow: TracedFlow): Lookup[] {
  const hops = hopsOf(flow).filter(({ kind }) => kind === "name");
  const isSure = hops.every(({ outcome }) => outcome === "passed");
  const outcome =
    hops.find(({ cause }) => cause)?.cause ??
    (hops.some(({ missed }) => missed) ? "missed" : isSure ? "resolved" : "presumed");
  return hops.length > 0 ? [{ servers: knownItems(flow.dnsServers!), outcome }] : [];
}

function checkSystemZone(
  cluster: AksCluster,
  vnet: Vnet,
  someResolve: boolean,
  lookups: readonly Lookup[],
  zones: readonly PrivateZone[],
  judge: Judge<"error" | "warning">,
): void {
  if (!judge.knowsAll(vnet.addressSpace)) return;
  const servers = lookups.flatMap((lookup) => lookup.servers);
  const uses = `The private cluster uses the System zone and the DNS servers ${texts(servers)}`;
  // The servers may still resolve the zone. Some teams link AKS's own zone while the cluster is being created, and
  // others forward to a resolver in the cluster's VNet.
  const linkedLater = zones.some((zone) => !isKnown(zone.name) && zone.links.length > 0);
  const hasResolver = vnet.subnets.some(({ delegations }) => delegations.includes("Microsoft.Network/dnsResolvers"));
  if (someResolve || lookups.some(({ outcome }) => outcome !== "missed") || linkedLater || hasResolver) {
    judge.warn(cluster, `${uses}, which must be able to resolve that zone.`, forward(cluster));
  } else {
    judge.error(
      cluster,
      `${uses}, which are outside VNet "${vnet.label}", the only one that AKS links the zone to.`,
      worded(cluster, {
        terraform:
          "set private_dns_zone_id to a custom zone that is linked to the servers' VNet, and give a UserAssigned identity Private DNS Zone Contributor on the zone and Network Contributor on the cluster's VNet.",
        props:
          "use the custom zone that ApiServer.privateEndpoint() makes, with the servers' VNet as its resolverVnetId.",
      }),
    );
  }
}

function checkCustomZone(
  cluster: AksCluster,
  zone: PrivateZone,
  lookups: readonly Lookup[],
  judge: Judge<"warning">,
): void {
  // Nothing shows that the owner of an existing zone has linked it.
  const isUnlinked = ({ outcome }: Lookup): boolean =>
    outcome === "missed" || (!isKnown(outcome) && !zone.managed && zone.links.length === 0);
  const unlinked = lookups.filter(isUnlinked).flatMap(({ servers }) => servers);
  if (!judge.knows(zone.otherLinks)) return;
  if (unlinked.length === 0) {
    judge.unchecked(new Unknown(cluster.path, `Whether the DNS servers forward "${zone.label}" to Azure is not known`));
    return;
  }
  const home = `the VNet of the DNS servers ${texts(unlinked)}`;
  const link = worded(cluster, {
    terraform: "link it there with an azurerm_private_dns_zone_virtual_network_link",
    props: "link it there with the API server's resolverVnetId",
  });
  const fix = `${link}, or ${forward(cluster)}`;
  if (zone.managed) judge.warn(cluster, `The configuration does not link zone "${zone.label}" to ${home}.`, fix);
  else
    judge.outOfView(
      cluster,
      `Zone "${zone.label}" is made elsewhere, so whether it is linked to ${home} is not known.`,
      `if it is not, ${fix}`,
    );
}
