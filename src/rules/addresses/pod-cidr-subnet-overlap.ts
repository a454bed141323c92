import type { Rule } from "../rule";
import { checkRangesOffSubnets } from "./range-on-subnet";

export const podCidrSubnetOverlap: Rule = {
  id: "pod-cidr-subnet-overlap",
  why: "An overlay or kubenet pod range may not touch any subnet of the VNet: pods and hosts would share addresses.",
  fix: "Put the pod range outside the VNet. It needs no subnet.",
  azureCodes: ["PodCidrOverlapExistingSubnetsCidr"],
  check(model, judge) {
    for (const cluster of model.clusters) checkRangesOffSubnets(cluster, "pod", judge);
  },
};
