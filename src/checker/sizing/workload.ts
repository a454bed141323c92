import { DEFAULT_MAX_PODS, type Pool } from "../../core/model/cluster";
import { FREE_NODE_LIMIT, POOL_NODE_LIMIT } from "../rules/capacity/node-limit";
import { FEWEST_PODS } from "../rules/capacity/pool-min-pods";

export const POD_NETWORKS = ["node-subnet", "pod-subnet", "overlay"] as const;
export type PodNetwork = (typeof POD_NETWORKS)[number];

/** What the constructs give a pool. */
export const SURGE_PERCENT = 10;

/** The cluster to find ranges for. */
export interface Workload {
  /** All of them, the system pool's too. */
  readonly nodes: number;
  readonly podNetwork: PodNetwork;
  /** Undefined for the pod network's default. */
  readonly maxPods: number | undefined;
}

export interface PlannedPool extends Pool {
  readonly maxNodes: number;
  readonly maxPods: number;
  readonly rotationName: string;
}

export function maxPodsOf({ maxPods, podNetwork }: Workload): number {
  return maxPods ?? DEFAULT_MAX_PODS[podNetwork];
}

/** Whether the system pool has room for the cluster's own pods. */
export function canStart(workload: Workload): boolean {
  return workload.nodes * maxPodsOf(workload) >= FEWEST_PODS;
}

export function needsPaidTier({ nodes }: Workload): boolean {
  return nodes > FREE_NODE_LIMIT;
}

/**
 * The nodes in the fewest pools that AKS allows, the system pool first. The largest pool decides the cost of a rotation
 * and of a surge, so the same nodes in smaller pools fit the same ranges.
 */
export function poolsOf(workload: Workload): [PlannedPool, ...PlannedPool[]] {
  const pool = (at: number): PlannedPool => {
    const name = at === 0 ? "system" : `user${at}`;
    return {
      path: name,
      name,
      label: name,
      clusterLabel: "",
      mode: workload.podNetwork,
      maxNodes: Math.min(POOL_NODE_LIMIT, workload.nodes - at * POOL_NODE_LIMIT),
      maxPods: maxPodsOf(workload),
      surge: { value: SURGE_PERCENT, percent: true },
      rotationName: `${name}tmp`,
      windows: false,
      subnet: undefined,
      podSubnet: undefined,
    };
  };
  const userPools = Math.ceil(workload.nodes / POOL_NODE_LIMIT) - 1;
  return [pool(0), ...Array.from({ length: userPools }, (_, at) => pool(at + 1))];
}
