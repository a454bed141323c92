import type { AksCluster } from "../../../core/model/cluster";
import { type BootstrapRegistry, CACHE_RULE } from "../../../core/model/cluster-features";
import type { Model } from "../../../core/model/model";
import { worded } from "../../../core/model/terms";
import { firstUnknown, ifKnown, type Value } from "../../../core/model/value";
import { addOnAssignments, addOnNeeds } from "../../../core/roles/identity-roles";
import { showsKubeletRoles } from "../access/missing-roles";
import { defineRule } from "../rule";

export const bootstrapRegistry = defineRule({
  id: "bootstrap-registry",
  summary: "A registry from which nodes cannot bootstrap",
  severities: ["error", "warning"],
  why: "A registry of your own in bootstrap_profile must be Premium. It also needs a private endpoint, a cache rule for Microsoft's images under the exact names that AKS expects, and a role with which the kubelet can pull. Others may supply those three, so they are warnings. The endpoint's zone is judged by endpoint-zone-link.",
  fix: "Add what the finding names, or leave out container_registry_id so that AKS makes the registry.",
  sources: ["aks-isolated-setup"],
  example: ({ ownBootstrapRegistry, resource }) => ({
    given: ownBootstrapRegistry,
    wrong: resource("container_registry_cache_rule", "aks", undefined),
    show: ["container_registry_id"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const registry = judge.known(cluster.features.bootstrapRegistry);
      if (!registry) continue;
      const subject = [cluster, registry] as const;
      const it = `The bootstrap registry "${registry.label}"`;
      const sku = judge.known(registry.sku);
      if (sku && sku.toLowerCase() !== "premium") {
        judge.error(subject, `${it} is ${sku}, and AKS needs Premium.`, 'set its sku to "Premium".');
        continue;
      }
      if (judge.known(hasEndpoint(model, registry)) === false) {
        const fix = worded(cluster, {
          terraform: 'add one for the subresource "registry", with a private DNS zone that the nodes resolve.',
          props: 'call addPrivateEndpoint() on a subnet, with the subresource "registry".',
        });
        judge.warn(subject, `${it} has no private endpoint in view.`, fix);
      }
      if (judge.known(registry.cachesImages) === false) {
        const settings = Object.entries(CACHE_RULE).map(([name, value]) => `${name} "${value}"`);
        const fix = `add an azurerm_container_registry_cache_rule with ${settings.join(", ")}.`;
        judge.warn(subject, `${it} has no cache rule "${CACHE_RULE.name}" for AKS's images in view.`, fix);
      }
      const usesAbac = judge.known(registry.usesAbac);
      if (usesAbac === undefined || isJudgedAsAddOn(model, cluster, registry)) continue;
      const role = usesAbac ? "Container Registry Repository Reader" : "AcrPull";
      const need = { role, target: "registry", resource: registry, checkedAtCreation: false } as const;
      if (
        judge.known(addOnAssignments(model, cluster, "kubelet", need))?.length === 0 &&
        showsKubeletRoles(cluster, judge)
      ) {
        const fix = "assign it to a kubelet_identity of your own, before the cluster is created.";
        judge.warn(subject, `${it} gives the kubelet no ${role} role in view.`, fix);
      }
    }
  },
});

function hasEndpoint({ services }: Model, { path, otherAccess }: BootstrapRegistry): Value<boolean> {
  const targets = services.endpoints.map(({ service }) => service);
  return targets.some((target) => ifKnown(target)?.path === path) || (otherAccess ?? firstUnknown(targets) ?? false);
}

function isJudgedAsAddOn(model: Model, cluster: AksCluster, { key }: BootstrapRegistry): boolean {
  const needs = addOnNeeds(model, cluster).flatMap((identity) => identity.needs);
  return needs.some((need) => ifKnown(need)?.resource.key.text === key.text);
}
