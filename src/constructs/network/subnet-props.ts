import type { TerraformProvider, TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import type { NextHop } from "./next-hop";

/** A service that asks more of its subnet than a range. */
export enum SubnetPurpose {
  /** Application Gateway v2: delegated, open on 80 and 443 and to Azure's management, and never forced through a tunnel. */
  APPLICATION_GATEWAY = "APPLICATION_GATEWAY",
  /** Application Gateway for Containers, which needs a /24: delegated, open on 80 and 443, and not forced either. */
  GATEWAY_FOR_CONTAINERS = "GATEWAY_FOR_CONTAINERS",
  /** Private endpoints: its NSG and routes apply to them, and it lets the network's clusters and gateways in. */
  PRIVATE_ENDPOINTS = "PRIVATE_ENDPOINTS",
}

/** What every subnet has, whoever owns it and wherever its addresses come from. */
export interface CommonSubnetOptions {
  /**
   * Its IPv6 range, a /64, for the nodes of a dual-stack cluster.
   * @default - IPv4 only
   */
  readonly ipv6Cidr?: string;
  /**
   * Whether it has the network's route table and NAT gateway. Say false for one that must answer the internet directly.
   * @default - true, except for the subnets of the appliance, API servers, gateways and virtual nodes, and those that
   * Azure reserves by name
   */
  readonly routed?: boolean;
  /**
   * The service that it is for, which brings that service's delegation, NSG rules, policies and routing.
   * @default - a plain subnet
   */
  readonly purpose?: SubnetPurpose;
  /**
   * Any other service to delegate it to, such as `Microsoft.DBforPostgreSQL/flexibleServers`.
   * @default - none, unless its purpose or a cluster needs one
   */
  readonly delegation?: string;
  /**
   * Services to reach over Azure's backbone, whose firewalls can then name the subnet, such as `Microsoft.Storage`.
   * @default - none
   */
  readonly serviceEndpoints?: string[];
}

/** Options for a subnet. */
export interface SubnetOptions extends CommonSubnetOptions {
  /**
   * Its IPv4 range. Give this or `addressCount`.
   * @default - Azure assigns it from the network's IPAM pool
   */
  readonly cidr?: string;
  /**
   * How many addresses it takes from the network's IPAM pool, in place of `cidr`: a power of two, such as 256 for a /24.
   * It can be raised, but never lowered.
   * @default - the subnet has `cidr`
   */
  readonly addressCount?: number;
}

/** What every NSG rule has. */
export interface SecurityRuleOptions {
  /** Ports or port ranges, such as `443` or `8000-8099`, or `*` alone. */
  readonly ports: string[];
  /** From 100 to 4096, unique in the subnet for each direction. The library's own rules use 900 to 1099. */
  readonly priority: number;
  /**
   * `Tcp`, `Udp`, `Icmp`, `Esp`, `Ah` or `*`.
   * @default - `Tcp` for a rule that allows, and `*` for one that denies
   */
  readonly protocol?: string;
}

/** Traffic into a subnet. */
export interface InboundRuleOptions extends SecurityRuleOptions {
  /** CIDR ranges of one family that do not overlap, `*`, or a single service tag such as `Internet`. */
  readonly sources: string[];
}

/** Traffic out of a subnet. */
export interface OutboundRuleOptions extends SecurityRuleOptions {
  /** CIDR ranges of one family that do not overlap, `*`, or a single service tag such as `AzureMonitor`. */
  readonly destinations: string[];
}

/** A private endpoint for one of your services. */
export interface EndpointOptions {
  /** The service's resource ID. */
  readonly resourceId: string;
  /** The part of the service to reach, such as `registry`, `vault` or `blob`. */
  readonly subresource: string;
  /**
   * The resource ID of a central zone to write the record to.
   * @default - the network creates one zone for each service, and links it where its nodes resolve names
   */
  readonly privateDnsZoneId?: string;
  /**
   * The name of the zone to create, for a service that the library does not know.
   * @default - the name that Azure gives the subresource's zone
   */
  readonly privateDnsZoneName?: string;
  /**
   * The resource ID of the VNet that holds the DNS servers, to link the zone to.
   * @default - the hub's, for a created zone when a DNS server lies outside the network; otherwise none
   */
  readonly resolverVnetId?: string;
  /**
   * A provider that may write that link to a central zone.
   * @default - the endpoint's: the network's in its own stack, and otherwise the stack's default
   */
  readonly zoneProvider?: TerraformProvider;
  /**
   * The stack that holds the zone that is created for an existing VNet, or a central zone's link. Endpoints that share
   * the zone or link must agree on it.
   * @default - the network's for a created zone, and the endpoint's for a link
   */
  readonly zoneStack?: TerraformStack;
  /**
   * The endpoint's resource group.
   * @default - the network's
   */
  readonly resourceGroupName?: string;
  /**
   * Where to create it. For a service in a stack that is deployed after the network's, give that stack.
   * @default - the network
   */
  readonly scope?: Construct;
}

/** Options for `ClusterSubnet.addRoute`. */
export interface SubnetRouteOptions {
  /** A CIDR range or a service tag. */
  readonly addressPrefix: string;
  /** Where its traffic goes. */
  readonly nextHop: NextHop;
}

/** The traffic that `allowTo` opens. */
export interface AllowToOptions {
  /** Destination ports, such as "5432" or "8080-8089". They must be literal. */
  readonly ports: string[];
  /** The priority of its NSG rules, from 100 to 4096. It must be free in the NSGs of both ends, and below any deny there. */
  readonly priority: number;
  /**
   * "Tcp" or "Udp".
   * @default "Tcp"
   */
  readonly protocol?: string;
}
