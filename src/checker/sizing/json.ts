import { addressCount } from "../../core/address/azure-ranges";
import type { Cidr } from "../../core/address/cidr";
import { shownPath } from "../../core/model/resource";
import { presentable } from "../report/shown";
import { hclOf } from "./hcl";
import { type Ranges, subnetsInTurn } from "./placement";
import type { Site } from "./site";
import { alternativesTo, type Candidate, type Sizing } from "./sizing";
import { typeScriptOf } from "./typescript";
import { maxPodsOf } from "./workload";

const MOST_CLUSTERS_LISTED = 256;

export function sizingJson(sizing: Sizing): string {
  const { site, chosen, candidates } = sizing;
  const { workload, needs, placement } = chosen;
  const { host, spaces, unknowns } = site;
  const common = presentable({
    ...summaryOf(chosen, site),
    nodes: workload.nodes,
    vnet: host ? { name: host.label, path: shownPath(host.path) } : null,
    within: spaces.map(({ text }) => text),
    unknown: unknowns,
    podNetworks: candidates.map((candidate) => summaryOf(candidate, site)),
  });
  if (!placement.fits) return JSON.stringify({ ...common, alternatives: alternativesTo(sizing) }, undefined, 2);
  const proposal = { workload, site, ranges: placement.ranges };
  const listed = site.pooled ? 0 : Math.min(placement.room, MOST_CLUSTERS_LISTED);
  const clusters = subnetsInTurn(needs, site.free, listed).map(rangeTexts);
  return JSON.stringify(
    { ...common, clusters, typescript: typeScriptOf(proposal), hcl: hclOf(proposal) },
    undefined,
    2,
  );
}

function summaryOf(
  { workload, needs: { nodeSubnet, podSubnet, podCidr }, placement }: Candidate,
  { pooled }: Site,
): object {
  const shown = pooled ? withCounts : rangeTexts;
  return {
    ...(placement.fits ? shown(placement.ranges) : { obstacle: placement.obstacle }),
    fits: placement.fits,
    room: placement.fits ? placement.room : 0,
    podNetwork: workload.podNetwork,
    maxPods: maxPodsOf(workload),
    needs: { nodeSubnet, podSubnet, podCidr },
  };
}

function withCounts({ nodeSubnet, podSubnet, ...ranges }: Ranges): object {
  return {
    nodeAddressCount: addressCount(nodeSubnet.prefix),
    podAddressCount: podSubnet && addressCount(podSubnet.prefix),
    ...rangeTexts(ranges),
  };
}

function rangeTexts(ranges: Partial<Ranges>): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries<Cidr | undefined>({ ...ranges }).map(([key, range]) => [key, range?.text]));
}
