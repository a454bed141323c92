import { GROUP, seededResources } from "./fixtures";
import { OutsideChanges } from "./outside-changes";

const POOL = `${GROUP}/providers/Microsoft.Network/networkManagers/platform/ipamPools/spokes`;
const vnetId = (name: string) => `${GROUP}/providers/Microsoft.Network/virtualNetworks/${name}`;
const request = (count: number, id = POOL) => ({
  ipamPoolPrefixAllocations: [{ pool: { id }, numberOfIpAddresses: String(count) }],
});

function withPool() {
  const resources = seededResources();
  new OutsideChanges(resources).seedIpamPool(POOL, ["10.64.0.0/16"]);
  const vnet = (name: string) =>
    resources.put(vnetId(name), { properties: { addressSpace: request(1024) } }).properties.addressSpace
      .addressPrefixes;
  const subnet = (name: string, count: number, pool?: string) =>
    resources.put(`${vnetId("first")}/subnets/${name}`, { properties: request(count, pool) }).properties
      .addressPrefixes;
  return { vnet, subnet };
}

test("VNets and subnets get the lowest free range, and keep it when they grow", () => {
  const { vnet, subnet } = withPool();
  expect([vnet("first"), vnet("second")]).toEqual([["10.64.0.0/22"], ["10.64.4.0/22"]]);
  expect([subnet("small", 32), subnet("large", 256)]).toEqual([["10.64.0.0/27"], ["10.64.1.0/24"]]);
  expect(subnet("large", 512)).toEqual(["10.64.1.0/24", "10.64.2.0/24"]);
});

test("a subnet must fit its VNet, and use its VNet's pool", () => {
  const { vnet, subnet } = withPool();
  vnet("first");
  expect(() => subnet("huge", 2048)).toThrow("no free range of 2048 addresses");
  expect(() => subnet("other", 32, `${POOL}2`)).toThrow("does not use");
});
