import { comparePaths } from "../../core/common/path-order";
import type { Direction } from "../../core/model/security";
import type { RouteSpec, RoutingPolicy } from "./routing-policy";

// What the constructs declare. Everything else in this folder is a function of these, and none of it depends on the
// order in which a list or map here was filled.

export interface NetworkDeclaration {
  /** Absent for an existing VNet in which the library creates no route table, other than a gateway's. */
  readonly routing: RoutingPolicy | undefined;
  /** Whether the network has routes, in a table of the library's or in that of an existing VNet's owner. */
  readonly hasRoutes: boolean;
  /** Whether the owner's route table was declared. */
  readonly hasExistingTable: boolean;
  readonly addressSpace: readonly string[];
  readonly outboundType: string;
  readonly dnsServers: readonly string[];
  /** Set for an existing VNet whose `dnsServers` prop was omitted, so that it may have any servers. */
  readonly dnsServersUndeclared?: boolean;
  /** The `subnetRouteTables` prop: for each subnet's name in lower case, the name that its table is called after. */
  readonly subnetRouteTables?: ReadonlyMap<string, string>;
  readonly subnets: readonly SubnetDeclaration[];
}

interface Placed {
  /** Unique in the app. */
  readonly path: string;
  /** The path from before any move. Names and order rest on this one. */
  readonly deployedPath: string;
}

export interface SubnetDeclaration extends Placed {
  readonly network: NetworkDeclaration;
  readonly name: string;
  readonly cidr: string;
  readonly ipv6Cidr?: string | undefined;
  /** Whether an IPAM pool assigns its ranges. `cidr` is then a token that stands for them all. */
  readonly pooled: boolean;
  readonly routed: boolean | undefined;
  readonly purpose: Purpose | undefined;
  /** The service that the user delegates it to. */
  readonly delegation: string | undefined;
  /** Whether someone else owns it. */
  readonly existing: boolean;
  /** The user's own rules. */
  readonly rules: readonly SecurityRuleSpec[];
  /** The rules that calls of `allowTo` need here, by the name of each call. */
  readonly openings: ReadonlyMap<string, readonly SecurityRuleSpec[]>;
  /** The routes from `addRoute`. They go into the subnet's table, and have no say in which table that is. */
  readonly routes: readonly RouteSpec[];
  readonly clusters: ReadonlySet<ClusterDeclaration>;
  /** The clusters that take their ingress from it. */
  readonly ingressOf: ReadonlySet<ClusterDeclaration>;
  readonly hasEndpoints: boolean;
}

export type Purpose = "APPLICATION_GATEWAY" | "GATEWAY_FOR_CONTAINERS" | "PRIVATE_ENDPOINTS";

/** How a cluster uses a subnet. A subnet with "windows" also has "nodes" or "pods". */
export type SubnetUse = "nodes" | "pods" | "api-server" | "windows";

export interface ClusterDeclaration extends Placed {
  readonly kind: "aks" | "self-managed";
  /** The subnet of the system pool, or of a self-managed control plane's own nodes. */
  readonly primarySubnet: SubnetDeclaration;
  readonly kubenet: boolean;
  /** What its route table is named after, when it has one to itself. */
  readonly ownTable: string | undefined;
  /** Set for an AKS cluster whose props omit `ownRouteTable`. */
  readonly mustChooseTable?: boolean;
  /** The pod ranges that lie outside the VNet's subnets. */
  readonly podRanges: readonly string[];
  /** The private zone of its API server. */
  readonly zone: object | undefined;
  readonly uses: ReadonlyMap<SubnetDeclaration, ReadonlySet<SubnetUse>>;
  /** The subnets of its internal load balancers and gateways. */
  readonly ingress: ReadonlySet<SubnetDeclaration>;
  /** Whether AKS itself attaches things to the VNet, beyond the subnets that it is given. */
  readonly managesVnet?: boolean;
  /** The URLs of its HTTP and HTTPS proxies. */
  readonly proxyAddresses?: readonly string[] | undefined;
}

export interface SecurityRuleSpec {
  readonly name: string;
  readonly priority: number;
  readonly direction: Direction;
  readonly access: "Allow" | "Deny";
  readonly protocol: string;
  readonly ports: readonly string[];
  readonly sources: readonly string[];
  readonly destinations: readonly string[];
}

const BY_PRECEDENCE = ["nodes", "pods", "api-server"] as const;

/**
 * If a cluster uses one subnet in two ways, the subnet is wired for the use that comes first in `BY_PRECEDENCE`. The
 * checks report the mix.
 */
export function mainUse(cluster: ClusterDeclaration, subnet: SubnetDeclaration): SubnetUse | undefined {
  return BY_PRECEDENCE.find((use) => cluster.uses.get(subnet)?.has(use));
}

/** The clusters that put the subnet to one of these uses. */
export function usersOf(subnet: SubnetDeclaration, ...uses: SubnetUse[]): ClusterDeclaration[] {
  return byPath(subnet.clusters).filter((cluster) => uses.some((use) => use === mainUse(cluster, subnet)));
}

export function byPath<T extends Pick<Placed, "deployedPath">>(items: Iterable<T>): T[] {
  return [...items].sort((a, b) => comparePaths({ path: a.deployedPath }, { path: b.deployedPath }));
}

export function rangesOf({ cidr, ipv6Cidr }: Pick<SubnetDeclaration, "cidr" | "ipv6Cidr">): string[] {
  return ipv6Cidr === undefined ? [cidr] : [cidr, ipv6Cidr];
}
