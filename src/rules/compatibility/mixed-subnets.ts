import type { Rule } from "../rule";
import { checkAllOrNone } from "./all-or-none";

export const mixedSubnets: Rule = {
  id: "mixed-subnets",
  why: "A cluster is wholly in your VNet or wholly in one that AKS makes, so either every pool names a subnet or none does.",
  fix: "Give every pool a subnet.",
  check(model, judge) {
    for (const cluster of model.aksClusters) checkAllOrNone(cluster, "subnet", judge);
  },
};
