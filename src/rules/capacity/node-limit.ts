import { nodeDemand } from "../../analysis/capacity";
import type { AksCluster } from "../../model/cluster";
import type { Judge } from "../judge";
import type { Rule } from "../rule";
import { arithmetic, count } from "../wording";

export const KUBENET_NODE_LIMIT = 400;
const POOL_NODE_LIMIT = 1000;
const POOL_LIMIT = 100;

export const nodeLimit: Rule = {
  id: "node-limit",
  why: "A pool holds at most 1,000 nodes and a cluster 5,000: 1,000 on the Free tier, and 400 with kubenet. More than 100 pools is a warning.",
  fix: "Split the pool, move to the Standard tier, or leave kubenet.",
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
      const [most, where, fix] = clusterLimit(cluster, judge);
      if (demand.atFullScale <= most) continue;
      const message = `The cluster may reach ${count(demand.atFullScale)} nodes (${arithmetic(demand)}); the limit ${where} is ${count(most)}.`;
      judge.error(cluster, message, fix);
    }
  },
};

function clusterLimit({ mode, tier }: AksCluster, judge: Judge): [most: number, where: string, fix: string] {
  if (judge.known(mode) === "kubenet") return [KUBENET_NODE_LIMIT, "with kubenet", "switch to PodNetwork.overlay()."];
  if (judge.known(tier) === "free") return [1000, "on the Free tier", 'set skuTier to "Standard".'];
  return [5000, "for any cluster", "split the load over several clusters."];
}
