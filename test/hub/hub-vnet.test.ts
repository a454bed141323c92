import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { TerraformStack, TerraformVariable } from "cdktf";
import {
  AdvancedNetworkingCluster,
  ApiServer,
  Egress,
  FirewallTier,
  HybridClusterVnet,
  NetworkReport,
  PodNetwork,
  SubnetPurpose,
} from "../../src";
import { findingsOf, newApp, newStack, problemsOf, resourcesOf, synth, synthApp } from "../support/apps";
import { attachments, follow, HUB, networkId, only, REGISTRY, routesOf, VIRTUAL_HUB } from "../support/constructs";
import { estate, FIREWALL, FORWARDING, GATEWAY, PLACE, verdictOf } from "./support/estates";

const GROUP = "firewall_policy_rule_collection_group";
const ALL = { ...FIREWALL, ...GATEWAY, ...FORWARDING, bastionCidr: "10.0.0.128/26" };
const PRIVATE = { apiServer: ApiServer.privateEndpoint() };
const waitsFor = (body: any) =>
  (body.depends_on ?? []).map((address: string) => address.split(".")[0].slice("azurerm_".length));

describe("the hub's parts", () => {
  test("none is needed", () => {
    const { stack } = estate({});
    expect(Object.keys(synth(stack).resource)).toEqual(["azurerm_virtual_network"]);
  });

  test("the firewall has its subnet, its addresses and a policy with the DNS proxy on", () => {
    const { stack, hub } = estate({
      firewall: { cidr: "10.0.1.0/26", tier: FirewallTier.PREMIUM, addressCount: 2, zones: ["1"] },
    });
    const json = synth(stack);
    const { ip_configuration: configurations, ...firewall } = only(json, "firewall");
    expect(hub.firewallAddress).toBe("10.0.1.4");
    expect(firewall).toMatchObject({ sku_name: "AZFW_VNet", sku_tier: "Premium", zones: ["1"] });
    expect(configurations.map((one: any) => one.subnet_id && follow(json, one.subnet_id).name)).toEqual([
      "AzureFirewallSubnet",
      undefined,
    ]);
    expect(resourcesOf(json, "public_ip")).toMatchObject(
      Array(2).fill({ sku: "Standard", allocation_method: "Static", zones: ["1"] }),
    );
    expect(follow(json, firewall.firewall_policy_id)).toMatchObject({ sku: "Premium", dns: { proxy_enabled: true } });
  });

  test("the gateway's subnet has a route for each prefix of a spoke and of the hub's own subnets, and no default route", () => {
    const { app, hub, spoke } = estate(ALL);
    spoke(1, { addressSpace: ["10.1.0.0/16", "10.11.0.0/20", "fd00:1::/48"] });
    hub.addSubnet("tools", { cidr: "10.0.2.0/24" });
    const json = synthApp(app).platform;
    expect(routesOf(json, "hub-gateway-subnet-routes")).toEqual([
      "10.0.2.0/24 -> 10.0.0.4",
      "10.1.0.0/16 -> 10.0.0.4",
      "10.11.0.0/20 -> 10.0.0.4",
    ]);
    expect(routesOf(json, "hub-firewall-subnet-routes")).toEqual(["0.0.0.0/0 -> Internet"]);
    expect(attachments(json, "route_table")).toEqual({
      GatewaySubnet: "hub-gateway-subnet-routes",
      AzureFirewallSubnet: "hub-firewall-subnet-routes",
      tools: "hub-routes",
    });
    expect(hub.gatewayRouteTable!.bgpRoutePropagationEnabledInput).toBe(true);
  });

  test("the proxy asks the resolver, whose ruleset is linked to the hub alone", () => {
    const { stack, hub } = estate(ALL);
    const json = synth(stack);
    expect(hub.dnsInboundAddress).toBe("10.0.0.100");
    expect(only(json, "firewall_policy").dns.servers).toEqual(["10.0.0.100"]);
    expect(only(json, "private_dns_resolver_inbound_endpoint").ip_configurations).toMatchObject({
      private_ip_address: "10.0.0.100",
    });
    expect(only(json, "private_dns_resolver_forwarding_rule")).toMatchObject({
      domain_name: "corp.example.",
      target_dns_servers: [{ ip_address: "192.168.0.10", port: 53 }],
    });
    expect(follow(json, only(json, "private_dns_resolver_virtual_network_link").virtual_network_id).name).toBe("hub");
  });

  test("Bastion's NSG has all of its rules before it is attached", () => {
    const { stack } = estate({ bastionCidr: "10.0.0.128/26" });
    const json = synth(stack);
    expect(waitsFor(only(json, "subnet_network_security_group_association"))).toEqual(
      Array(8).fill("network_security_rule"),
    );
    expect(findingsOf(stack)).toEqual([]);
  });
});

describe("a spoke", () => {
  test.each([
    ["every part", ALL],
    ["a firewall", FIREWALL],
    ["a resolver", { ...GATEWAY, ...FORWARDING }],
    ["no part", {}],
  ])("of a hub with %s resolves every other spoke's zones, and its clusters have no finding", (_, parts) => {
    const { app, hub, spoke, gateway } = estate(parts);
    const [one, two] = [spoke(1), spoke(2)];
    const open = new AdvancedNetworkingCluster(one.stack, "open", {
      network: one.network,
      podNetwork: PodNetwork.overlay(),
    });
    const closed = new AdvancedNetworkingCluster(two.stack, "closed", { network: two.network, ...PRIVATE });
    two.network
      .addSubnet("links", { cidr: "10.2.200.0/27", purpose: SubnetPurpose.PRIVATE_ENDPOINTS })
      .addPrivateEndpoint("images", { resourceId: REGISTRY, subresource: "registry" });
    if (hub.gatewaySubnet) hub.useGateway(gateway());

    expect(problemsOf(app)).toEqual([]);
    expect([verdictOf(open, open, 443), verdictOf(closed, closed, 443)]).toEqual(["reachable", "reachable"]);
    const lookup = NetworkReport.of(app)
      .trace({ from: open, to: closed, port: 443 })
      .hops.map(({ message }) => message);
    expect(lookup).toContainEqual(expect.stringMatching(/zone "privatelink.westeurope.azmk8s.io" resolves/i));
    const zones = Object.values(synthApp(app)).flatMap((json) => resourcesOf(json, "private_dns_zone"));
    expect(zones.map(({ name }) => name).sort()).toEqual([
      "privatelink.azurecr.io",
      "privatelink.westeurope.azmk8s.io",
    ]);
  });

  test("uses the gateway once the hub is told of it, and waits for it and for the hub's offer", () => {
    const { stack, hub, spoke, gateway } = estate(ALL);
    spoke(1, {}, stack);
    const halves = () =>
      ["hub", "platform-net1"].map((name) =>
        resourcesOf(synth(stack), "virtual_network_peering").find((half) => half.name === name),
      );
    expect(halves()).toMatchObject([{ use_remote_gateways: false }, { allow_gateway_transit: false }]);
    hub.useGateway(gateway());
    const [toHub, fromHub] = halves();
    expect([toHub, fromHub]).toMatchObject([{ use_remote_gateways: true }, { allow_gateway_transit: true }]);
    expect(waitsFor(toHub)).toEqual(expect.arrayContaining(["virtual_network_gateway", "virtual_network_peering"]));
  });

  test("has groups of rules that are written one after another, the one for its API server last", () => {
    const { stack, spoke } = estate();
    for (const n of [2, 1])
      new AdvancedNetworkingCluster(stack, `aks${n}`, {
        network: spoke(n, {}, stack).network,
        ...(n === 2 && PRIVATE),
      });
    const json = synth(stack);
    const groups = resourcesOf(json, GROUP);
    const before = (group: any) => follow(json, group.depends_on[0]).name;
    expect(Object.fromEntries(groups.map((group) => [group.name.slice(0, 13), before(group).slice(0, 13)]))).toEqual({
      "platform-net1": "hub-firewall",
      "platform-net2": "platform-net1",
      "private-api-s": "platform-net2",
      "platform-aks1": "private-api-s",
    });
    expect(new Set(groups.map(({ priority }) => priority)).size).toBe(4);
    expect(groups.find(({ name }) => name.includes("aks1")).network_rule_collection[0].rule).toEqual([
      expect.objectContaining({
        destination_fqdns: ["${azurerm_kubernetes_cluster.aks1.fqdn}"],
        destination_ports: ["443"],
        source_addresses: ["10.1.0.0/17"],
      }),
    ]);
    expect(problemsOf(stack)).toEqual([]);
  });

  test("authorizes the firewall's addresses at its API server", () => {
    const { stack, spoke } = estate();
    const apiServer = ApiServer.publicEndpoint({ authorizedRanges: ["203.0.113.0/24"] });
    new AdvancedNetworkingCluster(stack, "aks", { network: spoke(1, {}, stack).network, apiServer });
    expect(only(synth(stack), "kubernetes_cluster").api_server_access_profile.authorized_ip_ranges).toEqual([
      "203.0.113.0/24",
      expect.stringMatching(/^\$\{azurerm_public_ip\..*\/32$/),
    ]);
    expect(problemsOf(stack)).toEqual([]);
  });

  test("whose range is a variable keeps its routes and rules in its own stack", () => {
    const { app, spoke } = estate(ALL);
    const stack = newStack("late", app);
    const range = new TerraformVariable(stack, "range", { type: "string" }).stringValue;
    new AdvancedNetworkingCluster(stack, "aks", {
      network: spoke(1, { addressSpace: [range] }, stack).network,
      ...PRIVATE,
    });
    const { platform, late } = synthApp(app);
    expect([resourcesOf(platform, GROUP).length, resourcesOf(late, GROUP).length]).toEqual([1, 1]);
    expect(resourcesOf(late, "route").map(({ address_prefix }) => address_prefix)).toContain("${var.range}");
  });

  describe("in another subscription", () => {
    const [OWN, HUBS] = ["1", "2"].map((last) => `00000000-0000-0000-0000-00000000000${last}`);
    function stackIn(app: any, id: string, subscriptionId: string) {
      const stack = new TerraformStack(app, id);
      new AzurermProvider(stack, "azurerm", { features: [{}], subscriptionId });
      return stack;
    }

    test("writes to the hub through its stack's provider for that subscription", () => {
      const { app, spoke } = estate(FIREWALL, stackIn(newApp(), "platform", HUBS));
      const stack = stackIn(app, "shop", OWN);
      new AzurermProvider(stack, "hub", { features: [{}], alias: "central", subscriptionId: HUBS });
      new AdvancedNetworkingCluster(stack, "aks", { network: spoke(1, {}, stack).network, ...PRIVATE });
      const { resource } = synthApp(app).shop;
      const inHub = Object.entries<any>(resource).flatMap(([type, named]) =>
        Object.values<any>(named).flatMap(({ provider }) => (provider === "azurerm.central" ? type : [])),
      );
      expect(inHub.sort()).toEqual([
        "azurerm_private_dns_zone_virtual_network_link",
        "azurerm_role_assignment",
        "azurerm_virtual_network_peering",
      ]);
      expect(problemsOf(app)).toEqual([]);
    });

    test("is refused when the hub's provider does not say which it is", () => {
      const { app, spoke } = estate();
      const stack = stackIn(app, "shop", OWN);
      new AzurermProvider(stack, "hub", { features: [{}], alias: "central", subscriptionId: HUBS });
      expect(() => spoke(1, {}, stack)).toThrow("Give the hub's provider its subscriptionId");
    });

    test("is refused without one", () => {
      const { app, spoke } = estate(FIREWALL, stackIn(newApp(), "platform", HUBS));
      expect(() => spoke(1, {}, stackIn(app, "shop", OWN))).toThrow(
        "no azurerm provider for the subscription of hub platform/hub",
      );
    });
  });
});

test("a private cluster need not wait for its zone's link to a peered spoke", () => {
  const { stack, spoke } = estate();
  const [one, two] = [1, 2].map((n) => spoke(n, {}, stack).network);
  for (const network of [one, two])
    new AdvancedNetworkingCluster(stack, `aks-${network.name}`, { network, ...PRIVATE });
  one.peerWith(two);
  expect(problemsOf(stack)).toEqual([]);
});

test("a cluster in the hub itself needs a subnet, uses the DNS proxy, and has no finding", () => {
  const { stack, hub } = estate(FIREWALL);
  expect(() => hub.subnet("nodes")).toThrow("has no default subnet");
  expect(hub.resource.dnsServersInput).toEqual(["10.0.0.4"]);
  new AdvancedNetworkingCluster(stack, "aks", {
    network: hub,
    subnet: hub.addSubnet("nodes", { cidr: "10.0.2.0/23" }),
    ...PRIVATE,
  });
  expect(problemsOf(stack)).toEqual([]);
});

describe("refuses", () => {
  test.each<[string, object]>([
    ["hub", { hub: HUB }],
    ["virtualHub", { virtualHub: VIRTUAL_HUB }],
    ["egress", { egress: Egress.natGateway() }],
    ["dnsServers", { dnsServers: ["10.9.0.4"] }],
    ["onPremisesRanges", { onPremisesRanges: ["192.168.64.0/20"] }],
    ["propagateGatewayRoutes", { propagateGatewayRoutes: true }],
  ])("a spoke with hubVnet and %s", (prop, props) => {
    expect(() => estate(ALL).spoke(1, props)).toThrow(new RegExp(`both hubVnet and ${prop}\\b.* Remove ${prop}\\.`));
  });

  test("a hubVnet that is no HubVnet, or another app's", () => {
    const { spoke } = estate();
    expect(() => spoke(2, { hubVnet: spoke(1).network })).toThrow("a HubVnet");
    expect(() => spoke(3, { hubVnet: estate().hub })).toThrow("belongs to another app");
  });

  const forwarding = (domains: unknown) => ({ ...FIREWALL, dnsForwarding: { ...FORWARDING.dnsForwarding, domains } });
  test.each<[object, string]>([
    [{ onPremisesRanges: ["192.168.0.0/20"] }, "Give it a gatewayCidr"],
    [{ firewall: { cidr: "10.0.0.0/26", tier: "Basic" } }, "FirewallTier"],
    [{ firewall: { cidr: "10.0.0.0/26", addressCount: 0 } }, "from 1 to 250"],
    [{ egress: Egress.natGateway() }, "egress"],
    [forwarding({ "corp.example": ["10.0.0.100"] }), "back to the hub's resolver"],
    [forwarding({ "corp.example": ["10.0.0.4"] }), "back to the hub's resolver"],
    [forwarding({ "corp.example": [] }), "has 0 servers"],
    [forwarding({ "corp.example": ["192.168.0.1"], "CORP.example.": ["192.168.0.2"] }), "twice"],
    [forwarding({ "*.corp.example": ["192.168.0.1"] }), "a literal domain"],
  ])("a hub with %j", (parts, cause) => {
    expect(() => estate(parts)).toThrow(cause);
  });

  test("a gateway with no subnet", () => {
    expect(() => estate(FIREWALL).hub.useGateway(estate(ALL).gateway())).toThrow("Give it a gatewayCidr");
  });

  test("a gateway of another stack", () => {
    expect(() => estate(ALL).hub.useGateway(estate(ALL).gateway())).toThrow("outside the stack");
  });

  test("two groups of one priority, until one is given another", () => {
    const { stack, hub, spoke } = estate();
    for (const n of [1, 2])
      new AdvancedNetworkingCluster(stack, `aks${n}`, { network: spoke(n, {}, stack).network, ...PRIVATE });
    const [first, second] = hub.firewallRuleGroups;
    second.priority = first.priorityInput!;
    expect(() => synth(stack)).toThrow("have the same priority");
    second.priority = 999;
    expect(resourcesOf(synth(stack), GROUP)).toHaveLength(3);
  });

  test.each<[string, (hub: any) => object, string | undefined]>([
    [
      "another address space",
      ({ id }) => ({ vnetId: id, addressSpace: ["10.0.0.0/16"] }),
      "hub.addressSpace is 10.0.0.0/16, but hub platform/hub has 10.0.0.0/22",
    ],
    [
      "the same, by a literal ID",
      () => ({ vnetId: networkId("GROUP", "virtualNetworks/hub"), addressSpace: ["10.9.0.0/22"] }),
      "but hub platform/hub has",
    ],
    [
      "another policy",
      ({ id, addressSpace }) => ({
        vnetId: id,
        addressSpace,
        firewallPolicyId: networkId("group", "firewallPolicies/other"),
      }),
      'names policy "other"',
    ],
    ["nothing that differs", ({ id, addressSpace }) => ({ vnetId: id, addressSpace }), undefined],
  ])("a hub option with %s only if it contradicts the app's hub", (_, option, cause) => {
    const { stack, hub } = estate();
    const network = new HybridClusterVnet(stack, "spoke", {
      ...PLACE,
      addressSpace: ["10.1.0.0/16"],
      hub: option(hub) as any,
    });
    expect(network.node.validate()).toEqual(cause ? [expect.stringContaining(cause)] : []);
  });
});

test("a VNet of the hub's name in another subscription is not the hub", () => {
  const { stack } = estate();
  (stack.allProviders()[0] as AzurermProvider).subscriptionId = "99999999-0000-0000-0000-000000000000";
  const hub = { vnetId: networkId("group", "virtualNetworks/hub"), addressSpace: ["10.9.0.0/22"] };
  const network = new HybridClusterVnet(stack, "spoke", { ...PLACE, addressSpace: ["10.1.0.0/16"], hub });
  expect(network.node.validate()).toEqual([]);
});
