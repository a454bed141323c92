import { customZone } from "../../analysis/roles";
import { clusterRouteTables, nodeSubnets } from "../../analysis/topology";
import type { Rule } from "../rule";

const FIX = "use a UserAssigned identity, and assign its roles before the cluster is created.";

export const identityType: Rule = {
  id: "identity-type",
  why: "A system-assigned identity exists only once the cluster does, so it cannot hold roles beforehand. AKS refuses it with a kubenet route table or a custom private zone; in any other custom VNet it is a warning.",
  fix: "Use a user-assigned identity.",
  azureCodes: ["CustomRouteTableWithUnsupportedMSIType"],
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      if (judge.known(cluster.identity)?.kind !== "system") continue;
      const zone = judge.knows(cluster.apiServer.zone) ? customZone(cluster) : undefined;
      const [table] = judge.known(cluster.mode) === "kubenet" ? judge.each(clusterRouteTables(cluster)) : [];
      if (zone || table) {
        const needs = zone ? `the custom private zone "${zone.label}"` : `kubenet on route table "${table!.label}"`;
        judge.error(cluster, `The identity is SystemAssigned, which AKS refuses with ${needs}.`, FIX);
      } else if (nodeSubnets(cluster).length > 0) {
        judge.warn(
          cluster,
          "The identity is SystemAssigned, so it can get its network roles only after the cluster exists.",
          FIX,
        );
      }
    }
  },
};
