import { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import type { SubnetNatGatewayAssociation } from "@cdktf/provider-azurerm/lib/subnet-nat-gateway-association";
import { SubnetNetworkSecurityGroupAssociation } from "@cdktf/provider-azurerm/lib/subnet-network-security-group-association";
import { SubnetRouteTableAssociation } from "@cdktf/provider-azurerm/lib/subnet-route-table-association";
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { serviceEndpointForms } from "../../core/model/azurerm-majors";
import { isReserved } from "../wiring/attachments";
import { OWN_RESOURCE } from "./construct-ids";
import { createForMajor } from "./major-forms";
import { ManagedChildren } from "./managed-children";
import { onDemand } from "./on-demand";
import { orderAfter } from "./order-after";
import type { Placement } from "./placement";
import { reference } from "./reference";
import type { SubnetPlan, SubnetResources, SubnetWiring } from "./subnet-resources";
import { SubnetSecurity } from "./subnet-security";

interface Association {
  readonly name: string;
  readonly targetId: string;
}

interface Parent {
  readonly name: string;
  readonly nameReference: string;
  readonly placement: Placement;
}

/** A subnet resource with its NSG and associations. */
export class CreatedSubnet implements SubnetResources {
  readonly resource: Subnet;
  readonly id: string;
  readonly security: SubnetSecurity | undefined;
  private readonly table: ManagedChildren<Association, SubnetRouteTableAssociation>;
  private readonly nat: ManagedChildren<Association, SubnetNatGatewayAssociation>;
  private readonly securityAssociation: TerraformResource | undefined;
  private delegatedTo: string | undefined;

  constructor(scope: Construct, vnet: Parent, plan: SubnetPlan) {
    const { provider, resourceGroupName } = vnet.placement;
    const { name, addressPrefixes, assigned, gatewayRoutes } = plan;
    const config = {
      provider,
      resourceGroupName,
      virtualNetworkName: vnet.nameReference,
      name,
      ...(assigned ? { ipAddressPool: assigned.request } : { addressPrefixes }),
      privateEndpointNetworkPolicies: plan.endpointPolicies ? "Enabled" : undefined,
      defaultOutboundAccessEnabled: plan.isPrivate ? false : undefined,
    };
    const endpoints = plan.serviceEndpoints && serviceEndpointForms(plan.serviceEndpoints);
    this.resource = createForMajor(Subnet, scope, OWN_RESOURCE, config, endpoints);
    assigned?.readFrom(scope, this.resource);
    const subnetId = (this.id = reference(this.resource, "id"));
    if (!isReserved({ name })) {
      const security = (this.security = new SubnetSecurity(scope, vnet.name, name, vnet.placement));
      const ends = { provider, subnetId, networkSecurityGroupId: security.id };
      const association = new SubnetNetworkSecurityGroupAssociation(security, "@association", ends);
      this.securityAssociation = association;
      if (gatewayRoutes) {
        orderAfter(association, () => [...security.rules.children(), ...this.table.children(), ...gatewayRoutes()]);
        // An association has the same ID as its subnet. Using it makes a gateway wait for the subnet's rules and
        // routes.
        this.id = reference(association, "id");
      }
    }
    this.table = new ManagedChildren(scope, {
      plural: "associations",
      create: ({ name, targetId }) =>
        new SubnetRouteTableAssociation(scope, name, { provider, subnetId, routeTableId: targetId }),
      update: (association, { targetId }) => void (association.routeTableId = targetId),
    });
    this.nat = new ManagedChildren(scope, {
      plural: "associations",
      create: ({ name, targetId }) =>
        new onDemand.SubnetNatGatewayAssociation(scope, name, { provider, subnetId, natGatewayId: targetId }),
    });
  }

  get prerequisites(): TerraformResource[] {
    const { security } = this;
    const secured = security ? [this.securityAssociation!, ...security.rules.children()] : [];
    return [...secured, ...this.table.children(), ...this.nat.children()];
  }

  emit({ routeTableId, natGatewayId, delegation, rules }: SubnetWiring): void {
    this.table.set(routeTableId === undefined ? [] : [{ name: "@route-table", targetId: routeTableId }]);
    this.nat.set(natGatewayId === undefined ? [] : [{ name: "@nat-gateway", targetId: natGatewayId }]);
    this.security?.rules.set(rules);
    if (delegation?.service === this.delegatedTo) return;
    this.delegatedTo = delegation?.service;
    if (!delegation) return this.resource.resetDelegation();
    const { name, service, actions } = delegation;
    this.resource.putDelegation([{ name, serviceDelegation: { name: service, actions: [...actions] } }]);
  }
}
