import { DataAzurermSubnet } from "@cdktf/provider-azurerm/lib/data-azurerm-subnet";
import { KubernetesCluster } from "@cdktf/provider-azurerm/lib/kubernetes-cluster";
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { VirtualNetwork } from "@cdktf/provider-azurerm/lib/virtual-network";
import {
  Fn,
  Lazy,
  TerraformHclModule,
  TerraformIterator,
  TerraformLocal,
  type TerraformStack,
  TerraformVariable,
  Token,
} from "cdktf";
import { findingsOf, newApp, newStack, problemsOf, rawStack, type Resources, verdicts } from "../support/apps";
import { networkId } from "../support/constructs";

const PLACE = { location: "westeurope", resource_group_name: "group" };
const SUBNET_ID = networkId("group", "virtualNetworks/main/subnets/nodes");

const vnet = (more = {}) => ({ main: { ...PLACE, name: "main", address_space: ["10.1.0.0/16"], ...more } });
const subnet = (more = {}) => ({
  nodes: {
    name: "nodes",
    resource_group_name: "group",
    virtual_network_name: "${azurerm_virtual_network.main.name}",
    address_prefixes: ["10.1.0.0/24"],
    ...more,
  },
});
const pool = (more = {}) => ({ name: "system", node_count: 10, vnet_subnet_id: "${azurerm_subnet.nodes.id}", ...more });
const cluster = (more = {}) => ({
  main: {
    ...PLACE,
    name: "aks",
    dns_prefix: "aks",
    service_principal: {},
    default_node_pool: pool(),
    network_profile: { network_plugin: "azure" },
    ...more,
  },
});

/** Ten nodes need 310 addresses and the /24 has 251, so the finding shows that everything was read and joined. */
const overfull = (changes: Resources = {}): Resources => ({
  azurerm_virtual_network: vnet(),
  azurerm_subnet: subnet(),
  azurerm_kubernetes_cluster: cluster(),
  ...changes,
});

function expectOverflow(stack: TerraformStack) {
  expect(problemsOf(stack)).toEqual([
    expect.objectContaining({
      rule: "subnet-capacity",
      message: expect.stringContaining("10.1.0.0/24 has 251 usable addresses; its pools need 310"),
    }),
  ]);
}

function expectUnchecked(stack: TerraformStack, rule: string, cause: string) {
  expect(problemsOf(stack)).toEqual([]);
  expect(findingsOf(stack)).toContainEqual(
    expect.objectContaining({ rule, severity: "unchecked", message: expect.stringContaining(cause) }),
  );
}

const inSubnet = (id: string) => ({
  azurerm_kubernetes_cluster: cluster({ default_node_pool: pool({ vnet_subnet_id: id }) }),
});

describe("generic resources", () => {
  test.each<[string, Resources]>([
    ["handwritten references", {}],
    ["a literal ID", inSubnet(SUBNET_ID)],
    ["a literal ID in upper case, with spaces around it", inSubnet(` ${SUBNET_ID.toUpperCase()}\n`)],
    [
      "an ID with an unknown subscription",
      inSubnet(networkId("group", "virtualNetworks/main/subnets/nodes", "${var.subscription}")),
    ],
    ["an ID built on the VNet's", inSubnet("${azurerm_virtual_network.main.id}/subnets/nodes")],
    [
      "a parent named by a literal in another case",
      { azurerm_subnet: subnet({ virtual_network_name: "MAIN", resource_group_name: "Group" }) },
    ],
    [
      "names that come from variables",
      { azurerm_virtual_network: vnet({ name: "${var.name}" }), azurerm_subnet: subnet({ name: "${var.name}-nodes" }) },
    ],
    [
      "blocks as one-element arrays",
      {
        azurerm_kubernetes_cluster: cluster({
          default_node_pool: [pool()],
          network_profile: [{ network_plugin: "azure" }],
        }),
      },
    ],
    [
      "numbers as strings",
      { azurerm_kubernetes_cluster: cluster({ default_node_pool: pool({ node_count: "10", max_pods: null }) }) },
    ],
    ["a region as the portal spells it", { azurerm_kubernetes_cluster: cluster({ location: "West Europe" }) }],
    ["a range with white space around it", { azurerm_subnet: subnet({ address_prefixes: [" 10.1.0.0/24\n"] }) }],
    [
      "a range computed from the VNet's",
      {
        azurerm_subnet: subnet({
          address_prefixes: ["${cidrsubnet(tolist(azurerm_virtual_network.main.address_space)[0], 8, 0)}"],
        }),
      },
    ],
    ["a count of one", { azurerm_subnet: subnet({ count: 1 }), ...inSubnet("${azurerm_subnet.nodes[0].id}") }],
    [
      "a count of zero beside it",
      { azurerm_subnet: { ...subnet(), spare: { ...subnet().nodes, count: "${1 > 2 ? 1 : 0}" } } },
    ],
    [
      "the ID of an association",
      {
        azurerm_network_security_group: { main: { ...PLACE, name: "main" } },
        azurerm_subnet_network_security_group_association: {
          main: {
            subnet_id: "${azurerm_subnet.nodes.id}",
            network_security_group_id: "${azurerm_network_security_group.main.id}",
          },
        },
        ...inSubnet("${azurerm_subnet_network_security_group_association.main.id}"),
      },
    ],
    ...[
      "${azurerm_virtual_network.main.id}/subnets/nodes",
      "${tolist(azurerm_virtual_network.main.subnet)[0].id}",
      "${azurerm_virtual_network.main.subnet.*.id[0]}",
      "${one(azurerm_virtual_network.main.subnet[*].id)}",
    ].map((id): [string, Resources] => [
      `an inline subnet, as ${id}`,
      {
        azurerm_virtual_network: vnet({ subnet: [{ name: "nodes", address_prefixes: ["10.1.0.0/24"], id: null }] }),
        azurerm_subnet: {},
        ...inSubnet(id),
      },
    ]),
  ])("are joined through %s", (_, changes) => {
    expectOverflow(rawStack(overfull(changes)));
  });

  test("stack overrides are read, and can add a resource", () => {
    const stack = rawStack(
      overfull({
        azurerm_subnet: {},
        azurerm_kubernetes_cluster: cluster({ default_node_pool: pool({ node_count: 2 }) }),
      }),
    );
    stack.addOverride("resource.azurerm_subnet", subnet());
    stack.addOverride("resource.azurerm_kubernetes_cluster.main.default_node_pool.node_count", "${local.nodes}");
    stack.addOverride("locals.nodes", 10);
    expectOverflow(stack);
  });

  test("a stack override can delete a resource", () => {
    const stack = rawStack(overfull());
    stack.addOverride("resource.azurerm_kubernetes_cluster.main", undefined);
    expect(problemsOf(stack)).toEqual([]);
  });
});

describe("typed resources", () => {
  const place = { location: "westeurope", resourceGroupName: "group" };
  const addSubnet = (stack: TerraformStack, addressPrefixes: string[]) => {
    const { name } = new VirtualNetwork(stack, "vnet", {
      ...place,
      name: `vnet-${stack.node.id}`,
      addressSpace: ["10.1.0.0/16"],
    });
    return new Subnet(stack, "nodes", {
      name: "nodes",
      resourceGroupName: "group",
      virtualNetworkName: name,
      addressPrefixes,
    });
  };
  const addCluster = (stack: TerraformStack, vnetSubnetId: string, nodeCount = 10) =>
    new KubernetesCluster(stack, "cluster", {
      ...place,
      name: "aks",
      defaultNodePool: { name: "system", nodeCount, vnetSubnetId },
      networkProfile: { networkPlugin: "azure" },
    });

  test.each<[string, (stack: TerraformStack) => string[]]>([
    ["a literal", () => ["10.1.0.0/24"]],
    ["a lazy value", () => [Lazy.stringValue({ produce: () => "10.1.0.0/24" })]],
    ["a list from a local", (stack) => new TerraformLocal(stack, "ranges", ["10.1.0.0/24"]).asList],
    [
      "nested functions",
      (stack) => [Fn.cidrsubnet(Fn.element(new TerraformLocal(stack, "spaces", ["10.1.0.0/16"]).asList, 0), 8, 0)],
    ],
    ["a number token in a template", (stack) => [`10.1.0.0/${new TerraformLocal(stack, "prefix", 24).asNumber}`]],
  ])("take a range from %s", (_, ranges) => {
    const stack = newStack();
    addCluster(stack, addSubnet(stack, ranges(stack)).id, new TerraformLocal(stack, "count", 10).asNumber);
    expectOverflow(stack);
  });

  test.each(["before", "after"])(
    "a reference into another stack is not taken for a local namesake, %s synth",
    (when) => {
      const app = newApp();
      const far = addSubnet(newStack("net.v1", app), ["10.1.0.0/24"]);
      const stack = newStack("apps", app);
      addSubnet(stack, ["10.1.0.0/20"]);
      addCluster(stack, new TerraformLocal(stack, "id", far.id).asString);
      if (when === "after") app.synth();
      expectOverflow(stack);
      expect(problemsOf(stack)[0]!.path).toBe("net.v1/nodes");
    },
  );

  test("a data source finds a subnet that another stack creates", () => {
    const app = newApp();
    addSubnet(newStack("net", app), ["10.1.0.0/24"]);
    const stack = newStack("apps", app);
    addCluster(
      stack,
      new DataAzurermSubnet(stack, "nodes", {
        name: "nodes",
        resourceGroupName: "group",
        virtualNetworkName: "vnet-net",
      }).id,
    );
    expectOverflow(stack);
  });

  test("a data source for a subnet outside the app is unchecked", () => {
    const stack = newStack();
    addCluster(
      stack,
      new DataAzurermSubnet(stack, "nodes", { name: "nodes", resourceGroupName: "group", virtualNetworkName: "theirs" })
        .id,
    );
    expectUnchecked(stack, "subnet-capacity", 'range of subnet "nodes"');
  });

  test("a variable is unchecked", () => {
    const stack = newStack();
    addCluster(stack, addSubnet(stack, new TerraformVariable(stack, "ranges", {}).listValue).id);
    expectUnchecked(stack, "subnet-capacity", "var.ranges");
  });

  test("an iterator over a variable is unchecked", () => {
    const stack = newStack();
    const each = TerraformIterator.fromList(new TerraformVariable(stack, "ranges", {}).listValue);
    addSubnet(stack, [Token.asString(each.value)]).forEach = each;
    expectUnchecked(stack, "subnet-outside-vnet", "count or for_each");
  });

  test("a token that refers to itself is unchecked", () => {
    const stack = newStack();
    const circular: string = Lazy.stringValue({ produce: () => circular });
    addSubnet(stack, [circular]);
    expectUnchecked(stack, "subnet-outside-vnet", "address_prefixes");
  });

  test("a construct where a value belongs does not send the reader through the whole tree", () => {
    const stack = newStack();
    const vnet = new VirtualNetwork(stack, "vnet", { ...place, name: "main", addressSpace: ["10.1.0.5/16"] });
    vnet.tags = { owner: stack as any };
    expect(verdicts(problemsOf(stack))).toEqual(["error cidr-syntax"]);
  });

  test("namesakes in two subscriptions are two VNets", () => {
    const stack = newStack();
    for (const alias of ["dev", "prod"]) {
      const provider = new AzurermProvider(stack, alias, { alias, subscriptionId: `${alias}-id`, features: [{}] });
      new VirtualNetwork(stack, `vnet-${alias}`, { ...place, provider, name: "main", addressSpace: ["10.1.0.0/16"] });
      new Subnet(stack, `nodes-${alias}`, {
        provider,
        name: "nodes",
        resourceGroupName: "group",
        virtualNetworkName: "main",
        addressPrefixes: ["10.1.0.0/24"],
      });
    }
    expect(problemsOf(stack)).toEqual([]);
  });
});

describe("what may be attached out of sight is unchecked, not missing", () => {
  const forcedTunnel = (changes: Resources = {}) =>
    overfull({
      azurerm_kubernetes_cluster: cluster({
        default_node_pool: pool({ node_count: 3 }),
        network_profile: { network_plugin: "azure", outbound_type: "userDefinedRouting" },
      }),
      azurerm_route_table: { main: { ...PLACE, name: "main" } },
      ...changes,
    });
  const association = { subnet_id: "${azurerm_subnet.nodes.id}", route_table_id: "${azurerm_route_table.main.id}" };

  test("with nothing out of sight, it is missing", () => {
    expect(verdicts(problemsOf(rawStack(forcedTunnel())))).toEqual(["error udr-table-missing"]);
  });

  test("an association for each of some subnets", () => {
    const each = { main: { ...association, for_each: "${var.subnets}", subnet_id: "${each.value}" } };
    expectUnchecked(
      rawStack(forcedTunnel({ azurerm_subnet_route_table_association: each })),
      "udr-table-missing",
      "var.subnets",
    );
  });

  test("a module that is given the subnet", () => {
    const stack = rawStack(forcedTunnel());
    new TerraformHclModule(stack, "routing", {
      source: "Azure/routing/azurerm",
      variables: { subnet_id: "${azurerm_subnet.nodes.id}" },
    });
    expectUnchecked(stack, "udr-table-missing", "module.routing");
  });

  test("routes from a dynamic block", () => {
    const stack = rawStack(
      forcedTunnel({
        azurerm_route_table: {
          main: { ...PLACE, name: "main", dynamic: { route: { for_each: "${var.routes}", content: {} } } },
        },
        azurerm_subnet_route_table_association: { main: association },
      }),
    );
    expect(verdicts(findingsOf(stack))).toContain("unchecked udr-default-route");
    expect(verdicts(problemsOf(stack))).toEqual(["warning cluster-ordering"]);
  });

  test("two conditional subnets on one range may be alternatives", () => {
    const either = (name: string) => ({ ...subnet().nodes, name, count: `\${var.${name} ? 1 : 0}` });
    expectUnchecked(
      rawStack({ azurerm_virtual_network: vnet(), azurerm_subnet: { a: either("a"), b: either("b") } }),
      "subnet-overlap",
      "count or for_each",
    );
  });

  test("two clusters in different instances of one subnet do not share it", () => {
    const kubenet = (n: number) =>
      cluster({
        name: `aks${n}`,
        network_profile: undefined,
        default_node_pool: pool({ vnet_subnet_id: `\${azurerm_subnet.nodes[${n}].id}` }),
      }).main;
    const stack = rawStack(
      overfull({
        azurerm_subnet: subnet({ count: "${var.n}" }),
        azurerm_kubernetes_cluster: { a: kubenet(0), b: kubenet(1) },
      }),
    );
    expect(verdicts(problemsOf(stack))).toEqual(["warning implicit-network-plugin"]);
  });
});

describe("a value of the wrong kind gives one finding that names the cause and the fix", () => {
  const roomy = { azurerm_kubernetes_cluster: cluster({ default_node_pool: pool({ node_count: 3 }) }) };
  const withPool = (more: object) => ({
    azurerm_kubernetes_cluster: cluster({ default_node_pool: pool({ node_count: 3, ...more }) }),
  });

  test.each<[Resources, string, string]>([
    [{ azurerm_subnet: subnet({ address_prefixes: "10.1.0.0/24" }) }, "is not a list", '["10.1.0.0/24"]'],
    [{ azurerm_subnet: subnet({ address_prefixes: [24] }) }, "of type number", "10.1.0.0/22"],
    [
      { azurerm_subnet: subnet({ address_prefixes: ["${azurerm_virtual_network.main.id}"] }) },
      "a resource ID where a CIDR range belongs",
      "CIDR",
    ],
    [
      { azurerm_subnet: subnet({ address_prefixes: ["${azurerm_virtual_network.main.name}"] }) },
      "a name where a CIDR range belongs",
      "CIDR",
    ],
    [
      { azurerm_subnet: subnet({ virtual_network_name: networkId("group", "virtualNetworks/main") }) },
      "ID where a name belongs",
      '"main"',
    ],
    [withPool({ vnet_subnet_id: "${azurerm_subnet.nodes.name}" }), "a name where a resource ID belongs", "id"],
    [withPool({ vnet_subnet_id: "${azurerm_virtual_network.main.id}" }), "not the ID of", "/subnets/<name>"],
    [withPool({ vnet_subnet_id: "10.1.0.0/24" }), "not the ID of", "/subnets/<name>"],
    [withPool({ node_count: "three" }), "not a whole number", "such as 3"],
    [withPool({ upgrade_settings: { max_surge: "ten" } }), "not a count or a percentage", "10%"],
    [withPool({ upgrade_settings: { 0: { max_surge: "1" } } }), 'stray key "0"', "no index"],
  ])("%#: %j", (changes, cause, fix) => {
    expect(problemsOf(rawStack(overfull({ ...roomy, ...changes })))).toEqual([
      expect.objectContaining({
        rule: "value-kind",
        severity: "error",
        message: expect.stringContaining(cause),
        fix: expect.stringContaining(fix),
      }),
    ]);
  });

  test("host bits are no fault in the IPv6 range of a cluster", () => {
    const network_profile = {
      network_plugin: "azure",
      network_plugin_mode: "overlay",
      ip_versions: ["IPv4", "IPv6"],
      pod_cidrs: ["10.244.0.0/16", "fd00:5::101/112"],
    };
    const resources = {
      azurerm_kubernetes_cluster: cluster({ network_profile, default_node_pool: pool({ vnet_subnet_id: undefined }) }),
    };
    expect(problemsOf(rawStack(resources))).toEqual([]);
  });

  test("the id of a random resource is a fine name", () => {
    const resources = overfull({
      ...roomy,
      random_pet: { name: {} },
      azurerm_virtual_network: vnet({ name: "${random_pet.name.id}" }),
    });
    expect(problemsOf(rawStack(resources))).toEqual([]);
  });
});

test.each<unknown>([
  "hunter2",
  "Hunter2-hunter2-${var.salt}",
  "${hunter2(",
  '${upper("hunter2")}',
  "${hunter2}",
  ["hunter2"],
])("the password %j reaches no finding", (password) => {
  const windows = cluster({ windows_profile: { admin_username: "aksadmin", admin_password: password } });
  const findings = findingsOf(rawStack(overfull({ azurerm_kubernetes_cluster: windows })));
  expect(findings.filter(({ message }) => message.includes("admin_password"))).not.toEqual([]);
  expect(JSON.stringify(findings)).not.toMatch(/hunter/i);
});
