import type { NetworkSecurityGroup } from "@cdktf/provider-azurerm/lib/network-security-group";
import type { RouteTable } from "@cdktf/provider-azurerm/lib/route-table";
import type { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { CreatedSubnet } from "../emit/created-subnet";
import { declareRoute, declareRule } from "../emit/declare";
import { DeployedSubnet } from "../emit/deployed-subnet";
import type { NetworkRecord, SubnetRecord } from "../emit/records";
import { isUsedByProgram } from "../emit/table-use";
import { cleanList, cleanText } from "../input/clean";
import type { ResourceName } from "../input/existing-resource";
import { EXISTING_TABLE, isReserved, tableOf } from "../wiring/attachments";
import { rangesOf, type SecurityRuleSpec } from "../wiring/declarations";
import type { RouteSpec } from "../wiring/routing-policy";
import { isGateway, isLeftToService } from "../wiring/subnet-services";
import { ClusterSubnet } from "./cluster-subnet";
import { subnetRangesFromPool } from "./ipam-pool";
import { rangeOverrideErrors } from "./range-override";
import { type SubnetOptions, SubnetPurpose } from "./subnet-props";
import { checkSubnetRoute, subnetRouteErrors } from "./subnet-routes";

/** A subnet that the library creates, with its NSG and associations. */
export class OwnedSubnet extends ClusterSubnet {
  override readonly id: string;
  override readonly _record: SubnetRecord;
  private readonly created: CreatedSubnet | DeployedSubnet;
  private firstTableRead: RouteTable | undefined;

  constructor(network: NetworkRecord, name: string, options: SubnetOptions) {
    const serviceEndpoints = cleanList(
      `Subnet "${name}": serviceEndpoints`,
      options.serviceEndpoints,
      (what, service) => cleanText(what, service, "Microsoft.Storage"),
    );
    const assigned = subnetRangesFromPool(network, name, options);
    super(network.scope, name, assigned ? { ...options, cidr: assigned.text } : options);
    const forGateway = isGateway({ purpose: this.purpose });
    const isIsolated = network.outboundType === "none" && !forGateway;
    const isChosenPrivate =
      network.privateSubnets && !isLeftToService({ purpose: this.purpose, delegation: this._delegation });
    const plan = {
      name,
      addressPrefixes: rangesOf(this),
      assigned,
      endpointPolicies: this.purpose === SubnetPurpose.PRIVATE_ENDPOINTS,
      // A private subnet has no default outbound access, the public address that Azure gives a machine with no other egress.
      isPrivate: (isIsolated || isChosenPrivate) && !isReserved(this),
      serviceEndpoints: serviceEndpoints.length > 0 ? serviceEndpoints : undefined,
      gatewayRoutes: forGateway ? () => network.tables.routesFor([this._record]) : undefined,
    };
    // Azure's reserved subnets cannot have an NSG, so policies that require one exempt them.
    const inOneRequest = network.subnetsRequireNsg && !isReserved(this);
    this.created = inOneRequest ? new DeployedSubnet(this, network, plan) : new CreatedSubnet(this, network, plan);
    if (network.subnetsRequireNsg && !inOneRequest) {
      network.deployments.startAfter(() => [this.resource, ...this.created.prerequisites]);
    }
    this.id = this.created.id;
    this._record = this._declare(network, options, {
      existing: false,
      pooled: assigned !== undefined,
      resources: this.created,
    });
    const subnetsOfApp = (): SubnetRecord[] =>
      this.node.root.node.findAll().flatMap((child) => (child instanceof OwnedSubnet ? child._record : []));
    if (!inOneRequest)
      this.node.addValidation({ validate: () => rangeOverrideErrors(this._record, this.resource, subnetsOfApp) });
  }

  override get resource(): Subnet {
    if (this.created instanceof CreatedSubnet) return this.created.resource;
    throw new Error(
      `With subnetsRequireNsg a template creates subnet "${this.name}", so it has no azurerm_subnet. Use its id, and the options of addSubnet().`,
    );
  }

  override get securityGroup(): NetworkSecurityGroup | undefined {
    return this.created.security?.resource;
  }

  override get routeTable(): RouteTable | undefined {
    const table = this.currentTable;
    if (table && !this.firstTableRead) {
      this.firstTableRead = table;
      const isStale = (): boolean => table !== this.currentTable && isUsedByProgram(table, this.currentTable);
      this.node.addValidation({ validate: () => (isStale() ? [this.staleTableError(table)] : []) });
    }
    return table;
  }

  protected override _addRule(rule: SecurityRuleSpec): void {
    const { security } = this.created;
    if (!security) {
      throw new Error(`Azure reserves subnet "${this.name}" for a service, so it has no NSG to add "${rule.name}" to.`);
    }
    if (security.rules.has(rule.name)) {
      throw new Error(`${security.node.path} already has a rule "${rule.name}". Choose another name.`);
    }
    declareRule(this._record, rule);
  }

  protected override _addRoute(route: RouteSpec): void {
    const record = this._record;
    checkSubnetRoute(record, route);
    if (record.routes.length === 0) this.node.addValidation({ validate: () => subnetRouteErrors(record) });
    declareRoute(record, route);
  }

  override get _securityGroupName(): ResourceName | undefined {
    return nameOf(this.securityGroup);
  }

  override get _routeTableName(): ResourceName | undefined {
    return tableOf(this._record) === EXISTING_TABLE ? this._record.network.existingTable : nameOf(this.currentTable);
  }

  private get currentTable(): RouteTable | undefined {
    return this._record.network.tables.of(this._record)?.resource;
  }

  /** Whatever the program did with the earlier table misses this subnet, or refers to a table that is no longer written. */
  private staleTableError(earlier: RouteTable): string {
    const { tables, subnets } = this._record.network;
    const now = this.currentTable ? `table "${this.currentTable.nameInput}"` : "no table";
    const stillThere = subnets.find((subnet) => tables.of(subnet)?.resource === earlier);
    const toKeep = stillThere
      ? ` To keep a deployed route in "${earlier.nameInput}", read routeTable of subnet "${stillThere.name}".`
      : "";
    return (
      `routeTable of subnet "${this.name}" was read while it was "${earlier.nameInput}", but a later declaration left the ` +
      `subnet with ${now}. Read routeTable after declaring the subnet's clusters and their pools. For a route that is ` +
      `not deployed yet, use subnet.addRoute(), which follows the subnet.${toKeep}`
    );
  }
}

function nameOf(resource: NetworkSecurityGroup | RouteTable | undefined): ResourceName | undefined {
  return resource && { name: resource.nameInput!, resourceGroupName: resource.resourceGroupNameInput! };
}
