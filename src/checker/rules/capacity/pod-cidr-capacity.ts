import { nodeDemand, podRangePrefix } from "../../../core/capacity/demand";
import { freeClusterBlock } from "../../../core/capacity/free-space";
import { defineRule } from "../rule";
import { arithmeticWithSurge, clusterRange, count, freeBlockHint, plural } from "../wording";

export const podCidrCapacity = defineRule({
  id: "pod-cidr-capacity",
  summary: "A pod range without a /24 for every node",
  severities: ["error"],
  why: "With an overlay or kubenet, each node takes a whole /24 of the pod range, whatever its max pods. Azure counts the autoscaler's maximum, and an upgrade needs its surge on top.",
  fix: "Use the larger range that the finding names.",
  azureCodes: ["InsufficientSubnetSize"],
  sources: ["aks-overlay", "aks-kubenet"],
  example: ({ overlay, systemPool }) => ({
    given: systemPool({ node_count: 5 }),
    wrong: overlay("192.168.0.0/22"),
    right: overlay("192.168.0.0/21"),
    show: ["node_count", "network_plugin_mode"],
  }),
  check(model, judge) {
    for (const cluster of model.clusters) {
      const range = judge.each(cluster.podCidrs).find(({ family }) => family === 4);
      if (!range) continue;
      const demand = nodeDemand(cluster.pools);
      judge.each(demand.unknowns);
      const blocks = Math.floor(2 ** (24 - range.prefix));
      if (demand.duringUpgrade <= blocks) continue;

      const prefix = podRangePrefix(demand.duringUpgrade);
      const free = freeClusterBlock(cluster, "pod", range, prefix);
      judge.error(
        cluster,
        `${clusterRange(cluster, "pod", range)} has a /24 for ${plural(blocks, "node")}; the cluster needs ${count(demand.duringUpgrade)}: ${arithmeticWithSurge(demand)}.`,
        `use a /${prefix}${freeBlockHint(free)}, or allow fewer nodes.`,
      );
    }
  },
});
