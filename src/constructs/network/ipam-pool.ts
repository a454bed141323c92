// What the props ipamPool and addressCount stand for.
import { Fn, Token } from "cdktf";
import { wholeBlock } from "../../core/model/network-settings";
import { cleanOptions, wrongType } from "../../synth/arguments";
import { AssignedRanges } from "../emit/assigned-ranges";
import type { NetworkRecord } from "../emit/records";
import { cleanText } from "../input/clean";
import { isReserved } from "../wiring/attachments";
import { isDeferred } from "../wiring/known-values";
import { IPAM_POOL_KEYS } from "./prop-keys";
import type { HybridClusterVnetProps } from "./props";
import type { SubnetOptions } from "./subnet-props";

/** A /29 and a /2: the smallest and the largest range that Azure takes. */
const [FEWEST_ADDRESSES, MOST_ADDRESSES] = [2 ** 3, 2 ** 30];

const POOL_ID =
  /^\/subscriptions\/[^/]+\/resourceGroups\/[^/]+\/providers\/Microsoft\.Network\/networkManagers\/[^/]+\/ipamPools\/[^/]+$/i;

export function cleanPoolId(what: string, given: string): string {
  const example = "/subscriptions/.../networkManagers/platform/ipamPools/spokes";
  const id = cleanText(what, given, example);
  if (!isDeferred(id) && !POOL_ID.test(id)) throw wrongType(what, id, `the ID of an IPAM pool, such as "${example}"`);
  return id;
}

/** Undefined for a VNet that has an `addressSpace`. */
export function vnetRangesFromPool({ ipamPool, addressSpace }: HybridClusterVnetProps): AssignedRanges | undefined {
  if (ipamPool === undefined) return undefined;
  if (addressSpace !== undefined) {
    throw new Error(
      "A network has both addressSpace and ipamPool, but takes its addresses from one. Remove the other.",
    );
  }
  const { id, addressCount } = cleanOptions("ipamPool", ipamPool, "{ id, addressCount: 4096 }", IPAM_POOL_KEYS);
  return new AssignedRanges({
    id: cleanPoolId("ipamPool.id", id),
    numberOfIpAddresses: cleanAddressCount("ipamPool.addressCount", addressCount),
  });
}

/** Undefined for a subnet that has a `cidr`. */
export function subnetRangesFromPool(
  network: NetworkRecord,
  name: string,
  { addressCount, cidr, ipv6Cidr }: SubnetOptions,
): AssignedRanges | undefined {
  const { pool } = network;
  const subnet = `Subnet "${name}"`;
  if (addressCount === undefined) {
    if (!pool || cidr !== undefined) return undefined;
    throw new Error(`${subnet} has no size. Give it an addressCount, such as 256, or a cidr.`);
  }
  const numberOfIpAddresses = cleanAddressCount(`${subnet}: addressCount`, addressCount);
  if (cidr !== undefined) {
    throw new Error(`${subnet} has both cidr and addressCount, but takes its addresses from one. Remove the other.`);
  }
  if (!pool) {
    const prop = network.existing ? "ipamPoolId" : "ipamPool";
    throw new Error(
      `${subnet} has an addressCount, but ${network.scope.node.path} has no ${prop} to take the addresses from. Give the subnet a cidr instead.`,
    );
  }
  if (ipv6Cidr !== undefined) {
    throw new Error(
      `${subnet} has both addressCount and ipv6Cidr, but azurerm gives a subnet a pool or ranges, never both. Give it a cidr in place of addressCount, or remove ipv6Cidr.`,
    );
  }
  if (network.subnetsRequireNsg && !isReserved({ name })) {
    throw new Error(
      `${subnet} has an addressCount, but with subnetsRequireNsg a template creates it, which does not tell its NSG rules the range that Azure assigns. Give it a cidr inside the VNet's range.`,
    );
  }
  return new AssignedRanges({ id: pool.id, numberOfIpAddresses });
}

/** Any count but a power of two is no single range, and the checks could not tell how many addresses it gives. */
function cleanAddressCount(what: string, count: number): string {
  if (typeof count === "number" && Token.isUnresolved(count)) return Fn.tostring(count);
  if (!Number.isFinite(count) || count < FEWEST_ADDRESSES || count > MOST_ADDRESSES) {
    throw wrongType(what, count, `a power of two from ${FEWEST_ADDRESSES} to ${MOST_ADDRESSES}, such as 256 for a /24`);
  }
  const block = wholeBlock(count);
  if (block !== count) throw wrongType(what, count, `a power of two, the size of one range, such as ${block}`);
  return String(count);
}
