// What a call of allowTo() needs of the NSGs and the firewall on its way.
import { isPrivateRange } from "../../core/address/azure-ranges";
import { type Cidr, contains, overlaps } from "../../core/address/cidr";
import { isReserved, tableOf } from "./attachments";
import { azureName } from "./azure-name";
import {
  byPath,
  type ClusterDeclaration,
  mainUse,
  type NetworkDeclaration,
  type SecurityRuleSpec,
  type SubnetDeclaration,
} from "./declarations";
import { intendedRange, knownRanges, mayComeFromPool, ruleRanges } from "./known-values";
import { WEB_PORTS } from "./library-rules";

export type Destination<Subnet extends SubnetDeclaration = SubnetDeclaration> =
  /** All of a subnet, or one address in it that only Azure knows. */
  | { readonly kind: "subnet"; readonly subnet: Subnet; readonly address?: string }
  | { readonly kind: "ranges"; readonly ranges: readonly string[] }
  | { readonly kind: "host"; readonly name: string };

/** A flow that the user allows. */
export interface OpeningDeclaration<Subnet extends SubnetDeclaration = SubnetDeclaration> {
  /** Unique in the app, and part of its rules' names. */
  readonly name: string;
  readonly from: { readonly subnet: Subnet } | { readonly cluster: ClusterDeclaration };
  readonly to: Destination<Subnet>;
  readonly protocol: "Tcp" | "Udp";
  readonly ports: readonly string[];
  readonly priority: number;
}

/** What lies around the network that a flow starts in. */
export interface Surroundings<Subnet extends SubnetDeclaration> {
  /** The networks that it reaches with no firewall between, itself among them. */
  readonly neighbours: readonly NetworkDeclaration[];
  /** The address space of those, and of a hub that the app does not hold. */
  readonly nearRanges: readonly string[];
  /** The subnets of those, and of the other spokes of its hub. */
  readonly subnets: () => readonly Subnet[];
  /** Whether the app writes rules to its firewall, and whether those may name hosts on any port. */
  readonly firewall: "none" | "web names" | "all names";
  /** The addresses that the firewall sends from when it translates. Undefined when they are not known. */
  readonly firewallRange: string | undefined;
  /** The ranges that a name leads to, if they are private. */
  readonly privateRangesOf: (name: string) => readonly string[];
}

export interface FirewallOpening {
  readonly name: string;
  readonly sources: readonly string[];
  readonly protocol: "Tcp" | "Udp";
  readonly ports: readonly string[];
  readonly to: { readonly addresses: readonly string[] } | { readonly host: string };
  /** Set when clients call the host by its address, so that no application rule would match. */
  readonly byAddress?: boolean;
  /** Only for a host on web ports. */
  readonly denies?: boolean;
}

export interface OpeningNeeds<Subnet> {
  readonly rules: readonly (readonly [Subnet, SecurityRuleSpec])[];
  readonly firewall: FirewallOpening | undefined;
  /** The places that the app does not own, each with the rule that it needs. */
  readonly requests: readonly string[];
}

/** Whether an application rule can match it, which reads the name from the request. */
export function isWebTraffic({ protocol, ports }: Pick<OpeningDeclaration, "protocol" | "ports">): boolean {
  return protocol === "Tcp" && ports.every((port) => WEB_PORTS.includes(port));
}

/**
 * The subnets whose addresses a cluster's pods are seen with. Those of a pod subnet keep their own. All others have an
 * address of the node subnet, their own or their node's.
 */
export function podSourcesOf(cluster: ClusterDeclaration): SubnetDeclaration[] {
  const usedFor = (use: string): SubnetDeclaration[] =>
    byPath(cluster.uses.keys()).filter((subnet) => mainUse(cluster, subnet) === use);
  return usedFor("pods").length > 0 ? usedFor("pods") : usedFor("nodes");
}

export function needsOf<Subnet extends SubnetDeclaration>(
  opening: OpeningDeclaration<Subnet>,
  around: Surroundings<Subnet>,
): OpeningNeeds<Subnet> {
  const { name, from, to, protocol, ports, priority } = opening;
  const senders = "subnet" in from ? [from.subnet] : (podSourcesOf(from.cluster) as Subnet[]);
  const sources = ipv4RangesOf(senders);
  const inspected = senders.filter((sender) => passesFirewall(sender, to, around));
  const canOpen =
    around.firewall === "all names" ||
    (around.firewall === "web names" && (to.kind !== "host" || isWebTraffic(opening)));
  const opensFirewall = inspected.length > 0 && canOpen;

  const rule = (
    direction: "Inbound" | "Outbound",
    seen: readonly string[],
    destinations: readonly string[],
  ): SecurityRuleSpec => ({
    name: azureName(80, name, direction === "Inbound" ? "in" : "out"),
    priority,
    direction,
    access: "Allow",
    protocol,
    ports,
    sources: seen,
    destinations,
  });
  // An NSG knows no names. Its rule for one is wider than asked, so it is written only where the firewall narrows it.
  const outbound = (to.kind !== "host" ? senders : opensFirewall ? inspected : []).map(
    (sender) => [sender, rule("Outbound", ipv4RangesOf([sender]), addressesOf(to, around))] as const,
  );
  const inbound = receiversOf(to, around).map(({ subnet, addresses }) => {
    // The firewall hides the sender from any address that is not private.
    const range = intendedRange(subnet.cidr);
    const isTranslated = inspected.length > 0 && range !== undefined && !isPrivateRange(range);
    return [
      subnet,
      rule("Inbound", isTranslated && around.firewallRange ? [around.firewallRange] : sources, addresses),
    ] as const;
  });

  const wanted = [...outbound, ...inbound].filter(
    ([subnet, { sources, destinations }]) => !isReserved(subnet) && sources.length > 0 && destinations.length > 0,
  );
  const target = to.kind === "host" ? { host: to.name } : { addresses: addressesOf(to, around) };
  const traffic = (seen: readonly string[], destinations: readonly string[]): string =>
    `${protocol.toUpperCase()} ${ports.join(", ")} from ${seen.join(", ")} to ${destinations.join(", ")}`;
  return {
    rules: wanted.filter(([subnet]) => !subnet.existing),
    firewall:
      opensFirewall && sources.length > 0
        ? { name, sources: ipv4RangesOf(inspected), protocol, ports, to: target }
        : undefined,
    requests: [
      ...(inspected.length > 0 && !canOpen
        ? [`On the firewall: ${traffic(ipv4RangesOf(inspected), target.addresses ?? [target.host])}`]
        : []),
      ...wanted
        .filter(([subnet]) => subnet.existing)
        .map(
          ([subnet, spec]) =>
            `In the NSG of subnet "${subnet.name}", ${spec.direction.toLowerCase()}: ${traffic(spec.sources, spec.destinations)}`,
        ),
    ],
  };
}

function ipv4RangesOf(subnets: readonly SubnetDeclaration[]): string[] {
  return ruleRanges(
    subnets.map(({ cidr }) => cidr),
    4,
  );
}

function addressesOf<Subnet extends SubnetDeclaration>(
  to: Destination<Subnet>,
  around: Surroundings<Subnet>,
): readonly string[] {
  if (to.kind === "ranges") return to.ranges;
  if (to.kind === "subnet") return to.address ? [to.address] : ipv4RangesOf([to.subnet]);
  const ranges = around.privateRangesOf(to.name);
  return ranges.length > 0 ? ranges : ["Internet"];
}

/** The app's subnets that the destination lies in, each with its part of it. */
function receiversOf<Subnet extends SubnetDeclaration>(
  to: Destination<Subnet>,
  around: Surroundings<Subnet>,
): { subnet: Subnet; addresses: readonly string[] }[] {
  if (to.kind === "host") return [];
  if (to.kind === "subnet") return [{ subnet: to.subnet, addresses: addressesOf(to, around) }];
  const wanted = to.ranges.flatMap((range) => intendedRange(range) ?? []);
  return around.subnets().flatMap((subnet) => {
    // A subnet from a pool may be anywhere in its VNet. A rule for addresses that it does not get matches nothing.
    const known = knownRanges(subnet.pooled ? subnet.network.addressSpace : [subnet.cidr]);
    const elsewhere = (): Cidr[] => [
      ...knownRanges(around.nearRanges),
      ...(subnet.network.routing?.otherNetworks ?? []),
    ];
    const places =
      subnet.pooled && known.length === 0 ? wanted.filter((range) => mayComeFromPool(range, elsewhere())) : known;
    const parts = places.flatMap((own) =>
      wanted.filter((range) => overlaps(range, own)).map((range) => (contains(own, range) ? range : own)),
    );
    return parts.length > 0
      ? {
          subnet,
          addresses: ruleRanges(
            parts.map(({ text }) => text),
            4,
          ),
        }
      : [];
  });
}

/** Whether adding the subnet, which may be its network's first, can change what a flow to the destination needs. */
export function mayLeadTo(to: Destination, { cidr, pooled, network }: SubnetDeclaration): boolean {
  if (to.kind !== "ranges") return false;
  const places = knownRanges([cidr, ...network.addressSpace]);
  return knownRanges(to.ranges).some(
    (range) =>
      places.some((place) => overlaps(range, place)) ||
      (pooled && mayComeFromPool(range, network.routing?.otherNetworks ?? [])),
  );
}

function passesFirewall<Subnet extends SubnetDeclaration>(
  sender: Subnet,
  to: Destination<Subnet>,
  around: Surroundings<Subnet>,
): boolean {
  const { routing, outboundType } = sender.network;
  const isForced = outboundType === "userDefinedRouting" && sender.routed !== false;
  const table = routing && tableOf(sender) !== undefined ? routing.withRoutes(sender.routes) : undefined;
  const near = around.nearRanges.flatMap((range) => intendedRange(range) ?? []);
  const leadsThere = (range: Cidr | undefined, isNear: boolean): boolean =>
    (range !== undefined && table?.sendsToAppliance(range, near) === true) ||
    (!isNear && isForced && (!table || !range));

  if (to.kind === "host") return isForced;
  if (to.kind === "subnet")
    return leadsThere(intendedRange(to.subnet.cidr), around.neighbours.includes(to.subnet.network));
  return to.ranges
    .map(intendedRange)
    .some((range) => leadsThere(range, range !== undefined && near.some((own) => contains(own, range))));
}
