// What a plan shows of the clusters that the configuration has.
import type { Change, Changes } from "../../../core/model/change";
import type { Cluster } from "../../../core/model/cluster";
import { listed, nounFor } from "../wording";
import { survives } from "./planned";

export interface Dependents {
  /** Deployed, and meant to go on running. */
  readonly running: readonly Change[];
  /** In another stack, or self-managed: the plan does not show whether they are deployed. */
  readonly unseen: readonly Cluster[];
}

/** A cluster that the plan creates or replaces is in neither list. */
export function dependentsAmong(changes: Changes, clusters: readonly Cluster[]): Dependents {
  const paths = new Set(clusters.map(({ path }) => path));
  const planned = new Set(changes.clusters.map(({ path }) => path));
  return {
    running: changes.clusters.filter((cluster) => survives(cluster) && paths.has(cluster.path)),
    unseen: clusters.filter(({ path }) => !planned.has(path)),
  };
}

/** 'clusters "shop", "store"' */
export function namedClusters(clusters: readonly (Change | Cluster)[]): string {
  return `${nounFor(clusters.length, "cluster")} ${listed(clusters.map(({ label }) => `"${label}"`))}`;
}
