import type { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { declareFact } from "../../synth/facts";
import type { NetworkRecord, SubnetRecord } from "../emit/records";
import { SubnetLookup } from "../emit/subnet-lookup";
import { existingResource, type ResourceName } from "../input/existing-resource";
import { tableOf, undeclaredTablePurpose } from "../wiring/attachments";
import { rangesOf } from "../wiring/declarations";
import type { RouteSpec } from "../wiring/routing-policy";
import { ClusterSubnet } from "./cluster-subnet";
import type { SubnetOptions } from "./subnet-props";

/** A subnet that someone else owns. */
export class ExistingSubnet extends ClusterSubnet {
  override readonly id: string;
  override readonly securityGroup = undefined;
  override readonly routeTable = undefined;
  override readonly _record: SubnetRecord;
  private readonly lookup: SubnetLookup;

  constructor(network: NetworkRecord, name: string, options: SubnetOptions) {
    super(network.scope, name, options);
    this.lookup = new SubnetLookup(this, network.existing!, network.placement, name, rangesOf(this));
    this.id = this.lookup.id;
    this._record = this._declare(network, options, { existing: true, pooled: false, resources: this.lookup });
    // The checks cannot see an existing subnet's delegation, so this fact is all that tells them what the subnet is
    // for.
    if (this.purpose) declareFact(this, "declared_subnet", { id: this.id, purpose: this.purpose });
  }

  override get resource(): Subnet {
    throw this.notOwned();
  }

  protected override _addRule(): void {
    throw this.notOwned();
  }

  protected override _addRoute({ name }: RouteSpec): void {
    throw new Error(
      `Subnet "${this.name}" exists already, so the library cannot add "${name}" to its route table. Ask its owner for the route, and declare it in the network's routeTable.routes.`,
    );
  }

  override get _securityGroupName(): ResourceName {
    return existingResource("The NSG", "securityGroup", this.lookup.source.networkSecurityGroupId);
  }

  override get _routeTableName(): ResourceName | undefined {
    if (tableOf(this._record) !== undefined) return this._record.network.existingTable;
    if (undeclaredTablePurpose(this._record) !== "kubenet") return undefined;
    return existingResource("The route table", "routeTable", this.lookup.source.routeTableId);
  }

  private notOwned(): Error {
    return new Error(
      `Subnet "${this.name}" exists already, so the library holds no resource or NSG for it. Ask its owner.`,
    );
  }
}
