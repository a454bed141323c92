import { distinct } from "../../../core/common/lists";
import type { AksCluster, RoleAssignment } from "../../../core/model/cluster";
import type { Model } from "../../../core/model/model";
import type { Element } from "../../../core/model/resource";
import { Unknown, type Value, type Values } from "../../../core/model/value";
import { addOnIdentity, type AddOnName } from "../../../core/roles/add-on-identities";
import { addOnAssignments, addOnNeeds, controllerNeeds, encryptionNeeds } from "../../../core/roles/identity-roles";
import { assignmentsFor, assignmentsOf, KEY_POLICY, type RoleNeed } from "../../../core/roles/roles";
import { describeNeeds, onOwnResources, showsKubeletRoles, showsRolesOf } from "../access/missing-roles";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { principalAttribute, setting } from "../terms";
import { quoted, servicePrincipalRoles } from "../wording";

export const addonRoleMissing = defineRule({
  id: "addon-role-missing",
  summary: "An add-on's identity, or the control plane's, without a role on what it uses",
  severities: ["warning"],
  why: "The Azure CLI assigns these roles as it goes, and Terraform does not. The control plane needs them on a disk encryption set and on the vault of its KMS key. The ingress, virtual node and application routing add-ons have identities of their own, which need them on their gateway, subnet and DNS zones; so does the controller of a gateway for containers. Images are pulled by the kubelet's identity, and not the control plane's. Someone else may assign a role, so it is a warning. The roles of an identity that is made elsewhere are unchecked, as are an add-on's on a resource that is.",
  fix: "Assign the roles that the finding lists, at that scope or above. The control plane's come before the cluster, and an add-on's after it.",
  azureCodes: ["ApplicationGatewayInsufficientPermissionOnSubnet"],
  sources: [
    "aks-identities",
    "gateway-ingress-source",
    "gateway-infrastructure",
    "aks-kms",
    "aks-disk-keys",
    "aks-registry",
  ],
  example: ({ addOnRole, cluster, gatewaySubnet, ref }) => ({
    given: [gatewaySubnet(), cluster({ ingress_application_gateway: { subnet_id: ref("subnet", "gateway") } })],
    right: addOnRole("ingress", ref("subnet", "gateway")),
    show: ["ingress_application_gateway.subnet_id"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) checkCluster(model, cluster, judge);
    const controllers = model.gatewayControllers.map(({ identity }) => identity);
    for (const gateway of model.containerGateways) {
      if (controllers.length === 0) {
        judge.unchecked(new Unknown(gateway.path, "The identity of its controller is out of view"));
        continue;
      }
      const missing = unmet(controllerNeeds(gateway), (need) => assignmentsOf(model, controllers, need), judge);
      if (missing.length === 0 || !controllers.every((identity) => showsRolesOf(identity, gateway, judge))) continue;
      const who = `The gateway controller's identity ${quoted(controllers)}`;
      report(gateway, who, onOwnResources(missing, who, gateway, judge), "for that identity", judge);
    }
  },
});

function checkCluster(model: Model, cluster: AksCluster, judge: Judge<"warning">): void {
  const own = encryptionNeeds(cluster);
  const addOns = addOnNeeds(model, cluster).filter(({ needs }) => needs.length > 0);
  const identity = own.length + addOns.length > 0 && judge.known(cluster.identity);
  if (!identity) return;
  if (identity.kind === "service-principal") {
    judge.unchecked(servicePrincipalRoles(cluster));
    return;
  }

  const missing = unmet(own, (need) => assignmentsFor(model, cluster, need), judge);
  if (cluster.rolesElsewhere && missing.length > 0) {
    judge.unchecked(new Unknown(cluster.path, `${describeNeeds(missing)} is assigned elsewhere`));
  } else if (missing.length > 0 && (identity.kind !== "user" || showsRolesOf(identity.resource, cluster, judge))) {
    const wait = identity.kind === "user" ? `, and list that in the cluster's ${setting(cluster, "depends_on")}` : "";
    report(cluster, `The identity of cluster "${cluster.label}"`, missing, `for that identity${wait}`, judge);
  }

  for (const { name, needs } of addOns) {
    const lacking = unmet(needs, (need) => addOnAssignments(model, cluster, name, need), judge);
    if (lacking.length === 0 || (name === "kubelet" && !showsKubeletRoles(cluster, judge))) continue;
    const who = `The ${addOnIdentity(cluster, name).label} of cluster "${cluster.label}"`;
    // The kubelet's needs come from a role in view that went to the wrong identity, wherever the registry is made.
    const shown = name === "kubelet" ? lacking : onOwnResources(lacking, who, cluster, judge);
    const whom = `whose principal_id is ${principalOf(cluster, name)}`;
    report(cluster, who, shown, whom, judge);
  }
}

function principalOf({ automatic }: AksCluster, addOn: AddOnName): string {
  const attribute = principalAttribute(addOn);
  if (!automatic) return `the cluster's ${attribute}`;
  // The resource does not export its kubelet identity.
  if (addOn === "kubelet") return `the ${attribute} of an azurerm_kubernetes_automatic_cluster data source`;
  return `the cluster's ${attribute.replace("web_app_routing[", "web_app_routing_ingress[")}`;
}

function unmet(needs: Values<RoleNeed>, grants: (need: RoleNeed) => Value<RoleAssignment[]>, judge: Judge): RoleNeed[] {
  return judge.each(needs).filter((need) => judge.known(grants(need))?.length === 0);
}

function report(
  subject: Element,
  who: string,
  missing: readonly RoleNeed[],
  whom: string,
  judge: Judge<"warning">,
): void {
  if (missing.length === 0) return;
  const types = missing.map(({ role }) =>
    role === KEY_POLICY ? "an azurerm_key_vault_access_policy" : "an azurerm_role_assignment",
  );
  judge.warn(
    [subject, ...missing.map(({ resource }) => resource)],
    `${who} is not given ${describeNeeds(missing)}.`,
    `${missing.length > 1 ? "for each, " : ""}add ${distinct(types).join(" or ")} ${whom}.`,
  );
}
