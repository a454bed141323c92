import type { AksCluster } from "../../../core/model/cluster";
import type { Resource } from "../../../core/model/resource";
import { Unknown } from "../../../core/model/value";
import { assignmentsFor, publicAddresses, type RoleNeed, roleNeeds } from "../../../core/roles/roles";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { setting } from "../terms";
import { servicePrincipalRoles } from "../wording";
import { describeNeeds, isLeftWithoutRoles, onOwnResources, showsRolesOf } from "./missing-roles";

export const networkRoleMissing = defineRule({
  id: "network-role-missing",
  summary: "An identity without a role that the cluster needs",
  severities: ["error", "warning"],
  why: "The cluster's identity needs Network Contributor on its subnets, its route table and the public IPs and prefixes that it is given, and Private DNS Zone Contributor on a custom zone. An Automatic cluster needs the first on its whole VNet. AKS checks a kubenet table and a zone at creation, so those are errors for an identity that the app creates. The rest fail later, such as for an internal load balancer, and are warnings. A role that the app does not show is unchecked with assignRoles: false, for an identity that is made elsewhere, and on a resource that is, unless AKS checks it at creation. A system-assigned identity with no network role at all is reported by identity-type.",
  fix: "Assign the role at that scope or above.",
  azureCodes: [
    "CustomRouteTableMissingPermission",
    "CustomPrivateDNSZoneMissingPermissionError",
    "AuthorizationFailed",
  ],
  sources: ["aks-cni", "aks-kubenet", "aks-private-clusters", "aks-permissions", "aks-automatic-network"],
  example: ({ ref, role }) => ({
    wrong: role("network", ref("subnet", "nodes"), "Reader"),
    right: role("network", ref("subnet", "nodes")),
    show: ["scope", "principal_id"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      judge.each(publicAddresses(cluster));
      const needs = roleNeeds(cluster);
      const identity = needs.length > 0 ? judge.known(cluster.identity) : undefined;
      if (identity?.kind === "service-principal") {
        judge.unchecked(servicePrincipalRoles(cluster));
      }
      if (!identity || identity.kind === "service-principal") continue;
      // identity-type reports these. The Automatic cluster can have nothing that needs a role.
      if ((cluster.automatic && identity.kind === "system") || isLeftWithoutRoles(model, cluster)) continue;
      const user = identity.kind === "user" ? identity.resource : undefined;
      const missing = needs.filter((need) => judge.known(assignmentsFor(model, cluster, need))?.length === 0);
      if (missing.length === 0) continue;
      if (cluster.rolesElsewhere) {
        for (const need of missing)
          judge.unchecked(new Unknown(cluster.path, `${describeNeeds([need])} is assigned elsewhere`));
      } else if (!user || showsRolesOf(user, cluster, judge)) {
        const who = `The identity of cluster "${cluster.label}"`;
        for (const need of onOwnResources(missing, who, cluster, judge)) report(cluster, user, need, judge);
      }
    }
  },
});

function report(
  cluster: AksCluster,
  user: Resource | undefined,
  { role, target, resource, checkedAtCreation }: RoleNeed,
  judge: Judge<"error" | "warning">,
): void {
  judge.report(
    checkedAtCreation && user ? "error" : "warning",
    [resource, cluster],
    `The configuration gives ${user ? `identity "${user.label}"` : "the identity"} of cluster "${cluster.label}" no ${role} role on ${target} "${resource.label}".`,
    `add an azurerm_role_assignment of ${role} with that ${target} as its scope${user ? `, and list it in the cluster's ${setting(cluster, "depends_on")}` : ""}.`,
  );
}
