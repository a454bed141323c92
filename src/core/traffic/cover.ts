// Which rule of a list decides a packet, for NSGs and firewalls alike.
import { ANYWHERE, PUBLIC_SPACE } from "../address/azure-ranges";
import type { Cidr } from "../address/cidr";
import { type Extent, extentIn, intersects, type Spans, spansOf, union } from "../address/spans";
import { distinct } from "../common/lists";
import { memoize } from "../common/memoize";
import { isAksPool } from "../model/cluster";
import type { Named } from "../model/resource";
import { type AddressPattern, AssignedTo, MembersOf, type PortRange } from "../model/security";
import { isKnownRange, type ServiceTag } from "../model/service-tag";
import {
  AddressOf,
  firstUnknown,
  ifKnown,
  isKnown,
  knownItems,
  Unknown,
  type Value,
  type Values,
} from "../model/value";
import { allOf, anyOf, either, type Match } from "./match";
import type { Field, Side } from "./packet";
import type { Party } from "./party";

/** What a rule matches of one field: the values in `sure`, and any other as `otherwise` says. */
export interface Cover {
  readonly field?: Field | undefined;
  readonly sure: readonly Spans[];
  readonly otherwise: Match;
}

/** A condition that no field decides. */
export function condition(otherwise: Match): Cover {
  return { sure: [], otherwise };
}

export const portSpans = memoize((ports: Values<PortRange>) =>
  union(knownItems(ports).map(({ from, to }) => [BigInt(from), BigInt(to)])),
);

export function portCover(field: Field, ports: Values<PortRange>): Cover {
  return { field, sure: [portSpans(ports)], otherwise: firstUnknown(ports) ?? false };
}

/** A public range with a longer prefix than this cannot be relied on to hold an address that Azure picks. */
const WIDE_PREFIX = 8;

export function isNarrow({ prefix }: Cidr): boolean {
  return prefix > WIDE_PREFIX;
}

const sortedPatterns = memoize((patterns: Values<AddressPattern>) => {
  const ranges = patterns.filter(isKnownRange);
  return {
    spans: spansOf(ranges),
    wide: spansOf(ranges.filter((range) => !isNarrow(range))),
    hasNarrowPublic: ranges.some(
      (range) => isNarrow(range) && intersects(spansOf([range]), PUBLIC_SPACE[range.family]),
    ),
    holdsAll: ranges.some(({ text }) => text === ANYWHERE.text),
    others: patterns.filter((pattern): pattern is Value<ServiceTag> => !isKnownRange(pattern)),
  };
});

/** @param virtualNetwork What the tag of that name holds of the side, where the tag has a meaning. */
export function addressCover(
  { party, address }: Side,
  patterns: Values<AddressPattern>,
  virtualNetwork?: () => Cover,
): Cover {
  const { spans, wide, hasNarrowPublic, holdsAll, others } = sortedPatterns(patterns);
  const isPicked = party.inNarrowRange !== undefined;
  const sure = [isPicked ? wide : spans];
  let otherwise: Match = isKnown(address)
    ? isPicked && hasNarrowPublic && party.inNarrowRange
    : holdsAll || (spans.length > 0 && address);
  for (const pattern of others) {
    const isOwnTag = isKnown(pattern) && pattern.tag.toLowerCase() === "virtualnetwork";
    const cover = isOwnTag ? virtualNetwork?.() : undefined;
    if (cover) sure.push(...cover.sure);
    otherwise = either(otherwise, cover ? cover.otherwise : holds(pattern, party));
  }
  return { field: ifKnown(address), sure, otherwise };
}

function holds(pattern: Value<ServiceTag>, party: Party): Match {
  if (pattern instanceof AddressOf) return isAddressOf(pattern, party);
  if (pattern instanceof AssignedTo) return isInAssigned(party, pattern);
  if (pattern instanceof MembersOf) return isMember(party, pattern);
  if (!isKnown(pattern)) return pattern;
  const tag = pattern.tag.toLowerCase();
  return tag === "*" || (tag === "internet" && party.role === "public") || (party.inTag?.(tag) ?? false);
}

/** A party with no list of owners was given by its digits, which could be those of any resource. */
export function isAddressOf(address: AddressOf, { role, owners }: Party): Value<boolean> {
  if (address.isPublic !== (role === "public")) return false;
  return owners?.includes(address.owner) ?? (address.isPublic && address);
}

/** Networks that reach each other do not overlap, so a party that is surely somewhere else is outside the ranges. */
function isInAssigned({ role, vnet, subnet }: Party, ranges: AssignedTo): Match {
  if (role === "public" || role === "platform" || role === "overlay") return false;
  if (subnet?.path === ranges.owner || vnet?.path === ranges.owner) return true;
  return subnet?.managed && vnet?.managed ? false : ranges;
}

function isMember({ host, endpoint, pools }: Party, members: MembersOf): Match {
  const joins = (groups: Values<string>): Match => anyOf(groups, (group) => group === members.group);
  const member = host ?? endpoint;
  if (member) return joins(member.applicationGroups);
  const answers = distinct(
    pools?.map((pool) => (isAksPool(pool) && !pool.viaAzapi ? joins(pool.applicationGroups) : members)) ?? [],
  );
  return answers.length > 1 ? members : (answers[0] ?? false);
}

function extentOf({ field, sure, otherwise }: Cover): Extent {
  if (otherwise === true) return "all";
  const extents = field ? sure.map((spans) => extentIn(field.spans, spans)) : [];
  return extents.includes("all") ? "all" : otherwise !== false || extents.includes("some") ? "some" : "none";
}

export function mayMatch(covers: readonly Cover[]): boolean {
  return covers.every((cover) => extentOf(cover) !== "none");
}

/** Whether all the covers match. It divides the packet's fields until the answer is the same for all that is left. */
export function matches(covers: readonly Cover[]): Match {
  let answer: Match = mayMatch(covers);
  for (const { field, sure, otherwise } of covers) {
    if (answer === false) break;
    if (otherwise !== true && !sure.some((spans) => field?.isIn(spans))) answer = allOf([answer, otherwise]);
  }
  return answer;
}

export interface FirstMatch<Rule> {
  readonly by: Rule | undefined;
  /** The rules before it that may match. */
  readonly rivals: readonly { readonly rule: Rule; readonly match: Match }[];
}

/**
 * The first rule that surely matches.
 * @param coversOf Undefined for a rule that cannot match.
 * @param effectOf Equal for rules that do the same with a packet.
 */
export function firstMatch<Rule>(
  rules: Iterable<Rule>,
  coversOf: (rule: Rule) => Cover[] | undefined,
  effectOf: (rule: Rule) => unknown,
): FirstMatch<Rule> {
  const candidates: { rule: Rule; covers: Cover[] }[] = [];
  for (const rule of rules) {
    const covers = coversOf(rule);
    if (!covers || !mayMatch(covers)) continue;
    candidates.push({ rule, covers });
    if (!covers.every((cover) => extentOf(cover) === "all")) continue;
    // Earlier rules that do the same as this one need not divide the packet.
    if (candidates.every((earlier) => effectOf(earlier.rule) === effectOf(rule))) return { by: rule, rivals: [] };
    break;
  }
  const rivals: { rule: Rule; match: Match }[] = [];
  for (const { rule, covers } of candidates) {
    const match = matches(covers);
    if (match === true) return { by: rule, rivals };
    if (match !== false) rivals.push({ rule, match });
  }
  return { by: undefined, rivals };
}

/** Why it is not known whether a rule matches. */
export function causeOf(match: Match, rule: Pick<Named, "path" | "label">): Unknown {
  return match instanceof Unknown
    ? match
    : new Unknown(rule.path, `Whether the public addresses of rule "${rule.label}" cover the traffic is not known`);
}
