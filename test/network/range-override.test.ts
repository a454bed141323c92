import type { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { AdvancedNetworkingCluster, Egress, HubVnet, type HybridClusterVnetProps, NextHop } from "../../src";
import { newStack, synth } from "../support/apps";
import { HUB, networkId, newNetwork } from "../support/constructs";

const POOL = {
  id: networkId("connectivity", "networkManagers/platform/ipamPools/spokes"),
  numberOfIpAddresses: "1024",
};

function withCluster(props: Partial<HybridClusterVnetProps> = {}) {
  const { stack, network } = newNetwork(props);
  const nodes = network.addSubnet("nodes", { cidr: "10.1.0.0/22" });
  new AdvancedNetworkingCluster(stack, "cluster", { network });
  return { stack, network, nodes };
}

test.each<[string, (resource: Subnet) => void, string]>([
  ["the setter", (resource) => (resource.addressPrefixes = ["10.1.8.0/22"]), "10.1.8.0/22"],
  [
    "addOverride, which appends,",
    (resource) => resource.addOverride("address_prefixes", ["10.1.8.0/22"]),
    "10.1.0.0/22, 10.1.8.0/22",
  ],
  ["an override of one item", (resource) => resource.addOverride("address_prefixes.0", "10.1.8.0/22"), "10.1.8.0/22"],
  ["a variable", (resource) => resource.addOverride("address_prefixes", "${var.ranges}"), "a computed range"],
  [
    "a pool",
    (resource) => {
      resource.resetAddressPrefixes();
      resource.putIpAddressPool(POOL);
    },
    "a range from an IPAM pool",
  ],
])("a range from %s that leaves NSG rules behind stops synth", (_, override, now) => {
  const { stack, nodes } = withCluster();
  override(nodes.resource);
  const rules = ["inbound", "outbound"].map((way) => `test/network/nodes/@nsg/allow-cluster-${way}`).join(", ");
  expect(() => synth(stack)).toThrow(
    `An override gives subnet "nodes" ${now}, but ${rules} would stay on 10.1.0.0/22. Remove the override`,
  );
});

test("routes and firewall rules are named too", () => {
  const { nodes } = withCluster({
    hub: { ...HUB, firewallPolicyId: networkId("connectivity", "firewallPolicies/hub") },
    egress: Egress.virtualAppliance("10.0.0.4"),
    routes: [{ name: "inspect", addressPrefix: "10.1.0.0/16", nextHop: NextHop.virtualAppliance("10.0.0.4") }],
  });
  nodes.resource.addressPrefixes = ["10.1.8.0/22"];
  expect(nodes.node.validate()).toEqual([expect.stringMatching(/\/local-nodes, .*\/firewall-rules would stay/)]);
});

test("a hub's route back to its own subnet is left behind", () => {
  const hub = new HubVnet(newStack(), "hub", {
    resourceGroupName: "hub",
    location: "westeurope",
    addressSpace: ["10.0.0.0/22"],
    firewall: { cidr: "10.0.0.0/26" },
    gatewayCidr: "10.0.0.64/27",
  });
  const tools = hub.addSubnet("tools", { cidr: "10.0.1.0/24" });
  tools.resource.addressPrefixes = ["10.0.2.0/24"];
  expect(tools.node.validate()).toEqual([expect.stringContaining("tools/@return-10-0-1-0-24 would stay")]);
});

test("a rule that was given the subnet's cidr is left behind", () => {
  const { network, nodes } = withCluster();
  const tools = network.addSubnet("tools", { cidr: "10.1.8.0/24" });
  nodes.allowInbound("ssh", { sources: [tools.cidr], ports: ["22"], priority: 200 });
  tools.resource.addressPrefixes = ["10.1.9.0/24"];
  expect(tools.node.validate()).toEqual([expect.stringContaining("nodes/@nsg/ssh would stay on 10.1.8.0/24")]);
});

test.each([
  ["of the same hub is left behind", HUB, 1],
  ["that cannot reach it means another subnet", undefined, 0],
])("a rule in a network %s", (_, hub, errors) => {
  const { stack, network } = withCluster({ hub: HUB });
  const tools = network.addSubnet("tools", { cidr: "10.1.8.0/24" });
  const other = newNetwork({ addressSpace: ["10.2.0.0/16"], hub }, newStack("other", stack.node.root as any)).network;
  other
    .addSubnet("db", { cidr: "10.2.0.0/24" })
    .allowInbound("ssh", { sources: [tools.cidr], ports: ["22"], priority: 200 });
  tools.resource.addressPrefixes = ["10.1.9.0/24"];
  expect(tools.node.validate()).toHaveLength(errors);
});

test("a subnet cannot be taken off its pool", () => {
  const { network } = newNetwork({ addressSpace: undefined, ipamPool: { id: POOL.id, addressCount: 4096 } });
  const data = network.addSubnet("data", { addressCount: 64 });
  data.resource.resetIpAddressPool();
  data.resource.addressPrefixes = ["10.1.8.0/22"];
  expect(data.node.validate()).toEqual([expect.stringContaining("a cidr in place of addressCount")]);
});

describe("nothing is left behind by", () => {
  test("a subnet that no rule names", () => {
    const { stack, network } = withCluster();
    network.addSubnet("data", { cidr: "10.1.8.0/24" }).resource.addressPrefixes = ["10.1.9.0/24"];
    expect(() => synth(stack)).not.toThrow();
  });

  test("the same range", () => {
    const { stack, nodes } = withCluster();
    nodes.resource.addressPrefixes = ["10.1.0.0/22"];
    expect(() => synth(stack)).not.toThrow();
  });

  test("rules that are overridden with it", () => {
    const { stack, nodes } = withCluster();
    nodes.resource.addressPrefixes = ["10.1.8.0/22"];
    for (const way of ["inbound", "outbound"]) {
      const rule: any = nodes.node.findChild("@nsg").node.findChild(`allow-cluster-${way}`);
      rule.sourceAddressPrefixes = ["10.1.8.0/22"];
      rule.resetDestinationAddressPrefixes();
      rule.addOverride("destination_address_prefixes", ["10.1.8.0/22"]);
    }
    expect(() => synth(stack)).not.toThrow();
  });
});

test("an override that is made on the stack counts too", () => {
  const { stack, nodes } = withCluster();
  stack.addOverride(`resource.azurerm_subnet.${nodes.resource.friendlyUniqueId}.address_prefixes`, "${var.ranges}");
  expect(() => synth(stack)).toThrow('An override gives subnet "nodes" a computed range');
});
