// What each Azure service requires of the subnet that it is in.
import { AKS_DELEGATION, isAksDelegation } from "../../core/model/network";
import { type Purpose, type SubnetDeclaration, usersOf } from "./declarations";

export interface Delegation {
  readonly name: string;
  readonly service: string;
  readonly actions: readonly string[];
}

type ServiceOptions = Pick<SubnetDeclaration, "purpose" | "delegation">;

const VIRTUAL_NODES = "microsoft.containerinstance/containergroups";

const GATEWAY_SERVICES: Partial<Record<Purpose, string>> = {
  APPLICATION_GATEWAY: "Microsoft.Network/applicationGateways",
  GATEWAY_FOR_CONTAINERS: "Microsoft.ServiceNetworking/trafficControllers",
};

const onSubnets = (...verbs: string[]): string[] =>
  verbs.map((verb) => `Microsoft.Network/virtualNetworks/subnets/${verb}`);
const JOIN = onSubnets("join/action");
const JOIN_AND_PREPARE = onSubnets("join/action", "prepareNetworkPolicies/action", "unprepareNetworkPolicies/action");

/**
 * Azure fills in a delegation's actions by itself, and any other list would show as a change in every plan. A service
 * that is not listed here has only the join action.
 */
const ACTIONS = new Map([
  [VIRTUAL_NODES, onSubnets("action")],
  ["microsoft.web/serverfarms", onSubnets("action")],
  ["microsoft.web/hostingenvironments", onSubnets("action")],
  ["microsoft.apimanagement/service", onSubnets("join/action", "prepareNetworkPolicies/action")],
  ["microsoft.databricks/workspaces", JOIN_AND_PREPARE],
  ["microsoft.sql/managedinstances", JOIN_AND_PREPARE],
  ["microsoft.netapp/volumes", ["Microsoft.Network/networkinterfaces/*", ...JOIN]],
]);

export function isGateway({ purpose }: Pick<ServiceOptions, "purpose">): boolean {
  return purpose !== undefined && purpose in GATEWAY_SERVICES;
}

/** The service that the user delegates the subnet to, directly or through its purpose. */
export function serviceOf({ purpose, delegation }: ServiceOptions): string | undefined {
  return delegation ?? (purpose && GATEWAY_SERVICES[purpose]);
}

/** Whether a service other than AKS has the subnet, and so looks after its outbound access. */
export function isLeftToService(options: ServiceOptions): boolean {
  const service = serviceOf(options);
  return service !== undefined && !isAksDelegation(service);
}

/** The connector of virtual nodes refuses a subnet that has a route table. */
export function holdsVirtualNodes({ delegation }: ServiceOptions): boolean {
  return delegation?.toLowerCase() === VIRTUAL_NODES;
}

export function holdsEndpoints({ purpose, hasEndpoints }: SubnetDeclaration): boolean {
  return purpose === "PRIVATE_ENDPOINTS" || hasEndpoints;
}

export function delegationOf(subnet: SubnetDeclaration): Delegation | undefined {
  // AKS adds its own delegation if it is missing, and the next plan would then remove it.
  const service = serviceOf(subnet) ?? (usersOf(subnet, "pods", "api-server").length > 0 ? AKS_DELEGATION : undefined);
  if (service === undefined) return undefined;
  const name = service === AKS_DELEGATION ? "aks-delegation" : "delegation";
  return { name, service, actions: ACTIONS.get(service.toLowerCase()) ?? JOIN };
}
