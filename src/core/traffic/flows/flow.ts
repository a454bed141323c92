import type { Ip } from "../../address/ip";
import { groupBy, groupsOf } from "../../common/group";
import { memoize } from "../../common/memoize";
import type { Cluster } from "../../model/cluster";
import type { Model } from "../../model/model";
import type { Vnet } from "../../model/network";
import type { Element } from "../../model/resource";
import type { Service } from "../../model/services";
import { ifKnown, type Unknown, type Values } from "../../model/value";
import type { PlacedEndpoint } from "../../topology/endpoints";
import { clusterSubnets, nodeSubnets } from "../../topology/topology";
import type { RequiredHost } from "../firewall/needed-hosts";
import { partyAt } from "../parties/locate";
import { clusterParty, poolParty } from "../parties/private";
import type { Party } from "../party";
import type { Branch, Flow } from "../trace";

/** Why a configuration needs a flow, or seems to. index.ts lists where each comes from. */
export type Purpose =
  | "cluster-traffic"
  | "dns"
  | "dns-upstream"
  | "gmsa"
  | "api-server"
  | "api-name"
  | "api-address"
  | "api-client"
  | "egress"
  | "egress-host"
  | "direct-egress"
  | "machine-egress"
  | "proxy"
  | "named-proxy"
  | "health-probe"
  | "ingress"
  | "dnat"
  | "gateway-management"
  | "gateway-probe"
  | "gateway-listener"
  | "gateway-backend"
  | "endpoint"
  | "endpoint-name"
  | "service"
  | "kms"
  | "allowed"
  | "route"
  | "return-path"
  | "forwarding-rule";

export interface ImpliedFlow extends Flow {
  readonly purpose: Purpose;
  /** The cluster, gateway or rule that implies it. */
  readonly owner: Element;
  /** The words that follow "which", such as "nodes need for DNS". */
  readonly need: string;
  /** Whether the owner cannot run without it, surely means it to pass, or only seems to. */
  readonly weight: "vital" | "meant" | "seeming";
  /** Shared by flows that can stand in for each other, such as those to two DNS servers. */
  readonly group?: object | undefined;
  /** Whether all is well if any address or port of it, or of its group, gets through. */
  readonly isAnyEnough?: boolean;
  /** Set when something unknown may make it needless. */
  readonly doubt?: Unknown | undefined;
  /** For a host that AKS or an add-on calls. */
  readonly host?: RequiredHost;
  /** The endpoint whose name is looked up. */
  readonly endpoint?: PlacedEndpoint;
  /** The service that is used. */
  readonly target?: Service;
}

export interface TracedFlow extends ImpliedFlow {
  readonly branches: readonly Branch[];
}

/** The cluster's nodes, in each of their subnets. */
export function nodesOf(cluster: Cluster): Party[] {
  return partiesOf(cluster).filter(({ subnet }) => nodeSubnets(cluster).includes(subnet!));
}

/** Its pods, in each subnet that their traffic leaves from. */
export const podsOf = memoize((cluster: Cluster): Party[] =>
  [...groupBy(cluster.pools, ({ podSubnet, subnet }) => podSubnet ?? subnet)].map(([subnet, pools]) =>
    poolParty("pods", cluster, pools, subnet),
  ),
);

/** Its nodes and pods, in each of its subnets. */
export const partiesOf = memoize((cluster: Cluster): Party[] =>
  clusterSubnets(cluster).map((subnet) => clusterParty(cluster, subnet)),
);

/** The VNet's DNS servers, in sets that see the same zones. It has one empty set for Azure's own resolver. */
export function resolverSets(model: Model, vnet: Vnet): Values<Ip>[] {
  const sets = groupsOf(vnet.dnsServers, (server) => {
    const { role, vnet: home, firewall } = ifKnown(partyAt(model, server, { vnet })) ?? {};
    return firewall ?? home ?? role;
  });
  return sets.length > 0 ? sets : [[]];
}
