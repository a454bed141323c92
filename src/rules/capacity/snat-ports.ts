import { nodeDemand } from "../../analysis/capacity";
import type { Rule } from "../rule";
import { count, plural } from "../wording";

const PORTS_PER_ADDRESS = 64_000;

export const snatPorts: Rule = {
  id: "snat-ports",
  why: "Each outbound address of the load balancer has 64,000 ports, handed to nodes in multiples of 8. With a fixed allocation, every node and surge node needs its share.",
  fix: "Add outbound addresses, or allocate fewer ports.",
  azureCodes: ["InvalidLoadBalancerProfileAllocatedOutboundPorts"],
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const { loadBalancer, outboundType } = cluster.network;
      const ports = judge.known(loadBalancer?.ports);
      if (!ports || judge.known(outboundType) !== "loadbalancer") continue;
      if (ports % 8 !== 0) {
        judge.error(
          cluster,
          `outbound_ports_allocated is ${ports}, which is not a multiple of 8.`,
          `use ${Math.max(8, ports - (ports % 8))}.`,
        );
        continue;
      }
      const demand = nodeDemand(cluster.pools);
      judge.each(demand.unknowns);
      const addresses = judge.known(loadBalancer!.addresses);
      const needed = ports * demand.duringUpgrade;
      if (addresses === undefined || needed <= addresses * PORTS_PER_ADDRESS) continue;
      const fitting = 8 * Math.floor((addresses * PORTS_PER_ADDRESS) / demand.duringUpgrade / 8);
      judge.error(
        cluster,
        `outbound_ports_allocated ${ports} x ${plural(demand.duringUpgrade, "node")} with surge is ${count(needed)} ports, but ${plural(addresses, "outbound IP")} can give ${count(addresses * PORTS_PER_ADDRESS)}.`,
        `use ${Math.ceil(needed / PORTS_PER_ADDRESS)} outbound IPs, or allocate ${fitting} ports.`,
      );
    }
  },
};
