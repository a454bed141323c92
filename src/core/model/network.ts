import type { Cidr } from "../address/cidr";
import type { Ip } from "../address/ip";
import type { SubnetSettings, VnetSettings } from "./network-settings";
import type { PoolShape } from "./pool";
import type { Child, Element, Named, Resource } from "./resource";
import type { SecurityGroup } from "./security";
import type { ServiceTag } from "./service-tag";
import type { Unknown, Value, Values } from "./value";
import type { ConnectionShape, HubShape } from "./virtual-hub";

export { isServiceTag, type ServiceTag } from "./service-tag";

export const AKS_DELEGATION = "Microsoft.ContainerService/managedClusters";

export type GatewayKind = "vpn" | "expressroute";

export interface Vnet extends Resource {
  location: Value<string>;
  addressSpace: Values<Cidr>;
  /** Empty when the VNet uses Azure's resolver. */
  dnsServers: Values<Ip>;
  hasInlineDnsServers: Value<boolean>;
  /** The separate resource that sets the DNS servers, if there is one. */
  dnsServersResource?: Element;
  readonly settings: VnetSettings;
  readonly subnets: Subnet[];
  hasInlineSubnets: Value<boolean>;
  /** The peerings that start here. */
  readonly peerings: Peering[];
  /** The VNets at the other end of a peering, whichever side declares it. */
  readonly peers: Set<Vnet>;
  readonly hubConnections: HubConnection[];
  /** The gateways and route servers in the VNet itself. */
  readonly ownGateways: Value<Element>[];
  /** Directly connected space that is not a VNet in the model. */
  readonly otherPeerRanges: Value<Cidr>[];
  readonly onPremisesRanges: Value<Cidr>[];
  /** The addresses that its own gateway gives to point-to-site clients. */
  readonly vpnClientRanges: Value<Cidr>[];
  /** Set when a gateway, here or across a peering, gives this VNet routes. */
  gateway?: Value<GatewayKind>;
  /** Whether its own gateways surely advertise nothing but the known ranges of their sites. */
  hasStaticGateways?: boolean;
  /** Set when Virtual Network Manager's security admin rules, which come before every NSG, may apply to it. */
  adminRules?: { readonly doubt: Unknown; readonly mayOverrideNsgs: boolean } | undefined;
  /** Set when something outside the configuration may give it more subnets or peerings. */
  otherParts?: Unknown | undefined;
  /** Whether it is declared to have no way to the internet. */
  isIsolated?: boolean;
  /** The public addresses that its appliance sends traffic from, where declared. */
  egressAddresses: Values<Cidr>;
}

/** One half of a peering. */
export interface Peering extends Named {
  readonly remote: Vnet;
  /** Set when it may not exist, may lead to another VNet, or joins only some subnets. */
  readonly doubt: Unknown | undefined;
  /** Whether the remote VNet is in this one's VirtualNetwork tag. */
  readonly allowsAccess: Value<boolean>;
  /** Whether this VNet takes traffic that the remote one forwards from elsewhere. */
  readonly acceptsForwarded: Value<boolean>;
  readonly usesRemoteGateway: Value<boolean>;
  readonly offersGateway: Value<boolean>;
  waitsFor(element: Element): boolean;
}

export interface VirtualHub extends HubShape {
  readonly spokes: Set<Vnet>;
  /** A Basic hub carries nothing between VNets. */
  readonly isBasic?: Value<boolean> | undefined;
}

export interface HubConnection extends ConnectionShape {
  readonly hub: VirtualHub;
}

export interface Subnet extends Resource, Child {
  readonly vnet: Vnet;
  prefixes: Values<Cidr>;
  readonly delegations: Values<string>;
  /** Whether Terraform leaves alone a delegation that someone else adds. */
  readonly keepsAddedDelegation?: boolean;
  readonly settings: SubnetSettings;
  routeTable?: Value<RouteTable>;
  securityGroup?: Value<SecurityGroup>;
  natGateway?: Value<NatGateway>;
  /** The resources that attach the route table, the NSG and the NAT gateway. */
  readonly associations: Association[];
  /** The pools whose nodes are here, and those whose pods are. */
  readonly nodePools: Pool[];
  readonly podPools: Pool[];
  readonly occupants: Occupant[];
}

/** A pool in its subnets. It and `Subnet` point at each other, so they share a file. */
export interface Pool extends PoolShape {
  readonly subnet: Subnet | undefined;
  readonly podSubnet: Subnet | undefined;
}

export interface Association extends Element {
  readonly attaches: "route table" | "NSG" | "NAT gateway";
  /** Whether `count` or `for_each` leaves it open that it exists. */
  readonly conditional: boolean;
}

/** Something other than a pool that takes addresses in a subnet. */
export interface Occupant extends Element {
  readonly label: string;
  readonly addresses: Value<number>;
}

export type UserHop = "VirtualAppliance" | "VirtualNetworkGateway" | "VnetLocal" | "Internet" | "None";

export interface Route extends Child {
  readonly prefix: Value<Cidr | ServiceTag>;
  readonly hop: Value<UserHop>;
  appliance: Value<Ip> | undefined;
}

export interface RouteTable extends Resource {
  readonly routes: Route[];
  /** True even for an empty inline list, because that also deletes the routes that others write. */
  hasInlineRoutes: Value<boolean>;
  propagatesGatewayRoutes: Value<boolean>;
}

export interface NatGateway extends Resource {
  readonly sku: Value<string>;
  readonly zones: Values<string>;
  /** The resources that give it public addresses. */
  readonly addressAssociations: Value<NatAddress>[];
}

/** A reference to a public IP or prefix. */
export interface AddressUse {
  /** The path of the resource or data source that it names, if any. */
  readonly source: string | undefined;
  readonly resource: Value<Resource> | undefined;
  readonly address: Value<PublicAddress>;
}

export interface NatAddress extends Element, AddressUse {}

/** A public IP or prefix that the app creates. */
export interface PublicAddress extends Resource {
  /** Known only from a saved plan. */
  readonly range: Cidr | undefined;
  /** The name that its `domain_name_label` gives it. */
  readonly hostName: Value<string> | undefined;
  readonly sku: Value<string>;
  readonly ipv6: Value<boolean>;
  /** How many addresses it has, if it is IPv4. */
  readonly size: Value<number>;
  /** The path of the prefix that it is allocated from. */
  readonly drawnFrom: string | undefined;
}

export interface PrivateZone extends Resource {
  readonly links: ZoneLink[];
  /** The records that are resources of their own. Private endpoints and servers add more. */
  readonly records: ZoneRecord[];
  /** Set when something outside the configuration may give the zone more links or records. */
  readonly otherLinks: Unknown | undefined;
  /** Absent for a zone that the app does not create. */
  readonly tagNames?: Value<readonly string[]>;
}

export interface ZoneRecord extends Element {
  /** Relative to the zone, in lower case. It may be `@`, or start with `*`. */
  readonly name: Value<string>;
  /** A CNAME record has a host's name, and an A record has addresses. */
  readonly target: Value<string> | Values<Ip>;
}

export interface ZoneLink extends Named {
  readonly vnet: Vnet;
  /** Whether a name with no record in the zone is looked up in public DNS. */
  readonly fallsBack: Value<boolean>;
  /** Whether the VNet's machines get records in the zone. */
  readonly registers: Value<boolean>;
  /** Set when the link may not exist. */
  readonly doubt?: Unknown | undefined;
  readonly tagNames: Value<readonly string[]>;
}

export function isAksDelegation(service: string): boolean {
  return service.toLowerCase() === AKS_DELEGATION.toLowerCase();
}
