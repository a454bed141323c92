import { NetworkSecurityRule } from "@cdktf/provider-azurerm/lib/network-security-rule";
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { TerraformVariable } from "cdktf";
import {
  AdvancedNetworkingCluster,
  type AdvancedNetworkingClusterProps,
  DataPlane,
  NetworkPolicy,
  PodNetwork,
} from "../../src";
import { findingsOf, newStack, problemsOf, resourcesOf, synth, verdicts } from "../support/apps";
import { follow, newNetwork, only, rolesOf, SUBSCRIPTION, WINDOWS_ADMIN } from "../support/constructs";

function build(props: Partial<AdvancedNetworkingClusterProps> = {}, id = "payments") {
  const { stack, network } = newNetwork();
  return { stack, network, cluster: new AdvancedNetworkingCluster(stack, id, { network, ...props }) };
}

const clusterOf = (stack: any) => only(synth(stack), "kubernetes_cluster");
const poolOf = (stack: any) => only(synth(stack), "kubernetes_cluster_node_pool");

test("the defaults give a cluster with no finding at all", () => {
  const { stack } = build();
  const json = synth(stack);
  const cluster = only(json, "kubernetes_cluster");
  expect(cluster).toMatchObject({
    name: "payments",
    dns_prefix: "payments",
    resource_group_name: "group",
    oidc_issuer_enabled: true,
  });
  expect(cluster.network_profile).toEqual({
    network_plugin: "azure",
    service_cidr: "172.29.0.0/16",
    dns_service_ip: "172.29.0.10",
    outbound_type: "loadBalancer",
    load_balancer_sku: "standard",
  });
  expect(cluster.default_node_pool).toMatchObject({
    name: "system",
    node_count: 3,
    max_pods: 30,
    upgrade_settings: { max_surge: "10%" },
  });
  expect(follow(json, cluster.default_node_pool.vnet_subnet_id)).toMatchObject({
    name: "nodes",
    address_prefixes: ["10.1.0.0/17"],
  });
  expect(cluster.identity.type).toBe("UserAssigned");
  expect(follow(json, cluster.identity.identity_ids[0]).name).toBe("payments-identity");
  expect(rolesOf(json)).toEqual(["Network Contributor on nodes"]);
  expect(findingsOf(stack)).toEqual([]);
});

test.each([
  ["Team A_cluster!", "Team-A_cluster", "Team-A-cluster"],
  ["x".repeat(70), expect.stringMatching(/^x{56}-\w{6}$/), expect.stringMatching(/^x{47}-\w{6}$/)],
])("the id %j gives names that Azure takes", (id, name, dns_prefix) => {
  const { stack } = build({}, id);
  const cluster = Object.values(JSON.parse(JSON.stringify(stack.toTerraform())).resource.azurerm_kubernetes_cluster)[0];
  expect(cluster).toMatchObject({ name, dns_prefix });
  expect(verdicts(problemsOf(stack))).not.toContain("error cluster-name");
});

describe("pod networks", () => {
  test.each([
    [PodNetwork.overlay(), { network_plugin: "azure", network_plugin_mode: "overlay", pod_cidr: "100.64.0.0/14" }, 250],
    [PodNetwork.overlay("10.244.0.0/16"), { pod_cidr: "10.244.0.0/16" }, 250],
    [PodNetwork.kubenet(), { network_plugin: "kubenet", pod_cidr: "100.64.0.0/14" }, 110],
  ])("%#: a range of their own", (podNetwork, network_profile, max_pods) => {
    expect(clusterOf(build({ podNetwork }).stack)).toMatchObject({ network_profile, default_node_pool: { max_pods } });
  });

  test("a pod subnet is delegated, granted and given to every pool", () => {
    const { stack, network } = newNetwork();
    const podNetwork = PodNetwork.podSubnet(network.addSubnet("pods", { cidr: "10.1.128.0/20" }));
    new AdvancedNetworkingCluster(stack, "cluster", { network, podNetwork }).addNodePool("apps");
    const json = synth(stack);
    const { default_node_pool: system, network_profile: profile } = only(json, "kubernetes_cluster");
    expect(follow(json, system.pod_subnet_id).delegation).toMatchObject([
      { service_delegation: { name: "Microsoft.ContainerService/managedClusters" } },
    ]);
    expect(only(json, "kubernetes_cluster_node_pool")).toMatchObject({
      pod_subnet_id: system.pod_subnet_id,
      max_pods: 110,
    });
    expect(profile).not.toHaveProperty("pod_cidr");
    expect(rolesOf(json)).toEqual(["Network Contributor on nodes", "Network Contributor on pods"]);
  });

  test("Cilium, and the DNS address of another service range", () => {
    const { stack } = build({
      dataPlane: DataPlane.CILIUM,
      networkPolicy: NetworkPolicy.CILIUM,
      serviceCidr: "10.96.4.0/22",
    });
    expect(clusterOf(stack).network_profile).toMatchObject({
      network_data_plane: "cilium",
      network_policy: "cilium",
      dns_service_ip: "10.96.4.10",
    });
  });

  test("dual-stack on a subnet with no IPv6 range says what to add", () => {
    expect(problemsOf(build({ podNetwork: PodNetwork.overlay(), dualStack: true }).stack)).toMatchObject([
      { rule: "dual-stack-cidrs", fix: expect.stringContaining("ipv6Cidr") },
    ]);
    expect(() => build({ ipv6PodCidr: "fd00::/64" })).toThrow("dualStack");
  });

  test("the NSGs keep overlay clusters working behind a deny-all, in shared and later subnets", () => {
    const { stack, network, cluster } = build({ podNetwork: PodNetwork.overlay() });
    cluster.addNodePool("late", { subnet: network.addSubnet("late", { cidr: "10.1.128.0/24" }) });
    new AdvancedNetworkingCluster(stack, "second", { network, podNetwork: PodNetwork.overlay("10.244.0.0/16") });
    for (const subnet of network.subnets) {
      const any = {
        protocol: "*",
        sourcePortRange: "*",
        destinationPortRange: "*",
        sourceAddressPrefix: "*",
        destinationAddressPrefix: "*",
      };
      const place = { resourceGroupName: "group", networkSecurityGroupName: subnet.securityGroup!.name };
      new NetworkSecurityRule(subnet, "deny", {
        ...any,
        ...place,
        name: "deny",
        priority: 4096,
        direction: "Inbound",
        access: "Deny",
      });
    }
    // Only denyInbound() brings the rule for probes with it.
    const probes = ["warning nsg-health-probe"];
    expect(verdicts(problemsOf(stack))).toEqual(probes);
    network.subnet("late").securityGroup!.node.scope!.node.tryRemoveChild("allow-cluster-inbound");
    // The late subnet's denial is one broken hop, so it is one finding.
    expect(verdicts(problemsOf(stack))).toEqual(["error nsg-cluster-traffic", "warning nsg-health-probe"]);
  });
});

describe("pools", () => {
  test("an autoscaled pool has no node count", () => {
    const { stack, cluster } = build({ tags: { team: "pay" } });
    cluster.addNodePool("apps", {
      vmSize: "Standard_D8s_v5",
      minCount: 0,
      maxCount: 20,
      maxPods: 50,
      maxSurge: "2",
      zones: ["1"],
      labels: { a: "b" },
      taints: ["a=b:NoSchedule"],
    });
    const pool = poolOf(stack);
    expect(pool).toMatchObject({
      os_type: "Linux",
      vm_size: "Standard_D8s_v5",
      auto_scaling_enabled: true,
      min_count: 0,
      max_count: 20,
      max_pods: 50,
      upgrade_settings: { max_surge: "2" },
      zones: ["1"],
      node_labels: { a: "b" },
      node_taints: ["a=b:NoSchedule"],
      tags: { team: "pay" },
    });
    expect(pool).not.toHaveProperty("node_count");
  });

  test("a Spot pool has what AKS would add, and no surge", () => {
    const { stack, cluster } = build();
    cluster.addNodePool("batch", { spot: true, count: 0 });
    const pool = poolOf(stack);
    expect(pool).toMatchObject({
      priority: "Spot",
      node_count: 0,
      eviction_policy: "Delete",
      node_labels: { "kubernetes.azure.com/scalesetpriority": "spot" },
      node_taints: ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"],
    });
    expect(pool).not.toHaveProperty("upgrade_settings");
  });

  test("a Spot pool's labels and taints may come from variables", () => {
    const { stack, cluster } = build();
    const [labels, taints] = [new TerraformVariable(stack, "labels", {}), new TerraformVariable(stack, "taints", {})];
    cluster.addNodePool("batch", { spot: true, labels: labels.value, taints: taints.listValue });
    expect(poolOf(stack)).toMatchObject({
      node_labels: '${merge(var.labels, {"kubernetes.azure.com/scalesetpriority" = "spot"})}',
      node_taints: '${distinct(concat(var.taints, ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"]))}',
    });
  });

  test("Windows pools with alike names get distinct rotation names that fit, and at most 110 pods", () => {
    const { stack, cluster } = build({ windowsAdmin: WINDOWS_ADMIN, podNetwork: PodNetwork.overlay() });
    ["winapp", "winweb"].forEach((name) => cluster.addWindowsNodePool(name));
    const pools = resourcesOf(synth(stack), "kubernetes_cluster_node_pool");
    const expected = {
      os_type: "Windows",
      max_pods: 110,
      temporary_name_for_rotation: expect.stringMatching(/^win[a-z0-9]{3}$/),
    };
    expect(pools).toMatchObject([expected, expected]);
    expect(pools[0].temporary_name_for_rotation).not.toBe(pools[1].temporary_name_for_rotation);
    expect(problemsOf(stack)).toEqual([]);
  });

  test("a system pool in a subnet of its own creates no default subnet", () => {
    const { stack, network } = newNetwork();
    new AdvancedNetworkingCluster(stack, "cluster", {
      network,
      systemPool: { subnet: network.addSubnet("system", { cidr: "10.1.0.0/24" }) },
    });
    expect(only(synth(stack), "subnet").name).toBe("system");
  });

  test("the order of pools and subnets changes nothing", () => {
    const inOrder = (names: string[]) => {
      const { stack, network, cluster } = build();
      for (const name of names)
        cluster.addNodePool(name, { subnet: network.addSubnet(name, { cidr: `10.1.${200 + name.length}.0/24` }) });
      return synth(stack);
    };
    expect(inOrder(["a", "bb", "ccc"])).toEqual(inOrder(["ccc", "a", "bb"]));
  });

  test.each<[string, (cluster: AdvancedNetworkingCluster) => unknown, string]>([
    ["a bad name", (cluster) => cluster.addNodePool("My-Pool"), "error pool-name"],
    ["the system pool's name", (cluster) => cluster.addNodePool("system"), "error duplicate-name"],
    ["one bound", (cluster) => cluster.addNodePool("apps", { minCount: 2 }), "error autoscale-bounds"],
    ["Windows with no administrator", (cluster) => cluster.addWindowsNodePool("win"), "error windows-profile"],
    ["surge on Spot", (cluster) => cluster.addNodePool("spot", { spot: true, maxSurge: "1" }), "error surge-value"],
    ["a change on its resource", (cluster) => (cluster.addNodePool("apps").resource.maxPods = 251), "error max-pods"],
    ["a change on the system pool", (cluster) => (cluster.resource.defaultNodePool.maxPods = 9), "error max-pods"],
  ])("%s is one finding", (_, change, expected) => {
    const { stack, cluster } = build();
    change(cluster);
    expect(verdicts(problemsOf(stack))).toEqual([expected]);
  });

  test("a subnet of another network is a finding", () => {
    const { stack, cluster } = build();
    const other = newNetwork(
      { name: "other", addressSpace: ["10.2.0.0/16"] },
      newStack("other", stack.node.root as any),
    );
    cluster.addNodePool("apps", { subnet: other.network.subnet("nodes") });
    expect(verdicts(problemsOf(stack))).toEqual(["error vnet-placement"]);
  });

  test("misuse throws at once", () => {
    const { cluster } = build();
    cluster.addNodePool("apps");
    expect(() => cluster.addNodePool("apps")).toThrow('already has a pool "apps"');
    expect(() => cluster.addNodePool("both", { count: 2, maxCount: 3 })).toThrow("both count and autoscaler bounds");
  });
});

describe("identities", () => {
  const identity = {
    id: `/subscriptions/${SUBSCRIPTION}/resourceGroups/ids/providers/Microsoft.ManagedIdentity/userAssignedIdentities/aks`,
    principalId: "33333333-3333-3333-3333-333333333333",
  };

  test("an existing identity gets the roles", () => {
    const { stack } = build({ identity });
    const json = synth(stack);
    expect(resourcesOf(json, "user_assigned_identity")).toEqual([]);
    expect(only(json, "kubernetes_cluster").identity.identity_ids).toEqual([identity.id]);
    expect(only(json, "role_assignment").principal_id).toBe(identity.principalId);
    expect(problemsOf(stack)).toEqual([]);
  });

  test("without assignRoles, the checks say which roles someone else must give", () => {
    const { stack } = build({ identity, assignRoles: false });
    expect(resourcesOf(synth(stack), "role_assignment")).toEqual([]);
    expect(problemsOf(stack)).toEqual([]);
    expect(verdicts(findingsOf(stack))).toContain("unchecked network-role-missing");
  });

  test("admin groups turn Entra ID on", () => {
    expect(
      clusterOf(build({ adminGroupObjectIds: [identity.principalId] }).stack)
        .azure_active_directory_role_based_access_control,
    ).toEqual({
      admin_group_object_ids: [identity.principalId],
    });
  });

  test("a workload identity trusts one service account of this cluster", () => {
    const { stack, cluster } = build();
    cluster.addWorkloadIdentity("api", { namespace: "shop", serviceAccount: "checkout" });
    const json = synth(stack);
    const credential = only(json, "federated_identity_credential");
    expect(credential).toMatchObject({
      subject: "system:serviceaccount:shop:checkout",
      audience: ["api://AzureADTokenExchange"],
      issuer: "${azurerm_kubernetes_cluster.payments.oidc_issuer_url}",
    });
    expect(follow(json, credential.parent_id).name).toBe("payments-api");
    expect(only(json, "kubernetes_cluster").workload_identity_enabled).toBe(true);
  });
});

test("the network's provider reaches every resource", () => {
  const stack = newStack();
  const { network } = newNetwork(
    { provider: new AzurermProvider(stack, "other", { alias: "other", features: [{}] }) },
    stack,
  );
  const cluster = new AdvancedNetworkingCluster(stack, "cluster", { network, podNetwork: PodNetwork.kubenet() });
  cluster.addNodePool("apps");
  cluster.addWorkloadIdentity("api", { namespace: "a", serviceAccount: "b" });
  const resources = Object.values<any>(synth(stack).resource).flatMap((ofType) => Object.values<any>(ofType));
  expect(new Set(resources.map(({ provider }) => provider))).toEqual(new Set(["azurerm.other"]));
});

test("the egress list follows the API server and the pools", () => {
  const { cluster } = build({ windowsAdmin: WINDOWS_ADMIN });
  const hosts = () => cluster.requiredEgress.flatMap(({ fqdns, port }) => fqdns.map((fqdn) => `${fqdn}:${port}`));
  expect(hosts()).toEqual(expect.arrayContaining(["*.hcp.westeurope.azmk8s.io:443", "mcr.microsoft.com:443"]));
  expect(hosts()).not.toContain("ctldl.windowsupdate.com:80");
  cluster.addWindowsNodePool("win");
  expect(hosts()).toContain("ctldl.windowsupdate.com:80");
});

test("overrideLogicalId moves a resource to an address from an earlier state, with every reference to it", () => {
  const { stack, network, cluster } = build();
  cluster.addNodePool("apps");
  network.resource.overrideLogicalId("old_vnet");
  cluster.subnet.resource.overrideLogicalId("old_subnet");
  cluster.resource.overrideLogicalId("old_cluster");
  const json = synth(stack);
  expect(json.resource.azurerm_subnet.old_subnet.virtual_network_name).toBe("${azurerm_virtual_network.old_vnet.name}");
  expect(only(json, "kubernetes_cluster_node_pool")).toMatchObject({
    kubernetes_cluster_id: "${azurerm_kubernetes_cluster.old_cluster.id}",
    vnet_subnet_id: "${azurerm_subnet.old_subnet.id}",
  });
  expect(findingsOf(stack)).toEqual([]);
});
