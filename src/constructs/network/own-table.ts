import { TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { deployedPath } from "../emit/moves";
import { ownTableKey } from "../wiring/attachments";
import { azureName } from "../wiring/azure-name";
import type { ClusterNetwork } from "./cluster-network";

/**
 * The name depends only on the cluster's construct path. So no change of its props can swap the table, which AKS would
 * refuse.
 */
export function ownTableName(cluster: Construct, network: Construct): string {
  const stack = TerraformStack.of(cluster);
  const first = stack.node.scopes.length - (stack === TerraformStack.of(network) ? 1 : 2);
  return azureName(48, ...deployedPath(cluster).split("/").slice(first));
}

/**
 * Fails a plan that would delete the cluster's own table. When a cluster leaves kubenet, Terraform would delete that
 * table, with its nodes' routes, before it updates the cluster.
 */
export function guardOwnTable(cluster: Construct, network: ClusterNetwork): void {
  const { routing, tables } = network._record;
  if (routing) tables.guard(ownTableKey(ownTableName(cluster, network)));
}
