import { AKS_RESERVED_RANGES } from "../../../core/address/azure-ranges";
import { type Cidr, overlaps } from "../../../core/address/cidr";
import { knownItems } from "../../../core/model/value";
import { clusterRanges, clusterSubnets, clusterVnet } from "../../../core/topology/topology";
import { defineRule } from "../rule";
import { clusterRange, moveClusterRange, useBlock } from "../wording";

const reservedIn = (range: Cidr): Cidr | undefined => AKS_RESERVED_RANGES.find((block) => overlaps(block, range));

export const aksReservedRange = defineRule({
  id: "aks-reserved-range",
  summary: "A range that AKS keeps for itself",
  severities: ["error", "note"],
  why: "AKS keeps 169.254.0.0/16, 172.30.0.0/16, 172.31.0.0/16 and 192.0.2.0/24 for itself. No service range, pod range or cluster subnet may touch them. Where only unused VNet space does, it is a note.",
  fix: "Move the range.",
  sources: ["aks-cni"],
  example: ({ services }) => ({ wrong: services("172.30.0.0/16") }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      for (const { kind, range } of clusterRanges(cluster)) {
        if (!judge.knows(range) || !reservedIn(range)) continue;
        const message = `${clusterRange(cluster, kind, range)} overlaps ${reservedIn(range)!.text}, which AKS reserves.`;
        judge.error(cluster, message, moveClusterRange(cluster, kind, range));
      }

      const clashes = clusterSubnets(cluster).flatMap((subnet) =>
        judge.each(subnet.prefixes).flatMap((range) => (reservedIn(range) ? { subnet, range } : [])),
      );
      for (const { subnet, range } of clashes) {
        const message = `Subnet "${subnet.label}" (${range.text}) overlaps ${reservedIn(range)!.text}, which AKS reserves.`;
        judge.error([subnet, cluster], message, `${useBlock(model, subnet, range.prefix)} outside that range.`);
      }

      const vnet = clusterVnet(cluster);
      const space = vnet && clashes.length === 0 ? knownItems(vnet.addressSpace).find(reservedIn) : undefined;
      if (!vnet || !space) continue;
      const reserved = reservedIn(space)!.text;
      judge.note(
        [vnet, cluster],
        `VNet "${vnet.label}" (${space.text}) overlaps ${reserved}, which AKS's documentation rules out for a cluster's VNet.`,
        `leave ${reserved} out of the address space.`,
      );
    }
  },
});
