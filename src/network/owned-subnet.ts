import type { NetworkSecurityGroup } from "@cdktf/provider-azurerm/lib/network-security-group";
import type { RouteTable } from "@cdktf/provider-azurerm/lib/route-table";
import { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { SubnetNatGatewayAssociation } from "@cdktf/provider-azurerm/lib/subnet-nat-gateway-association";
import { SubnetRouteTableAssociation } from "@cdktf/provider-azurerm/lib/subnet-route-table-association";
import type { TerraformResource } from "cdktf";
import { serviceSubnetPrefix } from "../address/azure-ranges";
import { AKS_DELEGATION } from "../model/network";
import { ClusterSubnet } from "./cluster-subnet";
import { cleanFlag, cleanList, cleanRange, cleanText, literalName } from "./input";
import { azureName, OWN_RESOURCE } from "./naming";
import type { InboundRuleOptions, SubnetOptions } from "./props";
import { reference } from "./reference";
import { type SecurityRuleSpec, SubnetSecurity } from "./subnet-security";
import { type NamedResource, type NetworkWiring, rangesOf, type SubnetUse, type WiredSubnet } from "./wiring";

const ROUTE_TABLE_ASSOCIATION = "@route-table";
const NAT_ASSOCIATION = "@nat-gateway";

/** A subnet that the library creates, with its NSG and associations. */
export class OwnedSubnet extends ClusterSubnet implements WiredSubnet {
  override readonly resource: Subnet;
  override readonly id: string;
  private readonly security: SubnetSecurity | undefined;
  private readonly routed: boolean | undefined;
  private tableAssociation: SubnetRouteTableAssociation | undefined;
  private natAssociation: SubnetNatGatewayAssociation | undefined;

  constructor(
    readonly network: NetworkWiring,
    name: string,
    options: SubnetOptions,
  ) {
    super(network.scope, name, options);
    const { placement } = network;
    this.routed = cleanFlag("routed", options.routed);
    this.resource = new Subnet(this, OWN_RESOURCE, {
      provider: placement.provider,
      resourceGroupName: placement.resourceGroupName,
      virtualNetworkName: network.nameReference,
      name,
      addressPrefixes: rangesOf(this),
    });
    this.id = reference(this.resource, "id");

    // Azure's own services refuse an NSG on their subnets, or need rules of their own in it.
    const reserved = serviceSubnetPrefix(name) !== undefined;
    this.security = reserved
      ? undefined
      : new SubnetSecurity(this, azureName(80, network.name, name, "nsg"), this.id, placement);
    if (this.routed ?? (!reserved && !network.routing?.holdsAppliance(this))) this.attachEgress();
  }

  override get securityGroup(): NetworkSecurityGroup | undefined {
    return this.security?.resource;
  }

  override get routeTable(): RouteTable | undefined {
    return this.network.routing?.tableOf(this)?.handOut();
  }

  override allowInbound(name: string, options: InboundRuleOptions): void {
    if (!this.security)
      throw new Error(`Azure reserves subnet "${this.name}" for a service, so it has no NSG to add "${name}" to.`);
    if (!options.sources?.length || !options.ports?.length) {
      throw new Error(`Rule "${name}" needs sources and ports. Pass ["*"] to mean any.`);
    }
    this.security.permit({
      name: literalName("The rule's name", name),
      priority: options.priority,
      direction: "Inbound",
      protocol: options.protocol ?? "Tcp",
      ports: cleanList("ports", options.ports, (what, port) => cleanText(what, port, "443")),
      sources: cleanList("sources", options.sources, cleanRange),
      // A load balancer service arrives addressed to its frontend, which is not in the subnet.
      destinations: ["*"],
    });
  }

  host(use: SubnetUse, ownTable: string | undefined): void {
    const { routing } = this.network;
    if (use !== "nodes") {
      // AKS adds this delegation itself if it is missing, and the next plan would then remove it.
      const actions = ["Microsoft.Network/virtualNetworks/subnets/join/action"];
      this.resource.putDelegation([{ name: "aks-delegation", serviceDelegation: { name: AKS_DELEGATION, actions } }]);
    }
    if (use === "api-server") {
      if (this.routed) return;
      routing?.release(this);
      this.useRouteTable(undefined);
      this.node.tryRemoveChild(NAT_ASSOCIATION);
      this.natAssociation = undefined;
      return;
    }
    // Nodes need their way out even in a subnet that also holds the appliance; the checks warn of the loop.
    if (this.routed !== false) this.attachEgress();
    if (!routing) return;
    routing.adopt(this, ownTable);
    this.useRouteTable(routing.tableOf(this)?.id);
  }

  permit(rule: SecurityRuleSpec): void {
    this.security?.permit(rule);
  }

  prerequisites(): TerraformResource[] {
    const associations = [this.tableAssociation, this.natAssociation].filter(
      (association) => association !== undefined,
    );
    return [...(this.security?.prerequisites ?? []), ...associations];
  }

  routeTableId(): string | undefined {
    // The caller will refer to the table, so it has to stay even if another cluster takes this subnet off it.
    this.network.routing?.tableOf(this)?.handOut();
    return this.tableAssociation?.routeTableIdInput;
  }

  securityGroupName(): NamedResource | undefined {
    return this.named(this.security?.resource);
  }

  routeTableName(required: boolean): NamedResource | undefined {
    if (required && !this.tableAssociation) {
      throw new Error(`Kubenet needs a route table on subnet "${this.name}". Declare the existing VNet's routeTable.`);
    }
    if (!this.tableAssociation) return undefined;
    return this.named(this.network.routing?.tableOf(this)?.resource) ?? this.network.existingRouteTable;
  }

  private attachEgress(): void {
    const { routing, existingRouteTable, nat, placement } = this.network;
    routing?.place(this);
    this.useRouteTable(routing?.tableOf(this)?.id ?? existingRouteTable?.id);
    if (!nat) return;
    const config = { provider: placement.provider, subnetId: this.id, natGatewayId: nat.id };
    this.natAssociation ??= new SubnetNatGatewayAssociation(this, NAT_ASSOCIATION, config);
  }

  private named(resource: NetworkSecurityGroup | RouteTable | undefined): NamedResource | undefined {
    return resource && { name: resource.nameInput!, resourceGroupName: resource.resourceGroupNameInput! };
  }

  private useRouteTable(routeTableId: string | undefined): void {
    if (routeTableId === undefined) {
      this.node.tryRemoveChild(ROUTE_TABLE_ASSOCIATION);
      this.tableAssociation = undefined;
    } else if (this.tableAssociation) {
      this.tableAssociation.routeTableId = routeTableId;
    } else {
      const { provider } = this.network.placement;
      this.tableAssociation = new SubnetRouteTableAssociation(this, ROUTE_TABLE_ASSOCIATION, {
        provider,
        subnetId: this.id,
        routeTableId,
      });
    }
  }
}
