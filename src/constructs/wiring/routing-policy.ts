import { isPrivateAddress } from "../../core/address/azure-ranges";
import { type Cidr, contains, holds, hostRange, outermost, samplePoints } from "../../core/address/cidr";
import type { Ip } from "../../core/address/ip";
import type { UserHop } from "../../core/model/network";
import {
  divertsOwnSpace,
  divertsServer,
  type ExceptionPolicy,
  isPlatformAddress,
  needsLocalRoute,
  withDnsExceptions,
} from "../../core/traffic/routes/exceptions";
import { type RoutingView, selectRoute, type UserRoute } from "../../core/traffic/routes/selection";
import { azureName } from "./azure-name";
import { knownAddress, knownRange } from "./known-values";

/** A route as the provider takes it. */
export interface RouteSpec {
  readonly name: string;
  readonly addressPrefix: string;
  readonly nextHopType: string;
  readonly nextHopInIpAddress: string | undefined;
}

interface WrittenRoute extends UserRoute {
  /** The next hop's address as written, which may be a token. */
  readonly address?: string | undefined;
}

export const TO_INTERNET: RouteSpec = {
  name: "default-internet",
  addressPrefix: "0.0.0.0/0",
  nextHopType: "Internet",
  nextHopInIpAddress: undefined,
};

/**
 * A network's declared routes, and the routes that are derived from them. It uses the same route selection as the
 * rules, so the checks agree with the result.
 */
export class RoutingPolicy {
  /** Whether some route sends the VNet's own traffic anywhere but straight to its destination. */
  readonly divertsOwnSpace: boolean;
  /**
   * The routes whose prefix is a service tag, a token or misspelled. They cannot be analysed, so they are written as
   * they are.
   */
  private readonly unparsed: RouteSpec[];
  private readonly view: RoutingView;
  /** The addresses that the routes lead to, as they are written. */
  readonly appliances: readonly string[];
  private readonly knownAppliances: Ip[];

  constructor(
    readonly routes: readonly RouteSpec[],
    network: Omit<RoutingView, "userRoutes">,
    private readonly exceptions: ExceptionPolicy,
    private readonly onPremises: readonly Cidr[] = [],
  ) {
    this.unparsed = routes.filter((route) => !knownRange(route.addressPrefix));
    this.view = { ...network, userRoutes: routes.filter((route) => !this.unparsed.includes(route)).map(fromSpec) };
    this.appliances = routes.flatMap(({ nextHopInIpAddress }) => nextHopInIpAddress ?? []);
    this.knownAppliances = this.appliances.flatMap((address) => knownAddress(address) ?? []);
    this.divertsOwnSpace = this.view.userRoutes.some((route) => divertsOwnSpace(route, network.addressSpace));
  }

  get propagatesGatewayRoutes(): boolean {
    return this.view.propagatesGatewayRoutes;
  }

  /** The ranges that are declared to be a hub's, a peer's or on-premises. */
  get otherNetworks(): Cidr[] {
    return [...this.view.peerRanges, ...this.onPremises];
  }

  /** The policy of one table, which holds these routes as well as the network's. */
  withRoutes(added: readonly RouteSpec[]): RoutingPolicy {
    if (added.length === 0) return this;
    return new RoutingPolicy([...this.routes, ...added], this.view, this.exceptions, this.onPremises);
  }

  /** Whether the route would send some of the VNet's own traffic anywhere but straight to its destination. */
  wouldDivertOwnSpace(route: RouteSpec): boolean {
    return knownRange(route.addressPrefix) !== undefined && divertsOwnSpace(fromSpec(route), this.view.addressSpace);
  }

  needsLocalRoute(range: Cidr): boolean {
    return needsLocalRoute(this.view, range);
  }

  holdsAppliance(range: Cidr): boolean {
    return this.knownAppliances.some((appliance) => holds(range, appliance));
  }

  /** Whether the range holds a DNS server that its clients reach directly. */
  holdsDirectServer(range: Cidr): boolean {
    const { dnsExceptions, dnsServers } = this.exceptions;
    return dnsExceptions !== "none" && dnsServers.some((server) => holds(range, server));
  }

  /** The declared routes and the given ones, with their DNS exceptions. */
  withExceptions(more: readonly UserRoute[]): RouteSpec[] {
    return this.finish([...this.view.userRoutes, ...more]);
  }

  /** For a DNS server's subnet: queries reach it directly, so its replies must not go through the appliance. */
  withoutDiversions(): RouteSpec[] {
    return this.finish(this.view.userRoutes.filter((route) => !divertsOwnSpace(route, this.view.addressSpace)));
  }

  /** For a gateway's subnet: it answers the internet directly, whatever default route is declared or learned. */
  withoutForcedTunnel(): RouteSpec[] {
    const narrower = this.view.userRoutes.filter(({ prefix }) => prefix.prefix > 0);
    return this.finish([...narrower, ...this.toOnPremises(narrower), fromSpec(TO_INTERNET)]);
  }

  /**
   * A gateway's table sends the default route to the internet. These routes keep the original next hop for the
   * on-premises ranges and private DNS servers that only the default route led to.
   */
  private toOnPremises(narrower: readonly UserRoute[]): UserRoute[] {
    const { userRoutes, addressSpace, peerRanges, propagatesGatewayRoutes } = this.view;
    const tunnel = userRoutes.find(({ prefix, hop }) => prefix.text === "0.0.0.0/0" && hop.startsWith("Virtual"));
    if (!tunnel || propagatesGatewayRoutes) return [];
    const reached = [...addressSpace, ...peerRanges, ...narrower.map(({ prefix }) => prefix)];
    const servers = this.exceptions.dnsServers.filter(isPrivateAddress).map(hostRange);
    return outermost([...this.onPremises, ...servers].filter(({ family, prefix }) => family === 4 && prefix > 0))
      .filter((range) => !reached.some((known) => contains(known, range)))
      .map((prefix) => ({ ...tunnel, name: azureName(80, "on-premises", prefix.text), prefix }));
  }

  staysBehindAppliance(server: Ip): boolean {
    const userRoutes = withDnsExceptions(this.view, this.exceptions);
    return !isPlatformAddress(server) && divertsServer(selectRoute({ ...this.view, userRoutes }, server), server);
  }

  /** Whether the routes send any of the range to an appliance, given the ranges that are reached with no route. */
  sendsToAppliance(range: Cidr, connected: readonly Cidr[]): boolean {
    const view = { ...this.view, peerRanges: [...this.view.peerRanges, ...connected] };
    const cuts = [...view.addressSpace, ...view.peerRanges, ...view.userRoutes.map(({ prefix }) => prefix)];
    return samplePoints(range, cuts).some((point) => selectRoute(view, point).hop === "VirtualAppliance");
  }

  private finish(userRoutes: readonly UserRoute[]): RouteSpec[] {
    return [...this.unparsed, ...withDnsExceptions({ ...this.view, userRoutes }, this.exceptions).map(toSpec)];
  }
}

function fromSpec({ name, addressPrefix, nextHopType, nextHopInIpAddress: address }: RouteSpec): WrittenRoute {
  const appliance = address === undefined ? undefined : knownAddress(address);
  return { name, prefix: knownRange(addressPrefix)!, hop: nextHopType as UserHop, appliance, address };
}

function toSpec({ name, prefix, hop, address }: WrittenRoute): RouteSpec {
  return { name, addressPrefix: prefix.text, nextHopType: hop, nextHopInIpAddress: address };
}
