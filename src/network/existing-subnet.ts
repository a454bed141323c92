import { DataAzurermSubnet } from "@cdktf/provider-azurerm/lib/data-azurerm-subnet";
import type { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { Fn, type TerraformCondition, type TerraformResource, Token } from "cdktf";
import { declareFact } from "../checks/facts";
import { ClusterSubnet } from "./cluster-subnet";
import { existingResource } from "./existing-resource";
import { isDeferred } from "./known-values";
import { OWN_RESOURCE } from "./naming";
import type { SubnetOptions } from "./props";
import { type NamedResource, type NetworkWiring, rangesOf, type SubnetUse, type WiredSubnet } from "./wiring";

/** A subnet that someone else owns. A data source looks it up, and fails the plan if it is not as declared. */
export class ExistingSubnet extends ClusterSubnet implements WiredSubnet {
  override readonly id: string;
  override readonly securityGroup = undefined;
  override readonly routeTable = undefined;
  private readonly lookup: DataAzurermSubnet;
  private readonly conditions = new Map<string, TerraformCondition>();
  private readonly declared: Record<string, unknown>;

  constructor(
    readonly network: NetworkWiring,
    name: string,
    private readonly options: SubnetOptions,
    private readonly outboundType: string,
  ) {
    super(network.scope, name, options);
    const { provider, resourceGroupName } = network.placement;
    this.lookup = new DataAzurermSubnet(this, OWN_RESOURCE, {
      provider,
      resourceGroupName,
      virtualNetworkName: network.name,
      name,
    });
    this.id = this.lookup.id;
    this.declared = { id: this.id, vnet_id: network.existing!.id, address_prefixes: rangesOf(this) };
    declareFact(this, "declared_subnet", this.declared);

    for (const range of rangesOf(this)) {
      // cidrsubnet() gives both sides one spelling, which matters for IPv6.
      const condition = `contains([for prefix in self.address_prefixes : cidrsubnet(prefix, 0, 0)], ${inExpression(range)})`;
      this.expect(
        range,
        condition,
        `is declared as ${range}, but Azure has \${join(", ", self.address_prefixes)}. Correct the declaration.`,
      );
    }
    if (options.routed) this.expectDeclaredRouteTable();
  }

  override get resource(): Subnet {
    throw this.notOwned();
  }

  override allowInbound(): void {
    throw this.notOwned();
  }

  host(use: SubnetUse): void {
    if (use === "api-server" || this.options.routed === false) return;
    if (this.network.existingRouteTable) this.expectDeclaredRouteTable();
    else if (use === "nodes" && this.outboundType === "userDefinedRouting") this.expectRouteTable("its egress");
  }

  permit(): void {
    // Its NSG is its owner's.
  }

  prerequisites(): TerraformResource[] {
    return [];
  }

  routeTableId(): string | undefined {
    return this.declared.route_table_id as string | undefined;
  }

  securityGroupName(): NamedResource {
    return existingResource("The NSG", "securityGroup", this.lookup.networkSecurityGroupId);
  }

  routeTableName(required: boolean): NamedResource | undefined {
    if (this.routeTableId()) return this.network.existingRouteTable;
    if (!required) return undefined;
    this.expectRouteTable("kubenet");
    return existingResource("The route table", "routeTable", this.lookup.routeTableId);
  }

  private expectDeclaredRouteTable(): void {
    const id = this.network.existingRouteTable?.id;
    if (id === undefined) return;
    this.declared.route_table_id = id;
    const message = `is declared with the route table ${id}, but Azure has \${coalesce(self.route_table_id, "none")}. Correct the declaration.`;
    this.expect("table", `lower(self.route_table_id) == lower(${inExpression(id)})`, message);
  }

  private expectRouteTable(purpose: string): void {
    this.expect(
      "table",
      'self.route_table_id != ""',
      `needs a route table for ${purpose}, but has none. Ask its owner to attach one.`,
    );
  }

  private expect(key: string, condition: string, complaint: string): void {
    this.conditions.set(key, { condition: `\${${condition}}`, errorMessage: `Subnet ${this.name} ${complaint}` });
    this.lookup.lifecycle = { postcondition: [...this.conditions.values()] };
  }

  private notOwned(): Error {
    return new Error(
      `Subnet "${this.name}" exists already, so the library holds no resource or NSG for it. Ask its owner.`,
    );
  }
}

/** A string as an operand inside `${...}`. */
function inExpression(text: string): string {
  return Token.isUnresolved(text) ? Fn.tostring(text) : isDeferred(text) ? `"${text}"` : JSON.stringify(text);
}
