import type { AddOns } from "./add-on";
import type { MajorArgument } from "./azurerm-majors";
import type { Changes } from "./change";
import type { AksCluster, AksPool, Cluster, ControlPlane, RoleAssignment } from "./cluster";
import type { DeclaredRange } from "./declared-range";
import type { Firewall, FirewallRules } from "./firewall";
import type { Gateways } from "./gateway";
import type { Host, LinkService } from "./host";
import type { NatGateway, PrivateZone, PublicAddress, RouteTable, Subnet, VirtualHub, Vnet } from "./network";
import type { Element, Named } from "./resource";
import type { Ruleset } from "./ruleset";
import type { SecurityGroup } from "./security";
import type { Services } from "./services";
import type { SubnetMember } from "./subnet-member";
import type { Unknown, Value, Values } from "./value";

/** Every network and cluster of an app as plain data, in the order of their construct paths. */
export interface Model extends AddOns, Gateways {
  readonly vnets: readonly Vnet[];
  readonly subnets: readonly Subnet[];
  readonly virtualHubs: readonly VirtualHub[];
  readonly declaredRanges: readonly DeclaredRange[];
  readonly routeTables: readonly RouteTable[];
  readonly securityGroups: readonly SecurityGroup[];
  readonly natGateways: readonly NatGateway[];
  readonly subnetMembers: readonly SubnetMember[];
  readonly privateZones: readonly PrivateZone[];
  readonly rulesets: readonly Ruleset[];
  readonly hosts: readonly Host[];
  readonly linkServices: readonly LinkService[];
  readonly publicAddresses: readonly PublicAddress[];
  readonly firewalls: readonly Firewall[];
  readonly firewallRules: readonly FirewallRules[];
  /** Managed and self-managed clusters together. */
  readonly clusters: readonly Cluster[];
  readonly aksClusters: readonly AksCluster[];
  /** Includes pools that are added to a cluster outside the app. */
  readonly aksPools: readonly AksPool[];
  readonly controlPlanes: readonly ControlPlane[];
  readonly roleAssignments: readonly RoleAssignment[];
  readonly services: Services;
  readonly names: readonly AzureName[];
  readonly malformedValues: readonly MalformedValue[];
  readonly changes: Changes;
  readonly modulesOutOfView: readonly Unknown[];
  /** One unknown for each name that may mean one resource or two, depending on the subscriptions of their providers. */
  readonly ambiguousNames: readonly Unknown[];
  readonly providers: readonly StackProvider[];
  readonly tracing: Tracing;
}

export type NameKind =
  | "resource group"
  | "VNet"
  | "subnet"
  | "peering"
  | "hub connection"
  | "route table"
  | "route"
  | "NSG"
  | "security rule"
  | "NAT gateway"
  | "public IP"
  | "private DNS zone"
  | "zone link"
  | "firewall rule group"
  | "identity"
  | "cluster"
  | "node pool";

/** A name that the app gives to something that it creates. */
export interface AzureName extends Named {
  readonly kind: NameKind;
  /** Equal for resources under one parent. */
  readonly parent: string;
}

export interface MalformedValue extends Element {
  readonly problem: "syntax" | "kind";
  readonly message: string;
  readonly fix: string;
}

/** The azurerm of a stack that the constructs write to. Its path is the stack's. */
export interface StackProvider extends Element {
  /** Empty when any version will do. */
  readonly constraint: Value<string>;
  readonly needs: readonly ProviderNeed[];
  /** Where the constructs' resources set an argument that only one major version has. */
  readonly majorArguments: readonly (Element & MajorArgument)[];
}

/** A prop that needs a newer azurerm than the version that the prebuilt bindings pin. */
export interface ProviderNeed extends Element {
  readonly prop: Value<string>;
  readonly version: Value<string>;
}

/** What users' own questions about traffic need. */
export interface Tracing {
  readonly expectations: readonly Expectation[];
  readonly openings: readonly Opening[];
  /** Read only on request, so that a variable which only counts some unrelated resource is never recorded as needed. */
  readonly declarations: () => readonly Declaration[];
  /** A resource that may own the host name, though what it admits is not followed. Also read only on request. */
  readonly possibleOwnerOf: (hostName: string) => Element | undefined;
}

/** A call of `expectReachable` or `expectBlocked`. A construct that is an end is given by its path. */
/** A call of `allowTo`, with the rules that it needs from other owners. */
export interface Opening {
  readonly flow: Value<string>;
  /** The VNet that it starts in. */
  readonly vnet: Vnet | undefined;
  readonly requests: Values<string>;
}

export interface Expectation extends Element {
  readonly stack: string;
  readonly verdict: "reachable" | "blocked";
  readonly from: Value<string>;
  readonly to: Value<string>;
  readonly port: number;
  readonly protocol: "tcp" | "udp";
}

/** Any resource, data source, fact or unread module, whether or not the rest of the model has a use for it. */
export interface Declaration extends Element {
  /** Its Terraform address. A fact has none. */
  readonly address: string | undefined;
  readonly position: { readonly file: string; readonly line: number } | undefined;
  readonly isUnreadModule: boolean;
  /** Set when `count` or `for_each` leaves it open that it exists. */
  readonly repetition: Unknown | undefined;
  /** The subnet or VNet that it looks up or describes. */
  readonly network: Subnet | Vnet | undefined;
}
