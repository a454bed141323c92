import { Token } from "cdktf";
import type { ExceptionPolicy } from "../analysis/route-exceptions";
import type { Egress } from "./egress";
import type { Cidr } from "../address/cidr";
import { cleanChoice, cleanFlag, cleanList, cleanRange } from "./input";
import { isDeferred, knownAddress, knownRanges } from "./known-values";
import { DnsRouting, GatewayType, type HybridClusterVnetProps } from "./props";
import { cleanRoutes, egressRoutes, RoutePlan } from "./route-plan";

const EXCEPTIONS: Record<DnsRouting, ExceptionPolicy["dnsExceptions"]> = {
  [DnsRouting.AUTO]: "safe",
  [DnsRouting.BYPASS_APPLIANCE]: "all",
  [DnsRouting.THROUGH_APPLIANCE]: "none",
};

const SNAT: Record<string, ExceptionPolicy["snat"]> = {
  userAssignedNATGateway: "nat-gateway",
  loadBalancer: "load-balancer",
};

/** Whether the props say that a gateway serves the VNet. With a hub, that is the hub's gateway or none. */
export function hasGateway({ hub, onPremisesRanges = [], egress, gatewayType }: HybridClusterVnetProps): boolean {
  if (hub) return cleanFlag("hub.gatewayTransit", hub.gatewayTransit) ?? false;
  return onPremisesRanges.length > 0 || gatewayType !== undefined || egress?.nextHop?.type === "VirtualNetworkGateway";
}

export function planRoutes(props: HybridClusterVnetProps, egress: Egress, dnsServers: readonly string[]): RoutePlan {
  const routes = [...egressRoutes(egress), ...cleanRoutes("routes", props.routes)];
  const forcedTunnel = routes.some(
    ({ addressPrefix, nextHopType }) => addressPrefix === "0.0.0.0/0" && nextHopType.startsWith("Virtual"),
  );
  const ranges = (what: string, values: string[] | undefined): Cidr[] =>
    knownRanges(cleanList(what, values, cleanRange));
  return new RoutePlan(
    routes,
    {
      addressSpace: ranges("addressSpace", props.addressSpace),
      peerRanges: [
        ...ranges("hub.addressSpace", props.hub?.addressSpace),
        ...ranges("peeredRanges", props.peeredRanges),
      ],
      gatewayRanges: hasGateway(props) ? ranges("onPremisesRanges", props.onPremisesRanges) : [],
      propagatesGatewayRoutes: cleanFlag("propagateGatewayRoutes", props.propagateGatewayRoutes) ?? !forcedTunnel,
    },
    {
      dnsExceptions:
        EXCEPTIONS[cleanChoice("dnsRouting", props.dnsRouting, "DnsRouting", DnsRouting) ?? DnsRouting.AUTO],
      dnsServers: dnsServers.flatMap((server) => knownAddress(server) ?? []),
      snat: SNAT[egress.outboundType] ?? "none",
      vpnGateway: props.gatewayType !== GatewayType.EXPRESS_ROUTE,
    },
  );
}

/** The servers that need port 53 open on the firewall. One that is not known yet might, unless it is the firewall. */
export function divertedServers(plan: RoutePlan, dnsServers: string[]): string[] {
  const appliances = plan.routes.flatMap((route) => route.nextHopInIpAddress ?? []);
  if (appliances.length === 0) return [];
  if (Token.isUnresolved(dnsServers)) return dnsServers;
  return dnsServers.filter((server) => {
    const address = knownAddress(server);
    return address ? plan.staysBehindAppliance(address) : isDeferred(server) && !appliances.includes(server);
  });
}
