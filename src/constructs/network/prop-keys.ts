import type { PropKeys } from "../../synth/prop-keys";
import type {
  ExistingRouteTableOptions,
  ExistingSubnetOptions,
  ExistingVnetProps,
  HubFirewallOptions,
  HubOptions,
  HybridClusterVnetProps,
  IpamPoolOptions,
  NetworkOptions,
  PeeringOptions,
  RouteOptions,
  VirtualHubOptions,
} from "./props";
import type {
  AllowToOptions,
  CommonSubnetOptions,
  EndpointOptions,
  InboundRuleOptions,
  OutboundRuleOptions,
  SecurityRuleOptions,
  SubnetOptions,
} from "./subnet-props";

const NETWORK_PROPS: PropKeys<NetworkOptions>["props"] = {
  location: [],
  addressSpace: [],
  egress: ["outboundType"],
  onPremisesRanges: [],
  gatewayType: [],
  peeredRanges: [],
  virtualHub: ["virtualHubId"],
  subnetsRequireNsg: [],
  privateSubnets: [],
  tags: [],
  zoneTags: [],
  subnetRouteTables: [],
  provider: [],
  movedFrom: [],
};

const EGRESS_USAGE = { egress: "Egress.natGateway(), or another Egress" };
const PROPAGATION = ["bgpRoutePropagationEnabled"];

export const VNET_KEYS: PropKeys<HybridClusterVnetProps> = {
  props: {
    ...NETWORK_PROPS,
    ipamPool: ["ipAddressPool"],
    resourceGroupName: [],
    name: [],
    dnsServers: [],
    dnsRouting: [],
    routes: [],
    propagateGatewayRoutes: PROPAGATION,
    hub: ["remoteVirtualNetworkId"],
    hubVnet: [],
  },
  usage: { ...EGRESS_USAGE, ipamPool: "{ id, addressCount }" },
};

export const IPAM_POOL_KEYS: PropKeys<IpamPoolOptions> = { props: { id: [], addressCount: ["numberOfIpAddresses"] } };

export const EXISTING_VNET_KEYS: PropKeys<ExistingVnetProps> = {
  props: {
    ...NETWORK_PROPS,
    vnetId: ["virtualNetworkId"],
    subnets: [],
    ipamPoolId: ["ipamPool", "ipAddressPool"],
    dnsServers: [],
    routeTable: ["routeTableId"],
  },
  usage: { ...EGRESS_USAGE, routeTable: "{ id, routes }" },
};

export const EXISTING_ROUTE_TABLE_KEYS: PropKeys<ExistingRouteTableOptions> = {
  props: { id: ["routeTableId"], routes: [], propagateGatewayRoutes: PROPAGATION },
};

export const ROUTE_KEYS: PropKeys<RouteOptions> = {
  props: { name: [], addressPrefix: [], nextHop: ["nextHopType", "nextHopInIpAddress"] },
  usage: { nextHop: "NextHop.virtualAppliance(ip), or another NextHop" },
};

const HUB_FIREWALL_PROPS: PropKeys<HubFirewallOptions>["props"] = { firewallPolicyId: [], firewallPriority: [] };

export const HUB_KEYS: PropKeys<HubOptions> = {
  props: {
    ...HUB_FIREWALL_PROPS,
    vnetId: ["remoteVirtualNetworkId", "virtualNetworkId"],
    addressSpace: [],
    provider: [],
    gatewayTransit: ["useRemoteGateways", "allowGatewayTransit"],
  },
};

export const VIRTUAL_HUB_KEYS: PropKeys<VirtualHubOptions> = {
  props: { ...HUB_FIREWALL_PROPS, id: ["virtualHubId"], addressPrefix: [], provider: [] },
};

export const PEERING_KEYS: PropKeys<PeeringOptions> = { props: { provider: [] } };

const SUBNET_PROPS: PropKeys<CommonSubnetOptions>["props"] = {
  ipv6Cidr: [],
  routed: [],
  purpose: [],
  delegation: [],
  serviceEndpoints: [],
};

export const SUBNET_KEYS: PropKeys<SubnetOptions> = {
  props: { cidr: ["addressPrefixes"], addressCount: ["ipAddressPool", "numberOfIpAddresses"], ...SUBNET_PROPS },
};

export const EXISTING_SUBNET_KEYS: PropKeys<ExistingSubnetOptions> = {
  props: { cidr: ["addressPrefixes"], ...SUBNET_PROPS, name: [] },
  refused: { addressCount: "An existing subnet has its range already, so give that as cidr." },
};

const RULE_PROPS: PropKeys<SecurityRuleOptions>["props"] = {
  ports: ["destinationPortRanges"],
  priority: [],
  protocol: [],
};

export const ALLOW_TO_KEYS: PropKeys<AllowToOptions> = { props: RULE_PROPS };

// A rule that ignored these would match more than its author meant.
const WHOLE_SUBNET = "A subnet's rule covers all of the subnet, so remove it, or write a NetworkSecurityRule yourself.";

const BY_METHOD = "Remove it, and call allowInbound(), denyInbound(), allowOutbound() or denyOutbound().";
const FIXED_PARTS = {
  access: BY_METHOD,
  direction: BY_METHOD,
  sourcePortRanges: "A subnet's rule covers every source port, so remove it, or write a NetworkSecurityRule yourself.",
};

export const INBOUND_RULE_KEYS: PropKeys<InboundRuleOptions> = {
  props: { ...RULE_PROPS, sources: ["sourceAddressPrefixes"] },
  refused: { ...FIXED_PARTS, destinations: WHOLE_SUBNET, destinationAddressPrefixes: WHOLE_SUBNET },
};

export const OUTBOUND_RULE_KEYS: PropKeys<OutboundRuleOptions> = {
  props: { ...RULE_PROPS, destinations: ["destinationAddressPrefixes"] },
  refused: { ...FIXED_PARTS, sources: WHOLE_SUBNET, sourceAddressPrefixes: WHOLE_SUBNET },
};

export const ENDPOINT_KEYS: PropKeys<EndpointOptions> = {
  props: {
    resourceId: ["privateConnectionResourceId"],
    subresource: ["subresourceNames"],
    privateDnsZoneId: ["privateDnsZoneGroup"],
    privateDnsZoneName: [],
    resolverVnetId: [],
    zoneProvider: [],
    zoneStack: [],
    resourceGroupName: [],
    scope: [],
  },
};
