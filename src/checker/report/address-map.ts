import { type Cidr, compareCidrs, contains } from "../../core/address/cidr";
import { adjacentRuns, freeBlocks } from "../../core/address/free-blocks";
import { RangeIndex } from "../../core/address/range-index";
import { groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { type Cluster, isAksCluster } from "../../core/model/cluster";
import type { Subnet, Vnet } from "../../core/model/network";
import { isKnown, type Value } from "../../core/model/value";
import { clusterRanges } from "../../core/topology/topology";
import type { CoveredNetwork } from "../pipeline/coverage";
import { listed } from "../rules/wording";
import type { MapEntry, NetworkSummary, PlacedEntry, RangeKind } from "./data";
import { shown } from "./shown";

/** A range, and what it is used for. */
interface UsedRange<Range = Value<Cidr>> extends Omit<MapEntry, "ranges"> {
  readonly range: Range;
}

export function addressMap({ vnet, clusters }: CoveredNetwork): Pick<NetworkSummary, "spaces" | "elsewhere"> {
  const apiSubnets = new Set(clusters.filter(isAksCluster).map(({ apiServer }) => apiServer.subnet));
  const subnets = vnet.subnets.flatMap((subnet) => subnetRanges(subnet, apiSubnets.has(subnet)));
  const usedRanges = [...subnets, ...serviceAndPodRanges(clusters)];
  const known = usedRanges.filter((used): used is UsedRange<Cidr> => isKnown(used.range));
  const index = new RangeIndex(known.map((owner) => ({ range: owner.range, owner })));
  const clashing = new Set<UsedRange>(
    index
      .nested()
      .map(({ inner, outer }) => [inner.owner, outer.owner])
      .filter((pair) => pair.some(isSubnet))
      .flat(),
  );
  const freeNote = freeSpaceCaveat(vnet, subnets);

  const placed = new Set<UsedRange>();
  const spaces = vnet.addressSpace.map((space) => {
    if (!isKnown(space)) return { range: shown(space), entries: [] };
    const touching = index.overlapping(space).map(({ owner }) => owner);
    const inside = touching.filter(({ range }) => contains(space, range));
    inside.forEach((used) => placed.add(used));
    const taken = touching.map(({ range }) => range);
    const entries = [
      ...inside.map((used) => place(space, [used.range], used, clashing.has(used))),
      ...adjacentRuns(freeBlocks(space, taken)).map((blocks) =>
        place(space, blocks, { kind: "free", name: "", note: freeNote }, false),
      ),
    ];
    return { range: space.text, entries: entries.sort((a, b) => a.start - b.start || b.share - a.share) };
  });
  return {
    spaces,
    elsewhere: [...usedRanges.filter((used) => !placed.has(used)), ...connectedRanges(vnet)].map(toEntry),
  };
}

/** A cluster's service and pod ranges. When AKS creates the VNet, no other range is known. */
export function clusterEntries(cluster: Cluster): MapEntry[] {
  return serviceAndPodRanges([cluster]).map(toEntry);
}

function subnetRanges(subnet: Subnet, holdsApiServer: boolean): UsedRange[] {
  const roles = [
    ...(subnet.nodePools.length > 0 ? ["nodes"] : []),
    ...(subnet.podPools.length > 0 || subnet.nodePools.some(({ mode }) => mode === "node-subnet") ? ["pods"] : []),
    ...(holdsApiServer ? ["API server"] : []),
  ];
  const kind = roles.length > 0 ? "cluster-subnet" : "subnet";
  return subnet.prefixes.map((range) => ({ kind, name: subnet.label, note: roles.join(" and "), range }));
}

/** Clusters often share their service and pod ranges, and then share an entry. */
function serviceAndPodRanges(clusters: readonly Cluster[]): UsedRange[] {
  const ranges = clusters.flatMap((cluster) => clusterRanges(cluster).map((range) => ({ ...range, cluster })));
  return groupsOf(ranges, ({ kind, range }) => `${kind} ${shown(range)}`).map((group) => {
    const [{ kind, range }] = group;
    const defaulted = group.every(({ cluster }) => cluster.defaulted.includes(kind));
    const name = listed(distinct(group.map(({ cluster }) => cluster.label)));
    return { kind, range, name, note: defaulted ? "Azure's default" : "" };
  });
}

function connectedRanges(vnet: Vnet): UsedRange[] {
  const usedRanges = (kind: RangeKind, name: string, ranges: readonly Value<Cidr>[], note = ""): UsedRange[] =>
    groupsOf(ranges, shown).map(([range]) => ({ kind, name, range, note }));
  return [
    ...[...vnet.peers].flatMap((peer) => usedRanges("peer", peer.label, peer.addressSpace)),
    ...vnet.hubConnections.flatMap(({ hub }) =>
      usedRanges("peer", hub.label, hub.prefix ? [hub.prefix] : [], "Virtual WAN hub"),
    ),
    ...usedRanges("peer", "", vnet.otherPeerRanges),
    ...usedRanges("on-premises", "", vnet.onPremisesRanges),
  ];
}

function freeSpaceCaveat(vnet: Vnet, subnets: readonly UsedRange[]): string {
  if (!subnets.every(({ range }) => isKnown(range))) return "unless an unknown range is here";
  return vnet.managed ? "" : "unless an undeclared subnet is here";
}

export function place(
  space: Cidr,
  blocks: Cidr[],
  { kind, name, note }: Omit<UsedRange, "range">,
  clashes: boolean,
): PlacedEntry {
  const [first, last] = [blocks[0]!.first, blocks.at(-1)!.last];
  const size = Number(space.last - space.first + 1n);
  const ranges = blocks.toSorted((a, b) => a.prefix - b.prefix || compareCidrs(a, b)).map(shown);
  const [start, share] = [Number(first - space.first) / size, Number(last - first + 1n) / size];
  return { kind, name, note, ranges, start, share, clashes };
}

function toEntry({ range, ...used }: UsedRange): MapEntry {
  return { ...used, ranges: [shown(range)] };
}

function isSubnet({ kind }: UsedRange): boolean {
  return kind === "subnet" || kind === "cluster-subnet";
}
