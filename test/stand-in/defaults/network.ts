import { Resource, Store } from "../store";

export const AKS_SERVICE = "Microsoft.ContainerService/managedClusters";

export function isDelegatedToAks({ properties }: Resource): boolean {
  return (properties.delegations ?? []).some((entry: Resource) => entry.properties.serviceName === AKS_SERVICE);
}

export function completeSubnet({ properties }: Resource): void {
  properties.privateEndpointNetworkPolicies ??= "Disabled";
  properties.privateLinkServiceNetworkPolicies ??= "Enabled";

  // A delegation's actions are Azure's to choose, whatever the request says.
  for (const delegation of properties.delegations ?? []) {
    if (delegation.properties.serviceName === AKS_SERVICE) {
      delegation.properties.actions = ["Microsoft.Network/virtualNetworks/subnets/join/action"];
    }
  }
}

/** AKS delegates a pod subnet to itself when its owner has not. */
export function delegateToAks(subnet: Resource): Resource {
  if (isDelegatedToAks(subnet)) return subnet;
  const delegations = [{ name: "aks-delegation", properties: { serviceName: AKS_SERVICE } }];
  const delegated = { ...subnet, properties: { ...subnet.properties, delegations } };
  completeSubnet(delegated);
  return delegated;
}

export function completePeering({ properties }: Resource, store: Store): void {
  properties.remoteAddressSpace = store.get(properties.remoteVirtualNetwork.id)!.properties.addressSpace;
  properties.remoteVirtualNetworkAddressSpace = properties.remoteAddressSpace;
  properties.peeringState = "Connected";
}

export function completePublicIp({ id, properties }: Resource, store: Store): void {
  const host = store.all("publicIPAddresses").length + 1;
  const fromDocumentationRange =
    properties.publicIPAddressVersion === "IPv6" ? `2001:db8::${host}` : `203.0.113.${host}`;
  properties.ipAddress = store.get(id)?.properties.ipAddress ?? fromDocumentationRange;
}
