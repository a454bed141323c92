import type { ResourceKind } from "../../core/address/resource-id";
import { symbolFor } from "../../core/address/symbol";
import type { NatGateway, PrivateZone, Route, RouteTable, Subnet, VirtualHub, Vnet } from "../../core/model/network";
import type { Resource } from "../../core/model/resource";
import type { SecurityGroup, SecurityRule } from "../../core/model/security";
import { isInModule, type Unknown } from "../../core/model/value";
import type { Fields } from "./fields";
import { type Pointer, pointerById, pointerToNothing, type RootsMaking } from "./pointers";
import { type ExternalResourceFactory, Registry } from "./registry";
import type { Subscriptions } from "./subscriptions";

/** Every resource that others refer to, and what is assumed of one that lies outside the app. */
export class Registries {
  readonly vnets = this.registry<Vnet>("VNet", (resource, unknown) => ({
    ...emptyVnet(resource),
    location: unknown("region"),
    settings: { encrypted: unknown("encryption") },
    addressSpace: [unknown("address space")],
    dnsServers: [unknown("DNS servers")],
    otherPeerRanges: [unknown("peerings")],
    onPremisesRanges: [unknown("on-premises ranges")],
    gateway: unknown("gateway"),
    ownGateways: [unknown("gateway")],
  }));

  readonly virtualHubs = this.registry<VirtualHub>("Virtual WAN hub", (resource, unknown) => ({
    ...resource,
    prefix: undefined,
    securesInternet: unknown("routing intent"),
    securesPrivateTraffic: unknown("routing intent"),
    customTables: [],
    wan: undefined,
    otherRoutes: undefined,
    spokes: new Set(),
  }));

  readonly subnets = this.registry<Subnet>("subnet", (resource, unknown, pointer) =>
    externalSubnet(resource, unknown, this.vnets.resolve(vnetOf(pointer))),
  );

  readonly routeTables = this.registry<RouteTable>("route table", (resource, unknown) => ({
    ...resource,
    routes: [unknownRoute(unknown("routes"))],
    hasInlineRoutes: false,
    propagatesGatewayRoutes: unknown("route propagation"),
  }));

  readonly securityGroups = this.registry<SecurityGroup>("NSG", (resource, unknown) => ({
    ...resource,
    rules: [unknownSecurityRule(unknown("rules"))],
    hasInlineRules: false,
  }));

  readonly natGateways = this.registry<NatGateway>("NAT gateway", (resource, unknown) => ({
    ...resource,
    sku: unknown("SKU"),
    zones: [unknown("zones")],
    addressAssociations: [unknown("public addresses")],
  }));

  readonly privateZones = this.registry<PrivateZone>("private DNS zone", (resource, _, { doubt }) => ({
    ...resource,
    links: [],
    records: [],
    otherLinks: isInModule(doubt) ? doubt : undefined,
  }));

  readonly identities = this.registry<Resource>("identity", (resource) => resource);

  constructor(
    private readonly subscriptions: Subscriptions,
    private readonly rootsMaking: RootsMaking,
  ) {}

  /** Makes a registry. A reader calls this itself for a kind of resource that no other reader refers to. */
  registry<T extends Resource>(noun: string, createExternal: ExternalResourceFactory<T>): Registry<T> {
    return new Registry(
      () => this.subscriptions,
      (pointer) => this.rootsMaking(pointer),
      noun,
      createExternal,
    );
  }

  subnetAt(fields: Fields, name: string): Subnet | undefined {
    const pointer = pointerById(fields, name, "subnet");
    return pointer && this.subnets.resolve(pointer);
  }
}

export function requiredPointer(fields: Fields, name: string, kind: ResourceKind): Pointer {
  return pointerById(fields, name, kind) ?? pointerToNothing(fields, name);
}

export function emptyVnet(resource: Resource): Omit<Vnet, "location" | "settings" | "addressSpace" | "dnsServers"> {
  return {
    ...resource,
    subnets: [],
    hasInlineSubnets: false,
    hasInlineDnsServers: false,
    peerings: [],
    peers: new Set(),
    hubConnections: [],
    ownGateways: [],
    otherPeerRanges: [],
    onPremisesRanges: [],
    vpnClientRanges: [],
    egressAddresses: [],
  };
}

export function newSubnet(
  resource: Resource,
  details: Pick<Subnet, "vnet" | "inline" | "prefixes" | "delegations" | "settings">,
): Subnet {
  const subnet = {
    ...resource,
    ...details,
    associations: [],
    nodePools: [],
    podPools: [],
    occupants: [],
  };
  details.vnet.subnets.push(subnet);
  return subnet;
}

export function externalSubnet(resource: Resource, unknown: (property: string) => Unknown, vnet: Vnet): Subnet {
  const settings = {
    serviceEndpoints: [unknown("service endpoints")],
    endpointPolicies: unknown("private endpoint network policies"),
    linkServicePolicies: unknown("Private Link service network policies"),
    defaultOutbound: unknown("default outbound access"),
  };
  const details = {
    vnet,
    settings,
    inline: false,
    prefixes: [unknown("range")],
    delegations: [unknown("delegations")],
  };
  return Object.assign(newSubnet(resource, details), {
    routeTable: unknown("route table"),
    securityGroup: unknown("NSG"),
    natGateway: unknown("NAT gateway"),
  });
}

function vnetOf({ id, from, target, doubt }: Pointer): Pointer {
  const vnetId = /^(.+)\/subnets\/[^/]+$/i.exec(id)?.[1] ?? symbolFor(`VNet of ${id}`);
  return { id: vnetId, from: target ?? from, doubt };
}

/** Stands for any number of routes that the app does not show. */
export function unknownRoute(unknown: Unknown): Route {
  const child = { path: unknown.path, name: unknown, label: "(unknown)", inline: false };
  return { ...child, prefix: unknown, hop: unknown, appliance: undefined };
}

export function unknownSecurityRule(unknown: Unknown): SecurityRule {
  const child = { path: unknown.path, name: unknown, label: "(unknown)", inline: false };
  const any = [unknown];
  const match = { protocols: any, sources: any, destinations: any, ports: any, sourcePorts: any };
  return { ...child, ...match, priority: unknown, direction: unknown, allows: unknown };
}
