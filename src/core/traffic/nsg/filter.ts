import { hostRange } from "../../address/cidr";
import type { Ip } from "../../address/ip";
import { extentIn, spansOf } from "../../address/spans";
import { distinct } from "../../common/lists";
import { memoize } from "../../common/memoize";
import type { Peering, Subnet } from "../../model/network";
import { type Direction, LOWEST_PRIORITY, type SecurityGroup, type SecurityRule } from "../../model/security";
import { isServiceTag } from "../../model/service-tag";
import { worded } from "../../model/terms";
import { AddressOf, isKnown, type Value } from "../../model/value";
import { halfOf } from "../../topology/peerings";
import { addressCover, causeOf, condition, type Cover, firstMatch, isAddressOf, mayMatch, portCover } from "../cover";
import type { Step } from "../hop";
import { allOf, anyOf, DNS_PORT, matchesProtocol } from "../match";
import { describeEnds, describePorts, type Packet, type Side } from "../packet";
import { AZURE_RESOLVER } from "../parties/public";
import type { Party } from "../party";
import type { Walk } from "../walk";
import { type RuleInForce, rulesInForce } from "./rule-order";
import { type TagCover, virtualNetworkCover } from "./virtual-network-tag";

/** Takes a packet through the NSGs of a party's subnet and network interface. It is undefined if one blocks it. */
export function filter(walk: Walk, packet: Packet, direction: Direction, { subnet, host }: Party): true | undefined {
  if (!subnet) return true;
  const { adminRules } = subnet.vnet;
  if (adminRules) walk.unknown(packet, "nsg", adminRules.doubt, { vnet: subnet.vnet });
  if (adminRules?.mayOverrideNsgs) return true;
  const groups = [subnet.securityGroup, host?.securityGroup];
  for (const group of direction === "Inbound" ? groups : groups.reverse()) {
    if (group === undefined) continue;
    if (!isKnown(group)) walk.unknown(packet, "nsg", group, { vnet: subnet.vnet });
    else if (!applyGroup(walk, packet, direction, subnet, group)) return undefined;
  }
  return true;
}

interface Decision {
  readonly by: RuleInForce;
  readonly allowed: Value<boolean>;
}

function applyGroup(
  walk: Walk,
  packet: Packet,
  direction: Direction,
  subnet: Subnet,
  group: SecurityGroup,
): true | undefined {
  const tagOf = memoize((side: Side) => virtualNetworkCover(walk.model, subnet, direction, side));
  let dispute: string | undefined;
  const decideWith = (reading: (cover: TagCover) => Cover): Decision =>
    decide(group, direction, packet, (side) => {
      dispute ??= tagOf(side).dispute;
      return reading(tagOf(side));
    });
  const { by, allowed } = decideWith((cover) => cover);
  const step: Step = {
    kind: "nsg",
    elements: distinct([by.written, group, ...closedPeerings(packet, subnet, allowed)]),
    vnet: subnet.vnet,
    nsg: { group, rule: by.written, direction },
    text: () => describe(packet, direction, group, by, allowed === true),
    fix: allowed === false ? () => addAllow(packet, direction, group, by.written) : undefined,
  };
  if (!isKnown(allowed)) return walk.unknown(packet, "nsg", allowed, { elements: [group, allowed], vnet: subnet.vnet });

  const leaning = allowed ? "passed" : "blocked";
  const unless = (doubt: string): true =>
    walk.doubt(packet, { ...step, text: () => `${step.text()}, ${doubt}` }, { leaning });
  const otherwise =
    dispute && decideWith((cover) => (cover.dispute ? { ...cover, otherwise: !cover.otherwise } : cover));
  if (otherwise && otherwise.allowed !== allowed) {
    return unless(`${allowed ? "if" : "unless"} the VirtualNetwork tag holds ${dispute}`);
  }
  if (allowed) return walk.pass(packet, step);
  if (direction === "Outbound" && asksOwnDnsServer(packet, subnet)) {
    return unless("unless queries to a VNet's DNS servers bypass the sender's NSG");
  }
  if (
    !by.written &&
    [packet.source, packet.destination].some(
      ({ party }) => party.role === "overlay" && party.cluster!.mode === "overlay",
    )
  ) {
    // Microsoft's pages differ on whether an overlay needs rules beside the default ones.
    const isWithinCluster = packet.source.party.cluster === packet.destination.party.cluster;
    return walk.doubt(packet, { ...step, seemsHarmless: isWithinCluster }, { leaning });
  }
  return walk.block(packet, step);
}

function decide(group: SecurityGroup, direction: Direction, packet: Packet, tagOf: (side: Side) => Cover): Decision {
  const { source, destination, protocol, port } = packet;
  // Only a rule that names one of the Azure host's services by its tag applies to it.
  const onlyTag = destination.party.role === "platform" ? destination.party.inTag : undefined;
  const coversOf = (rule: RuleInForce): Cover[] | undefined => {
    const applies = allOf([rule.inForce, matchesProtocol(rule, protocol)]);
    if (applies === false) return undefined;
    const ports = portCover(port, rule.ports);
    if (!mayMatch([ports])) return undefined;
    const target = onlyTag
      ? condition(anyOf(rule.destinations, (pattern) => isServiceTag(pattern) && onlyTag(pattern.tag.toLowerCase())))
      : addressCover(destination, rule.destinations, () => tagOf(destination));
    return [condition(applies), ports, addressCover(source, rule.sources, () => tagOf(source)), target];
  };
  const { by = UNFILTERED, rivals } = firstMatch(rulesInForce(group)[direction], coversOf, ({ allows }) => allows);
  const rival = rivals.find(({ rule }) => rule.allows !== by.allows);
  return { by, allowed: rival ? causeOf(rival.match, rival.rule.written ?? group) : by.allows };
}

/** Stands for the lack of any rule, which happens only for a service of the Azure host. */
const UNFILTERED: RuleInForce = {
  label: "",
  allows: true,
  inForce: true,
  protocols: [],
  ports: [],
  sources: [],
  destinations: [],
};

/** One of Microsoft's pages says that such queries bypass the NSG, and also that the NSG must allow them. */
function asksOwnDnsServer({ destination: { party }, port }: Packet, { vnet }: Subnet): boolean {
  const isServer = (server: Value<Ip>): boolean =>
    server instanceof AddressOf
      ? isAddressOf(server, party) === true
      : isKnown(server) && isKnown(party.spans) && extentIn(party.spans, spansOf([hostRange(server)])) === "all";
  return (
    party.role !== "platform" && vnet.dnsServers.some(isServer) && port.isIn([[BigInt(DNS_PORT), BigInt(DNS_PORT)]])
  );
}

/** The half of a peering that keeps the other end out of this subnet's VirtualNetwork tag. */
function closedPeerings({ source, destination }: Packet, { vnet }: Subnet, allowed: Value<boolean>): Peering[] {
  if (allowed !== false) return [];
  const halves = distinct([source.party.vnet, destination.party.vnet].map((other) => other && halfOf(vnet, other)));
  return halves.filter(({ allowsAccess }) => allowsAccess === false);
}

function describe(
  packet: Packet,
  direction: Direction,
  group: SecurityGroup,
  by: RuleInForce,
  allowed: boolean,
): string {
  if (by === UNFILTERED) return `No rule of NSG "${group.label}" names ${packet.destination.party.text}`;
  const decider = `${by.written ? `Rule "${by.label}"` : `The default rule ${by.label}`} of NSG "${group.label}"`;
  if (allowed) return `${decider} lets it ${direction === "Inbound" ? "in" : "out"}`;
  return `${decider} denies ${direction.toLowerCase()} ${describePorts(packet)} ${describeEnds(packet)}`;
}

function addAllow(packet: Packet, direction: Direction, group: SecurityGroup, rule: SecurityRule | undefined): string {
  // Azure refuses an allow rule for the tag of one of the host's services, so the deny itself must go.
  if (packet.destination.party === AZURE_RESOLVER)
    return `delete "${rule?.label}", or give the VNet DNS servers of its own`;
  if (packet.destination.party.role === "platform") return `delete "${rule?.label}"`;
  const add = `add an ${direction.toLowerCase()} rule`;
  const method = direction === "Inbound" ? "allowInbound" : "allowOutbound";
  const how = worded(group, { terraform: "", props: `, with the subnet's ${method}()`, existing: "" });
  const allows = `that allows traffic ${describeEnds(packet)}${how}`;
  if (typeof rule?.priority !== "number") return `${add} ${allows}`;
  return rule.priority > LOWEST_PRIORITY
    ? `${add} with a priority below ${rule.priority} ${allows}`
    : `give "${rule.label}" a later priority, and ${add} ahead of it ${allows}`;
}
