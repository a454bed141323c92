import type { AksCluster } from "../../../core/model/cluster";
import type { Route, RouteTable, Subnet } from "../../../core/model/network";
import { wiringOf, worded } from "../../../core/model/terms";
import { defaultRoute } from "../../../core/traffic/routes/tables";
import type { Stop } from "../paths/stops";
import { defineTrafficRule } from "../paths/traffic-rule";

export const privateSubnetEgress = defineTrafficRule({
  id: "private-subnet-egress",
  summary: "A private subnet with no way out",
  severities: ["warning", "note"],
  why: "A private subnet has no default outbound access. What it sends straight to Internet needs a NAT gateway, a load balancer's outbound rule or a public address, or is dropped. AKS's load balancer serves only the cluster's own nodes. It is a warning for a machine in the configuration, and for a route that takes some of a cluster's or a machine's traffic around the firewall. It is a note for a subnet that shows no use yet. An isolated network gets neither for its machines.",
  fix: "Send that traffic through the firewall, or attach a NAT gateway.",
  sources: ["azure-default-outbound"],
  example: ({ forcedTunnel, nodeSubnet, route }) => ({
    given: [forcedTunnel, nodeSubnet("10.40.0.0/22", { default_outbound_access_enabled: false })],
    wrong: route("monitor", "AzureMonitor", "Internet"),
    show: ["default_outbound_access_enabled", "outbound_type"],
  }),
  word(stop) {
    const { flow, branch, hop } = stop;
    const subnet = flow.from.subnet!;
    if (hop.elements[0] !== subnet) return false;
    const route = branch.hops.find(({ route }) => route?.written)?.route!.written;
    if (flow.purpose === "machine-egress") {
      const isException = route && route !== defaultRoute(subnet.routeTable as RouteTable);
      return isException ? droppedAlong(route, subnet) : cutOff(subnet, stop);
    }
    // Other rules report a NAT gateway with no address, and an outbound type that lacks its gateway.
    const isOurs = hop.kind === "exit" && (flow.owner as AksCluster).network.outboundType !== "userassignednatgateway";
    return isOurs && droppedAlong(route!, subnet);
  },
});

function droppedAlong(route: Route, subnet: Subnet): { message: string; fix: string } {
  return {
    message: `Subnet "${subnet.label}" is private and has no NAT gateway or load balancer egress, so what route "${route.label}" sends to Internet is dropped.`,
    fix: worded(subnet, {
      terraform: "remove the route, so that the firewall carries that traffic, or attach a NAT gateway.",
      props: "remove it from the network's routes, so that the firewall carries that traffic.",
    }),
  };
}

function cutOff(subnet: Subnet, { flow: { weight, from } }: Stop): { message: string; fix: string } {
  const loser = weight === "seeming" ? "a machine in it would have" : `${from.title} ${from.host ? "has" : "have"}`;
  return {
    message: `Subnet "${subnet.label}" is private and has no NAT gateway or route to an appliance, so ${loser} no way to the internet.`,
    fix:
      from.host?.forwards === true
        ? "give the appliance a public address, or its subnet a NAT gateway."
        : worded(wiringOf(subnet), {
            terraform:
              "attach a NAT gateway, route 0.0.0.0/0 to a firewall, or set default_outbound_access_enabled to true.",
            props:
              "leave the subnet routed, and give the network Egress.natGateway() or Egress.virtualAppliance(), or a HubVnet its firewall. Or remove privateSubnets.",
            existing:
              "have the VNet's owner give the subnet a NAT gateway or a route to a firewall, or remove privateSubnets.",
          }),
  };
}
