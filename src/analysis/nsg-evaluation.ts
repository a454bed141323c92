import { type Cidr, contains, samplePoints } from "../address/cidr";
import { isServiceTag, type Subnet } from "../model/network";
import type { Direction, SecurityGroup, SecurityRule, TrafficMatch } from "../model/security";
import { ifKnown, isKnown, knownItems, Unknown, type Value, type Values } from "../model/value";
import { memoize } from "./memoize";
import { routingView } from "./paths";
import { peerRanges } from "./topology";
import { allOf, anyOf, type Match, matchesPacket, type Packet, type Party, type Service } from "./traffic-match";

export interface Verdict {
  readonly allowed: boolean;
  /** Undefined when one of Azure's default rules decided. */
  readonly rule: SecurityRule | undefined;
}

export interface Flow extends Service {
  readonly source: Cidr | Extract<Party, string>;
  readonly destination: Cidr | Extract<Party, string>;
}

export interface Denial {
  readonly group: SecurityGroup;
  readonly direction: Direction;
  /** Undefined when Azure's closing deny-all did it. */
  readonly rule: SecurityRule | undefined;
  /** False when some addresses of the flow get through. */
  readonly total: boolean;
}

function between(source: string, destination: string): TrafficMatch {
  const ports = [{ from: 0, to: 65535 }];
  return { protocols: ["*"], ports, sources: [{ tag: source }], destinations: [{ tag: destination }] };
}

const DEFAULT_ALLOWS: Record<Direction, TrafficMatch[]> = {
  Inbound: [between("VirtualNetwork", "VirtualNetwork"), between("AzureLoadBalancer", "*")],
  Outbound: [between("VirtualNetwork", "VirtualNetwork"), between("*", "Internet"), between("*", "AzurePlatformDNS")],
};

/** A rule of unknown priority sorts first: it might come before any other. */
const byPriority = memoize((group: SecurityGroup) =>
  group.rules.toSorted((a, b) => (ifKnown(a.priority) ?? 0) - (ifKnown(b.priority) ?? 0)),
);

/** The lowest priority that matches decides. A rule that might match spoils the answer only if it would change it. */
export function evaluatePacket(
  group: SecurityGroup,
  direction: Direction,
  packet: Packet,
  virtualNetwork: Values<Cidr>,
): Value<Verdict> {
  const doubts: { allows: Value<boolean>; cause: Unknown }[] = [];
  const settle = (verdict: Verdict): Value<Verdict> =>
    doubts.find((doubt) => doubt.allows !== verdict.allowed)?.cause ?? verdict;

  for (const rule of byPriority(group)) {
    const { allows } = rule;
    const match = matchesRule(rule, direction, packet, virtualNetwork);
    if (match === false) continue;
    if (match === true && isKnown(allows)) return settle({ allowed: allows, rule });
    doubts.push({ allows, cause: causeOfDoubt(rule, match) });
  }
  const byDefault = anyOf(DEFAULT_ALLOWS[direction], (rule) => matchesPacket(rule, packet, virtualNetwork));
  return byDefault instanceof Unknown ? byDefault : settle({ allowed: byDefault === true, rule: undefined });
}

function matchesRule(rule: SecurityRule, direction: Direction, packet: Packet, virtualNetwork: Values<Cidr>): Match {
  if (isKnown(rule.direction) && rule.direction !== direction) return false;
  return allOf([
    isKnown(rule.direction) || rule.direction,
    isKnown(rule.priority) || rule.priority,
    // Clients pick an ephemeral source port, so a rule for a few source ports matches next to nothing.
    anyOf(rule.sourcePorts, ({ from, to }) => from <= 49152 && to >= 60999),
    matchesPacket(rule, packet, virtualNetwork),
  ]);
}

function causeOfDoubt(rule: SecurityRule, match: Match): Unknown {
  if (match instanceof Unknown) return match;
  if (!isKnown(rule.allows)) return rule.allows;
  return new Unknown(rule.path, `Whether the public addresses of rule "${rule.label}" cover the traffic is not known`);
}

/** The VirtualNetwork tag: the VNet, its peers, on-premises ranges and the prefixes of user routes. */
const virtualNetworkTag = memoize((subnet: Subnet): Values<Cidr> => [
  ...subnet.vnet.addressSpace,
  ...subnet.prefixes,
  ...peerRanges(subnet.vnet),
  ...subnet.vnet.onPremisesRanges,
  ...routingView(subnet).userRoutes.map((route) => route.prefix),
]);

const rangesInRules = memoize((group: SecurityGroup) =>
  knownItems(group.rules.flatMap((rule) => [...rule.sources, ...rule.destinations])).flatMap((pattern) =>
    isServiceTag(pattern) ? [] : [pattern],
  ),
);

/** What the subnet's NSG blocks of a flow, if anything. `routed` adds ranges that the cluster itself writes routes for. */
export function findDenial(
  subnet: Subnet,
  direction: Direction,
  flow: Flow,
  routed: readonly Cidr[] = [],
): Value<Denial> | undefined {
  const group = subnet.securityGroup;
  if (!group || !isKnown(group)) return group;
  if (passesByDefault(subnet, group, direction, flow)) return undefined;
  const virtualNetwork = [...virtualNetworkTag(subnet), ...routed];
  const parties = (end: Flow["source"]): Party[] =>
    typeof end === "string" ? [end] : samplePoints(end, rangesInRules(group));
  const { protocol, port } = flow;
  const verdicts = parties(flow.source).flatMap((source) =>
    parties(flow.destination).map((destination) =>
      evaluatePacket(group, direction, { protocol, port, source, destination }, virtualNetwork),
    ),
  );
  const denials = knownItems(verdicts).filter((verdict) => !verdict.allowed);
  const denial = denials.find((verdict) => verdict.rule) ?? denials[0];
  if (!denial) return verdicts.find((verdict) => verdict instanceof Unknown);
  return { group, direction, rule: denial.rule, total: denials.length === verdicts.length };
}

/** The usual case: no rule denies anything, and the default rules let the VNet talk to itself and to Azure. */
function passesByDefault({ vnet }: Subnet, group: SecurityGroup, direction: Direction, flow: Flow): boolean {
  const inVnet = (end: Flow["source"]): boolean =>
    typeof end !== "string" && vnet.addressSpace.some((space) => isKnown(space) && contains(space, end));
  const toAzure =
    direction === "Outbound" && (flow.destination === "azure-dns" || flow.destination === "aks-endpoints");
  return (
    group.rules.every((rule) => rule.allows === true) && inVnet(flow.source) && (toAzure || inVnet(flow.destination))
  );
}

export function describeDenial({ group, direction, rule }: Denial): string {
  const decider = rule ? `Rule "${rule.label}"` : `The default rule DenyAll${direction}`;
  return `${decider} of NSG "${group.label}" denies ${direction.toLowerCase()}`;
}
