import { holds } from "../address/cidr";
import type { Ip } from "../address/ip";
import type { Vnet } from "../model/network";
import { knownItems } from "../model/value";
import { isPlatformAddress } from "./route-exceptions";

/** The VNet's known DNS servers, other than Azure's own. */
export function resolversOf(vnet: Vnet): Ip[] {
  return knownItems(vnet.dnsServers).filter((server) => !isPlatformAddress(server));
}

/** The VNet or peer that holds the server. */
export function resolverHome(vnet: Vnet, server: Ip): Vnet | undefined {
  return [vnet, ...vnet.peers].find(({ addressSpace }) =>
    knownItems(addressSpace).some((space) => holds(space, server)),
  );
}
