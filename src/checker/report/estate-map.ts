import { AKS_RESERVED_RANGES, PRIVATE_RANGES } from "../../core/address/azure-ranges";
import { blockAround, type Cidr, compareCidrs, contains } from "../../core/address/cidr";
import { adjacentRuns, countBlocks, freeBlocks } from "../../core/address/free-blocks";
import { ipOf } from "../../core/address/ip";
import { RangeIndex } from "../../core/address/range-index";
import { type Claim, claimsOf } from "../../core/capacity/claims";
import { groupBy, groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import type { Model } from "../../core/model/model";
import { shownPath } from "../../core/model/resource";
import { isKnown, Unknown } from "../../core/model/value";
import type { InScope } from "../pipeline/coverage";
import { listed } from "../rules/wording";
import { place } from "./address-map";
import type { EstateBlock, EstateMap, MapEntry, RangeKind } from "./data";
import { UNKNOWN } from "./shown";

/** One range, with all who have it for the same purpose. */
interface Use {
  readonly kind: RangeKind;
  readonly range: Cidr;
  readonly name: string;
  readonly note: string;
  readonly isSummary: boolean;
}

const RESERVED = AKS_RESERVED_RANGES.map((range): Use => ({
  kind: "reserved",
  range,
  name: "",
  note: "AKS keeps it",
  isSummary: false,
}));

/**
 * The whole model, whatever the report's scope: a block is free only if no stack or root uses it.
 * @param isNamed Whether the report covers the owner at that path, and so names it.
 */
export function estateMap(model: Model, isNamed: InScope): EstateMap {
  const all = claimsOf(model);
  const nameOf = toldApart(all);
  const claims = all.map((claim) => ({
    ...claim,
    owner: claim.owner === "" || isNamed(claim.path) ? nameOf(claim) : "outside this report",
  }));
  const uses = withOverlaps(usesOf(claims));
  const unknown = unknownEntries(claims, model);
  const blocks = PRIVATE_RANGES.map((space) => blockOf(space, uses));
  const outside = uses.filter(({ range }) => !PRIVATE_RANGES.some((space) => contains(space, range)));
  return {
    blocks: distinct(blocks),
    untouched: PRIVATE_RANGES.filter(
      (space, at) => !blocks[at] && !outside.some(({ range }) => contains(range, space)),
    ).map(({ text }) => text),
    elsewhere: [...outside.map(entryOf), ...unknown],
    unknowns: unknown.length,
  };
}

function usesOf(claims: readonly Claim[]): Use[] {
  const known = claims.flatMap(({ range, ...claim }) => (isKnown(range) ? { ...claim, range } : []));
  const networks = new Set(known.filter(({ kind }) => kind === "vnet").map(({ range }) => range.text));
  // A declared peer is often a VNet that another stack creates.
  const told = known.filter(({ kind, range }) => kind !== "peer" || !networks.has(range.text));
  // Clusters may share their ranges, but two VNets with one range are worth a row each.
  return groupsOf(told, ({ kind, range, path }) => `${kind} ${range.text} ${kind === "vnet" ? path : ""}`)
    .map((same): Use => {
      const [{ kind, range, isSummary = false }] = same;
      const note = isSummary ? "has VNets in it, so it is taken for a summary and not counted" : "";
      return { kind, range, isSummary, note, name: listed(distinct(same.map(({ owner }) => owner || undefined))) };
    })
    .sort((a, b) => compareCidrs(a.range, b.range));
}

/** Stacks and roots often repeat their names, so a name that several owners have comes with its path. */
function toldApart(claims: readonly Claim[]): (claim: Claim) => string {
  // One route is often in many tables, and is the same route in each.
  const owned = claims.filter(({ kind }) => kind !== "route");
  const namesakes = groupBy(owned, ({ owner }) => owner);
  const isRepeated = new Map(
    Array.from(namesakes, ([owner, same]) => [owner, same.some(({ path }) => path !== same[0].path)]),
  );
  return ({ kind, owner, path }) =>
    owner && kind !== "route" && isRepeated.get(owner) ? `${owner} (${shownPath(path)})` : owner;
}

/** Networks that never meet may overlap, so this only tells. The findings say where it is a fault. */
function withOverlaps(uses: readonly Use[]): Use[] {
  const index = new RangeIndex(uses.filter((use) => !use.isSummary).map((owner) => ({ range: owner.range, owner })));
  const outer = new Map(index.nested().map((pair) => [pair.inner.owner, pair.outer.owner]));
  return uses.map((use) => {
    const around = outer.get(use);
    if (!around) return use;
    const isHandedOut = around.kind === "ipam-pool" && use.kind !== "service" && use.kind !== "pod";
    if (isHandedOut) return { ...use, note: `in IPAM pool ${around.name}` };
    return { ...use, note: `overlaps ${around.range.text}${around.name && ` of ${around.name}`}` };
  });
}

function unknownEntries(claims: readonly Claim[], { modulesOutOfView }: Model): MapEntry[] {
  const entries = [
    ...claims.flatMap((claim) =>
      claim.range instanceof Unknown ? { kind: claim.kind, name: claim.owner, unknown: claim.range } : [],
    ),
    // A module that cannot be read may hold networks.
    ...modulesOutOfView.map((unknown) => ({ kind: "vnet" as const, name: shownPath(unknown.path), unknown })),
  ].map(({ kind, name, unknown }) => ({ kind, name, ranges: [UNKNOWN], note: unknown.explanation }));
  return groupsOf(entries, ({ kind, name, note }) => `${kind} ${name} ${note}`).map(([first]) => first);
}

/** Undefined when nothing is in the private range. */
function blockOf(space: Cidr, all: readonly Use[]): EstateBlock | undefined {
  const isInside = ({ range }: Use): boolean => contains(space, range);
  const uses = all.filter(isInside);
  if (uses.length === 0) return undefined;
  const taken = [...all, ...RESERVED].filter((use) => !use.isSummary).map(({ range }) => range);
  const free = freeBlocks(space, taken);
  const rows = [
    ...[...uses, ...RESERVED.filter(isInside)].map((use) => ({ start: use.range, entry: entryOf(use) })),
    ...adjacentRuns(free).map((run) => ({ start: run[0]!, entry: freeEntry(run) })),
  ];
  const drawn = uses.filter((use) => !use.isSummary);
  const closeUp = blockAroundAll(drawn.map(({ range }) => range)) ?? space;
  return {
    range: space.text,
    free: countBlocks(free, 32),
    entries: rows.sort((a, b) => compareCidrs(a.start, b.start)).map(({ entry }) => entry),
    inUse: { range: closeUp.text, entries: drawn.map((use) => place(closeUp, [use.range], use, false)) },
  };
}

function entryOf({ kind, name, note, range }: Use): MapEntry {
  return { kind, name, note, ranges: [range.text] };
}

function freeEntry(run: readonly Cidr[]): MapEntry {
  const largest = run.reduce((best, block) => (block.prefix < best.prefix ? block : best));
  if (run.length === 1) return { kind: "free", name: "", note: "", ranges: [largest.text] };
  const [first, last] = [ipOf(4, run[0]!.first), ipOf(4, run.at(-1)!.last)];
  return { kind: "free", name: "", note: `largest block ${largest.text}`, ranges: [`${first.text} to ${last.text}`] };
}

function blockAroundAll(ranges: readonly Cidr[]): Cidr | undefined {
  let [block] = ranges;
  for (const range of ranges) {
    while (block && !contains(block, range)) block = blockAround(4, block.first, block.prefix - 1);
  }
  return block;
}
