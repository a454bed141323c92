import type { KubernetesClusterNetworkProfile } from "@cdktf/provider-azurerm/lib/kubernetes-cluster";
import { Fn } from "cdktf";
import { DNS_SERVICE_OFFSET, USUAL_SERVICE_CIDR } from "../../core/address/azure-ranges";
import { addressAt } from "../../core/address/cidr";
import { cleanFlag } from "../../synth/arguments";
import { cleanAddress, cleanChoice, cleanRange, requireKind } from "../input/clean";
import { intendedRange } from "../wiring/known-values";
import { PodNetwork } from "./pod-network";
import { type AdvancedNetworkingClusterProps, DataPlane, NetworkPolicy, type ServiceRangeOptions } from "./props";

// Azure's own default, 10.0.0.0/16, collides with the commonest VNets.
const DEFAULT_IPV6_SERVICE_CIDR = "fd12:3456:789a:1::/108";
const DEFAULT_IPV6_POD_CIDR = "fd12:3456:789a::/64";

export function cleanPodNetwork(podNetwork: PodNetwork | undefined): PodNetwork {
  return requireKind(
    "podNetwork",
    podNetwork ?? PodNetwork.nodeSubnet(),
    "mode",
    "a PodNetwork, such as PodNetwork.overlay()",
  );
}

export function hasOwnRouteTable(
  { ownRouteTable, network }: AdvancedNetworkingClusterProps,
  pods: PodNetwork,
): boolean {
  const kubenet = pods.mode === "kubenet";
  if (cleanFlag("ownRouteTable", ownRouteTable) && !network._record.routing) {
    throw new Error("ownRouteTable is set, but an existing VNet keeps the table that it has. Remove ownRouteTable.");
  }
  if (kubenet && ownRouteTable === false)
    throw new Error("Kubenet needs a route table of its own. Remove ownRouteTable.");
  return ownRouteTable ?? kubenet;
}

export function serviceRange(options: ServiceRangeOptions): Required<ServiceRangeOptions> {
  const serviceCidr = cleanRange("serviceCidr", options.serviceCidr ?? USUAL_SERVICE_CIDR.text);
  if (options.dnsServiceIp !== undefined)
    return { serviceCidr, dnsServiceIp: cleanAddress("dnsServiceIp", options.dnsServiceIp) };
  const range = intendedRange(serviceCidr);
  const dnsServiceIp = range ? addressAt(range, DNS_SERVICE_OFFSET).text : Fn.cidrhost(serviceCidr, DNS_SERVICE_OFFSET);
  return { serviceCidr, dnsServiceIp };
}

/**
 * Always names the network plugin. Without one, Azure chooses, and pods can silently get addresses from outside the
 * VNet.
 */
export function networkProfile(
  props: AdvancedNetworkingClusterProps,
  pods: PodNetwork,
): KubernetesClusterNetworkProfile {
  const services = serviceRange(props);
  return {
    networkPlugin: pods.mode === "kubenet" ? "kubenet" : "azure",
    networkPluginMode: pods.mode === "overlay" ? "overlay" : undefined,
    networkPolicy: cleanChoice("networkPolicy", props.networkPolicy, "NetworkPolicy", NetworkPolicy),
    networkDataPlane: cleanChoice("dataPlane", props.dataPlane, "DataPlane", DataPlane),
    loadBalancerSku: "standard",
    outboundType: props.network.egress.outboundType,
    podCidr: pods.cidr,
    ...services,
    ...dualStack(props, pods.cidr, services.serviceCidr),
  };
}

function dualStack(
  { dualStack, ipv6PodCidr, ipv6ServiceCidr }: AdvancedNetworkingClusterProps,
  podCidr: string | undefined,
  serviceCidr: string,
): Partial<KubernetesClusterNetworkProfile> {
  if (!cleanFlag("dualStack", dualStack)) {
    if ((ipv6PodCidr ?? ipv6ServiceCidr) === undefined) return {};
    throw new Error(
      "An IPv6 pod or service range is set, but dualStack is not. Set dualStack to true, or remove the range.",
    );
  }
  return {
    ipVersions: ["IPv4", "IPv6"],
    serviceCidrs: [serviceCidr, cleanRange("ipv6ServiceCidr", ipv6ServiceCidr ?? DEFAULT_IPV6_SERVICE_CIDR)],
    podCidrs:
      podCidr === undefined ? undefined : [podCidr, cleanRange("ipv6PodCidr", ipv6PodCidr ?? DEFAULT_IPV6_POD_CIDR)],
  };
}
