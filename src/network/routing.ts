import type { Route } from "@cdktf/provider-azurerm/lib/route";
import type { Construct } from "constructs";
import { type Cidr, holds } from "../address/cidr";
import type { ClusterSubnet } from "./cluster-subnet";
import { knownAddress, knownRanges } from "./known-values";
import { ManagedRouteTable } from "./managed-route-table";
import { azureName, type Placement } from "./naming";
import type { RoutePlan } from "./route-plan";
import { rangesOf } from "./wiring";

const MAIN = "routes";
const NON_CLUSTER = "other-routes";
const RESOLVERS = "resolver-routes";
const OWN_PREFIX = "for-";

interface Table {
  readonly construct: ManagedRouteTable;
  readonly subnets: Set<ClusterSubnet>;
  /** The VnetLocal routes of cluster subnets, by route name. */
  readonly local: Map<string, Cidr>;
}

/**
 * Decides which table each subnet has. Most networks have one. A cluster may have its own, as kubenet must. When routes divert the
 * VNet's own space, other subnets cannot share the clusters' exceptions: one direction of their traffic would skip the
 * firewall, which would then drop the other.
 */
export class Routing {
  private readonly tables = new Map<string, Table>();
  private readonly keys = new Map<ClusterSubnet, string>();

  constructor(
    private readonly scope: Construct,
    private readonly networkName: string,
    private readonly placement: Placement,
    readonly plan: RoutePlan,
  ) {
    if (plan.routes.length > 0) this.table(MAIN);
  }

  tableOf(subnet: ClusterSubnet): ManagedRouteTable | undefined {
    return this.entryOf(subnet)?.construct;
  }

  holdsAppliance(subnet: ClusterSubnet): boolean {
    const appliances = this.plan.routes.flatMap(
      ({ nextHopInIpAddress: address }) => (address && knownAddress(address)) || [],
    );
    return (
      appliances.length > 0 && knownRanges(rangesOf(subnet)).some((range) => appliances.some((ip) => holds(range, ip)))
    );
  }

  /** Gives a subnet its first table. */
  place(subnet: ClusterSubnet): void {
    if (this.plan.routes.length === 0 || this.keys.has(subnet)) return;
    const isResolver = (): boolean => knownRanges(rangesOf(subnet)).some((range) => this.plan.holdsDirectServer(range));
    this.move(subnet, !this.plan.divertsOwnSpace ? MAIN : isResolver() ? RESOLVERS : NON_CLUSTER);
  }

  /** Moves a subnet to the table of the cluster that now uses it. */
  adopt(subnet: ClusterSubnet, ownTable: string | undefined): void {
    const current = this.keys.get(subnet);
    if (current?.startsWith(OWN_PREFIX)) return;
    if (ownTable !== undefined) this.move(subnet, `${OWN_PREFIX}${ownTable}-routes`);
    else if (current === NON_CLUSTER || current === RESOLVERS) this.move(subnet, MAIN);
  }

  release(subnet: ClusterSubnet): void {
    this.move(subnet, undefined);
  }

  /** Keeps traffic from one of a cluster's subnets to another off the appliance. */
  keepLocal(from: ClusterSubnet, to: ClusterSubnet): void {
    const table = this.entryOf(from);
    if (!table || !this.plan.divertsOwnSpace) return;
    for (const range of knownRanges(rangesOf(to))) {
      const name = localRouteName(to, range.family);
      if (table.local.has(name) || !this.plan.needsLocalRoute(range)) continue;
      table.local.set(name, range);
      table.construct.setRoutes(this.plan.withExceptions(table.local));
    }
  }

  /** The routes that a cluster in these subnets needs: all but other clusters' exceptions. */
  routesFor(subnets: readonly ClusterSubnet[]): Route[] {
    const own = new Set(subnets.flatMap((subnet) => [localRouteName(subnet, 4), localRouteName(subnet, 6)]));
    return [...new Set(subnets.flatMap((subnet) => this.entryOf(subnet) ?? []))].flatMap(({ construct, local }) =>
      [...construct.routes].flatMap(([name, route]) => {
        const range = local.get(name);
        return !range || own.has(name) || this.plan.holdsDirectServer(range) ? route : [];
      }),
    );
  }

  private entryOf(subnet: ClusterSubnet): Table | undefined {
    return this.tables.get(this.keys.get(subnet) ?? "");
  }

  private move(subnet: ClusterSubnet, key: string | undefined): void {
    const previous = this.keys.get(subnet);
    if (previous === key) return;
    this.entryOf(subnet)?.subnets.delete(subnet);
    this.keys.delete(subnet);
    if (key !== undefined) {
      this.keys.set(subnet, key);
      this.table(key).subnets.add(subnet);
    }
    for (const vacated of new Set([previous ?? MAIN, MAIN])) this.removeIfUnused(vacated);
  }

  private removeIfUnused(key: string): void {
    const table = this.tables.get(key);
    if (!table || table.subnets.size > 0 || table.construct.handedOut) return;
    this.scope.node.tryRemoveChild(table.construct.node.id);
    this.tables.delete(key);
  }

  private table(key: string): Table {
    const known = this.tables.get(key);
    if (known) return known;
    const { placement, plan } = this;
    const construct = new ManagedRouteTable(this.scope, `@${key}`, {
      name: azureName(80, this.networkName, key),
      placement,
      propagatesGatewayRoutes: plan.propagatesGatewayRoutes,
    });
    construct.setRoutes(key === RESOLVERS ? plan.withoutDiversions() : plan.withExceptions(new Map()));
    const table = { construct, subnets: new Set<ClusterSubnet>(), local: new Map<string, Cidr>() };
    this.tables.set(key, table);
    return table;
  }
}

function localRouteName(subnet: ClusterSubnet, family: 4 | 6): string {
  return azureName(80, family === 4 ? "local" : "local6", subnet.name);
}
