import { overlaps } from "../../../core/address/cidr";
import { clusterRanges, clusterVnet, subnetIndex } from "../../../core/topology/topology";
import { defineRule } from "../rule";
import { clusterRange, moveClusterRange } from "../wording";

export const clusterCidrInVnet = defineRule({
  id: "cluster-cidr-in-vnet",
  summary: "A service or pod range in unused VNet space",
  severities: ["warning", "note"],
  why: "Azure accepts a service or pod range in VNet space that no subnet uses, but a subnet added there later blocks the cluster's upgrades. It is a warning for a range that you set, and a note for Azure's default range, which any VNet as wide as 10.0.0.0/8 holds.",
  fix: "Put the range outside the VNet's address space.",
  sources: ["support-service-cidr"],
  example: ({ services }) => ({
    wrong: services("10.40.64.0/20"),
    show: ["address_space"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const vnet = clusterVnet(cluster);
      if (!vnet) continue;
      for (const { kind, range } of clusterRanges(cluster)) {
        if (!judge.knows(range) || subnetIndex(vnet).ranges.overlapping(range).length > 0) continue;
        const space = judge.each(vnet.addressSpace).find((candidate) => overlaps(candidate, range));
        if (!space) continue;
        judge.report(
          cluster.defaulted.includes(kind) ? "note" : "warning",
          cluster,
          `${clusterRange(cluster, kind, range)} overlaps the address space ${space.text} of VNet "${vnet.label}", where a later subnet could collide with it.`,
          moveClusterRange(cluster, kind, range),
        );
      }
    }
  },
});
