import { ACCOUNT } from "../../stand-in";

export function groupId(group: string, subscriptionId: string = ACCOUNT.subscriptionId): string {
  return `/subscriptions/${subscriptionId}/resourceGroups/${group}`;
}

/** `path` is the type and name, such as "virtualNetworks/hub". */
export function networkId(group: string, path: string, subscriptionId?: string): string {
  return `${groupId(group, subscriptionId)}/providers/Microsoft.Network/${path}`;
}

/** A subnet of the VNet that the examples call "network". */
export function subnetId(group: string, name: string): string {
  return networkId(group, `virtualNetworks/network/subnets/${name}`);
}

export function clusterId(group: string, name: string): string {
  return `${groupId(group)}/providers/Microsoft.ContainerService/managedClusters/${name}`;
}
