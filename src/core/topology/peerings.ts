import { groupBy } from "../common/group";
import { memoize } from "../common/memoize";
import type { Model } from "../model/model";
import type { Peering, Vnet } from "../model/network";
import { mayBeSame } from "../model/resource-key";
import { firstUnknown, type Unknown, type Value } from "../model/value";

const halvesOf = memoize((vnet: Vnet) => groupBy(vnet.peerings, ({ remote }) => remote));

/** The half of a peering that `local` has for `remote`. */
export function halfOf(local: Vnet, remote: Vnet): Peering | undefined {
  return halvesOf(local).get(remote)?.[0];
}

/** Set when the VNet may have a half whose far end is not known. */
const unplacedHalf = memoize((vnet: Vnet) =>
  firstUnknown([vnet.otherParts, ...vnet.peerings.map(({ doubt }) => doubt)]),
);

/**
 * Whether `local` surely lacks its half for `remote`. A VNet that the configuration creates has only the halves that
 * the configuration declares.
 */
export function lacksHalf(model: Model, local: Vnet, remote: Vnet): Value<boolean> {
  if (halfOf(local, remote) || !local.managed) return false;
  return unplacedHalf(local) ?? halfOfUnknownVnet(model) ?? halfByOtherName(local, remote) ?? true;
}

/** Set when a half names a VNet that is not in view, and `remote` may be that one since its own name is unknown. */
function halfByOtherName(local: Vnet, remote: Vnet): Unknown | undefined {
  const unknown = firstUnknown([remote.name, remote.resourceGroup]);
  const mayBeIt = ({ remote: named }: Peering): boolean => !named.managed && mayBeSame(named.key, remote.key);
  return unknown && local.peerings.some(mayBeIt) ? unknown : undefined;
}

/** Set when a peering belongs to a VNet whose name is unknown, which could be any. */
const halfOfUnknownVnet = memoize((model: Model) =>
  firstUnknown(model.vnets.flatMap(({ managed, name, peerings }) => (!managed && peerings.length > 0 ? [name] : []))),
);

/** The one half that there is of a peering between the VNets, when the other is surely missing. */
export function loneHalf(model: Model, a: Vnet, b: Vnet): Peering | undefined {
  if (lacksHalf(model, a, b) === true) return halfOf(b, a);
  return lacksHalf(model, b, a) === true ? halfOf(a, b) : undefined;
}

export function arePeered(model: Model, a: Vnet, b: Vnet): boolean {
  return a.peers.has(b) && !loneHalf(model, a, b);
}

/** The VNet whose gateway gives this one its routes: itself, or the peer that shares its gateway with it. */
export function gatewayHome(model: Model, vnet: Vnet): Vnet | undefined {
  if (vnet.gateway === undefined) return undefined;
  const remote = transitPeer(vnet);
  if (!remote) return vnet;
  return loneHalf(model, vnet, remote) || halfOf(remote, vnet)?.offersGateway === false ? undefined : remote;
}

const transitPeer = memoize(
  ({ peerings }: Vnet) => peerings.find(({ usesRemoteGateway }) => usesRemoteGateway !== false)?.remote,
);
