import { nodeDemand } from "../../analysis/capacity";
import { freeClusterBlock } from "../../analysis/free-space";
import type { Rule } from "../rule";
import { arithmetic, clusterRange, count, plural } from "../wording";

export const podCidrCapacity: Rule = {
  id: "pod-cidr-capacity",
  why: "With an overlay or kubenet, each node takes a whole /24 of the pod range, whatever its max pods. Azure counts the autoscaler's maximum, and an upgrade needs its surge on top.",
  fix: "Use the larger range that the finding names.",
  azureCodes: ["InsufficientSubnetSize"],
  check(model, judge) {
    for (const cluster of model.clusters) {
      const range = judge.each(cluster.podCidrs).find(({ family }) => family === 4);
      if (!range) continue;
      const demand = nodeDemand(cluster.pools);
      judge.each(demand.unknowns);
      const blocks = Math.floor(2 ** (24 - range.prefix));
      if (demand.duringUpgrade <= blocks) continue;

      const surge = demand.duringUpgrade - demand.atFullScale;
      const prefix = Math.max(0, 24 - Math.ceil(Math.log2(demand.duringUpgrade)));
      const free = freeClusterBlock(cluster, "pod", range, prefix);
      judge.error(
        cluster,
        `${clusterRange(cluster, "pod", range)} has a /24 for ${plural(blocks, "node")}; the cluster needs ${count(demand.duringUpgrade)}: ${arithmetic(demand)}${surge > 0 ? ` + ${surge} for surge` : ""}.`,
        `use a /${prefix}${free ? ` (${free.text} is free)` : ""}, or allow fewer nodes.`,
      );
    }
  },
};
