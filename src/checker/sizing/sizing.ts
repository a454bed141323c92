import { addressCount } from "../../core/address/azure-ranges";
import { sum } from "../../core/common/lists";
import { wholeBlock } from "../../core/model/network-settings";
import { LOWEST_MAX_PODS } from "../rules/capacity/max-pods";
import { type Needs, needsOf, subnetPrefixes } from "./needs";
import { place, type Placement } from "./placement";
import type { Site } from "./site";
import { canStart, maxPodsOf, POD_NETWORKS, type PodNetwork, type Workload } from "./workload";

/** The workload with one pod network. */
export interface Candidate {
  readonly workload: Workload;
  readonly needs: Needs;
  readonly placement: Placement;
}

export interface Sizing {
  readonly site: Site;
  readonly chosen: Candidate;
  /** One for each pod network, the chosen one among them. */
  readonly candidates: readonly Candidate[];
}

/** The changes of which each is enough by itself. */
export interface Alternatives {
  readonly podNetworks: readonly PodNetwork[];
  readonly maxPods: number | undefined;
  readonly nodes: number | undefined;
  /** The prefix length of one free block that would hold the subnets. */
  readonly withinPrefix: number | undefined;
  /** What a VNet from an IPAM pool would have to ask for. */
  readonly vnetAddressCount: number | undefined;
}

export function sizingOf(workload: Workload, site: Site): Sizing {
  const candidates = POD_NETWORKS.map((podNetwork) => candidateOf({ ...workload, podNetwork }, site));
  return { site, candidates, chosen: candidates[POD_NETWORKS.indexOf(workload.podNetwork)]! };
}

/** What would fit, when the chosen candidate does not. */
export function alternativesTo({ site, chosen, candidates }: Sizing): Alternatives {
  const { workload, needs, placement } = chosen;
  const mostThatFits = (key: "nodes" | "maxPods", lowest: number, highest: number): number | undefined => {
    const changed = (value: number): Workload => ({ ...workload, [key]: value });
    const most = highestWhere(lowest, highest, (value) => candidateOf(changed(value), site).placement.fits);
    return most !== undefined && canStart(changed(most)) ? most : undefined;
  };
  const prefixes = subnetPrefixes(needs);
  const lacksSpace = !placement.fits && placement.obstacle === "subnets";
  const taken = lacksSpace ? site.pooled?.taken : undefined;
  return {
    podNetworks: candidates.filter((one) => one.placement.fits).map((one) => one.workload.podNetwork),
    maxPods: mostThatFits("maxPods", LOWEST_MAX_PODS, maxPodsOf(workload)),
    nodes: mostThatFits("nodes", 1, workload.nodes),
    // A second subnet, however small, doubles the block.
    withinPrefix: lacksSpace ? Math.min(...prefixes) - (prefixes.length - 1) : undefined,
    vnetAddressCount: taken === undefined ? undefined : wholeBlock(taken + sum(prefixes.map(addressCount))),
  };
}

function candidateOf(workload: Workload, site: Site): Candidate {
  const needs = needsOf(workload);
  return { workload, needs, placement: place(needs, site) };
}

/** @param holds True up to some number, and false after it. */
function highestWhere(lowest: number, highest: number, holds: (value: number) => boolean): number | undefined {
  let [low, high] = [lowest - 1, highest];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low < lowest ? undefined : low;
}
