import { defineRule } from "../rule";
import { checkRangesOffSubnets } from "./range-on-subnet";

export const podCidrSubnetOverlap = defineRule({
  id: "pod-cidr-subnet-overlap",
  summary: "A pod range that touches a subnet",
  severities: ["error", "warning"],
  why: "An overlay or kubenet pod range may not touch any subnet of the VNet: pods and hosts would share addresses. A self-managed cluster may reserve its pod range with an empty subnet of exactly that range. For an Automatic cluster, whose range is presumed to be Azure's default, it is a warning. In a VNet that is made elsewhere it is unchecked, unless the range is known to be outside the address space.",
  fix: "Put the pod range outside the VNet. It needs no subnet.",
  azureCodes: ["PodCidrOverlapExistingSubnetsCidr"],
  sources: ["aks-overlay"],
  example: ({ overlay }) => ({
    wrong: overlay("10.40.0.0/16"),
    right: overlay(),
    show: ["address_prefixes", "network_plugin_mode"],
  }),
  check(model, judge) {
    for (const cluster of model.clusters) checkRangesOffSubnets(cluster, "pod", judge);
  },
});
