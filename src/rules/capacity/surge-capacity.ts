import type { Rule } from "../rule";
import { arithmetic, count, growSubnet, plural, withPools } from "../wording";
import { subnetLoads } from "./subnet-load";

export const surgeCapacity: Rule = {
  id: "surge-capacity",
  why: "An upgrade adds surge nodes before it removes old ones. A subnet that only just fits lets the cluster be created and then fails its first upgrade. When each pool's surge fits but not all at once, it is a warning.",
  fix: "Use the larger block that the finding names, or lower the surge.",
  azureCodes: ["SubnetIsFull"],
  check(model, judge) {
    for (const { subnet, usable, demand, supply } of subnetLoads(model, "nodes", judge)) {
      const { atFullScale, duringUpgrade, duringAllUpgrades, costliestSurge } = demand;
      if (atFullScale > usable || duringAllUpgrades <= usable) continue;
      const steady = `${supply}; its pools need ${count(atFullScale)} (${arithmetic(demand)})`;
      if (duringUpgrade > usable) {
        const { pool, surgeNodes, perNode } = costliestSurge!;
        const message = `${steady}, and ${count(duringUpgrade)} while "${pool.label}" upgrades with ${plural(surgeNodes, "surge node")} x ${perNode}.`;
        judge.error(withPools(subnet), message, growSubnet(model, subnet, duringUpgrade));
      } else {
        const message = `${steady}, and ${count(duringAllUpgrades)} if they all upgrade at once.`;
        judge.warn(
          withPools(subnet),
          message,
          `upgrade one pool at a time, ${growSubnet(model, subnet, duringAllUpgrades)}`,
        );
      }
    }
  },
};
