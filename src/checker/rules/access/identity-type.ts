import type { AksCluster } from "../../../core/model/cluster";
import { customApiZone, roleNeeds } from "../../../core/roles/roles";
import { clusterRouteTables, nodeSubnets } from "../../../core/topology/topology";
import type { Judge } from "../judge";
import { hasHostedSystem, isDeployed } from "../queries";
import { defineRule } from "../rule";
import { describeNeeds, isLeftWithoutRoles } from "./missing-roles";

const FIX = "use a UserAssigned identity, and assign its roles before the cluster is created.";
const WITHOUT_OWN_VNET =
  "remove private_cluster.private_dns_zone_id, or use a UserAssigned identity with hosted_system and api_server_access.subnet_id.";

export const identityType = defineRule({
  id: "identity-type",
  summary: "A system-assigned identity, which cannot hold its roles in time",
  severities: ["error", "warning", "note"],
  why: "A system-assigned identity exists only once the cluster does, so it cannot hold roles beforehand. AKS refuses it with a kubenet route table or a custom private zone; in any other custom VNet it is a note, as the roles can follow. It is a warning when none of them does: the Azure CLI assigns them by itself, and Terraform does not. The provider creates an Automatic cluster only with a user-assigned identity in a VNet of your own, and only with a system-assigned one otherwise.",
  fix: "Use a user-assigned identity.",
  azureCodes: ["CustomRouteTableWithUnsupportedMSIType"],
  sources: ["aks-kubenet", "aks-private-clusters", "provider-automatic-cluster"],
  example: ({ cluster, ref, resource }) => ({
    wrong: [
      cluster({ identity: { type: "SystemAssigned", identity_ids: undefined }, depends_on: [] }),
      resource("role_assignment", "network", {
        principal_id: ref("kubernetes_cluster", "shop", "identity[0].principal_id"),
      }),
    ],
    right: cluster({ depends_on: ["azurerm_role_assignment.network"] }),
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      if (cluster.automatic && !isDeployed(model, cluster) && refusesAutomatic(cluster, judge)) continue;
      if (judge.known(cluster.identity)?.kind !== "system") continue;
      const zone = judge.knows(cluster.apiServer.zone) ? customApiZone(cluster) : undefined;
      const [table] = judge.known(cluster.mode) === "kubenet" ? judge.each(clusterRouteTables(cluster)) : [];
      if (zone || table) {
        const needs = zone ? `the custom private zone "${zone.label}"` : `kubenet on route table "${table!.label}"`;
        const fix = cluster.automatic && hasHostedSystem(cluster) === false ? WITHOUT_OWN_VNET : FIX;
        judge.error(cluster, `The identity is SystemAssigned, which AKS refuses with ${needs}.`, fix);
      } else if (!cluster.automatic && isLeftWithoutRoles(model, cluster)) {
        reportNoRoles(cluster, judge);
      } else if (!cluster.automatic && nodeSubnets(cluster).length > 0) {
        judge.note(
          cluster,
          "The identity is SystemAssigned, so it can get its network roles only after the cluster exists.",
          FIX,
        );
      }
    }
  },
});

function reportNoRoles(cluster: AksCluster, judge: Judge<"warning">): void {
  const needs = roleNeeds(cluster);
  judge.warn(
    [needs[0]!.resource, ...needs.map(({ resource }) => resource), cluster],
    `The identity of cluster "${cluster.label}" is SystemAssigned, and the configuration does not give it ${describeNeeds(needs)}, so later steps such as an internal load balancer fail.`,
    `${needs.length > 1 ? "for each, " : ""}add an azurerm_role_assignment whose principal_id is the cluster's identity[0].principal_id.`,
  );
}

/** Reports an identity that does not go with an Automatic cluster's kind of network, and says whether it did. */
function refusesAutomatic(cluster: AksCluster, judge: Judge<"error">): boolean {
  const [kind, hosted] = [judge.known(cluster.identity)?.kind, judge.known(hasHostedSystem(cluster))];
  if (kind === "system" && hosted === true) {
    judge.error(cluster, "The identity is SystemAssigned, which the provider refuses with hosted_system.", FIX);
    return true;
  }
  // With an API server subnet, the fault is the lack of hosted_system, which automatic-subnets reports.
  if (kind !== "user" || hosted !== false || cluster.apiServer.subnet) return false;
  const noZone = customApiZone(cluster) ? " and no private_cluster.private_dns_zone_id" : "";
  judge.error(
    cluster,
    "The identity is UserAssigned, which the provider refuses without hosted_system.",
    `use a SystemAssigned identity${noZone}, or set hosted_system and api_server_access.subnet_id.`,
  );
  return true;
}
