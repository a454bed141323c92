import type { TerraformProvider } from "cdktf";
import type { IConstruct } from "constructs";
import type { Egress } from "./egress";
import type { NextHop } from "./next-hop";
import type { CommonSubnetOptions } from "./subnet-props";

/** What to do about DNS servers that a route would send through an appliance. */
export enum DnsRouting {
  /**
   * Take a server off the appliance when its replies are known to come back the same way: one in this VNet, or a public
   * one behind a NAT gateway. The rest stay behind it, and need port 53 open there.
   */
  AUTO = "AUTO",
  /** Take every server off the appliance that a route can. You must route its replies around the appliance too. */
  BYPASS_APPLIANCE = "BYPASS_APPLIANCE",
  /** Leave every server behind the appliance. */
  THROUGH_APPLIANCE = "THROUGH_APPLIANCE",
}

/** The kind of gateway that leads to on-premises. */
export enum GatewayType {
  /** A VPN gateway, which a route can name as its next hop. */
  VPN = "VPN",
  /** ExpressRoute, alone or beside a VPN gateway. No route can name it. */
  EXPRESS_ROUTE = "EXPRESS_ROUTE",
}

/** A user-defined route. */
export interface RouteOptions {
  /** The route's name, unique in the network. */
  readonly name: string;
  /** A CIDR range or a service tag. */
  readonly addressPrefix: string;
  /** Where its traffic goes. */
  readonly nextHop: NextHop;
}

/** The Azure Firewall in a hub of either kind. */
export interface HubFirewallOptions {
  /**
   * The resource ID of the hub's Azure Firewall policy, to add the rules that the network's clusters need to.
   * @default - no firewall rules are created, and the report lists them
   */
  readonly firewallPolicyId?: string;
  /**
   * The priority of that rule collection group. Each spoke on one policy needs its own.
   * @default 1000
   */
  readonly firewallPriority?: number;
}

/** A Virtual WAN hub. */
export interface VirtualHubOptions extends HubFirewallOptions {
  /** The hub's resource ID. */
  readonly id: string;
  /** The hub's address prefix. */
  readonly addressPrefix: string;
  /**
   * A provider that may write to the hub, in this stack, to create the connection with.
   * @default - the hub's owners connect the VNet, and for a new VNet the report says what to ask of them
   */
  readonly provider?: TerraformProvider;
}

/** Options for peering two networks. */
export interface PeeringOptions {
  /**
   * A provider that may write to the other network, in this network's stack.
   * @default - the other network's when it is in this stack, and otherwise this network's
   */
  readonly provider?: TerraformProvider;
}

/** The hub of a hub-and-spoke network. */
export interface HubOptions extends HubFirewallOptions {
  /** The hub VNet's resource ID. */
  readonly vnetId: string;
  /** The hub's address space. */
  readonly addressSpace: string[];
  /**
   * A provider that may write to the hub, in this stack. It may be for another subscription.
   * @default - only the spoke's half of the peering is created, and the report says what the hub's owners must add
   */
  readonly provider?: TerraformProvider;
  /**
   * Whether the spoke uses the hub's gateway to reach on-premises. Azure refuses this if the hub has none.
   * @default false
   */
  readonly gatewayTransit?: boolean;
}

/** A request for a VNet's addresses from an IPAM pool of Azure Virtual Network Manager. */
export interface IpamPoolOptions {
  /** The resource ID of an IPv4 pool. */
  readonly id: string;
  /** How many addresses the VNet takes: a power of two, such as 4096 for a /20. It can be raised, but never lowered. */
  readonly addressCount: number;
}

/** What every network has, whoever owns it and wherever its addresses come from. */
export interface CommonNetworkOptions {
  /** The Azure region. */
  readonly location: string;
  /**
   * How traffic leaves for the internet.
   * @default Egress.loadBalancer()
   */
  readonly egress?: Egress;
  /**
   * The ranges that a gateway advertises. The checks keep cluster ranges off them, and use them to follow routes.
   * @default - none declared
   */
  readonly onPremisesRanges?: string[];
  /**
   * The kind of gateway that leads to those ranges.
   * @default GatewayType.VPN
   */
  readonly gatewayType?: GatewayType;
  /**
   * The address spaces of peers that are connected outside this app, such as other spokes of a Virtual WAN hub.
   * @default - none declared
   */
  readonly peeredRanges?: string[];
  /**
   * The Virtual WAN hub that it is connected to, in place of `hub`.
   * @default - none
   */
  readonly virtualHub?: VirtualHubOptions;
  /**
   * Whether a policy denies subnets that have no NSG. `addSubnet` then creates each with its NSG and route table in one
   * request, by a template deployment. Changing this on a deployed network deletes its subnets.
   * @default false
   */
  readonly subnetsRequireNsg?: boolean;
  /**
   * Turns off Azure's default outbound access on the subnets that the library creates, except those of gateways and other
   * services. The checks report a subnet that this leaves with no way out.
   * @default false, but `Egress.none()` always turns it off
   */
  readonly privateSubnets?: boolean;
  /**
   * Tags for everything that the network creates.
   * @default - no tags
   */
  readonly tags?: Record<string, string>;
  /**
   * Tags for the private DNS zones and links of the network's clusters and endpoints, which take at most 15.
   * @default - `tags`, or the cluster's tags for a zone or link that a cluster creates
   */
  readonly zoneTags?: Record<string, string>;
  /**
   * Fixes the route table of a subnet that clusters share, whichever of them come and go. `{ nodes: "shop" }` gives
   * subnet `nodes` the table `<vnet>-for-shop-routes`.
   * @default - a subnet takes the table of its cluster, if that has its own, and otherwise the network's
   */
  readonly subnetRouteTables?: Record<string, string>;
  /**
   * The provider for the network's resources.
   * @default - the stack's default azurerm provider
   */
  readonly provider?: TerraformProvider;
  /**
   * The construct's path below its stack when it was first deployed, such as `"network"`. Set it when you rename or wrap the
   * construct, and its resources keep their Terraform addresses and Azure names. Keep it for as long as they exist.
   * @default - it has not moved
   */
  readonly movedFrom?: string;
}

/** What a network with a known address space has, whoever owns it. */
export interface NetworkOptions extends CommonNetworkOptions {
  /** The VNet's address space. */
  readonly addressSpace: string[];
}

/** Props for `HybridClusterVnet`. */
export interface HybridClusterVnetProps extends CommonNetworkOptions {
  /**
   * The VNet's address space. Give this or `ipamPool`.
   * @default - Azure assigns it from `ipamPool`
   */
  readonly addressSpace?: string[];
  /**
   * The pool that Azure assigns the address space from, in place of `addressSpace`. Subnets then take an `addressCount`.
   * @default - the VNet has `addressSpace`
   */
  readonly ipamPool?: IpamPoolOptions;
  /** The resource group of the network's resources. */
  readonly resourceGroupName: string;
  /**
   * The VNet's name, which also starts the names of its NSGs, route tables and NAT gateway.
   * @default - the construct id
   */
  readonly name?: string;
  /**
   * The addresses of custom DNS servers.
   * @default - Azure's resolver
   */
  readonly dnsServers?: string[];
  /**
   * What to do about DNS servers that a route would send through an appliance.
   * @default DnsRouting.AUTO
   */
  readonly dnsRouting?: DnsRouting;
  /**
   * Routes for the network's subnets, beside the default route that `egress` may add.
   * @default - none
   */
  readonly routes?: RouteOptions[];
  /**
   * Whether subnets with a route table learn the gateway's routes, which would lead around a firewall.
   * @default - true, but false when 0.0.0.0/0 goes to an appliance or gateway and there is no `virtualHub`
   */
  readonly propagateGatewayRoutes?: boolean;
  /**
   * The hub to peer with.
   * @default - no peering
   */
  readonly hub?: HubOptions;
  /**
   * A `HubVnet` of this app, in place of `hub`. It brings the egress, the DNS servers, the on-premises ranges, both peerings
   * and the firewall's rules. It must be in this stack, or in one that is deployed before it.
   * @default - no peering
   */
  readonly hubVnet?: IHubVnet;
}

/** What a spoke takes as its `hubVnet`. Only `HubVnet` implements it. */
export interface IHubVnet extends IConstruct {
  /** The VNet's resource ID. */
  readonly id: string;
}

/** A subnet of an existing VNet. The plan fails if Azure shows another range or route table. */
export interface ExistingSubnetOptions extends CommonSubnetOptions {
  /** The subnet's name. */
  readonly name: string;
  /** Its IPv4 range. */
  readonly cidr: string;
}

/** The route table of an existing VNet's subnets. */
export interface ExistingRouteTableOptions {
  /** Its resource ID. */
  readonly id: string;
  /**
   * Its routes. The default route that `egress` implies need not be repeated.
   * @default - not known, so rules that turn on routes are unchecked
   */
  readonly routes?: RouteOptions[];
  /**
   * Whether it learns the gateway's routes.
   * @default - not known
   */
  readonly propagateGatewayRoutes?: boolean;
}

/** Props for `HybridClusterVnet.fromExisting`. They describe the VNet as it is, and change nothing in it. */
export interface ExistingVnetProps extends NetworkOptions {
  /** The VNet's resource ID. */
  readonly vnetId: string;
  /** The subnets to use. Declare the others too, and the checks keep cluster ranges off them. */
  readonly subnets: ExistingSubnetOptions[];
  /**
   * The resource ID of the IPAM pool that its address space came from, so that `addSubnet` can take an `addressCount`.
   * @default - added subnets need a `cidr`
   */
  readonly ipamPoolId?: string;
  /**
   * Its DNS servers; an empty list means Azure's resolver.
   * @default - not known, so the DNS rules are unchecked
   */
  readonly dnsServers?: string[];
  /**
   * The route table of its subnets.
   * @default - not known, so the routing rules are unchecked. With `virtualHub` or `subnetsRequireNsg`, added subnets
   * get a table of their own for `egress`.
   */
  readonly routeTable?: ExistingRouteTableOptions;
}
