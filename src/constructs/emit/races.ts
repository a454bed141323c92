// Orders the writes that Azure refuses when they run at the same time, and that the provider's locks do not keep apart.
import type { TerraformElement, TerraformResource } from "cdktf";
import { groupBy } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { memoize } from "../../core/common/memoize";
import { comparePaths } from "../../core/common/path-order";
import type { Prerequisites } from "./order-after";
import type { StackGraph } from "./stack-graph";

const ASSOCIATIONS = ["route_table", "network_security_group", "nat_gateway"].map(
  (kind) => `azurerm_subnet_${kind}_association`,
);

/**
 * Every subnet and subnet association in the stack, including the user's own, grouped by the subnet's
 * `virtual_network_name` as it is written.
 */
const subnetWrites = memoize((graph: StackGraph) => {
  const subnets = new Set<TerraformElement>(graph.resourcesOf("azurerm_subnet"));
  const subnetOf = (write: TerraformResource): TerraformElement | undefined =>
    subnets.has(write) ? write : graph.dependenciesOf(write).find((other) => subnets.has(other));
  return groupBy(
    ["azurerm_subnet", ...ASSOCIATIONS].flatMap((type) => graph.resourcesOf(type)),
    (write) => {
      const subnet = subnetOf(write);
      return subnet && graph.bodyOf(subnet).virtual_network_name;
    },
  );
});

/** A peering fails with ReferencedResourceNotProvisioned while a subnet of either VNet is being written. */
export function writesBefore(
  peering: TerraformResource,
  vnetNames: readonly string[],
  graph: StackGraph,
): TerraformResource[] {
  const vnets = (graph.dependenciesOf(peering) as TerraformResource[]).filter(
    ({ terraformResourceType }) => terraformResourceType === "azurerm_virtual_network",
  );
  const spellings = [
    ...vnetNames,
    graph.bodyOf(peering).virtual_network_name,
    ...vnets.flatMap((vnet) => [`\${azurerm_virtual_network.${vnet.friendlyUniqueId}.name}`, graph.bodyOf(vnet).name]),
  ];
  return distinct(spellings)
    .flatMap((name) => subnetWrites(graph).get(name) ?? [])
    .filter((write) => !graph.waitsFor(write, peering));
}

/** A cluster's user pools. Two that are created at once in different subnets fail with SetVNetOwnershipFailed. */
export class PoolQueue {
  private readonly subnetOf = new Map<TerraformResource, string>();

  /**
   * Pools are sorted into groups that share a subnet, and each group waits for the one before it. Within a group, the
   * provider's lock on the subnet keeps the pools apart.
   */
  private readonly predecessors = memoize((graph: StackGraph) => {
    const sorted = sortedBy([...this.subnetOf.keys()], (pool) => `${this.subnetOf.get(pool)} ${pool.node.path}`);
    const result = new Map<TerraformResource, TerraformResource[]>();
    let previous: TerraformResource[] = [];
    let run: TerraformResource[] = [];
    for (const pool of graph.upstreamFirst(sorted) as TerraformResource[]) {
      if (!this.subnetOf.has(pool)) continue;
      if (run[0] && this.subnetOf.get(run[0]) !== this.subnetOf.get(pool)) [previous, run] = [run, []];
      run.push(pool);
      result.set(pool, previous);
    }
    return result;
  });

  add(pool: TerraformResource, subnetPath: string): void {
    this.subnetOf.set(pool, subnetPath);
  }

  poolsBefore(pool: TerraformResource, graph: () => StackGraph): TerraformResource[] {
    if (new Set(this.subnetOf.values()).size < 2) return [];
    return this.predecessors(graph()).get(pool) ?? [];
  }
}

/** The deployments that create a network's subnets. No lock keeps them apart, and a VNet takes one write at a time. */
export class DeploymentQueue {
  private readonly sortKeys = new Map<TerraformResource, string>();
  private readonly otherWrites: Prerequisites[] = [];

  get all(): TerraformResource[] {
    return [...this.sortKeys.keys()];
  }

  get isEmpty(): boolean {
    return this.sortKeys.size === 0;
  }

  /** A deployment that waits for routes goes last, since a route may wait for an appliance in another subnet. */
  add(deployment: TerraformResource, waitsForRoutes: boolean): void {
    this.sortKeys.set(deployment, `${Number(waitsForRoutes)} ${deployment.node.path}`);
  }

  /** Makes the first deployment wait for a subnet that is a plain azurerm_subnet, and for its associations. */
  startAfter(writes: Prerequisites): void {
    this.otherWrites.push(writes);
  }

  before(deployment: TerraformResource): TerraformResource[] {
    const sorted = sortedBy(this.all, (other) => this.sortKeys.get(other)!);
    const previous = sorted[sorted.indexOf(deployment) - 1];
    return previous ? [previous] : this.otherWrites.flatMap((writes) => writes());
  }
}

function sortedBy(resources: TerraformResource[], keyOf: (resource: TerraformResource) => string): TerraformResource[] {
  return resources
    .map((resource) => ({ resource, path: keyOf(resource) }))
    .sort(comparePaths)
    .map(({ resource }) => resource);
}
