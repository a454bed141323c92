import type { Rule } from "../rule";
import { checkRangesOffSubnets } from "./range-on-subnet";

export const serviceCidrSubnetOverlap: Rule = {
  id: "service-cidr-subnet-overlap",
  why: "The service range may not touch any subnet of the VNet, even one that holds no nodes. AKS checks again at every upgrade, so a subnet added later can block one.",
  fix: "Put the service range outside the VNet. It needs no subnet.",
  azureCodes: ["ServiceCidrOverlapExistingSubnetsCidr"],
  check(model, judge) {
    for (const cluster of model.clusters) checkRangesOffSubnets(cluster, "service", judge);
  },
};
