import { SUBNET_POLICY } from "./preconditions/policy";
import { kindOf, parentOf } from "./resource-id";
import { Resources } from "./resources";
import { Json, Resource } from "./store";

const LOCATION = "westeurope";

export interface ExistingSubnet {
  readonly name: string;
  readonly cidr: string;
  readonly routeTableId?: string;
}

export interface ExistingRoute {
  readonly name: string;
  readonly addressPrefix: string;
  readonly nextHopType: string;
  readonly nextHopIpAddress?: string;
}

/** What happens in Azure without Terraform: other teams' resources, and AKS at work. */
export class OutsideChanges {
  constructor(private readonly resources: Resources) {}

  /** Creates any resource, such as a firewall policy or a private DNS zone, and its group if that is missing. */
  seed(id: string, properties: Json = {}): Resource {
    const parentId = parentOf(id);
    if (kindOf(parentId) === "resourceGroups" && !this.resources.has(parentId)) this.seed(parentId);
    return this.resources.put(id, { location: kindOf(id) === "privateDnsZones" ? "global" : LOCATION, properties });
  }

  seedVirtualNetwork(id: string, addressSpace: string[], subnets: ExistingSubnet[] = []): Resource {
    return this.seed(id, {
      addressSpace: { addressPrefixes: addressSpace },
      subnets: subnets.map(({ name, cidr, routeTableId }) => ({
        name,
        properties: { addressPrefix: cidr, ...(routeTableId && { routeTable: { id: routeTableId } }) },
      })),
    });
  }

  /** Gives a VNet a GatewaySubnet, and a gateway in it that its peers can use. */
  seedGateway(vnetId: string, subnetCidr: string): Resource {
    const { id } = this.seed(`${vnetId}/subnets/GatewaySubnet`, { addressPrefix: subnetCidr });
    const gatewayId = vnetId.replace("/virtualNetworks/", "/virtualNetworkGateways/");
    return this.seed(gatewayId, { ipConfigurations: [{ properties: { subnet: { id } } }] });
  }

  /** Creates an IPAM pool, and its network manager. */
  seedIpamPool(id: string, addressPrefixes: string[]): Resource {
    this.seed(parentOf(id));
    return this.seed(id, { addressPrefixes });
  }

  seedRouteTable(id: string, routes: ExistingRoute[] = []): Resource {
    return this.seed(id, { routes: routes.map(({ name, ...properties }) => ({ name, properties })) });
  }

  /** Assigns the landing zones' policy that denies a subnet without an NSG, to a subscription or a group. */
  assignSubnetPolicy(scope: string): Resource {
    return this.seed(`${scope}/providers/Microsoft.Authorization/policyAssignments/${SUBNET_POLICY}`);
  }

  /** Routes a node's pod range to the node, as AKS does when a kubenet cluster scales out. */
  writeNodeRoute(routeTableId: string, node: { name: string; podCidr: string; address: string }): Resource {
    return this.resources.put(`${routeTableId}/routes/${node.name}`, {
      properties: { addressPrefix: node.podCidr, nextHopType: "VirtualAppliance", nextHopIpAddress: node.address },
    });
  }

  /** Changes a pool's node count, as the cluster autoscaler does. */
  autoscale(poolId: string, count: number): Resource {
    return this.resources.patch(poolId, { properties: { count } });
  }
}
