// Azure Virtual Network Manager's IPAM: a VNet takes its ranges from a pool, and a subnet takes its own from the VNet's.
import { ArmError } from "../arm-error";
import { parentOf, sameId } from "../resource-id";
import { Json, Resource, Store } from "../store";

export function assignVnetRanges({ id, properties: { addressSpace } }: Resource, store: Store): void {
  const [request] = addressSpace?.ipamPoolPrefixAllocations ?? [];
  if (!request) return;
  const pool = store.get(request.pool.id);
  if (!pool) throw new ArmError("InvalidResourceReference", `${request.pool.id}, used by ${id}, was not found.`);
  const taken = store.all("virtualNetworks").flatMap(({ properties }) => allocatedTo(properties.addressSpace));
  const held = allocatedTo(store.get(id)?.properties.addressSpace);
  assign(addressSpace, held, pool.properties.addressPrefixes, taken);
}

export function assignSubnetRanges({ id, properties }: Resource, store: Store): void {
  const [request] = properties.ipamPoolPrefixAllocations ?? [];
  if (!request) return;
  const { addressSpace } = store.get(parentOf(id))!.properties;
  if (!addressSpace.ipamPoolPrefixAllocations?.some(({ pool }: Json) => sameId(pool.id, request.pool.id))) {
    throw new ArmError("SubnetPoolsMustBeSubsetOfVnetPools", `The VNet of ${id} does not use ${request.pool.id}.`);
  }
  const taken = store
    .childrenOf(parentOf(id), "subnets")
    .flatMap(({ properties: sibling }) => sibling.addressPrefixes ?? [sibling.addressPrefix]);
  assign(properties, allocatedTo(store.get(id)?.properties), addressSpace.addressPrefixes, taken);
}

function allocatedTo(holder: Json | undefined): string[] {
  return holder?.ipamPoolPrefixAllocations?.[0]?.allocatedAddressPrefixes ?? [];
}

/** What is held stays. Whatever the count asks for beyond that comes as further ranges, each the lowest that is free. */
function assign(holder: Json, held: string[], space: string[], taken: string[]): void {
  const [request] = holder.ipamPoolPrefixAllocations;
  const ranges = [...held];
  let missing = Number(request.numberOfIpAddresses) - held.reduce((sum, range) => sum + blockOf(range).size, 0);
  while (missing > 0) {
    const size = 2 ** Math.floor(Math.log2(missing));
    ranges.push(lowestFree(size, space, [...taken, ...ranges]));
    missing -= size;
  }
  request.allocatedAddressPrefixes = holder.addressPrefixes = ranges;
}

function lowestFree(size: number, space: string[], taken: string[]): string {
  const used = taken.map(blockOf);
  for (const block of space.map(blockOf)) {
    for (let first = block.first; first + size <= block.first + block.size; first += size) {
      if (used.some((other) => first < other.first + other.size && other.first < first + size)) continue;
      return `${[24, 16, 8, 0].map((shift) => (first >>> shift) & 255).join(".")}/${32 - Math.log2(size)}`;
    }
  }
  throw new ArmError("NoFreeRange", `${space.join(", ")} has no free range of ${size} addresses.`);
}

function blockOf(range: string): { first: number; size: number } {
  const [address, prefix] = range.split("/");
  return {
    first: address.split(".").reduce((sum, octet) => sum * 256 + Number(octet), 0),
    size: 2 ** (32 - Number(prefix)),
  };
}
