import { prefixForTotal } from "../address/azure-ranges";
import { blockAround, type Cidr } from "../address/cidr";
import { sum } from "../common/lists";
import { memoize } from "../common/memoize";
import type { Amount, Pool } from "../model/cluster";
import type { Subnet } from "../model/network";
import { firstUnknown, isKnown, type Unknown, type Value } from "../model/value";

/** A node takes pod-subnet addresses in batches of this size. */
const POD_BATCH = 16;

export const KUBENET_NODE_LIMIT = 400;

/** The addresses that may be in use in one VNet. */
export const VNET_ADDRESS_LIMIT = 65_536;

/** What takes addresses in a subnet, whether the subnet exists or is only planned. */
type Tenants = Pick<Subnet, "nodePools" | "podPools" | "occupants">;

export interface PoolDemand {
  readonly pool: Pool;
  readonly nodes: number;
  readonly surgeNodes: number;
  /** What one node takes: addresses, /24 blocks or routes. */
  readonly perNode: number;
}

/** What a set of pools takes. With `unknowns`, the totals are lower bounds. */
export interface Demand {
  readonly pools: readonly PoolDemand[];
  readonly others: readonly { readonly label: string; readonly addresses: number }[];
  readonly unknowns: readonly Unknown[];
  /** The total with every pool at its maximum node count. */
  readonly atFullScale: number;
  /** The pool whose surge nodes add the most to that total during an upgrade. */
  readonly costliestSurge: PoolDemand | undefined;
  readonly duringUpgrade: number;
  readonly duringAllUpgrades: number;
}

/**
 * A block of the size that an IPAM pool will give the subnet. Only its size means anything, because Azure chooses its
 * addresses. The requested number of addresses is rounded up to a whole block.
 */
export function pooledBlock({ settings: { allocation } }: Subnet): Value<Cidr> | undefined {
  const [request, second] = allocation?.hasRanges === false ? allocation.requests : [];
  if (!request || second) return undefined;
  const addresses = isKnown(request) ? request.addresses : request;
  if (!isKnown(addresses)) return addresses;
  const prefix = prefixForTotal(addresses);
  return prefix > 0 ? blockAround(4, 0n, prefix) : undefined;
}

export function surgeNodes(nodes: number, surge: Amount): number {
  return Math.min(nodes, surge.percent ? Math.ceil((nodes * surge.value) / 100) : surge.value);
}

/** The addresses that a subnet must hold, for every pool of every cluster in it. */
export const subnetDemand = memoize((subnet: Tenants) => demandIn(subnet, () => POD_BATCH));

/**
 * The addresses that a subnet must hold when every node runs its maximum of pods. A node asks for another batch of pod
 * addresses when fewer than half a batch are free.
 */
export function subnetDemandWithFullNodes(subnet: Tenants): Demand {
  return demandIn(subnet, ({ maxPods }) =>
    isKnown(maxPods) ? Math.min(256, POD_BATCH * Math.ceil((maxPods + POD_BATCH / 2) / POD_BATCH)) : maxPods,
  );
}

/**
 * The demand for something that each node takes one of, such as a /24 of the pod range, a route or a share of SNAT
 * ports.
 */
export function nodeDemand(pools: readonly Pool[]): Demand {
  return totalDemand(
    pools.map((pool) => poolDemand(pool, 1)),
    [],
  );
}

/** The longest prefix of a pod range that has a /24 for each of the nodes. */
export function podRangePrefix(nodes: number): number {
  return Math.max(0, 24 - Math.ceil(Math.log2(nodes)));
}

/** What the same pools would take if each node took another amount. */
export function withPerNode({ pools, others }: Demand, perNode: (pool: PoolDemand) => number): Demand {
  return totalDemand(
    pools.map((pool) => ({ ...pool, perNode: perNode(pool) })),
    [...others],
  );
}

/** The pool whose rotation takes the most. To rotate a pool, the provider builds a temporary second copy of it. */
export function costliestRotation({ pools }: Demand): PoolDemand | undefined {
  const rotating = pools.filter(({ pool }) => pool.rotationName !== undefined);
  return largest(rotating, poolCost);
}

export function duringRotation(demand: Demand): number {
  const copy = costliestRotation(demand);
  return demand.atFullScale + (copy ? poolCost(copy) : 0);
}

/** The pool whose pods take the most addresses. */
export function poolWithMostPodAddresses(pools: readonly PoolDemand[]): Pool | undefined {
  const withPods = pools.filter(({ perNode }) => perNode > 1);
  return largest(withPods, poolCost)?.pool;
}

function demandIn(subnet: Tenants, podAddresses: (pool: Pool) => Value<number>): Demand {
  return totalDemand(
    [
      ...subnet.nodePools.map((pool) => poolDemand(pool, nodeAddresses(pool))),
      ...subnet.podPools.map((pool) => poolDemand(pool, podAddresses(pool))),
    ],
    subnet.occupants.map(({ label, addresses }) => (isKnown(addresses) ? { label, addresses } : addresses)),
  );
}

function nodeAddresses({ mode, maxPods }: Pool): Value<number> {
  if (!isKnown(mode)) return mode;
  if (mode !== "node-subnet") return 1;
  return isKnown(maxPods) ? maxPods + 1 : maxPods;
}

function poolDemand(pool: Pool, perNode: Value<number>): Value<PoolDemand> {
  const { maxNodes, surge } = pool;
  if (!isKnown(maxNodes)) return maxNodes;
  if (!isKnown(perNode)) return perNode;
  return { pool, nodes: maxNodes, perNode, surgeNodes: isKnown(surge) ? surgeNodes(maxNodes, surge) : 0 };
}

function totalDemand(allPools: Value<PoolDemand>[], allOthers: Value<Demand["others"][number]>[]): Demand {
  const pools = allPools.filter(isKnown);
  const others = allOthers.filter(isKnown);
  const surgeCost = (demand: PoolDemand): number => demand.surgeNodes * demand.perNode;
  const atFullScale = sum(pools.map(poolCost)) + sum(others.map((other) => other.addresses));
  const costliestSurge = largest(pools, surgeCost);
  return {
    pools,
    others,
    unknowns: [...allPools, ...allOthers, ...pools.map(({ pool }) => pool.surge)].flatMap(
      (value) => firstUnknown([value]) ?? [],
    ),
    atFullScale,
    costliestSurge,
    duringUpgrade: atFullScale + (costliestSurge ? surgeCost(costliestSurge) : 0),
    duringAllUpgrades: atFullScale + sum(pools.map(surgeCost)),
  };
}

function poolCost({ nodes, perNode }: PoolDemand): number {
  return nodes * perNode;
}

function largest<T>(items: readonly T[], measure: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>((best, item) => (!best || measure(item) > measure(best) ? item : best), undefined);
}
