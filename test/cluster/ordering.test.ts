import { AdvancedNetworkingCluster, Egress } from "../../src";
import { loadExample, problemsOf, synth, synthApp, verdicts } from "../support/apps";
import { newNetwork } from "../support/constructs";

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
      for (const other of JSON.stringify(bodies.get(next)).match(/azurerm_\w+\.[\w-]+/g) ?? []) reached.add(other);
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
  expect(verdicts(problemsOf(stack))).toEqual(["warning cluster-ordering"]);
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
