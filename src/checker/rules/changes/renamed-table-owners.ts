// A self-managed control plane has no resource of its own, and a cluster in another stack has none in its network's
// plan. Their rename shows only in their own route table, which is named after their path.
import { contains, parseCidr } from "../../../core/address/cidr";
import { valid } from "../../../core/address/parsed";
import type { Change, Changes } from "../../../core/model/change";
import type { Cluster } from "../../../core/model/cluster";
import type { Model } from "../../../core/model/model";
import { keyOf } from "../../../core/model/resource-key";
import { knownItems } from "../../../core/model/value";
import { clusterRouteTables } from "../../../core/topology/topology";
import { dependentsAmong } from "./dependents";
import { withId } from "./planned";

const OWN_TABLE = /_for-([\w-]+)-routes_[0-9A-F]{8}$/;

export interface RenamedOwner {
  readonly cluster: Cluster;
  readonly deleted: Change;
  readonly created: Change;
  /** Whether nodes have written their pods' routes into the old table, which shows that the cluster runs. */
  readonly holdsPodRoutes: boolean;
}

export function renamedTableOwners({ changes, clusters }: Model): RenamedOwner[] {
  const ownTables = changes.routeTables.filter(
    (table) => table.action === "create" && table.fromConstruct && ownerOf(table),
  );
  if (ownTables.length === 0) return [];
  return dependentsAmong(changes, clusters).unseen.flatMap((cluster) => {
    const paths = knownItems(clusterRouteTables(cluster)).map(({ path }) => path);
    const created = ownTables.find(({ path }) => paths.includes(path));
    const deleted = deployedTables(changes, cluster).find((table) => table.action === "delete" && ownerOf(table));
    if (!created || !deleted || ownerOf(created) === ownerOf(deleted)) return [];
    return { cluster, deleted, created, holdsPodRoutes: holdsPodRoutes(deleted, cluster) };
  });
}

function ownerOf({ address }: Change): string | undefined {
  return OWN_TABLE.exec(address)?.[1];
}

function deployedTables({ tableAssociations, routeTables }: Changes, { pools }: Cluster): Change[] {
  const subnets = new Set(pools.map(({ subnet }) => subnet?.key.text));
  return tableAssociations
    .filter((link) => link.before("subnet_id").some((id) => subnets.has(keyOf(id).text)))
    .flatMap((link) => withId(routeTables, link.before("route_table_id")[0]) ?? []);
}

function holdsPodRoutes(table: Change, { podCidrs }: Cluster): boolean {
  const prefixes = table.before("route").flatMap((item) => /^address_prefix=(.*)/.exec(item)?.[1] ?? []);
  const ranges = prefixes.flatMap((prefix) => valid(parseCidr(prefix)) ?? []);
  return knownItems(podCidrs).some((pods) => ranges.some((range) => contains(pods, range)));
}
