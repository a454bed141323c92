import { Route } from "@cdktf/provider-azurerm/lib/route";
import { RouteTable } from "@cdktf/provider-azurerm/lib/route-table";
import { Construct } from "constructs";
import { childId, OWN_RESOURCE, type Placement } from "./naming";
import { reference } from "./reference";
import type { RouteSpec } from "./route-plan";

export interface ManagedRouteTableProps {
  readonly name: string;
  readonly placement: Placement;
  readonly propagatesGatewayRoutes: boolean;
}

/** A route table whose routes are resources of their own: an inline list would delete the ones that kubenet writes. */
export class ManagedRouteTable extends Construct {
  readonly resource: RouteTable;
  readonly id: string;
  /** Whether something other than an association may refer to it. */
  handedOut = false;
  private readonly placement: Placement;
  private readonly routeResources = new Map<string, Route>();
  private nameReference?: string;

  constructor(scope: Construct, id: string, { name, placement, propagatesGatewayRoutes }: ManagedRouteTableProps) {
    super(scope, id);
    this.placement = placement;
    this.resource = new RouteTable(this, OWN_RESOURCE, {
      ...placement,
      name,
      bgpRoutePropagationEnabled: propagatesGatewayRoutes,
    });
    this.id = reference(this.resource, "id");
  }

  get routes(): ReadonlyMap<string, Route> {
    return this.routeResources;
  }

  handOut(): RouteTable {
    this.handedOut = true;
    return this.resource;
  }

  /** Adds and removes route resources until they are the given ones. */
  setRoutes(specs: readonly RouteSpec[]): void {
    const names = new Set<string>();
    for (const spec of specs) {
      if (names.has(spec.name)) throw new Error(`${this.node.path} has two routes named "${spec.name}". Rename one.`);
      names.add(spec.name);
      if (!this.routeResources.has(spec.name)) this.routeResources.set(spec.name, this.createRoute(spec));
    }
    for (const [name, route] of this.routeResources) {
      if (names.has(name)) continue;
      this.node.tryRemoveChild(route.node.id);
      this.routeResources.delete(name);
    }
  }

  private createRoute(spec: RouteSpec): Route {
    const { provider, resourceGroupName } = this.placement;
    const routeTableName = (this.nameReference ??= reference(this.resource, "name"));
    return new Route(this, childId(spec.name), { ...spec, provider, resourceGroupName, routeTableName });
  }
}
