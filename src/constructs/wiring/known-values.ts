import { isPrivateRange, PRIVATE_RANGES } from "../../core/address/azure-ranges";
import { type Cidr, contains, outermost, parseCidr, parseLooseCidr } from "../../core/address/cidr";
import { type Family, type Ip, parseIp } from "../../core/address/ip";
import { valid } from "../../core/address/parsed";
import { distinct } from "../../core/common/lists";

/** Whether Terraform works the value out: a token, or a handwritten `${...}`. */
export function isDeferred(value: string): boolean {
  return value.includes("${");
}

export function knownRange(text: string): Cidr | undefined {
  return isDeferred(text) ? undefined : valid(parseCidr(text));
}

/**
 * Parses a range even if it has host bits, as 10.1.0.5/24 does. The checks report that once, and the values that are
 * derived from the range add no further findings.
 */
export function intendedRange(text: string): Cidr | undefined {
  return isDeferred(text) || !text.includes("/") ? undefined : valid(parseLooseCidr(text));
}

export function knownAddress(text: string): Ip | undefined {
  return isDeferred(text) ? undefined : valid(parseIp(text));
}

export function knownRanges(texts: readonly string[]): Cidr[] {
  return texts.flatMap((text) => intendedRange(text) ?? []);
}

/** Ranges of one family in a stable order, as NSG and firewall rules want them: none inside another. */
export function ruleRanges(texts: Iterable<string>, family: Family): string[] {
  const all = distinct(texts);
  const known = outermost(knownRanges(all)).filter((range) => range.family === family);
  return [...known.map(({ text }) => text), ...(family === 4 ? all.filter(isDeferred) : [])];
}

/** Whether the range holds a whole private block. */
export function isSummary(range: Cidr): boolean {
  return PRIVATE_RANGES.some((block) => contains(range, block));
}

/**
 * Whether a range may lie in a VNet whose addresses a pool assigns. A whole private block among the other networks may
 * be only a summary, so it does not rule that out.
 */
export function mayComeFromPool(range: Cidr, otherNetworks: readonly Cidr[]): boolean {
  const isElsewhere = otherNetworks.some((other) => contains(other, range) && !isSummary(other));
  return range.family === 4 && isPrivateRange(range) && !isElsewhere;
}
