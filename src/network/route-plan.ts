import { type Cidr, holds } from "../address/cidr";
import type { Ip } from "../address/ip";
import {
  divertsOwnSpace,
  divertsServer,
  type ExceptionPolicy,
  isPlatformAddress,
  needsLocalRoute,
  withDnsExceptions,
} from "../analysis/route-exceptions";
import { type RoutingView, selectRoute, type UserRoute } from "../analysis/route-selection";
import type { UserHop } from "../model/network";
import type { Egress } from "./egress";
import { cleanList, cleanRange, literalName, requireKind } from "./input";
import { knownAddress, knownRange } from "./known-values";
import type { RouteOptions } from "./props";

/** A route as the provider takes it. */
export interface RouteSpec {
  readonly name: string;
  readonly addressPrefix: string;
  readonly nextHopType: string;
  readonly nextHopInIpAddress: string | undefined;
}

interface PlannedRoute extends UserRoute {
  /** The next hop's address as written, which may be a token. */
  readonly address?: string | undefined;
}

export function cleanRoutes(what: string, routes: readonly RouteOptions[] | undefined): RouteSpec[] {
  return cleanList(what, routes, (item, route) => {
    requireKind(item, route, "name", "an object with a name, an addressPrefix and a nextHop");
    const { type, address } = requireKind(
      `${item}.nextHop`,
      route.nextHop,
      "type",
      "a NextHop, such as NextHop.internet()",
    );
    return {
      name: literalName(`${item}.name`, route.name),
      addressPrefix: cleanRange(`${item}.addressPrefix`, route.addressPrefix),
      nextHopType: type,
      nextHopInIpAddress: address,
    };
  });
}

export function egressRoutes({ nextHop }: Egress): RouteSpec[] {
  return cleanRoutes("egress", nextHop && [{ name: "default-egress", addressPrefix: "0.0.0.0/0", nextHop }]);
}

/** Works out the routes of a table, with the same analysis that the rules then judge it by. */
export class RoutePlan {
  /** Service tags, tokens and misspellings: emitted as they are, since nothing can be reasoned about them. */
  private readonly opaque: RouteSpec[];
  private readonly view: RoutingView;

  constructor(
    readonly routes: readonly RouteSpec[],
    network: Omit<RoutingView, "userRoutes">,
    private readonly policy: ExceptionPolicy,
  ) {
    this.opaque = routes.filter((route) => !knownRange(route.addressPrefix));
    this.view = { ...network, userRoutes: routes.filter((route) => !this.opaque.includes(route)).map(toPlanned) };
  }

  get propagatesGatewayRoutes(): boolean {
    return this.view.propagatesGatewayRoutes;
  }

  get divertsOwnSpace(): boolean {
    return this.view.userRoutes.some((route) => divertsOwnSpace(route, this.view.addressSpace));
  }

  needsLocalRoute(range: Cidr): boolean {
    return needsLocalRoute(this.view, range);
  }

  /** Whether the range holds a DNS server that its clients reach directly. */
  holdsDirectServer(range: Cidr): boolean {
    return this.policy.dnsExceptions !== "none" && this.policy.dnsServers.some((server) => holds(range, server));
  }

  /** The routes with their DNS exceptions, and a VnetLocal route for each of `local`. */
  withExceptions(local: ReadonlyMap<string, Cidr>): RouteSpec[] {
    const direct = [...local].map(([name, prefix]): UserRoute => ({ name, prefix, hop: "VnetLocal" }));
    return this.finish([...this.view.userRoutes, ...direct]);
  }

  /** For a DNS server's subnet: queries reach it directly, so its replies must not go through the appliance. */
  withoutDiversions(): RouteSpec[] {
    return this.finish(this.view.userRoutes.filter((route) => !divertsOwnSpace(route, this.view.addressSpace)));
  }

  staysBehindAppliance(server: Ip): boolean {
    const userRoutes = withDnsExceptions(this.view, this.policy);
    return !isPlatformAddress(server) && divertsServer(selectRoute({ ...this.view, userRoutes }, server), server);
  }

  private finish(userRoutes: readonly UserRoute[]): RouteSpec[] {
    return [...this.opaque, ...withDnsExceptions({ ...this.view, userRoutes }, this.policy).map(toSpec)];
  }
}

function toPlanned({ name, addressPrefix, nextHopType, nextHopInIpAddress: address }: RouteSpec): PlannedRoute {
  const appliance = address === undefined ? undefined : knownAddress(address);
  return { name, prefix: knownRange(addressPrefix)!, hop: nextHopType as UserHop, appliance, address };
}

function toSpec({ name, prefix, hop, address }: PlannedRoute): RouteSpec {
  return { name, addressPrefix: prefix.text, nextHopType: hop, nextHopInIpAddress: address };
}
