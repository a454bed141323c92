import type { Cidr } from "../../address/cidr";
import { clusterSubnets } from "../../analysis/topology";
import { DNS_SERVICES, type Service } from "../../analysis/traffic-match";
import type { Cluster } from "../../model/cluster";
import type { Judge } from "../judge";
import type { Rule } from "../rule";
import { findBlockages, type Passage, reportBlockages } from "./nsg-flows";

// No cluster runs without these: DNS, webhooks and the kubelet. Closing SSH or RDP between nodes is legal.
const ESSENTIAL: Service[] = [...DNS_SERVICES, { protocol: "tcp", port: 443 }, { protocol: "tcp", port: 10250 }];

export const nsgClusterTraffic: Rule = {
  id: "nsg-cluster-traffic",
  why: "Nodes and pods must reach each other. The VirtualNetwork tag does not cover an overlay's pod range, so a deny-all rule cuts pods off, DNS included. When only Azure's default rules stand in the way, sources disagree and it is a warning.",
  fix: "Allow all traffic between the cluster's subnets and its pod range, ahead of any deny.",
  check(model, judge) {
    for (const cluster of model.clusters) {
      reportBlockages(cluster, findBlockages(passages(cluster, judge), judge), judge, {
        purpose: "nodes and pods need to reach each other",
        fatal: ({ rule, total }) => total && rule !== undefined,
      });
    }
  },
};

function passages(cluster: Cluster, judge: Judge): Passage[] {
  const subnets = clusterSubnets(cluster);
  return subnets
    .filter((subnet) => judge.known(subnet.securityGroup))
    .flatMap((subnet) => {
      const pods = judge.each(cluster.podCidrs);
      const own = judge.each(subnet.prefixes);
      const nodes = subnets.flatMap(({ prefixes }) => judge.each(prefixes));
      // Kubenet's node routes bring the pod range into the VirtualNetwork tag.
      const routed = cluster.mode === "kubenet" ? pods : [];
      const between = (direction: Passage["direction"], sources: Cidr[], destinations: Cidr[]): Passage[] =>
        sources.flatMap((source) =>
          destinations
            .filter(({ family }) => family === source.family)
            .map((destination) => ({ subnet, direction, source, destination, services: ESSENTIAL, routed })),
        );
      return [
        ...between("Inbound", nodes, [...own, ...pods]),
        ...between("Inbound", pods, pods),
        ...between("Outbound", own, [...nodes, ...pods]),
        ...between("Outbound", pods, pods),
      ];
    });
}
