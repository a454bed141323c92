import { HybridClusterVnet } from "../../src";
import { findingsOf, newApp, newStack, resourcesOf, synth } from "../support/apps";
import { checkAsJson, command, folderWith } from "../support/folders";
import { fromPool, ipamPool, paste, POOL_ID, pooledVnet, resource, sizeAsJson, subnet, vnet } from "./support";

const root = (...blocks: string[]) => folderWith({ "main.tf": blocks.join("") });
const json = (args: string, ...blocks: string[]) => sizeAsJson(root(...blocks), ...args.split(" "));
const size = (args: string, ...blocks: string[]) => command("size", root(...blocks), ...args.split(" "));
const faults = (findings: { severity: string }[]) => findings.filter(({ severity }) => severity !== "unchecked");

const pooledSubnet = (name: string, count: number | string) =>
  resource("subnet", name, `virtual_network_name = azurerm_virtual_network.main.name\n${fromPool(count)}`);

describe.each([
  ["a literal space", vnet("main", "10.1.0.0/18"), "azurerm_subnet.a"],
  ["a space from a pool", pooledVnet("main", fromPool(16_384)), "azurerm_virtual_network.main"],
])("with %s and subnets from a pool", (_, main, user) => {
  const network = main + pooledSubnet("a", 4096) + subnet("b", "main", "10.1.0.0/24");

  test("the answer is a count, and the room is what the other subnets leave", () => {
    const proposal = json("--nodes 50", network);
    expect(proposal).toMatchObject({ fits: true, nodeAddressCount: 4096, room: 2, clusters: [] });
    expect(proposal.nodeSubnet).toBeUndefined();
    expect(proposal.unknown.join()).not.toContain("azurerm_subnet.a");
    expect(size("--nodes 50", network).stdout).toMatch(/Node subnet +4,096 addresses\n[^]*has 12,032 addresses left/);
  });

  test("the HCL takes from the same pool, and gets no finding", () => {
    const { hcl, nodeAddressCount, podAddressCount } = json("--nodes 20 --pod-network pod-subnet", network);
    expect([nodeAddressCount, podAddressCount]).toEqual([64, 4096]);
    expect(hcl).toContain(`= ${user}.ip_address_pool[0].id`);
    expect(hcl).not.toContain("address_prefixes");
    expect(faults(checkAsJson(root(network, hcl)).findings)).toEqual([]);
  });

  test("nothing fits once the counts take it all", () => {
    expect(json("--nodes 3", main, pooledSubnet("a", 16_384))).toMatchObject({ fits: false, obstacle: "subnets" });
  });

  test("a subnet's unknown count is listed", () => {
    const { unknown } = json("--nodes 3", 'variable "size" {}\n', main, pooledSubnet("a", "${var.size}"));
    expect(unknown).toContainEqual(expect.stringMatching(/^azurerm_subnet\.a: .*var\.size/));
  });
});

test("a count that no one block holds is taken from several", () => {
  const split = vnet("main", '10.1.0.0/20", "10.2.0.0/20", "10.3.0.0/20');
  expect(json("--nodes 50", split, pooledSubnet("a", 8192)).room).toBe(1);
});

test("--within chooses the VNet, and all of it is counted", () => {
  const network = vnet("main", "10.1.0.0/18") + pooledSubnet("a", 8192);
  expect(json("--nodes 50 --within 10.1.0.0/19", network)).toMatchObject({ room: 2, within: ["10.1.0.0/18"] });
});

test("a VNet's count that is too small is given a larger one", () => {
  const network = (count: number) => pooledVnet("main", fromPool(count)) + pooledSubnet("a", 2048);
  const { stdout, exitCode } = size("--nodes 50", network(4096));
  expect(exitCode).toBe(1);
  expect(stdout).toContain("It needs 4,096 addresses from the IPAM pool. The VNet has 2,048 addresses left.");
  expect(stdout).toContain('raising the VNet\'s number_of_ip_addresses to "8192"');
  expect(json("--nodes 50", network(4096)).alternatives.vnetAddressCount).toBe(8192);
  expect(json("--nodes 50", network(8192)).fits).toBe(true);
});

test("only the IPv4 count of a dual-stack VNet is used", () => {
  const network = pooledVnet("main", fromPool("18446744073709551616", `${POOL_ID}6`) + fromPool(8192));
  expect(json("--nodes 50", network)).toMatchObject({ room: 2, hcl: expect.stringContaining(`"${POOL_ID}"`) });
});

test("the service range keeps out of the pool", () => {
  const network = pooledVnet("main", fromPool(8192)) + ipamPool("spokes", "172.28.0.0/15");
  expect(json("--nodes 50", network).serviceCidr).toBe("172.16.0.0/16");
});

test("a VNet's unknown count is an error that names its variable", () => {
  const network = `variable "size" {}\n${pooledVnet("main", fromPool("${var.size}"))}`;
  expect(size("--nodes 50", network)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("var.size") });
  expect(json("--nodes 50 --var size=8192", network).room).toBe(2);
});

test("the TypeScript joins a network from a pool", () => {
  const build = (stack = newStack()) => {
    const props = { resourceGroupName: "apps", location: "westeurope", ipamPool: { id: POOL_ID, addressCount: 8192 } };
    const network = new HybridClusterVnet(stack, "spoke", props);
    network.addSubnet("data", { addressCount: 2048 });
    return { stack, network };
  };
  const app = newApp();
  build(newStack("prod", app));
  app.synth();
  const { stack, network } = build();
  paste(sizeAsJson(app.outdir, "--nodes", "50").typescript, { stack, network });
  expect(faults(findingsOf(stack))).toEqual([]);
  const counts = resourcesOf(synth(stack), "subnet").map((one) => one.ip_address_pool.number_of_ip_addresses);
  expect(counts.sort()).toEqual(["2048", "4096"]);
});
