import type { AksCluster } from "../../../core/model/cluster";
import type { NatGateway } from "../../../core/model/network";
import { worded } from "../../../core/model/terms";
import { clusterVnet, isDualStack, nodeSubnets } from "../../../core/topology/topology";
import { detachNatGateway } from "../remedies";
import { defineRule } from "../rule";
import { byAzapi } from "../wording";

export const natGatewayUnexpected = defineRule({
  id: "nat-gateway-unexpected",
  summary: "A NAT gateway on the subnet of a cluster that uses the load balancer",
  severities: ["note"],
  why: "A NAT gateway on the node subnet takes over from the load balancer, so traffic leaves from an address that AKS does not expect. AKS refused this in 2022, but clusters run this way, so it is a note.",
  fix: "Set the outbound type to match the gateway.",
  sources: ["release-nat-gateway-outbound-type"],
  example: ({ natGateway, outbound }) => ({
    given: natGateway(),
    wrong: outbound("loadBalancer"),
    right: outbound("userAssignedNATGateway"),
    show: ["subnet_id", "nodes.nat_gateway_id"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      if (judge.known(cluster.network.outboundType) !== "loadbalancer") continue;
      for (const subnet of nodeSubnets(cluster)) {
        const gateway = judge.known(subnet.natGateway);
        if (!gateway) continue;
        const type = cluster.automatic
          ? "the cluster's egress is left to its load balancer"
          : 'outbound_type is "loadBalancer"';
        judge.note(
          cluster,
          `Subnet "${subnet.label}" has NAT gateway "${gateway.label}", but ${type}.`,
          fixFor(cluster, gateway),
        );
      }
    }
  },
});

function fixFor(cluster: AksCluster, gateway: NatGateway): string {
  const detach = detachNatGateway(gateway);
  // A Standard gateway has no IPv6, so a dual-stack cluster cannot adopt it.
  if (isDualStack(cluster) && gateway.sku === "standard") return `${detach}.`;
  if (cluster.automatic) return `${detach}, or ${byAzapi("egress through that gateway")}.`;
  if (!cluster.fromConstruct) return `set outbound_type to "userAssignedNATGateway", or ${detach}.`;
  return worded(clusterVnet(cluster)!, {
    terraform: `${detach}.`,
    props: `${detach}; Egress.natGateway() gives the network a gateway of its own.`,
    existing: `set the network's egress to Egress.natGateway(), or ${detach}.`,
  });
}
