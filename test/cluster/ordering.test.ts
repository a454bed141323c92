import { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { Aspects, TerraformLocal, TerraformResource, Testing } from "cdktf";
import { AdvancedNetworkingCluster, Egress, HybridClusterVnet } from "../../src";
import { findingsOfRule, loadExample, synth, synthApp, verdicts } from "../support/apps";
import { HUB, newNetwork, only, WINDOWS_ADMIN } from "../support/constructs";

/** Terraform's own view: a resource waits for what it names in `depends_on` and for what it refers to. */
function graphOf(json: any) {
  const bodies = new Map<string, any>(
    Object.entries<any>(json.resource).flatMap(([type, named]) =>
      Object.entries(named).map(([name, body]) => [`${type}.${name}`, body]),
    ),
  );
  const before = (address: string) => {
    const reached = new Set([address]);
    for (const next of reached) {
      for (const other of JSON.stringify(bodies.get(next)).match(/(azurerm|time)_\w+\.[\w-]+/g) ?? []) {
        if (other === address) throw new Error(`${address} waits for itself`);
        reached.add(other);
      }
    }
    reached.delete(address);
    return reached;
  };
  return { addresses: [...bodies.keys()], before, bodies };
}

test("in the spoke, everything but the pools comes before the cluster, and nothing waits in a circle", () => {
  const { addresses, before, bodies } = graphOf(synthApp(loadExample("examples/hub-and-spoke.ts")).spoke);
  const cluster = "azurerm_kubernetes_cluster.payments";
  const prerequisites = addresses.filter((address) => !address.startsWith("azurerm_kubernetes_cluster"));
  expect(new Set(prerequisites.map((address) => address.split(".")[0]!.replace("azurerm_", "")))).toEqual(
    new Set([
      ...[
        "resource_group",
        "virtual_network",
        "subnet",
        "network_security_group",
        "network_security_rule",
        "route_table",
        "route",
      ],
      ...["subnet_network_security_group_association", "subnet_route_table_association", "virtual_network_peering"],
      ...["firewall_policy_rule_collection_group", "private_dns_zone", "private_dns_zone_virtual_network_link"],
      ...["user_assigned_identity", "role_assignment"],
    ]),
  );
  expect([...before(cluster)].sort()).toEqual(prerequisites.sort());
  expect(prerequisites.filter((address) => before(address).has(cluster))).toEqual([]);

  // A pool that is added to a running cluster must name its own subnet's prerequisites.
  const late = [...bodies.values()].find((body) => body.kubernetes_cluster_id && body.name === "jobs");
  const own = prerequisites.filter(
    (address) => /association|role_assignment/.test(address) && address.includes("jobs"),
  );
  expect(own).toHaveLength(3);
  expect(late.depends_on).toEqual(expect.arrayContaining(own));
});

test("a NAT gateway has its address and its subnet before the cluster", () => {
  const { stack, network } = newNetwork({ egress: Egress.natGateway() });
  new AdvancedNetworkingCluster(stack, "cluster", { network });
  const types = [...graphOf(synth(stack)).before("azurerm_kubernetes_cluster.cluster")].map(
    (address) => address.split(".")[0],
  );
  expect(types).toEqual(
    expect.arrayContaining(["azurerm_nat_gateway_public_ip_association", "azurerm_subnet_nat_gateway_association"]),
  );
});

test("the user's dependsOn adds to the library's, and stripping both is noticed", () => {
  const { stack, network } = newNetwork();
  const { resource } = new AdvancedNetworkingCluster(stack, "cluster", { network });
  resource.dependsOn = ["time_sleep.roles"];
  expect(synth(stack).resource.azurerm_kubernetes_cluster.cluster.depends_on).toEqual(
    expect.arrayContaining(["time_sleep.roles", expect.stringMatching(/^azurerm_role_assignment\./)]),
  );
  resource.addOverride("depends_on", undefined);
  expect(verdicts(findingsOfRule(stack, "cluster-ordering"))).toEqual(["note cluster-ordering"]);
});

test("across stacks, the cluster's stack waits for the network's, and names only its own resources", () => {
  const app = loadExample("examples/separate-stacks.ts");
  const { shop } = synthApp(app);
  expect(app.manifest.stacks.shop!.dependencies).toEqual(["platform"]);
  expect(app.manifest.stacks.platform!.dependencies).toEqual([]);
  expect(shop.resource.azurerm_kubernetes_cluster.cluster.depends_on).toEqual([
    expect.stringMatching(/^azurerm_role_assignment\./),
  ]);
});

describe("a peering", () => {
  const peeringOf = (json: any) =>
    `azurerm_virtual_network_peering.${Object.keys(json.resource.azurerm_virtual_network_peering)[0]}`;
  const subnetWrites = (addresses: Iterable<string>) =>
    [...addresses].filter((address) => address.startsWith("azurerm_subnet")).sort();

  test("waits for every subnet and association of the spoke, later and raw ones too, and for no other VNet's", () => {
    const { stack, network } = newNetwork({ hub: HUB, egress: Egress.natGateway() });
    new AdvancedNetworkingCluster(stack, "cluster", { network });
    synth(stack);
    network.addSubnet("late", { cidr: "10.1.200.0/24" });
    const raw = { resourceGroupName: "group", virtualNetworkName: network.name, addressPrefixes: ["10.1.201.0/24"] };
    new Subnet(stack, "raw", { ...raw, name: "raw" });
    new Subnet(stack, "foreign", { ...raw, name: "foreign", virtualNetworkName: "elsewhere" });

    const json = synth(stack);
    const { addresses, before } = graphOf(json);
    const expected = subnetWrites(addresses).filter((address) => address !== "azurerm_subnet.foreign");
    expect(expected).toHaveLength(7);
    expect(subnetWrites(before(peeringOf(json)))).toEqual(expected);
  });

  test("waits for the subnets of a hub in the same stack", () => {
    const { stack, network: hub } = newNetwork({ addressSpace: HUB.addressSpace });
    hub.addSubnet("GatewaySubnet", { cidr: "10.0.0.0/27" });
    const place = { resourceGroupName: "group", location: "westeurope", addressSpace: ["10.1.0.0/16"] };
    new HybridClusterVnet(stack, "spoke", { ...place, hub: { ...HUB, vnetId: hub.id } });
    expect(only(synth(stack), "virtual_network_peering").depends_on).toEqual([
      expect.stringContaining("GatewaySubnet"),
    ]);
  });

  test("leaves out a subnet that the user has put after the cluster", () => {
    const { stack, network } = newNetwork({ hub: HUB });
    new AdvancedNetworkingCluster(stack, "cluster", { network });
    network.addSubnet("after", { cidr: "10.1.200.0/24" }).resource.dependsOn = ["azurerm_kubernetes_cluster.cluster"];
    const json = synth(stack);
    expect(subnetWrites(graphOf(json).before(peeringOf(json)))).toEqual([
      expect.stringContaining("nodes"),
      expect.stringContaining("nodes"),
    ]);
  });
});

describe("pools", () => {
  /** Each pool is in the subnet that its first letter names. */
  function build(...names: string[]) {
    const { stack, network } = newNetwork();
    const cluster = new AdvancedNetworkingCluster(stack, "cluster", { network });
    ["a", "b", "c"].forEach((name, at) => network.addSubnet(name, { cidr: `10.1.${200 + at}.0/24` }));
    const pools = Object.fromEntries(
      names.map((name) => [name, cluster.addNodePool(name, { subnet: network.subnet(name[0]) }).resource]),
    );
    const waits = () => {
      const { addresses, before, bodies } = graphOf(synth(stack));
      const isPool = (address: string) => address.startsWith("azurerm_kubernetes_cluster_node_pool");
      const nameOf = (address: string) => bodies.get(address).name;
      return Object.fromEntries(
        addresses
          .filter(isPool)
          .map((pool) => [nameOf(pool), [...before(pool)].filter(isPool).map(nameOf).sort().join()]),
      );
    };
    return { stack, pools, waits };
  }

  test("in different subnets are created one after another, and those in one subnet are left alone", () => {
    expect(build("a1", "a2").waits()).toEqual({ a1: "", a2: "" });
    expect(build("c1", "a2", "b1", "a1").waits()).toEqual({ a1: "", a2: "", b1: "a1,a2", c1: "a1,a2,b1" });
  });

  test.each<[string, (stack: any, first: any, second: any) => unknown]>([
    ["dependsOn", (_, a, b) => (a.dependsOn = [`azurerm_kubernetes_cluster_node_pool.${b.friendlyUniqueId}`])],
    ["a reference", (_, a, b) => (a.orchestratorVersion = b.orchestratorVersion)],
    [
      "an aspect, through another resource",
      (stack, a, b) => {
        const pause = new TerraformResource(stack, "pause", { terraformResourceType: "time_sleep", dependsOn: [b] });
        stack.prepareStack();
        Aspects.of(stack).add({
          visit: (node) => node === a && a.addOverride("depends_on", [`time_sleep.${pause.friendlyUniqueId}`]),
        });
      },
    ],
  ])("follow the user's own order, given by %s", (_, order) => {
    const { stack, pools, waits } = build("a1", "b1", "c1");
    order(stack, pools.a1, pools.b1);
    expect(waits()).toEqual({ b1: "", a1: "b1", c1: "a1,b1" });
  });

  test("follow an order that runs through a local", () => {
    const { stack, pools } = build("a1", "b1");
    pools.a1.orchestratorVersion = new TerraformLocal(stack, "version", pools.b1.orchestratorVersion).asString;
    const { b1 } = Object.fromEntries(
      Object.values<any>(synth(stack).resource.azurerm_kubernetes_cluster_node_pool).map((pool) => [pool.name, pool]),
    );
    expect(b1.depends_on.join()).not.toContain("node_pool");
  });
});

describe("a Windows pool", () => {
  function build(change: (resource: any) => unknown) {
    const { stack, network } = newNetwork();
    const cluster = new AdvancedNetworkingCluster(stack, "cluster", { network, windowsAdmin: WINDOWS_ADMIN });
    change(cluster.addWindowsNodePool("win").resource);
    return stack;
  }

  test.each<[string, (resource: any) => unknown, boolean, unknown]>([
    ["nothing", () => {}, true, { ignore_changes: ["fips_enabled"] }],
    [
      "a lifecycle",
      (pool) => (pool.lifecycle = { preventDestroy: true, ignoreChanges: ["tags"] }),
      true,
      { prevent_destroy: true, ignore_changes: ["tags", "fips_enabled"] },
    ],
    [
      "an overridden lifecycle",
      (pool) => pool.addOverride("lifecycle", [{ ignore_changes: ["tags"] }]),
      true,
      { ignore_changes: ["tags", "fips_enabled"] },
    ],
    ["all changes ignored", (pool) => (pool.lifecycle = { ignoreChanges: "all" }), true, { ignore_changes: "all" }],
    ["FIPS off", (pool) => (pool.fipsEnabled = false), false, undefined],
    ["FIPS on by an override", (pool) => pool.addOverride("fips_enabled", true), true, undefined],
  ])("with %s set by the user", (_, change, fips, lifecycle) => {
    const pool = only(synth(build(change)), "kubernetes_cluster_node_pool");
    expect([pool.fips_enabled, pool.lifecycle, pool.os_sku]).toEqual([fips, lifecycle, undefined]);
  });

  test("has both in HCL too", () => {
    expect(Testing.synthHcl(build(() => {}))).toMatch(
      /fips_enabled = true\s*lifecycle {\s*ignore_changes = \[\s*"fips_enabled"/,
    );
  });
});
