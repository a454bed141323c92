import { contains } from "../../address/cidr";
import { clusterRouteTables } from "../../analysis/topology";
import { isServiceTag } from "../../model/network";
import type { Rule } from "../rule";

export const kubenetRouteOverlap: Rule = {
  id: "kubenet-route-overlap",
  why: "Kubenet owns every route inside the pod range: one of yours there collides with a node's, or is deleted.",
  fix: "Delete the route, or move the pod range.",
  check(model, judge) {
    for (const cluster of model.clusters) {
      if (judge.known(cluster.mode) !== "kubenet") continue;
      for (const route of judge.each(clusterRouteTables(cluster)).flatMap((table) => table.routes)) {
        const prefix = judge.known(route.prefix);
        if (!prefix || isServiceTag(prefix)) continue;
        const pods = judge.each(cluster.podCidrs).find((range) => contains(range, prefix));
        if (!pods) continue;
        const message = `Route "${route.label}" (${prefix.text}) lies inside the pod CIDR ${pods.text}, where kubenet writes its own routes.`;
        judge.error([route, cluster], message, "delete the route, or move the pod CIDR.");
      }
    }
  },
};
