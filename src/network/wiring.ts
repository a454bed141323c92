import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import type { ClusterSubnet } from "./cluster-subnet";
import type { HubLink } from "./hub-link";
import type { ExistingResource } from "./existing-resource";
import { requireKind } from "./input";
import type { NatEgress } from "./nat-egress";
import type { Placement } from "./naming";
import type { Routing } from "./routing";
import type { SecurityRuleSpec } from "./subnet-security";

/** The parts of a network that its subnets and clusters plug into. Not public. */
export interface NetworkWiring {
  readonly scope: Construct;
  readonly placement: Placement;
  readonly name: string;
  /** The name as a reference, so that what uses it waits for the VNet. */
  readonly nameReference: string;
  readonly dnsServers: readonly string[];
  /** Set for a VNet that someone else owns. */
  readonly existing?: ExistingResource;
  readonly existingRouteTable?: ExistingResource;
  readonly routing?: Routing;
  readonly nat?: NatEgress;
  readonly hub?: HubLink;
}

export type SubnetUse = "nodes" | "pods" | "api-server";

export type NamedResource = Pick<ExistingResource, "name" | "resourceGroupName">;

/** What the library itself needs of a subnet. Not public. */
export interface WiredSubnet extends ClusterSubnet {
  readonly network: NetworkWiring;
  /** `ownTable` names the route table that the cluster has to itself, if it has one. */
  host(use: SubnetUse, ownTable: string | undefined): void;
  /** Adds to a security rule, where the library owns the NSG. */
  permit(rule: SecurityRuleSpec): void;
  /** What must exist before a cluster can use it. */
  prerequisites(): TerraformResource[];
  routeTableId(): string | undefined;
  /** For configuration files that name them. */
  securityGroupName(): NamedResource | undefined;
  routeTableName(required: boolean): NamedResource | undefined;
}

export function wired(what: string, subnet: ClusterSubnet): WiredSubnet {
  return requireKind(what, subnet as WiredSubnet, "host", "a subnet from network.addSubnet() or network.subnet()");
}

export function rangesOf({ cidr, ipv6Cidr }: ClusterSubnet): string[] {
  return ipv6Cidr === undefined ? [cidr] : [cidr, ipv6Cidr];
}
