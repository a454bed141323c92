import { Unknown } from "../../../core/model/value";
import { operatorNeeds } from "../../../core/roles/identity-roles";
import { assignmentsFor } from "../../../core/roles/roles";
import { showsRolesOf } from "../access/missing-roles";
import { defineRule } from "../rule";
import { setting } from "../terms";

export const kubeletIdentityRule = defineRule({
  id: "kubelet-identity",
  summary: "A kubelet identity that the cluster is not allowed to assign",
  severities: ["error", "warning"],
  why: "The control plane puts a kubelet_identity on the nodes, so it needs Managed Identity Operator on that identity before the cluster is created, even when the two are the same. The provider therefore requires a user-assigned identity. The missing role is an error when the configuration creates both identities, a warning when it creates only the cluster's, and otherwise unchecked.",
  fix: "Use a user-assigned identity, and assign it that role with the kubelet identity as the scope.",
  sources: ["aks-identities", "provider-cluster"],
  example: ({ kubeletIdentity: brought, ref, role }) => ({
    given: brought(),
    wrong: role("operator", ref("user_assigned_identity", "control"), "Managed Identity Operator"),
    show: ["user_assigned_identity_id", "role_definition_name", "operator.principal_id"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const kubelet = judge.known(cluster.named.kubeletIdentity);
      const identity = kubelet && judge.known(cluster.identity);
      if (!identity) continue;
      if (identity.kind !== "user") {
        judge.error(
          cluster,
          `kubelet_identity is "${kubelet.label}", but the cluster's own identity is not user-assigned.`,
          `use a UserAssigned identity, and give it Managed Identity Operator on "${kubelet.label}".`,
        );
        continue;
      }
      for (const need of judge.each(operatorNeeds(cluster))) {
        if (judge.known(assignmentsFor(model, cluster, need))?.length !== 0) continue;
        if (cluster.rolesElsewhere) {
          judge.unchecked(new Unknown(cluster.path, `${need.role} on "${kubelet.label}" is assigned elsewhere`));
          continue;
        }
        if (!showsRolesOf(identity.resource, cluster, judge)) continue;
        judge.report(
          kubelet.managed ? "error" : "warning",
          [kubelet, cluster],
          `Identity "${identity.resource.label}" of cluster "${cluster.label}" is given no ${need.role} role on its kubelet identity "${kubelet.label}".`,
          `add an azurerm_role_assignment of that role with the kubelet identity as its scope, and list it in the cluster's ${setting(cluster, "depends_on")}.`,
        );
      }
    }
  },
});
