import { TerraformVariable, Testing } from "cdktf";
import {
  AdvancedNetworkingCluster,
  Egress,
  type ExistingVnetProps,
  HybridClusterVnet,
  NextHop,
  PodNetwork,
  SelfManagedControlPlane,
} from "../../src";
import { findingsOf, newStack, problemsOf, resourcesOf, synth, verdicts, withAnnotatedPods } from "../support/apps";
import { networkId, only } from "../support/constructs";

const VNET_ID = networkId("landing-zone", "virtualNetworks/spoke");
const TABLE_ID = networkId("routing", "routeTables/spoke");
const FORCED = { egress: Egress.virtualAppliance("10.0.1.4"), peeredRanges: ["10.0.0.0/16"] };

function existing(props: Partial<ExistingVnetProps> = {}, clusterProps = {}, stack = newStack()) {
  const network = HybridClusterVnet.fromExisting(stack, "network", {
    vnetId: VNET_ID,
    location: "westeurope",
    addressSpace: ["10.1.0.0/16"],
    subnets: [{ name: "aks", cidr: "10.1.4.0/24" }],
    ...props,
  });
  return { stack, network, cluster: new AdvancedNetworkingCluster(stack, "cluster", { network, ...clusterProps }) };
}

const lookupOf = (json: any): any => Object.values(json.data.azurerm_subnet)[0];

test("nothing in the VNet is created or changed", () => {
  const json = synth(existing({ ...FORCED, routeTable: { id: TABLE_ID } }, { resourceGroupName: "mine" }).stack);
  expect(Object.keys(json.resource)).toEqual([
    "azurerm_kubernetes_cluster",
    "azurerm_role_assignment",
    "azurerm_user_assigned_identity",
  ]);
  expect(lookupOf(json)).toMatchObject({
    name: "aks",
    virtual_network_name: "spoke",
    resource_group_name: "landing-zone",
  });
  expect(only(json, "kubernetes_cluster")).toMatchObject({
    resource_group_name: "mine",
    default_node_pool: { vnet_subnet_id: expect.stringMatching(/^\$\{data\.azurerm_subnet\..*\.id\}$/) },
  });
  expect(resourcesOf(json, "role_assignment").map(({ scope }) => scope)).toContain(TABLE_ID);
});

test("the declared range and table are verified at plan time", () => {
  const { postcondition } = lookupOf(synth(existing({ ...FORCED, routeTable: { id: TABLE_ID } }).stack)).lifecycle;
  expect(postcondition).toEqual([
    {
      condition: expect.stringMatching(/self\.address_prefixes.*"10\.1\.4\.0\/24"/),
      error_message: expect.stringMatching(/10\.1\.4\.0\/24.*self\.address_prefixes/),
    },
    { condition: expect.stringContaining(TABLE_ID), error_message: expect.stringContaining("self.route_table_id") },
  ]);
});

test("forced tunnelling with no declared table is unchecked at synth, and needs some table at plan", () => {
  const { stack } = existing(FORCED);
  expect(lookupOf(synth(stack)).lifecycle.postcondition[1].condition).toBe('${self.route_table_id != ""}');
  expect(verdicts(findingsOf(stack))).toContain("unchecked udr-table-missing");
});

const divert = (addressPrefix: string) => ({
  id: TABLE_ID,
  routes: [{ name: "inspect", addressPrefix, nextHop: NextHop.virtualAppliance("10.0.1.4") }],
});

test.each<[string, Partial<ExistingVnetProps>, object, string[]]>([
  ["nothing wrong", {}, {}, []],
  ["a DNS server whose route is not declared", { dnsServers: ["192.168.1.4"] }, {}, []],
  ["a subnet that is too small", {}, { systemPool: { count: 10 } }, ["error subnet-capacity"]],
  ["a subnet outside the space", { addressSpace: ["10.2.0.0/16"] }, {}, ["error subnet-outside-vnet"]],
  ["a service range on a peer", FORCED, { serviceCidr: "10.0.0.0/16" }, ["error cluster-cidr-connected"]],
  [
    "diverted cluster traffic",
    { ...FORCED, routeTable: divert("10.1.0.0/16") },
    {},
    ["warning cluster-traffic-diverted"],
  ],
  [
    "a server that nothing leads to",
    { dnsServers: ["192.168.1.4"], peeredRanges: [], onPremisesRanges: [], routeTable: { id: TABLE_ID, routes: [] } },
    {},
    ["error dns-unreachable"],
  ],
  [
    "kubenet on the declared table",
    { routeTable: { id: TABLE_ID } },
    { podNetwork: PodNetwork.kubenet() },
    ["warning retired-feature"],
  ],
])("declared facts are checked: %s", (_, props, clusterProps, expected) => {
  expect(verdicts(problemsOf(withAnnotatedPods(existing(props, clusterProps).stack)))).toEqual(expected);
});

test("a declared route that diverts DNS queries is seen", () => {
  const { stack } = existing({ ...FORCED, dnsServers: ["10.0.2.4"], routeTable: divert("10.0.0.0/16") }, {});
  expect(findingsOf(stack)).toContainEqual(
    expect.objectContaining({
      rule: "dns-via-appliance",
      message: expect.stringContaining("10.0.2.4 go through an appliance"),
    }),
  );
});

test("a VNet ID from a variable is split by Terraform, and the declared ranges are still checked", () => {
  const stack = newStack();
  const { network, cluster } = existing({ vnetId: new TerraformVariable(stack, "vnet", {}).stringValue }, {}, stack);
  expect(lookupOf(synth(stack))).toMatchObject({
    resource_group_name: '${element(split("/", var.vnet), 4)}',
    virtual_network_name: '${element(split("/", var.vnet), 8)}',
  });
  cluster.addNodePool("big", { count: 10 });
  network.addSubnet("clash", { cidr: "10.1.4.128/25" });
  expect(verdicts(problemsOf(stack)).sort()).toEqual(["error subnet-capacity", "error subnet-overlap"]);
});

test("a subnet that is asked for is created there, with the declared table", () => {
  const { stack, network, cluster } = existing({ ...FORCED, routeTable: { id: TABLE_ID, routes: [] } });
  cluster.addNodePool("more", { subnet: network.addSubnet("more", { cidr: "10.1.5.0/24" }) });
  const json = synth(stack);
  expect(only(json, "subnet")).toMatchObject({ virtual_network_name: "spoke", resource_group_name: "landing-zone" });
  expect(only(json, "subnet_route_table_association").route_table_id).toBe(TABLE_ID);
  expect(problemsOf(withAnnotatedPods(stack))).toEqual([]);
});

test("two stacks may each declare the same VNet, and their clusters are counted together", () => {
  const first = existing({}, { systemPool: { count: 5 } });
  existing({}, { name: "second", systemPool: { count: 5 } }, newStack("other", first.stack.node.root as any));
  expect(problemsOf(first.stack.node.root)).toMatchObject([
    { rule: "subnet-capacity", message: expect.stringContaining("need 310") },
  ]);
});

test("misuse says what to do", () => {
  const subnets = [
    { name: "a", cidr: "10.1.0.0/24" },
    { name: "b", cidr: "10.1.1.0/24" },
  ];
  expect(() => existing({ subnets })).toThrow('it has "a", "b"');
  expect(() => existing({ vnetId: "spoke" })).toThrow(/vnetId "spoke" is not the ID.*virtualNetworks\/<name>/);
  expect(() => existing().network.subnet("aks").resource).toThrow("exists already");
});

describe("a subnet's ID as its name", () => {
  const named = (name: string) => existing({ subnets: [{ name, cidr: "10.1.4.0/24" }] });

  test("gives the short name to the lookup and to azure.json", () => {
    const { stack, network } = named(`${VNET_ID}/subnets/aks`);
    const subnet = network.subnet("aks");
    const props = { network, subnet, nodeSubnet: subnet, resourceGroupName: "machines", count: 3 };
    expect(new SelfManagedControlPlane(stack, "plane", props).cloudProviderConfig.subnetName).toBe("aks");
    expect(lookupOf(JSON.parse(Testing.synth(stack))).name).toBe("aks");
  });

  test("is refused when it is another VNet's", () => {
    expect(() => named(`${VNET_ID}2/subnets/aks`)).toThrow(`subnets[0].name is a subnet of ${VNET_ID}2`);
  });
});
