import { defaultRoute } from "../../analysis/paths";
import { clusterRouteTables } from "../../analysis/topology";
import type { Rule } from "../rule";

export const asymmetricRouting: Rule = {
  id: "asymmetric-routing",
  why: "With a default route to a firewall, requests arrive through the public load balancer and their replies leave through the firewall, which drops them. The route also overrides a NAT gateway, and one to None cuts egress off. Always a warning.",
  fix: "Use userDefinedRouting, with internal load balancers or DNAT on the firewall.",
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const outbound = judge.known(cluster.network.outboundType);
      if (outbound !== "loadbalancer" && outbound !== "userassignednatgateway") continue;
      for (const table of judge.each(clusterRouteTables(cluster))) {
        const route = judge.known(defaultRoute(table));
        const hop = judge.known(route?.hop);
        if (!route || !hop || hop === "Internet" || hop === "VnetLocal") continue;
        const sends = `Route "${route.label}" of table "${table.label}" sends 0.0.0.0/0 to`;
        if (hop === "None") {
          judge.warn(
            cluster,
            `${sends} None, so nodes reach only what longer routes name.`,
            "delete the route, or send it to an appliance.",
          );
          continue;
        }
        const effect =
          outbound === "loadbalancer"
            ? "replies to the public load balancer's clients are dropped there"
            : "the NAT gateway carries no traffic";
        judge.warn(
          cluster,
          `${sends} a ${hop}, so ${effect}.`,
          'use outbound_type "userDefinedRouting" (Egress.virtualAppliance), with internal load balancers or DNAT on the firewall.',
        );
      }
    }
  },
};
