import type { Rule } from "../rule";
import { subnetMismatches } from "./all-or-none";

export const mixedSubnets: Rule = {
  id: "mixed-subnets",
  why: "A cluster is wholly in your VNet or wholly in one that AKS makes, so no pool can name a subnet unless the default pool does. A pool that omits it lands in the default pool's subnet and so differs from its configuration, and every apply then tries to rebuild it.",
  fix: "Give every pool a subnet.",
  check(model, judge) {
    const fix = "set vnet_subnet_id on every pool of the cluster, or on none.";
    for (const cluster of model.aksClusters) {
      for (const { pool, description } of subnetMismatches(cluster, "subnet", judge)) {
        const effect = pool.subnet ? "" : ", so AKS puts it there and each apply tries to rebuild it";
        judge.error([pool, cluster], `${description}${effect}.`, fix);
      }
    }
  },
};
