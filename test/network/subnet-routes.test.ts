import { TerraformVariable } from "cdktf";
import {
  AdvancedNetworkingCluster,
  type ClusterSubnet,
  DnsRouting,
  Egress,
  HybridClusterVnet,
  type HybridClusterVnetProps,
  NextHop,
  PodNetwork,
  SubnetPurpose,
} from "../../src";
import { findingsOfRule, newStack, problemsOf, resourcesOf, synth, verdicts, withAnnotatedPods } from "../support/apps";
import {
  attachments,
  existingNetwork,
  HUB,
  networkId,
  newNetwork,
  only,
  routesOf,
  upstreamOf,
} from "../support/constructs";

const FIREWALL = "10.0.0.4";
const DEFAULT_ROUTE = `0.0.0.0/0 -> ${FIREWALL}`;
const LAB = { addressPrefix: "192.168.0.0/24", nextHop: NextHop.none() };
const LAB_ROUTE = "192.168.0.0/24 -> None";
const toFirewall = (addressPrefix: string) => ({ addressPrefix, nextHop: NextHop.virtualAppliance(FIREWALL) });

function spoke(props: Partial<HybridClusterVnetProps> = {}) {
  const { stack, network } = newNetwork({ hub: HUB, egress: Egress.virtualAppliance(FIREWALL), ...props });
  const nodes = network.subnet("nodes");
  const data = network.addSubnet("data", { cidr: "10.1.200.0/24" });
  const cluster = (more = {}) => new AdvancedNetworkingCluster(stack, "cluster", { network, ...more });
  return { stack: withAnnotatedPods(stack), network, nodes, data, cluster };
}

test.each(["before", "after"])(
  "a route added %s a kubenet cluster is in that cluster's table, which it waits for",
  (when) => {
    const { stack, nodes, cluster } = spoke();
    if (when === "before") nodes.addRoute("lab", LAB);
    cluster({ podNetwork: PodNetwork.kubenet() });
    if (when === "after") nodes.addRoute("lab", LAB);

    const json = synth(stack);
    expect(routesOf(json, "network-for-cluster-routes")).toEqual([DEFAULT_ROUTE, LAB_ROUTE]);
    expect(routesOf(json, "network-routes")).toEqual([DEFAULT_ROUTE]);
    expect(upstreamOf(json, only(json, "kubernetes_cluster"))).toContainEqual(
      expect.stringMatching(/^azurerm_route\..*_lab_/),
    );
    expect(verdicts(problemsOf(stack))).not.toContain("warning cluster-ordering");
  },
);

test("a route joins a shared table once, and changes nothing else but what the cluster waits for", () => {
  const build = (withRoute: boolean) => {
    const { stack, nodes, data, cluster } = spoke();
    cluster();
    if (withRoute) for (const subnet of [data, nodes]) subnet.addRoute("lab", LAB);
    return synth(stack);
  };
  const [before, after] = [build(false), build(true)];
  expect(routesOf(after, "network-routes")).toEqual([DEFAULT_ROUTE, LAB_ROUTE]);
  expect(after.resource.azurerm_route).toMatchObject(before.resource.azurerm_route);
  for (const json of [before, after]) {
    delete json.resource.azurerm_route;
    delete only(json, "kubernetes_cluster").depends_on;
  }
  expect(after).toEqual(before);
});

test("a gateway's table takes a route too", () => {
  const { stack, network } = spoke();
  network
    .addSubnet("gateway", { cidr: "10.1.201.0/24", purpose: SubnetPurpose.APPLICATION_GATEWAY })
    .addRoute("lab", LAB);
  expect(routesOf(synth(stack), "network-gateway-routes")).toEqual(["0.0.0.0/0 -> Internet", LAB_ROUTE]);
});

test("the checks judge it as any other route", () => {
  const { stack, nodes, data } = spoke();
  nodes.addRoute("lab", LAB);
  data.addRoute("same-prefix", LAB);
  expect(problemsOf(stack)).toMatchObject([{ severity: "error", message: expect.stringContaining("192.168.0.0/24") }]);
});

test.each(["before", "after"])(
  "a route to a peer's appliance, added %s peerWith(), lets forwarded traffic in",
  (when) => {
    const { stack, network, nodes } = spoke({
      hub: undefined,
      egress: undefined,
      subnetRouteTables: { nodes: "nodes" },
    });
    const place = { resourceGroupName: "group", location: "westeurope" };
    const add = () => nodes.addRoute("lab", { ...LAB, nextHop: NextHop.virtualAppliance("10.2.0.4") });
    if (when === "before") add();
    new HybridClusterVnet(stack, "edge", { ...place, addressSpace: ["10.2.0.0/16"] }).peerWith(network);
    if (when === "after") add();
    const forwarding = resourcesOf(synth(stack), "virtual_network_peering").filter(
      (half) => half.allow_forwarded_traffic,
    );
    expect(forwarding).toMatchObject([{ name: "test-edge" }]);
  },
);

describe("DNS exceptions and shortcuts", () => {
  const inspect = { name: "inspect", ...toFirewall("10.1.0.0/16") };

  test.each<[string, Partial<HybridClusterVnetProps>, { addressPrefix: string; nextHop: NextHop }, string]>([
    [
      "a public server",
      { egress: Egress.natGateway(), dnsServers: ["8.8.8.8"] },
      toFirewall("8.8.0.0/16"),
      "8.8.8.8/32 -> Internet",
    ],
    [
      "a peer's server",
      { dnsServers: ["10.0.2.4"], dnsRouting: DnsRouting.BYPASS_APPLIANCE },
      toFirewall("10.0.2.0/24"),
      `10.0.2.5/32 -> ${FIREWALL}`,
    ],
    [
      "a shortcut that it makes needless",
      { routes: [inspect] },
      { addressPrefix: "10.1.0.0/17", nextHop: NextHop.vnetLocal() },
      "10.1.0.0/17 -> VnetLocal",
    ],
  ])("are the same as for one of the network's routes: %s", (_, props, route, expected) => {
    const routesWith = (isAdded: boolean) => {
      const routes = [...(props.routes ?? []), ...(isAdded ? [] : [{ name: "extra", ...route }])];
      const { stack, nodes, cluster } = spoke({ ...props, routes });
      cluster({ ownRouteTable: true });
      if (isAdded) nodes.addRoute("extra", route);
      return routesOf(synth(stack), "network-for-cluster-routes");
    };
    expect(routesWith(true)).toContain(expected);
    expect(routesWith(true)).toEqual(routesWith(false));
  });

  test("a route for exactly a server's address replaces its exception, even under the same name", () => {
    const routes = [{ name: "public", ...toFirewall("8.8.0.0/16") }];
    const { stack, nodes } = spoke({ egress: Egress.natGateway(), dnsServers: ["8.8.8.8"], routes });
    nodes.addRoute("dns-8-8-8-8", toFirewall("8.8.8.8/32"));
    expect(routesOf(synth(stack))).toEqual([`8.8.0.0/16 -> ${FIREWALL}`, `8.8.8.8/32 -> ${FIREWALL}`]);
  });

  test("a server that it puts behind an appliance is unchecked, or an error if the library keeps the firewall's rules", () => {
    const build = (hub: HybridClusterVnetProps["hub"], addressPrefix = "10.0.2.0/24") => {
      const { stack, data, cluster } = spoke({ hub, dnsServers: ["10.0.2.4"] });
      data.addRoute("hub", toFirewall(addressPrefix));
      cluster();
      return stack;
    };
    const withPolicy = { ...HUB, firewallPolicyId: networkId("connectivity", "firewallPolicies/hub") };
    expect(verdicts(findingsOfRule(build(HUB), "dns-via-appliance"))).toEqual(["unchecked dns-via-appliance"]);
    expect(() => synth(build(withPolicy))).toThrow(/"hub".*DNS server 10.0.2.4.*the network's routes/);
    expect(routesOf(synth(build(withPolicy, "10.0.3.0/24")))).toContain(`10.0.3.0/24 -> ${FIREWALL}`);
  });
});

describe("a subnet with no table", () => {
  const plain = (props = {}) => {
    const built = spoke({ egress: undefined, ...props });
    built.nodes.addRoute("lab", LAB);
    return built;
  };

  test("keeps the route until a cluster gives it one", () => {
    const { stack, cluster } = plain();
    cluster({ podNetwork: PodNetwork.kubenet() });
    expect(routesOf(synth(stack), "network-for-cluster-routes")).toEqual([LAB_ROUTE]);
  });

  test("is refused if it never gets one, with a fix that touches no other subnet", () => {
    expect(() => synth(plain().stack)).toThrow(
      /"nodes" has no route table.*"lab".*subnetRouteTables: { "nodes": "nodes" }/,
    );
    const json = synth(plain({ subnetRouteTables: { nodes: "nodes" } }).stack);
    expect(attachments(json, "route_table")).toEqual({ nodes: "network-for-nodes-routes" });
    expect(routesOf(json)).toEqual([LAB_ROUTE]);
  });
});

test("in an existing VNet, the owner's subnets and table are left alone", () => {
  const stack = newStack();
  const network = existingNetwork(stack, { routeTable: { id: networkId("group", "routeTables/spoke") } });
  expect(() => network.subnet("nodes").addRoute("lab", LAB)).toThrow(/"nodes" exists already.*Ask its owner/);
  network.addSubnet("apps", { cidr: "10.1.16.0/20" }).addRoute("lab", LAB);
  expect(() => synth(stack)).toThrow(/"apps" has no route table.*Ask the VNet's owner/);
});

test.each<[string, (subnet: ClusterSubnet) => void, RegExp]>([
  ["a default route", (subnet) => subnet.addRoute("all", toFirewall("0.0.0.0/0")), /0.0.0.0\/0.*egress/],
  [
    "a diversion of the VNet",
    (subnet) => subnet.addRoute("own", toFirewall("10.1.8.0/24")),
    /10.1.8.0\/24.*network's routes/,
  ],
  [
    "the name of a network's route",
    (subnet) => subnet.addRoute("Default-Egress", LAB),
    /another route "Default-Egress"/,
  ],
  [
    "the name of another subnet's route",
    (subnet) => subnet.addRoute("lab", toFirewall("192.168.1.0/24")),
    /another route "lab"/,
  ],
])("%s throws at once, and adds nothing", (_, add, message) => {
  const { stack, nodes, data } = spoke();
  data.addRoute("lab", LAB);
  expect(() => add(nodes)).toThrow(message);
  expect(routesOf(synth(stack))).toEqual([DEFAULT_ROUTE, LAB_ROUTE]);
});

test("a prefix may be a service tag or a variable", () => {
  const { stack, nodes } = spoke();
  nodes.addRoute("monitor", { addressPrefix: "AzureMonitor", nextHop: NextHop.internet() });
  nodes.addRoute("lab", { ...LAB, addressPrefix: new TerraformVariable(stack, "lab", {}).stringValue });
  expect(routesOf(synth(stack))).toEqual(["${var.lab} -> None", DEFAULT_ROUTE, "AzureMonitor -> Internet"]);
});
