import { holds } from "../../address/cidr";
import type { Ip } from "../../address/ip";
import { groupBy } from "../../analysis/group";
import { memoize } from "../../analysis/memoize";
import { resolverHome, resolversOf } from "../../analysis/resolvers";
import { distinct } from "../../analysis/topology";
import type { PrivateZone, Vnet } from "../../model/network";
import { ifKnown, isKnown, knownItems } from "../../model/value";
import { type CoveredNetwork, isAks } from "../coverage";
import type { HubRequest } from "../data";
import { BLANK, idOf } from "./wording";

export const linkedVnets = memoize((zone: PrivateZone) => new Set(zone.links.map(({ vnet }) => vnet)));

/** What DNS servers outside the VNet need before they can resolve a private API server. */
export function privateZoneRequests({ vnet, tenants }: CoveredNetwork): HubRequest[] {
  if (!vnet.addressSpace.every(isKnown)) return [];
  const outside = resolversOf(vnet).filter((server) => resolverHome(vnet, server) !== vnet);
  if (outside.length === 0) return [];
  const zones = tenants
    .map(({ cluster }) => cluster)
    .filter(isAks)
    .filter(({ apiServer }) => apiServer.isPrivate === true && apiServer.integrated === false)
    .map(({ apiServer }) => ifKnown(apiServer.zone));

  return distinct(zones).flatMap((zone) => {
    if (zone === "none") return [];
    if (zone === "system") {
      return [forwarding(`privatelink.${ifKnown(vnet.location) ?? BLANK}.azmk8s.io`, outside, vnet, [])];
    }
    const linked = linkedVnets(zone);
    const linkedPeers = [...vnet.peers].filter((peer) => linked.has(peer));
    return [...groupBy(outside, (server) => resolverHome(vnet, server))].flatMap(([home, servers]) => {
      if (home) return linked.has(home) ? [] : [link(zone, home, servers)];
      // A server that is neither in view nor on-premises may be in any other VNet that the zone is linked to.
      const linkedElsewhere = linked.size > Number(linked.has(vnet));
      const cutOff = servers.filter((server) => !linkedElsewhere || isOnPremises(vnet, server));
      return cutOff.length > 0 ? [forwarding(ifKnown(zone.name) ?? BLANK, cutOff, vnet, linkedPeers)] : [];
    });
  });
}

function link(zone: PrivateZone, home: Vnet, servers: readonly Ip[]): HubRequest {
  return {
    title: `Link private DNS zone "${zone.label}" to VNet "${home.label}", unless it is linked already.`,
    details: [
      `Zone: ${idOf("privateZone", zone)}`,
      `VNet: ${idOf("vnet", home)}`,
      "Auto-registration: off",
      `On ${addresses(servers)}, forward azmk8s.io to 168.63.129.16`,
      "Nodes need both to start, so do this before the cluster is created",
    ],
  };
}

function forwarding(zoneName: string, servers: readonly Ip[], vnet: Vnet, peers: readonly Vnet[]): HubRequest {
  const linked = [vnet, ...peers].map(({ label }) => `"${label}"`);
  return {
    title: `Forward ${zoneName} into Azure, for the private clusters in VNet "${vnet.label}".`,
    details: [
      "The zone answers only through 168.63.129.16, from inside a VNet that is linked to it",
      `On ${addresses(servers)}, add a conditional forwarder to a resolver in VNet ${linked.join(" or ")}`,
      "Nodes need it to start, so do this before the cluster is created",
    ],
  };
}

function isOnPremises(vnet: Vnet, server: Ip): boolean {
  return knownItems(vnet.onPremisesRanges).some((range) => holds(range, server));
}

function addresses(servers: readonly Ip[]): string {
  return servers.map(({ text }) => text).join(", ");
}
