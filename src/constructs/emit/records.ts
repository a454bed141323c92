import type { VirtualNetworkPeering } from "@cdktf/provider-azurerm/lib/virtual-network-peering";
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import type { AddOn } from "../../core/traffic/firewall/add-on-hosts";
import type { ExistingResource } from "../input/existing-resource";
import type {
  ClusterDeclaration,
  NetworkDeclaration,
  SecurityRuleSpec,
  SubnetDeclaration,
  SubnetUse,
} from "../wiring/declarations";
import type { OpeningDeclaration } from "../wiring/openings";
import type { RouteSpec } from "../wiring/routing-policy";
import type { FirewallGroup } from "./firewall-group";
import type { Hub } from "./hub";
import type { HubLink } from "./hub-link";
import type { ZoneInUse } from "./linked-zone";
import type { NatEgress } from "./nat-egress";
import type { Placement } from "./placement";
import type { DeploymentQueue } from "./races";
import type { RoleAssignments } from "./role-assignments";
import type { RouteTables } from "./route-tables";
import type { SubnetResources } from "./subnet-resources";

// A record is a construct's declaration together with the resources that were created for it. Records are not part of
// the public API.

export interface NetworkRecord extends NetworkDeclaration {
  readonly scope: Construct;
  readonly placement: Placement;
  readonly id: string;
  readonly name: string;
  /** The name as a reference, so that what uses it waits for the VNet. */
  readonly nameReference: string;
  readonly addressSpace: string[];
  /** The IPAM pool that its subnets may take addresses from. An existing VNet's own count is not known. */
  readonly pool: { readonly id: string; readonly numberOfIpAddresses?: string } | undefined;
  readonly dnsServers: string[];
  readonly subnets: SubnetRecord[];
  /** The addresses that its routes and its subnets' routes lead to. */
  readonly appliances: string[];
  /** Whether a subnet must be created together with its NSG. */
  readonly subnetsRequireNsg: boolean;
  readonly privateSubnets: boolean;
  /** The tags of private zones and their links, when they have their own. */
  readonly zoneTags: Record<string, string> | undefined;
  readonly deployments: DeploymentQueue;
  readonly endpoints: { readonly name: string; readonly resource: TerraformResource; readonly zone: ZoneInUse }[];
  /** Both halves of its peering with each other network. */
  readonly peerings: Map<NetworkRecord, VirtualNetworkPeering[]>;
  /** Set for a VNet that someone else owns. */
  readonly existing?: ExistingResource;
  readonly existingTable?: ExistingResource;
  readonly tables: RouteTables;
  readonly nat?: NatEgress;
  readonly hub?: HubLink;
  /** Set for a `HubVnet` and for its spokes. */
  estate?: Estate;
  /** Its rules in the firewall that its traffic passes, if the app writes those. */
  firewall?: FirewallGroup | undefined;
  /** The calls of `allowTo` that start in it. */
  readonly openings: OpeningRecord[];
}

/** A `HubVnet` with its spokes. */
export interface Estate {
  readonly hub: Hub;
  /** The hub comes first. */
  readonly networks: [NetworkRecord, ...NetworkRecord[]];
}

export interface OpeningRecord extends OpeningDeclaration<SubnetRecord> {
  /** The cluster or subnet that it was called on. */
  readonly owner: Construct;
  readonly network: NetworkRecord;
  /** The subnets that have its rules now. */
  subnets: SubnetRecord[];
  /** The group that has its firewall rule, once it has needed one. */
  group?: FirewallGroup | undefined;
  /** The fact that tells the report what other owners must open. */
  readonly fact: { requests?: readonly string[] };
}

export interface SubnetRecord extends SubnetDeclaration {
  readonly network: NetworkRecord;
  readonly rules: SecurityRuleSpec[];
  readonly openings: Map<string, SecurityRuleSpec[]>;
  readonly routes: RouteSpec[];
  readonly clusters: Set<ClusterRecord>;
  readonly ingressOf: Set<ClusterRecord>;
  hasEndpoints: boolean;
  readonly resources: SubnetResources;
}

export interface ClusterRecord extends ClusterDeclaration {
  readonly primarySubnet: SubnetRecord;
  readonly zone: { readonly id: string } | undefined;
  readonly uses: Map<SubnetRecord, Set<SubnetUse>>;
  readonly ingress: Set<SubnetRecord>;
  /** Read at synth, since users turn add-ons on through the provider's resource. */
  readonly addOns?: () => AddOn[];
  /** Absent for a self-managed control plane, which has no identity. */
  readonly roles: RoleAssignments | undefined;
}

export function isHubVnet(network: NetworkRecord): network is NetworkRecord & { readonly estate: Estate } {
  return network.estate?.networks[0] === network;
}
