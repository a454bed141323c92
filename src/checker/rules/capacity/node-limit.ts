import { KUBENET_NODE_LIMIT, nodeDemand } from "../../../core/capacity/demand";
import type { AksCluster } from "../../../core/model/cluster";
import type { Judge } from "../judge";
import { moveToOverlay } from "../remedies";
import { defineRule } from "../rule";
import { setting } from "../terms";
import { arithmetic, count } from "../wording";

export const FREE_NODE_LIMIT = 1000;
export const CLUSTER_NODE_LIMIT = 5000;
export const POOL_NODE_LIMIT = 1000;
const POOL_LIMIT = 100;

export const nodeLimit = defineRule({
  id: "node-limit",
  summary: "More nodes or pools than AKS allows",
  severities: ["error", "warning"],
  why: "A pool holds at most 1,000 nodes and a cluster 5,000: 1,000 on the Free tier, and 400 with kubenet. More than 100 pools is a warning.",
  fix: "Split the pool, move to the Standard tier, or leave kubenet.",
  sources: ["aks-large-clusters", "aks-tiers", "aks-kubenet"],
  example: ({ autoscaled, cluster, nodeSubnet, overlay, pool }) => ({
    given: [overlay("100.64.0.0/12"), nodeSubnet("10.40.0.0/20"), pool("apps", autoscaled(1, 1000))],
    wrong: cluster({ sku_tier: "Free" }),
    right: cluster({ sku_tier: "Standard" }),
    show: ["default_node_pool.node_count", "max_count"],
  }),
  check(model, judge) {
    const oversized = model.aksPools.filter((pool) => (judge.known(pool.maxNodes) ?? 0) > POOL_NODE_LIMIT);
    for (const pool of oversized) {
      const message = `Pool "${pool.label}" may reach ${count(pool.maxNodes as number)} nodes; the limit is ${count(POOL_NODE_LIMIT)}.`;
      judge.error(pool, message, "split it into several pools.");
    }

    for (const cluster of model.aksClusters) {
      if (cluster.pools.length > POOL_LIMIT) {
        judge.warn(
          cluster,
          `The cluster has ${cluster.pools.length} pools; AKS's limit is ${POOL_LIMIT}.`,
          "merge some pools.",
        );
      }
      const demand = nodeDemand(cluster.pools);
      if (demand.atFullScale <= KUBENET_NODE_LIMIT || cluster.pools.some((pool) => oversized.includes(pool))) continue;
      const [most, where, fix] = clusterLimit(cluster, demand.atFullScale, judge);
      if (demand.atFullScale <= most) continue;
      const message = `The cluster may reach ${count(demand.atFullScale)} nodes (${arithmetic(demand)}); the limit ${where} is ${count(most)}.`;
      judge.error(cluster, message, fix);
    }
  },
});

function clusterLimit(cluster: AksCluster, nodes: number, judge: Judge): [most: number, where: string, fix: string] {
  if (nodes > CLUSTER_NODE_LIMIT)
    return [CLUSTER_NODE_LIMIT, "for any cluster", "split the load over several clusters."];
  const upgrade = `set ${setting(cluster, "sku_tier")} to "Standard"`;
  if (judge.known(cluster.mode) === "kubenet") {
    const andTier = cluster.tier === "free" && nodes > FREE_NODE_LIMIT ? `, and ${upgrade}` : "";
    return [KUBENET_NODE_LIMIT, "with kubenet", `${moveToOverlay(cluster)}${andTier}.`];
  }
  return [
    judge.known(cluster.tier) === "free" ? FREE_NODE_LIMIT : CLUSTER_NODE_LIMIT,
    "on the Free tier",
    `${upgrade}.`,
  ];
}
