import type { AksPool } from "../../../core/model/cluster";
import type { Value } from "../../../core/model/value";
import { defineRule } from "../rule";
import { setting } from "../terms";
import { plural } from "../wording";
import { LOWEST_MAX_PODS } from "./max-pods";

export const FEWEST_PODS = 30;

export function startingNodes({ count, minCount, maxNodes }: AksPool): Value<number> {
  return count ?? minCount ?? maxNodes;
}

export const poolMinPods = defineRule({
  id: "pool-min-pods",
  summary: "A pool that starts with room for under 30 pods",
  severities: ["error", "note"],
  why: "A system pool must start with room for 30 pods, for the cluster's own components. For a user pool it is a note, and an empty one is fine.",
  fix: "Raise max pods or the node count.",
  sources: ["aks-system-pools", "release-minimum-pods"],
  example: ({ systemPool }) => ({
    given: systemPool({ node_count: 2 }),
    wrong: systemPool({ max_pods: 10 }),
    right: systemPool({ max_pods: 15 }),
    show: ["node_count"],
  }),
  check(model, judge) {
    for (const pool of model.aksPools) {
      const nodes = judge.known(startingNodes(pool));
      const pods = judge.known(pool.maxPods);
      if (!nodes || !pods || pods < LOWEST_MAX_PODS || nodes * pods >= FEWEST_PODS || !judge.knows(pool.system))
        continue;
      judge.report(
        pool.system ? "error" : "note",
        pool,
        `Pool "${pool.label}" starts with room for ${nodes * pods} pods (${plural(nodes, "node")} x ${setting(pool, "max_pods")} ${pods}); AKS asks for ${FEWEST_PODS}.`,
        `raise ${setting(pool, "max_pods")} to ${Math.ceil(FEWEST_PODS / nodes)}, or start with ${Math.ceil(FEWEST_PODS / pods)} nodes.`,
      );
    }
  },
});
