import { defineRule } from "../rule";
import { checkRangesOffSubnets } from "./range-on-subnet";

export const serviceCidrSubnetOverlap = defineRule({
  id: "service-cidr-subnet-overlap",
  summary: "A service range that touches a subnet",
  severities: ["error", "warning"],
  why: "The service range may not touch any subnet of the VNet, even one that holds no nodes. AKS checks again at every upgrade, so a subnet added later can block one. For an Automatic cluster, whose range is presumed to be Azure's default, it is a warning. In a VNet that is made elsewhere it is unchecked, unless the range is known to be outside the address space.",
  fix: "Put the service range outside the VNet. It needs no subnet.",
  azureCodes: ["ServiceCidrOverlapExistingSubnetsCidr"],
  sources: ["support-service-cidr"],
  example: ({ services }) => ({
    wrong: services("10.40.0.0/24"),
    show: ["address_prefixes"],
  }),
  check(model, judge) {
    for (const cluster of model.clusters) checkRangesOffSubnets(cluster, "service", judge);
  },
});
