import { addressCount } from "../../../core/address/azure-ranges";
import type { Cidr } from "../../../core/address/cidr";
import { freeBlocks } from "../../../core/address/free-blocks";
import { sum } from "../../../core/common/lists";
import type { Change } from "../../../core/model/change";
import type { Subnet, Vnet } from "../../../core/model/network";
import { type PoolRequest, requestedAddresses, wholeBlock } from "../../../core/model/network-settings";
import { worded } from "../../../core/model/terms";
import { isKnown, knownItems, type Value } from "../../../core/model/value";
import { readableDifference, updated } from "../changes/differences";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { count, listed, vnetCount } from "../wording";

export const ipamPool = defineRule({
  id: "ipam-pool",
  summary: "A request to an IPAM pool that cannot be met",
  severities: ["error"],
  why: "A VNet or subnet either lists its ranges or takes them from an IPAM pool, and a VNet takes one pool at most for each IP version. Its subnets take their addresses out of its own, so their counts must fit in its count. The provider also refuses to lower a count, which a saved plan shows. A pool's ranges appear only during apply, so overlap stays unchecked, while capacity is judged by the number of addresses.",
  fix: "Keep either the ranges or the pool, and never lower a count.",
  sources: ["provider-vnet", "provider-subnet"],
  example: ({ fromPool, resource, subnet }) => ({
    given: subnet("data", "10.40.9.0/24", fromPool("256")),
    right: resource("subnet", "data", { address_prefixes: undefined }),
    show: ["number_of_ip_addresses"],
  }),
  check(model, judge) {
    for (const vnet of model.vnets) checkSource(vnet, "VNet", "address_space", judge);
    for (const subnet of model.subnets) checkSource(subnet, "Subnet", "address_prefixes", judge);
    for (const vnet of model.vnets) checkRoom(vnet, judge);
    for (const change of updated([...model.changes.vnets, ...model.changes.subnets])) checkCount(change, judge);
  },
});

function checkSource(owner: Vnet | Subnet, noun: string, ranges: string, judge: Judge<"error">): void {
  if (!owner.settings.allocation) return;
  const { hasRanges, requests } = owner.settings.allocation;
  if (requests.length === 0 && hasRanges !== false) return;
  if (!judge.knows(hasRanges) || !judge.knowsAll(requests)) return;
  const has = `${noun} "${owner.label}" has`;
  const [first, second, third] = knownItems(requests);
  if (!first) {
    judge.error(owner, `${has} neither ${ranges} nor an ip_address_pool.`, `set ${ranges}.`);
  } else if (hasRanges) {
    judge.error(owner, `${has} both ${ranges} and an ip_address_pool.`, "remove one of them.");
  } else if (second) {
    const samePool = third !== undefined || first.pool === second.pool;
    if (!samePool && !(judge.knows(first.family) && judge.knows(second.family) && first.family === second.family))
      return;
    const version = isKnown(first.family) && !third ? `IPv${first.family}` : "one IP version";
    judge.error(
      owner,
      `${has} more than one ip_address_pool for ${version}.`,
      "ask one pool for all of the addresses.",
    );
  }
}

function checkRoom(vnet: Vnet, judge: Judge<"error">): void {
  const pooled = requestedAddresses(vnet);
  const takers = vnet.subnets.flatMap((subnet) => {
    // In a known address space, the known ranges are already left out of the supply.
    const addresses = requestedAddresses(subnet) ?? (pooled && ipv4Addresses(knownItems(subnet.prefixes)));
    return addresses ? { subnet, addresses } : [];
  });
  const taken = sum(takers.map(({ addresses }) => addresses));
  const supply = pooled === undefined ? freeAddresses(vnet) : wholeBlock(pooled);
  if (takers.length === 0 || supply === undefined || taken <= supply) return;
  const terms = listed(
    takers.map(({ subnet, addresses }) => `"${subnet.label}" ${count(addresses)}`),
    " + ",
  );
  judge.error(
    [vnet, ...takers.map(({ subnet }) => subnet)],
    `VNet "${vnet.label}" ${pooled === undefined ? `has ${count(supply)} addresses free` : `takes ${count(pooled)} addresses from its IPAM pool`}, but its subnets ask for ${count(taken)} (${terms}).`,
    pooled === undefined
      ? "ask for fewer, or have the VNet's address space widened."
      : `raise ${vnetCount(vnet, taken)}.`,
  );
}

/** What the subnets with known ranges leave of a known address space. */
function freeAddresses({ addressSpace, subnets }: Vnet): number | undefined {
  if (!addressSpace.every(isKnown) || subnets.some(({ settings }) => settings.allocation?.requests.some(isIpv6)))
    return undefined;
  const taken = subnets.flatMap(({ prefixes }) => knownItems(prefixes));
  const free = knownItems(addressSpace).flatMap((space) => (space.family === 4 ? freeBlocks(space, taken) : []));
  return ipv4Addresses(free);
}

function ipv4Addresses(ranges: readonly Cidr[]): number {
  return sum(ranges.map(({ family, prefix }) => (family === 4 ? addressCount(prefix) : 0)));
}

function isIpv6(request: Value<PoolRequest>): boolean {
  return isKnown(request) && request.family === 6;
}

function checkCount(change: Change, judge: Judge<"error">): void {
  const counts = readableDifference(change, "ip_address_pool.number_of_ip_addresses", judge);
  if (
    !counts ||
    String(change.before("ip_address_pool.id")) !== String(judge.known(change.after("ip_address_pool.id")))
  )
    return;
  counts.from.forEach((from, at) => {
    if (!(Number(counts.to[at]) < Number(from))) return;
    const message = `The plan lowers number_of_ip_addresses of "${change.label}" from ${from} to ${counts.to[at]}, and an allocation cannot shrink.`;
    judge.error(
      change,
      message,
      worded(change, { terraform: `keep it at "${from}".`, props: `keep addressCount at ${from}.` }),
    );
  });
}
