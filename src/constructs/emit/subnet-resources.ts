import type { TerraformResource } from "cdktf";
import type { SecurityRuleSpec } from "../wiring/declarations";
import type { Delegation } from "../wiring/subnet-services";
import type { AssignedRanges } from "./assigned-ranges";
import type { Prerequisites } from "./order-after";
import type { SubnetSecurity } from "./subnet-security";

/** What a subnet must have, with its table and gateway as IDs. */
export interface SubnetWiring {
  readonly routeTableId: string | undefined;
  /** Why an existing subnet must have a route table, when none was declared. It goes into the plan's error. */
  readonly tablePurpose: string | undefined;
  readonly natGatewayId: string | undefined;
  /**
   * The default route or the NAT gateway's address that its traffic leaves by, if the subnet can wait for that without
   * a cycle.
   */
  readonly egress: Prerequisites;
  readonly delegation: Delegation | undefined;
  readonly rules: readonly SecurityRuleSpec[];
}

/** The Terraform that stands for one subnet, whether it creates the subnet or looks it up. */
export interface SubnetResources {
  readonly id: string;
  /** Its NSG, when the library creates one. */
  readonly security?: SubnetSecurity | undefined;
  /** What must exist before a cluster can use the subnet. */
  readonly prerequisites: TerraformResource[];
  emit(wiring: SubnetWiring): void;
}

/** The settings that are fixed when a subnet is added, and that no later declaration changes. */
export interface SubnetPlan {
  readonly name: string;
  readonly addressPrefixes: string[];
  /** Set when a pool assigns its ranges, in place of `addressPrefixes`. */
  readonly assigned: AssignedRanges | undefined;
  /** Whether its NSG and routes apply to private endpoints. */
  readonly endpointPolicies: boolean;
  readonly isPrivate: boolean;
  readonly serviceEndpoints: string[] | undefined;
  /**
   * Set for a gateway's subnet, and gives its routes. Azure refuses a gateway until its rules and routes are right, and
   * refuses their removal until it is gone, so the subnet's `id` waits for them.
   */
  readonly gatewayRoutes: Prerequisites | undefined;
}
