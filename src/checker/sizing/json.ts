import type { Cidr } from "../../core/address/cidr";
import { shownPath } from "../../core/model/resource";
import { presentable } from "../report/shown";
import { hclOf } from "./hcl";
import { type Ranges, type Subnets, subnetsInTurn } from "./placement";
import { alternativesTo, type Candidate, type Sizing } from "./sizing";
import { typeScriptOf } from "./typescript";
import { maxPodsOf } from "./workload";

const MOST_CLUSTERS_LISTED = 256;

export function sizingJson(sizing: Sizing): string {
  const { site, chosen, candidates } = sizing;
  const { workload, needs, placement } = chosen;
  const { host, spaces, unknowns } = site;
  const common = presentable({
    ...summaryOf(chosen),
    nodes: workload.nodes,
    vnet: host ? { name: host.label, path: shownPath(host.path) } : null,
    within: spaces.map(({ text }) => text),
    unknown: unknowns,
    podNetworks: candidates.map(summaryOf),
  });
  if (!placement.fits) return JSON.stringify({ ...common, alternatives: alternativesTo(sizing) }, undefined, 2);
  const proposal = { workload, site, ranges: placement.ranges };
  const clusters = subnetsInTurn(needs, site.free, Math.min(placement.room, MOST_CLUSTERS_LISTED)).map(rangeTexts);
  return JSON.stringify(
    { ...common, clusters, typescript: typeScriptOf(proposal), hcl: hclOf(proposal) },
    undefined,
    2,
  );
}

function summaryOf({ workload, needs: { nodeSubnet, podSubnet, podCidr }, placement }: Candidate): object {
  return {
    ...(placement.fits ? rangeTexts(placement.ranges) : { obstacle: placement.obstacle }),
    fits: placement.fits,
    room: placement.fits ? placement.room : 0,
    podNetwork: workload.podNetwork,
    maxPods: maxPodsOf(workload),
    needs: { nodeSubnet, podSubnet, podCidr },
  };
}

function rangeTexts(ranges: Subnets | Ranges): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries<Cidr | undefined>({ ...ranges }).map(([key, range]) => [key, range?.text]));
}
