import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import {
  AdvancedNetworkingCluster,
  DnsRouting,
  Egress,
  GatewayType,
  type HybridClusterVnetProps,
  NextHop,
  PodNetwork,
} from "../../src";
import { findingsOfRule, newStack, problemsOf, resourcesOf, synth, verdicts, withAnnotatedPods } from "../support/apps";
import { attachments, HUB, networkId, newNetwork, only, routesOf } from "../support/constructs";

// VNet 10.1.0.0/16, peer 10.0.0.0/16, appliance 10.0.1.4.
const APPLIANCE = "10.0.1.4";
const { AUTO, BYPASS_APPLIANCE, THROUGH_APPLIANCE } = DnsRouting;
const ON_PREMISES = { hub: { ...HUB, gatewayTransit: true }, onPremisesRanges: ["192.168.0.0/20"] };
const NODES_LOCAL = "10.1.0.0/22 -> VnetLocal";

function spoke(diverted: string[], server: string, props: Partial<HybridClusterVnetProps> = {}, stack = newStack()) {
  const { network } = newNetwork(
    {
      hub: HUB,
      dnsServers: [server],
      egress: diverted.includes("0.0.0.0/0") ? Egress.virtualAppliance(APPLIANCE) : undefined,
      routes: diverted
        .filter((prefix) => prefix !== "0.0.0.0/0")
        .map((addressPrefix, n) => ({
          name: `inspect${n}`,
          addressPrefix,
          nextHop: NextHop.virtualAppliance(APPLIANCE),
        })),
      ...props,
    },
    stack,
  );
  const cluster = new AdvancedNetworkingCluster(stack, "cluster", {
    network,
    subnet: network.addSubnet("nodes", { cidr: "10.1.0.0/22" }),
  });
  return { stack, network, cluster };
}

type Row = [
  diverted: string[],
  server: string,
  props: Partial<HybridClusterVnetProps>,
  added: string[],
  outcome: "direct" | "diverted",
];

describe("the routes added for a DNS server, and whether it stays behind the appliance", () => {
  test.each<Row>([
    // Azure's resolver and the appliance itself are never diverted.
    [["0.0.0.0/0"], "168.63.129.16", {}, [], "direct"],
    [["168.63.0.0/16"], "168.63.129.16", { dnsRouting: BYPASS_APPLIANCE, egress: Egress.natGateway() }, [], "direct"],
    [["0.0.0.0/0"], APPLIANCE, {}, [], "direct"],
    [["10.0.0.0/16"], APPLIANCE, { dnsRouting: BYPASS_APPLIANCE }, [], "direct"],
    // In the same VNet, only a route at least as long as the VNet's diverts it.
    [["0.0.0.0/0"], "10.1.9.4", {}, [], "direct"],
    [["10.0.0.0/8"], "10.1.9.4", {}, [], "direct"],
    [["10.1.0.0/16"], "10.1.9.4", {}, [NODES_LOCAL, "10.1.9.4/32 -> VnetLocal"], "direct"],
    [
      ["10.1.0.0/16"],
      "10.1.200.4",
      { dnsRouting: BYPASS_APPLIANCE },
      [NODES_LOCAL, "10.1.200.4/32 -> VnetLocal"],
      "direct",
    ],
    [["10.1.0.0/16"], "10.1.9.4", { dnsRouting: THROUGH_APPLIANCE }, [NODES_LOCAL], "diverted"],
    [["10.1.9.0/24"], "10.1.9.4", {}, ["10.1.9.4/32 -> VnetLocal"], "direct"],
    [["10.1.8.0/24"], "10.1.9.4", {}, [], "direct"],
    [["10.1.0.0/16"], "10.1.3.200", {}, [NODES_LOCAL], "direct"],
    [["10.1.9.4/32"], "10.1.9.4", {}, [], "diverted"],
    // In the hub.
    [["0.0.0.0/0"], "10.0.2.4", {}, [], "direct"],
    [["10.0.0.0/8"], "10.0.2.4", { dnsRouting: BYPASS_APPLIANCE }, [], "direct"],
    [["10.0.0.0/16"], "10.0.2.4", { dnsRouting: AUTO }, [], "diverted"],
    [["10.0.0.0/16"], "10.0.2.4", { dnsRouting: THROUGH_APPLIANCE }, [], "diverted"],
    // On-premises.
    [["0.0.0.0/0"], "192.168.1.4", { ...ON_PREMISES, propagateGatewayRoutes: true }, [], "direct"],
    [["0.0.0.0/0"], "192.168.1.4", ON_PREMISES, [], "diverted"],
    [["192.168.0.0/16"], "192.168.1.4", ON_PREMISES, [], "direct"],
    [["192.168.0.0/20"], "192.168.1.4", ON_PREMISES, [], "diverted"],
    [
      ["0.0.0.0/0"],
      "192.168.1.4",
      { ...ON_PREMISES, dnsRouting: BYPASS_APPLIANCE },
      ["192.168.1.4/32 -> VirtualNetworkGateway"],
      "direct",
    ],
    [
      ["0.0.0.0/0"],
      "192.168.1.4",
      { ...ON_PREMISES, dnsRouting: BYPASS_APPLIANCE, gatewayType: GatewayType.EXPRESS_ROUTE },
      [],
      "diverted",
    ],
    [["0.0.0.0/0"], "192.168.1.4", { ...ON_PREMISES, hub: HUB, dnsRouting: BYPASS_APPLIANCE }, [], "diverted"],
    // Public: going direct needs something to translate the source address.
    [["0.0.0.0/0"], "8.8.8.8", {}, [], "diverted"],
    [["0.0.0.0/0"], "8.8.8.8", { dnsRouting: BYPASS_APPLIANCE }, [], "diverted"],
    [["8.0.0.0/8"], "8.8.8.8", { egress: Egress.natGateway() }, ["8.8.8.8/32 -> Internet"], "direct"],
    [["8.0.0.0/8"], "8.8.8.8", { egress: Egress.natGateway(), dnsRouting: THROUGH_APPLIANCE }, [], "diverted"],
    [["8.0.0.0/8"], "8.8.8.8", {}, [], "diverted"],
    [["8.0.0.0/8"], "8.8.8.8", { dnsRouting: BYPASS_APPLIANCE }, ["8.8.8.8/32 -> Internet"], "direct"],
    [[], "8.8.8.8", { egress: Egress.natGateway() }, [], "direct"],
  ])("%#: %j diverted, server %s", (diverted, server, props, added, outcome) => {
    const { stack } = spoke(diverted, server, props);
    expect(routesOf(synth(stack))).toEqual([...diverted.map((prefix) => `${prefix} -> ${APPLIANCE}`), ...added].sort());
    expect(problemsOf(withAnnotatedPods(stack))).toEqual([]);
    const detours = findingsOfRule(stack, "dns-via-appliance").filter(({ message }) => message.startsWith("Queries"));
    expect(verdicts(detours)).toEqual(outcome === "direct" ? [] : ["unchecked dns-via-appliance"]);
  });
});

test("bypassing a hub server splits the peer's /16 into 16 routes that leave it out", () => {
  const { stack } = spoke(["10.0.0.0/16"], "10.0.2.4", { dnsRouting: BYPASS_APPLIANCE });
  const prefixes =
    "0.0/23 2.0/30 2.5/32 2.6/31 2.8/29 2.16/28 2.32/27 2.64/26 2.128/25 3.0/24 4.0/22 8.0/21 16.0/20 32.0/19 64.0/18 128.0/17";
  expect(routesOf(synth(stack))).toEqual(
    prefixes
      .split(" ")
      .map((tail) => `10.0.${tail} -> ${APPLIANCE}`)
      .sort(),
  );
  expect(problemsOf(stack)).toEqual([]);
});

test("the finding for a diverted server spells out the firewall rule", () => {
  expect(findingsOfRule(spoke(["10.0.0.0/16"], "10.0.2.4").stack, "dns-via-appliance")[0]!.fix).toContain(
    "UDP and TCP 53 from 10.1.0.0/22 to 10.0.2.4",
  );
});

test("with a firewall policy, port 53 is opened to the diverted server alone, and there is no warning", () => {
  const stack = newStack();
  const provider = new AzurermProvider(stack, "hub", { alias: "hub", features: [{}] });
  const hub = { ...HUB, provider, firewallPolicyId: networkId("connectivity", "firewallPolicies/hub") };
  spoke(["10.0.0.0/16"], "", { hub, dnsServers: ["10.0.2.4", "10.1.9.4", APPLIANCE] }, stack);
  expect(only(synth(stack), "firewall_policy_rule_collection_group").network_rule_collection[0].rule).toEqual([
    {
      name: "dns",
      protocols: ["UDP", "TCP"],
      source_addresses: ["10.1.0.0/22"],
      destination_addresses: ["10.0.2.4"],
      destination_ports: ["53"],
    },
  ]);
  expect(problemsOf(stack)).toEqual([]);
});

test.each([
  ["no gateway", {}],
  ["a hub whose gateway it does not use", { onPremisesRanges: ["192.168.0.0/20"] }],
])("a private server with %s is refused, naming the server and the winning route", (_, props) => {
  expect(() => synth(spoke([], "192.168.1.4", props).stack)).toThrow(
    /error dns-unreachable .*\n {2}DNS server 192\.168\.1\.4 .* the system route 192\.168\.0\.0\/16 -> None/,
  );
});

test("a route for Azure's resolver is refused", () => {
  expect(() => synth(spoke(["168.63.129.16/32"], "168.63.129.16").stack)).toThrow("route-restricted-prefix");
});

describe("when the VNet's own space is diverted", () => {
  test("every subnet of the cluster stays local, those of pods and of later pools too", () => {
    const { stack, network } = newNetwork({
      hub: HUB,
      routes: [{ name: "inspect", addressPrefix: "10.1.0.0/16", nextHop: NextHop.virtualAppliance(APPLIANCE) }],
    });
    new AdvancedNetworkingCluster(stack, "cluster", {
      network,
      subnet: network.addSubnet("nodes", { cidr: "10.1.0.0/24" }),
      podNetwork: PodNetwork.podSubnet(network.addSubnet("pods", { cidr: "10.1.16.0/20" })),
    }).addNodePool("late", { subnet: network.addSubnet("late", { cidr: "10.1.1.0/24" }) });
    const json = synth(stack);
    expect(routesOf(json)).toEqual([
      `10.1.0.0/16 -> ${APPLIANCE}`,
      "10.1.0.0/24 -> VnetLocal",
      "10.1.1.0/24 -> VnetLocal",
      "10.1.16.0/20 -> VnetLocal",
    ]);
    expect(resourcesOf(json, "route_table")).toHaveLength(1);
    expect(problemsOf(stack)).toEqual([]);
  });

  test("both directions of every flow take the same path", () => {
    const { stack, network } = spoke(["10.1.0.0/16"], "10.1.200.4");
    network.addSubnet("databases", { cidr: "10.1.8.0/24" });
    network.addSubnet("dns", { cidr: "10.1.200.0/28" });
    const json = synth(stack);
    const tables = attachments(json, "route_table");
    const diversion = `10.1.0.0/16 -> ${APPLIANCE}`;
    expect(routesOf(json, tables.nodes)).toEqual([diversion, NODES_LOCAL, "10.1.200.4/32 -> VnetLocal"]);
    // Nodes reach the databases through the appliance, so the replies must not take the nodes' shortcut.
    expect(routesOf(json, tables.databases)).toEqual([diversion, "10.1.200.4/32 -> VnetLocal"]);
    expect(tables.dns).toBe("network-resolver-routes");
    expect(routesOf(json, tables.dns)).toEqual([]);
  });
});
