// The NSG rules for the gateways and private endpoints next to a cluster, and for the traffic that a user's deny-all
// rule would otherwise block.
import { proxyEndpoint } from "../../core/address/proxy-url";
import { distinct } from "../../core/common/lists";
import type { Direction } from "../../core/model/security";
import {
  byPath,
  type ClusterDeclaration,
  type NetworkDeclaration,
  type SecurityRuleSpec,
  type SubnetDeclaration,
  usersOf,
} from "./declarations";
import { knownAddress, ruleRanges } from "./known-values";
import { type LibraryRule, WEB_PORTS } from "./library-rules";
import { holdsEndpoints, isGateway } from "./subnet-services";

const ANY = ["*"];
/** The priority of the first of the allow rules that the library adds ahead of a user's deny. */
const FIRST_ALLOW_PRIORITY = 1020;

type AllowRule = Pick<LibraryRule, "name" | "priority"> &
  Partial<Pick<SecurityRuleSpec, "protocol" | "ports" | "sources" | "destinations">>;

export function neighbourTraffic(subnet: SubnetDeclaration): SecurityRuleSpec[] {
  // Most subnets need none of these rules, and this runs for every declaration, so it returns early.
  if (!subnet.purpose && subnet.rules.length === 0 && [...subnet.clusters].every(({ ingress }) => ingress.size === 0)) {
    return [];
  }
  return [...allow("Inbound", inbound(subnet)), ...allow("Outbound", outbound(subnet))];
}

function inbound(subnet: SubnetDeclaration): AllowRule[] {
  const probes: AllowRule = { name: "allow-load-balancer-probes", priority: 1020, sources: ["AzureLoadBalancer"] };
  if (isGateway(subnet)) {
    const manager: AllowRule = { name: "allow-gateway-manager", priority: 1000, sources: ["GatewayManager"] };
    return [
      ...(subnet.purpose === "APPLICATION_GATEWAY" ? [{ ...manager, protocol: "Tcp", ports: ["65200-65535"] }] : []),
      { name: "allow-listeners", priority: 1010, protocol: "Tcp", ports: WEB_PORTS },
      probes,
    ];
  }
  const clusters = usersOf(subnet, "nodes", "pods");
  const gateways = clusters.flatMap(({ ingress }) => [...ingress].filter(isGateway));
  const clients = subnet.purpose === "PRIVATE_ENDPOINTS" ? subnet.network.subnets.filter(callsEndpoints) : [];
  return [
    ...(clusters.length > 0 && hasLaterDeny(subnet, "Inbound") ? [probes] : []),
    { name: "allow-gateways", priority: 1030, sources: cidrsOf(gateways), destinations: backendsOf(clusters) },
    { name: "allow-endpoint-clients", priority: 1040, sources: cidrsOf(clients), destinations: cidrsOf([subnet]) },
  ];
}

function outbound(subnet: SubnetDeclaration): AllowRule[] {
  const { outboundType, subnets } = subnet.network;
  const clusters = usersOf(subnet, "nodes", "pods");
  const internet: AllowRule = { name: "allow-internet", priority: 1020, destinations: ["Internet"] };
  const backends: AllowRule = { name: "allow-backends", priority: 1030 };
  const always = isGateway(subnet)
    ? [internet, { ...backends, destinations: backendsOf(byPath(subnet.ingressOf)) }]
    : [];
  if (!hasLaterDeny(subnet, "Outbound") || !callsEndpoints(subnet)) return always;

  return [
    ...always,
    ...(clusters.length > 0 && outboundType !== "none" ? [{ ...internet, protocol: "Tcp", ports: WEB_PORTS }] : []),
    // An integrated API server calls kubelets and webhooks.
    ...(isGateway(subnet) ? [] : [{ ...backends, destinations: backendsOf(usersOf(subnet, "api-server")) }]),
    { name: "allow-private-endpoints", priority: 1040, destinations: cidrsOf(subnets.filter(holdsEndpoints)) },
    ...toDnsServers(subnet.network),
    ...toProxies(clusters, outboundType === "none"),
  ];
}

/**
 * An NSG takes no host names. For a proxy that is given by name, the rules open its port to every destination that the
 * name could resolve to.
 */
function toProxies(clusters: readonly ClusterDeclaration[], isIsolated: boolean): AllowRule[] {
  const proxies = clusters.flatMap(({ proxyAddresses = [] }) => proxyAddresses.map(proxyEndpoint));
  const addresses = new Set(proxies.flatMap(({ address }) => address?.text ?? []));
  const named = proxies.filter(({ address }) => !address);
  const portsOf = (some: typeof proxies): string[] => distinct(some.flatMap(({ port }) => port?.toString() ?? []));
  const maybePublic = isIsolated ? [] : named.filter(({ mayBePublic }) => mayBePublic);
  const publicPorts = portsOf(maybePublic).filter((port) => !WEB_PORTS.includes(port));
  const protocol = "Tcp";
  return [
    { name: "allow-proxy", priority: 1060, protocol, destinations: [...addresses] },
    { name: "allow-proxy-port", priority: 1061, protocol, ports: portsOf(named), destinations: ["VirtualNetwork"] },
    { name: "allow-proxy-port-internet", priority: 1062, protocol, ports: publicPorts, destinations: ["Internet"] },
  ];
}

/** A rule takes addresses of one family. Servers that were not declared may be anywhere that the VNet is connected to. */
function toDnsServers({ dnsServers, dnsServersUndeclared }: NetworkDeclaration): AllowRule[] {
  const ipv6 = dnsServers.filter((server) => knownAddress(server)?.family === 6);
  const others = dnsServersUndeclared ? ["VirtualNetwork"] : dnsServers.filter((server) => !ipv6.includes(server));
  return [
    { name: "allow-dns", priority: 1050, ports: ["53"], destinations: others },
    { name: "allow-dns-ipv6", priority: 1051, ports: ["53"], destinations: ipv6 },
  ];
}

/**
 * Whether the user has a deny rule that is evaluated after the library's allow rules. A deny that comes before them is
 * meant to override them, so it needs none.
 */
function hasLaterDeny({ rules }: SubnetDeclaration, direction: Direction): boolean {
  return rules.some(
    (rule) =>
      // A priority that is a token is a negative number here. It may turn out to be any, so it counts as coming after.
      rule.access === "Deny" &&
      rule.direction === direction &&
      !(rule.priority > 0 && rule.priority < FIRST_ALLOW_PRIORITY),
  );
}

/**
 * Whether the subnet holds clients of private endpoints: pods and nodes, an API server that fetches its keys, or a
 * gateway that fetches its certificates.
 */
function callsEndpoints(subnet: SubnetDeclaration): boolean {
  return subnet.clusters.size > 0 || isGateway(subnet);
}

/** Nodes, pods and the frontends of internal load balancers, whose addresses the nodes' NSG sees. */
function backendsOf(clusters: readonly ClusterDeclaration[]): string[] {
  const ranges = clusters.flatMap(({ uses, ingress, podRanges }) => [
    ...cidrsOf([...uses.keys(), ...[...ingress].filter((subnet) => !isGateway(subnet))]),
    ...podRanges,
  ]);
  return ruleRanges(ranges, 4);
}

function cidrsOf(subnets: readonly SubnetDeclaration[]): string[] {
  return ruleRanges(
    byPath(subnets).map(({ cidr }) => cidr),
    4,
  );
}

/** Fills in the rules' defaults, and leaves out any rule that has no source, no destination or no port. */
function allow(direction: Direction, rules: readonly AllowRule[]): SecurityRuleSpec[] {
  const anything = { protocol: "*", ports: ANY, sources: ANY, destinations: ANY };
  return rules
    .map((rule): SecurityRuleSpec => ({ direction, access: "Allow", ...anything, ...rule }))
    .filter(({ sources, destinations, ports }) => sources.length > 0 && destinations.length > 0 && ports.length > 0);
}
