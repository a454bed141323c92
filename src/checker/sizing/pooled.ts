// A VNet whose space or subnets come from an IPAM pool. Azure picks the ranges there, so only sizes can be proposed.
import { addressCount, prefixForTotal } from "../../core/address/azure-ranges";
import { blockAround, type Cidr } from "../../core/address/cidr";
import { countBlocks, cutBlock } from "../../core/address/free-blocks";
import { sum } from "../../core/common/lists";
import type { Subnet, Vnet } from "../../core/model/network";
import { isPooled, type PoolRequest } from "../../core/model/network-settings";
import { ifKnown, isKnown, knownItems, type Value } from "../../core/model/value";
import { ipv4Spaces } from "./host";

export interface Pooled {
  /** The VNet or subnet whose pool the new subnets use too. */
  readonly user: Vnet | Subnet;
  readonly request: PoolRequest | undefined;
  /** What the subnets take of the VNet's own count. Undefined when its space is literal. */
  readonly taken: number | undefined;
}

/** The IPv4 addresses that it asks of a pool. Undefined when it asks for none. */
export function countAskedBy(owner: Vnet | Subnet): Value<number> | undefined {
  const request = ipv4Request(owner);
  return request && isKnown(request) ? request.addresses : request;
}

function ipv4Request(owner: Vnet | Subnet): Value<PoolRequest> | undefined {
  // The pool may be out of view, and then only the count tells an IPv6 request.
  const isIpv6 = ({ family, addresses }: PoolRequest): boolean =>
    family === 6 || (isKnown(addresses) && addresses > addressCount(0));
  const requests = isPooled(owner) ? owner.settings.allocation!.requests : [];
  return requests.find((request) => !isKnown(request) || !isIpv6(request));
}

export function pooledOf(host: Vnet): Pooled | undefined {
  const user = [host, ...host.subnets].find((owner) => ipv4Request(owner));
  if (!user) return undefined;
  const taken = user === host ? sum(host.subnets.flatMap(prefixesOf).map(addressCount)) : undefined;
  return { user, request: ifKnown(ipv4Request(user)), taken };
}

/**
 * Blocks of the sizes that are left. They are cut like any others, but their addresses mean nothing.
 * @param free What the known ranges leave of the host's known space.
 */
export function blocksLeft(host: Vnet, free: readonly Cidr[]): readonly Cidr[] {
  const count = ifKnown(countAskedBy(host));
  const isCounted = count !== undefined && ipv4Spaces(host).length === 0;
  const subnets = isCounted ? host.subnets : host.subnets.filter((subnet) => knownPrefixes(subnet).length === 0);
  const largestFirst = subnets.flatMap(prefixesOf).sort((a, b) => a - b);
  return largestFirst.reduce(without, isCounted ? [blockAround(4, 0n, prefixForTotal(count))] : free);
}

function knownPrefixes({ prefixes }: Subnet): number[] {
  return knownItems(prefixes).flatMap(({ family, prefix }) => (family === 4 ? prefix : []));
}

/** The prefix lengths of its ranges, or else that of the block which its count takes. */
function prefixesOf(subnet: Subnet): number[] {
  const [known, count] = [knownPrefixes(subnet), ifKnown(countAskedBy(subnet))];
  return known.length > 0 || count === undefined ? known : [prefixForTotal(count)];
}

/** A count that no one block holds is met from several. */
function without(free: readonly Cidr[], prefix: number): readonly Cidr[] {
  if (countBlocks(free, 32) <= addressCount(prefix)) return [];
  return cutBlock(free, prefix)?.rest ?? without(without(free, prefix + 1), prefix + 1);
}
