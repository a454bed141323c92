import type { Construct } from "constructs";
import { cleanOptions } from "../../synth/arguments";
import { declareFact } from "../../synth/facts";
import type { NetworkRecord } from "../emit/records";
import { RouteTables } from "../emit/route-tables";
import { cleanAddress, cleanList, cleanMap, cleanSwitch, literalName, providerIn } from "../input/clean";
import { type ExistingResource, existingResource } from "../input/existing-resource";
import { isDeferred } from "../wiring/known-values";
import type { RoutingPolicy } from "../wiring/routing-policy";
import { cleanNetworkProps, ClusterNetwork } from "./cluster-network";
import type { ClusterSubnet } from "./cluster-subnet";
import { cleanHub } from "./declared-hub";
import { cleanRoutes, egressRoutes, routingPolicy } from "./declared-routing";
import { ExistingSubnet } from "./existing-subnet";
import { cleanPoolId } from "./ipam-pool";
import { EXISTING_ROUTE_TABLE_KEYS, EXISTING_SUBNET_KEYS, EXISTING_VNET_KEYS } from "./prop-keys";
import { DnsRouting, type ExistingRouteTableOptions, type ExistingVnetProps, type NetworkOptions } from "./props";

/** A VNet that someone else owns. Everything here is a declaration for the checks; nothing in the VNet is changed. */
export class ExistingVnet extends ClusterNetwork {
  override readonly id: string;
  override readonly _record: NetworkRecord;
  private readonly declared: ClusterSubnet[];

  constructor(scope: Construct, id: string, props: ExistingVnetProps) {
    props = cleanNetworkProps(props, EXISTING_VNET_KEYS);
    super(scope, id, props);
    const { addressCount = 1, zoneRedundant } = this.egress._nat ?? {};
    if (addressCount > 1 || zoneRedundant) {
      throw new Error("An existing VNet keeps the NAT gateway that it has. Use Egress.natGateway() with no options.");
    }
    const existing = existingResource("vnetId", "vnet", props.vnetId);
    const table = props.routeTable
      ? cleanOptions("routeTable", props.routeTable, "{ id, routes }", EXISTING_ROUTE_TABLE_KEYS)
      : undefined;
    const existingTable = table && existingResource("routeTable.id", "routeTable", table.id);
    const dnsServers = cleanList("dnsServers", props.dnsServers, cleanAddress);
    const { name, resourceGroupName } = existing;
    const placement = {
      location: this.location,
      resourceGroupName,
      tags: cleanMap("tags", props.tags),
      provider: providerIn(this, "provider", props.provider),
    };
    this.id = existing.id;
    const hub = cleanHub(this, { virtualHub: props.virtualHub });
    const policy = routingPolicy(routingOptions(props), this.egress, dnsServers);
    // Landing zones leave subnets, and so their tables, to the workload's team.
    const createsTables = !table && (hub !== undefined || props.subnetsRequireNsg === true);
    const tablePolicy = table ? this.ownersPolicy(props, table, dnsServers) : policy;
    const own = {
      id: this.id,
      name,
      nameReference: name,
      placement,
      pool: props.ipamPoolId === undefined ? undefined : { id: cleanPoolId("ipamPoolId", props.ipamPoolId) },
      dnsServers,
      dnsServersUndeclared: props.dnsServers === undefined,
      routing: createsTables ? policy : undefined,
      hasRoutes: tablePolicy.routes.length > 0,
      tables: new RouteTables(this, name, placement, tablePolicy),
      hasExistingTable: existingTable !== undefined,
      existing,
      existingTable,
    };
    this._record = this._completeRecord(own, props, policy, hub);
    this._declare(props, {
      location: this.location,
      address_space: this.addressSpace,
      dns_servers: props.dnsServers && dnsServers,
    });
    if (table) this.declareRouteTable(existingTable!.id, table);
    this.declared = cleanList("subnets", props.subnets, (what, given) => {
      const options = cleanOptions(what, given, '{ name: "nodes", cidr: "10.1.0.0/22" }', EXISTING_SUBNET_KEYS);
      return this._register(
        shortName(`${what}.name`, options.name, existing),
        (name) => new ExistingSubnet(this._record, name, options),
      );
    });
  }

  /**
   * There is a default only when one subnet is declared. Choosing among several by position would move a cluster when
   * the list changes.
   */
  protected override _defaultSubnet(): ClusterSubnet | undefined {
    return this.declared.length === 1 ? this.declared[0] : undefined;
  }

  /**
   * A gateway's subnet cannot use the owner's table, so the library creates one for it, starting from the routes of the
   * owner's.
   */
  private ownersPolicy(
    props: ExistingVnetProps,
    table: ExistingRouteTableOptions,
    dnsServers: string[],
  ): RoutingPolicy {
    // Checking the routes here first makes an error name routeTable.routes, which is the prop that the user wrote.
    cleanRoutes("routeTable.routes", table.routes);
    const { routes, propagateGatewayRoutes: propagates } = table;
    const propagateGatewayRoutes = typeof propagates === "boolean" ? propagates : undefined;
    const dnsRouting = DnsRouting.THROUGH_APPLIANCE;
    return routingPolicy(
      { ...routingOptions(props), routes, propagateGatewayRoutes, dnsRouting },
      this.egress,
      dnsServers,
    );
  }

  private declareRouteTable(id: string, options: ExistingRouteTableOptions): void {
    const declared = cleanRoutes("routeTable.routes", options.routes);
    const implied = egressRoutes(this.egress).filter(
      ({ addressPrefix }) => !declared.some((route) => route.addressPrefix === addressPrefix),
    );
    declareFact(this, "declared_route_table", {
      id,
      propagates: cleanSwitch("routeTable.propagateGatewayRoutes", options.propagateGatewayRoutes),
      complete: options.routes !== undefined,
      route: [...implied, ...declared].map((route) => ({
        name: route.name,
        address_prefix: route.addressPrefix,
        next_hop_type: route.nextHopType,
        next_hop_in_ip_address: route.nextHopInIpAddress,
      })),
    });
  }
}

/** Leaves out the props of a created VNet, which an existing one ignores. */
function routingOptions(props: ExistingVnetProps): NetworkOptions {
  const { location, addressSpace, egress, gatewayType, onPremisesRanges, peeredRanges, virtualHub } = props;
  return { location, addressSpace, egress, gatewayType, onPremisesRanges, peeredRanges, virtualHub };
}

/** Takes a subnet's ID for its name, as the portal offers the ID to copy. */
function shortName(what: string, given: string, vnet: ExistingResource): string {
  const name = literalName(what, given);
  if (!name.includes("/")) return name;
  const subnet = existingResource(what, "subnet", name);
  const vnetId = subnet.id.slice(0, subnet.id.lastIndexOf("/subnets/"));
  if (isDeferred(vnet.id) || vnetId.toLowerCase() === vnet.id.toLowerCase()) return subnet.name;
  throw new Error(
    `${what} is a subnet of ${vnetId}, but vnetId is ${vnet.id}. Give a subnet of that VNet, by its name.`,
  );
}
