import { sum } from "../../../core/common/lists";
import { knownItems } from "../../../core/model/value";
import { defineRule } from "../rule";

export const systemPoolRule = defineRule({
  id: "system-pool",
  summary: "A system pool of Windows or Spot nodes, or of too few",
  severities: ["error", "note"],
  why: "A system pool runs Linux on regular VMs, and the default pool has at least one node. A cluster with a single system node is a note: it saves money, and loses DNS whenever that node restarts.",
  fix: "Keep Windows and Spot nodes in user pools, and run two or more system nodes.",
  sources: ["aks-system-pools", "aks-spot"],
  example: ({ editPool, pool }) => ({
    given: pool("cheap", { priority: "Spot", upgrade_settings: undefined }),
    wrong: editPool("cheap", { mode: "System" }),
    right: editPool("cheap", { mode: "User" }),
    show: ["priority"],
  }),
  check(model, judge) {
    for (const pool of model.aksPools) {
      if (!judge.known(pool.system)) continue;
      const unfit = judge.known(pool.windows) ? "Windows" : judge.known(pool.spot) && "Spot";
      if (!unfit) continue;
      judge.error(pool, `Pool "${pool.label}" is a system pool of ${unfit} nodes.`, 'set its mode to "User".');
    }

    for (const cluster of model.aksClusters) {
      // AKS sizes the system nodes of an Automatic cluster.
      if (cluster.automatic) continue;
      const pools = cluster.pools.filter((pool) => pool.system !== false);
      const fewest = pools.map((pool) =>
        pool.autoscaling === true ? (pool.minCount ?? pool.count ?? pool.maxNodes) : pool.maxNodes,
      );
      if (pools.length === 0 || !judge.knowsAll(fewest)) continue;
      if (fewest[0] === 0) {
        judge.error(
          cluster,
          `The default pool "${pools[0]!.label}" may have no nodes.`,
          "give it at least 1, and better 3.",
        );
      } else if (sum(knownItems(fewest)) === 1) {
        const message = `System pool "${pools[0]!.label}" may run on one node, so cluster DNS stops whenever that node restarts.`;
        judge.note(cluster, message, "give it at least 2 nodes, and better 3.");
      }
    }
  },
});
