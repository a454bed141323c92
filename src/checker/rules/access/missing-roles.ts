import type { AksCluster } from "../../../core/model/cluster";
import type { Model } from "../../../core/model/model";
import type { Element, Resource } from "../../../core/model/resource";
import { ifKnown } from "../../../core/model/value";
import { assignmentsFor, type RoleNeed, roleNeeds } from "../../../core/roles/roles";
import type { Judge } from "../judge";
import { listed } from "../wording";

export function describeNeeds(needs: readonly RoleNeed[]): string {
  return listed(needs.map(({ role, target, resource }) => `${role} on ${target} "${resource.label}"`));
}

/**
 * Whether a role that the configuration does not assign is missing. Whoever makes an identity may give it roles too, so
 * one that is only referred to gets a single unchecked finding, however many roles and clusters it has.
 */
export function showsRolesOf(identity: Resource, user: Element, judge: Judge): boolean {
  if (identity.managed) return true;
  judge.outOfView(
    [identity, user],
    `Identity "${identity.label}" is made elsewhere, so the roles that it has there are not known.`,
    "compare `az role assignment list --all --assignee PRINCIPAL_ID` with the roles that `cdktf-aks-vnet explain` lists for this rule.",
  );
  return false;
}

/**
 * The needs that are known to be unmet. The owner of a resource that is made elsewhere may assign roles on it once the
 * identity exists, so the needs on those get a single unchecked finding.
 */
export function onOwnResources(unmet: readonly RoleNeed[], who: string, user: Element, judge: Judge): RoleNeed[] {
  const elsewhere = unmet.filter((need) => !isInView(need));
  if (elsewhere.length > 0) {
    judge.outOfView(
      [user, ...elsewhere.map(({ resource }) => resource)],
      `${who} needs ${describeNeeds(elsewhere)}, and the roles on what is made elsewhere are not known.`,
      "look with `az role assignment list --all --assignee PRINCIPAL_ID`, and add an azurerm_role_assignment for each that is missing.",
    );
  }
  return unmet.filter(isInView);
}

/** Nobody else can assign a role between the creation of an identity and that of its cluster. */
function isInView({ resource, checkedAtCreation }: RoleNeed): boolean {
  return resource.managed || checkedAtCreation;
}

/** AKS makes the kubelet's identity with the cluster, unless it is given one. */
export function showsKubeletRoles(cluster: AksCluster, judge: Judge): boolean {
  const given = ifKnown(cluster.named.kubeletIdentity);
  return !given || showsRolesOf(given, cluster, judge);
}

/**
 * Whether a system-assigned identity gets none of its network roles, which is one fault: the Azure CLI assigns them as it
 * creates the cluster, and Terraform does not.
 */
export function isLeftWithoutRoles(model: Model, cluster: AksCluster): boolean {
  if (ifKnown(cluster.identity)?.kind !== "system" || cluster.rolesElsewhere) return false;
  const needs = roleNeeds(cluster);
  return (
    needs.length > 0 &&
    needs.every(
      (need) =>
        need.resource.managed && !need.checkedAtCreation && ifKnown(assignmentsFor(model, cluster, need))?.length === 0,
    )
  );
}
