import { TerraformVariable } from "cdktf";
import {
  AdvancedNetworkingCluster,
  ApiServer,
  Egress,
  HubVnet,
  type HubVnetProps,
  HybridClusterVnet,
  type HybridClusterVnetProps,
  NetworkReport,
  NextHop,
  PodNetwork,
  SelfManagedControlPlane,
  SubnetPurpose,
} from "../../src";
import { findingsOfRule, newStack, problemsOf, resourcesOf, synth, synthApp } from "../support/apps";
import { existingNetwork, HUB, networkId, newNetwork, only, REGISTRY } from "../support/constructs";

const POOL = networkId("connectivity", "networkManagers/platform/ipamPools/spokes");
const REQUEST = { id: POOL, addressCount: 4096 };
const PRIVATE = { apiServer: ApiServer.privateEndpoint() };

function pooled(props: Partial<HybridClusterVnetProps> = {}, stack = newStack()) {
  const { network } = newNetwork({ addressSpace: undefined, ipamPool: REQUEST, ...props }, stack);
  return { stack, network, nodes: network.addSubnet("nodes", { addressCount: 1024 }) };
}

/** An expression, with the list of a subnet's ranges as `<name>`, and that of the VNet as `<network>`. */
const short = (expression: string) =>
  expression.replace(
    /element\(\[azurerm_\w+\.(?:network_)?([a-z]+)\w*\.ip_address_pool\[0\]\.allocated_ip_address_prefixes\], terraform_data\.\w+\.output\)/g,
    "<$1>",
  );

const ruleNamed = (json: any, name: string) =>
  resourcesOf(json, "network_security_rule").find((rule) => rule.name === name);

describe("a network from an IPAM pool", () => {
  test("asks the pool for its own and its subnets' addresses", () => {
    const json = synth(pooled().stack);
    const [vnet, subnet] = [only(json, "virtual_network"), only(json, "subnet")];
    expect(vnet.ip_address_pool).toEqual([{ id: POOL, number_of_ip_addresses: "4096" }]);
    expect(subnet.ip_address_pool).toEqual({ id: POOL, number_of_ip_addresses: "1024" });
    expect([vnet.address_space, subnet.address_prefixes]).toEqual([undefined, undefined]);
  });

  test("names every range of a subnet in NSG and firewall rules", () => {
    const hub = { ...HUB, firewallPolicyId: networkId("connectivity", "firewallPolicies/hub") };
    const { stack, network, nodes } = pooled({ hub, egress: Egress.virtualAppliance("10.0.0.4") });
    const data = network.addSubnet("data", { addressCount: 64 });
    new AdvancedNetworkingCluster(stack, "cluster", { network, podNetwork: PodNetwork.overlay(), ...PRIVATE });
    data.allowInbound("sql", { sources: [nodes.cidr, "10.0.1.0/24"], ports: ["5432"], priority: 200 });
    const json = synth(stack);
    const sources = (name: string) => short(ruleNamed(json, name).source_address_prefixes);
    expect(sources("allow-cluster-inbound")).toBe('${concat(["100.64.0.0/14"], <nodes>)}');
    expect(sources("sql")).toBe('${concat(<nodes>, ["10.0.1.0/24"])}');
    const [aks] = only(json, "firewall_policy_rule_collection_group").application_rule_collection[0].rule;
    expect(short(aks.source_addresses)).toBe("${<nodes>}");
    expect(problemsOf(stack)).toEqual([]);
  });

  test("gives its ranges as lists, and as a single range only while there is one", () => {
    const { stack, network, nodes } = pooled();
    stack.addOverride("locals", {
      space: network.addressSpace,
      all: nodes.addressPrefixes,
      one: nodes.cidr,
      router: nodes.gatewayAddress,
    });
    const { space, all, one, router } = synth(stack).locals;
    expect([space, all, one, router].map(short)).toEqual([
      "${<network>}",
      "${<nodes>}",
      "${one(<nodes>)}",
      "${cidrhost(one(<nodes>), 1)}",
    ]);
  });

  test("changes no resource when a subnet is added", () => {
    const resources = (...names: string[]) => {
      const { stack, network } = pooled();
      names.forEach((name) => network.addSubnet(name, { addressCount: 64 }));
      new AdvancedNetworkingCluster(stack, "cluster", { network });
      return synth(stack).resource;
    };
    expect(resources("admin")).toMatchObject(resources());
  });

  test("is not faulted for what the library derives, even behind denies", () => {
    const { stack, network, nodes } = pooled({ egress: Egress.natGateway(), dnsServers: ["10.0.1.4"], hub: HUB });
    const add = (name: string, purpose?: SubnetPurpose) => network.addSubnet(name, { addressCount: 256, purpose });
    const [pods, api, data] = [network.addSubnet("pods", { addressCount: 1024 }), add("api"), add("data")];
    const [gateway, links] = [
      add("gateway", SubnetPurpose.APPLICATION_GATEWAY),
      add("links", SubnetPurpose.PRIVATE_ENDPOINTS),
    ];
    const cluster = new AdvancedNetworkingCluster(stack, "cluster", {
      network,
      podNetwork: PodNetwork.podSubnet(pods),
      apiServer: ApiServer.vnetIntegrated(api),
      httpProxy: { url: "http://10.0.3.4:3128" },
    });
    cluster.addIngressSubnet(gateway);
    cluster.allowTo("sql", data, { ports: ["5432"], priority: 2000 });
    links.addPrivateEndpoint("images", { resourceId: REGISTRY, subresource: "registry", resolverVnetId: HUB.vnetId });
    for (const subnet of [nodes, pods, api, data, gateway, links]) {
      subnet.denyInbound("no-in", { sources: ["*"], ports: ["*"], priority: 4000 });
      subnet.denyOutbound("no-out", { destinations: ["*"], ports: ["*"], priority: 4000 });
    }
    expect(problemsOf(stack)).toEqual([]);
    expect(JSON.stringify(synth(stack))).not.toContain("one(");
  });

  test("gives a peer its assigned space, so that the peering follows it", () => {
    const { stack, network } = pooled();
    const other = newNetwork({ addressSpace: ["10.9.0.0/16"], name: "data" }, newStack("data", stack.node.root as any));
    other.network.peerWith(network);
    const triggers = resourcesOf(synthApp(stack.node.root as any).data, "virtual_network_peering").map(
      ({ triggers }) => triggers.remote_address_space,
    );
    expect(triggers.sort()).toEqual([
      expect.stringMatching(/^\$\{join\(",", element\(\[data\.terraform_remote_state/),
      "10.9.0.0/16",
    ]);
  });

  test("takes a count from a variable", () => {
    const { stack, network } = pooled();
    network.addSubnet("apps", { addressCount: new TerraformVariable(stack, "size", { type: "number" }).numberValue });
    expect(resourcesOf(synth(stack), "subnet")[0].ip_address_pool.number_of_ip_addresses).toBe("${tostring(var.size)}");
  });
});

describe("the checks", () => {
  const withNodes = (count: number, props: Partial<HybridClusterVnetProps> = {}) => {
    const { stack, network } = pooled(props);
    new AdvancedNetworkingCluster(stack, "cluster", { network, systemPool: { count } });
    return stack;
  };

  test("judge capacity by the count, and name the counts to raise", () => {
    const [{ severity, message, fix }] = findingsOfRule(withNodes(40), "subnet-capacity");
    expect([severity, message]).toEqual(["error", expect.stringContaining("The /22 from an IPAM pool has 1,019")]);
    expect(fix).toMatch(/^set addressCount to 2048, /);
    const full = withNodes(40, { ipamPool: { id: POOL, addressCount: 1024 } });
    expect(findingsOfRule(full, "subnet-capacity")[0].fix).toMatch(
      /^set addressCount to 2048 and the network's ipamPool.addressCount to 2048, /,
    );
  });

  test("refuse subnets that ask for more than the VNet has", () => {
    const { stack, network } = pooled();
    network.addSubnet("pods", { addressCount: 4096 });
    expect(problemsOf(stack)).toMatchObject([
      {
        rule: "ipam-pool",
        severity: "error",
        message: expect.stringContaining("ask for 5,120"),
        fix: "raise the network's ipamPool.addressCount to 8192.",
      },
    ]);
  });

  test("count the subnets that have a cidr too", () => {
    const { stack, network } = pooled();
    network.addSubnet("pods", { cidr: "10.64.0.0/20" });
    expect(findingsOfRule(stack, "ipam-pool")).toMatchObject([
      { severity: "error", message: expect.stringContaining("ask for 5,120") },
    ]);
  });

  test("leave the service range unchecked", () => {
    expect(findingsOfRule(withNodes(3), "service-cidr-subnet-overlap")).toMatchObject([
      {
        severity: "unchecked",
        message: expect.stringContaining("172.29.0.0/16 may overlap"),
        fix: "ask the pool's owner for its ranges, and keep serviceCidr outside them.",
      },
    ]);
  });
});

describe("a vended VNet", () => {
  function vended(props = {}) {
    const stack = newStack();
    const network = existingNetwork(stack, { subnets: [], ipamPoolId: POOL, dnsServers: [], ...props });
    return { stack, network, nodes: network.addSubnet("nodes", { addressCount: 1024 }) };
  }

  test("takes subnets from its pool, and its known space clears the service range", () => {
    const { stack, network } = vended();
    new AdvancedNetworkingCluster(stack, "cluster", { network });
    expect(only(synth(stack), "subnet").ip_address_pool).toEqual({ id: POOL, number_of_ip_addresses: "1024" });
    expect([...problemsOf(stack), ...findingsOfRule(stack, "service-cidr-subnet-overlap")]).toEqual([]);
  });

  test("opens each subnet that may hold the destination of allowTo", () => {
    const { stack, network, nodes } = vended();
    network.addSubnet("data", { addressCount: 64 });
    nodes.allowTo("sql", "10.1.9.4", { ports: ["5432"], priority: 2000 });
    const inbound = resourcesOf(synth(stack), "network_security_rule").filter(
      ({ direction }) => direction === "Inbound",
    );
    expect(inbound.map((rule) => rule.destination_address_prefixes)).toEqual([["10.1.9.4/32"], ["10.1.9.4/32"]]);
  });

  test("with subnetsRequireNsg needs a cidr", () => {
    expect(() => vended({ subnetsRequireNsg: true })).toThrow(
      /"nodes" has an addressCount, but with subnetsRequireNsg.* Give it a cidr/,
    );
  });
});

describe("a spoke of a HubVnet", () => {
  const hubWith = (props: Partial<HubVnetProps>) =>
    new HubVnet(newStack("hub"), "hub", {
      resourceGroupName: "hub",
      location: "westeurope",
      addressSpace: ["10.0.0.0/22"],
      firewall: { cidr: "10.0.0.0/26" },
      ...props,
    });

  test("keeps its firewall rules in its own stack", () => {
    const hubVnet = hubWith({});
    const app = hubVnet.node.root as any;
    const { stack, network } = pooled({ hubVnet }, newStack("spoke", app));
    new AdvancedNetworkingCluster(stack, "cluster", { network, ...PRIVATE });
    expect(problemsOf(app)).toEqual([]);
    const { hub, spoke } = synthApp(app);
    const [aks] = only(spoke, "firewall_policy_rule_collection_group").application_rule_collection[0].rule;
    expect(short(aks.source_addresses)).toBe("${<nodes>}");
    expect(hub.data?.terraform_remote_state).toBeUndefined();
  });

  test("has its flows followed through the rules that name its ranges", () => {
    const hubVnet = hubWith({});
    const app = hubVnet.node.root as any;
    const { stack, network } = pooled({ hubVnet }, newStack("spoke", app));
    const other = new HybridClusterVnet(stack, "data", {
      resourceGroupName: "data",
      location: "westeurope",
      ipamPool: REQUEST,
      hubVnet,
    });
    const cluster = new AdvancedNetworkingCluster(stack, "cluster", { network, ...PRIVATE });
    const [cache, db] = [network, other].map((one) => one.addSubnet("db", { addressCount: 64 }));
    for (const subnet of [cache, db]) subnet.denyInbound("others", { sources: ["*"], ports: ["*"], priority: 4000 });
    cluster.allowTo("cache", cache, { ports: ["6379"], priority: 2000 });
    cluster.allowTo("orders", db, { ports: ["5432"], priority: 2010 });
    const report = NetworkReport.of(app);
    const verdict = (to: any, port: number) => report.trace({ from: cluster, to, port }).verdict;
    expect([verdict(cache, 6379), verdict(cache, 22)]).toEqual(["reachable", "blocked"]);
    // Which route leads to another spoke turns on that spoke's range.
    expect([verdict(db, 5432), verdict(db, 22)]).toEqual(["unknown", "blocked"]);
    expect(findingsOfRule(app, "firewall-egress")).toEqual([]);
    expect(report.toMarkdown()).not.toContain("Allow AKS egress");
  });

  test("needs an addressSpace if the hub routes its gateway's traffic back", () => {
    const hubVnet = hubWith({ gatewayCidr: "10.0.0.64/27" });
    expect(() => pooled({ hubVnet }, newStack("spoke", hubVnet.node.root as any))).toThrow(
      /one route for each prefix of a spoke.* Give the spoke an addressSpace/,
    );
  });

  test("is the only one of the two that takes a pool", () => {
    expect(() => hubWith({ addressSpace: undefined, ipamPool: REQUEST } as any)).toThrow(
      /ipamPool.*known before the deploy.*give addressSpace/,
    );
  });
});

describe("routes", () => {
  const errorsOf = (props: Partial<HybridClusterVnetProps>) => pooled(props).network.node.validate();
  const routeFor = (addressPrefix: string) => ({
    hub: HUB,
    routes: [{ name: "inspect", addressPrefix, nextHop: NextHop.virtualAppliance("10.0.0.4") }],
  });

  test.each([
    ["in the hub", "10.0.2.0/24"],
    ["wider than the VNet", "10.0.0.0/8"],
    ["public", "20.50.0.0/24"],
  ])("are taken for a range that is %s", (_, prefix) => expect(errorsOf(routeFor(prefix))).toEqual([]));

  test("are refused for a range that may be the VNet's own, until it is declared elsewhere", () => {
    expect(errorsOf(routeFor("10.64.0.0/20"))).toEqual([
      expect.stringMatching(/^Route "inspect" is for 10.64.0.0\/20, which may be in .* peeredRanges/),
    ]);
    expect(errorsOf({ ...routeFor("10.64.0.0/20"), peeredRanges: ["10.64.0.0/20"] })).toEqual([]);
  });

  test("are refused likewise when every subnet has a cidr", () => {
    const { network } = newNetwork({ addressSpace: undefined, ipamPool: REQUEST, ...routeFor("10.64.0.0/20") });
    network.addSubnet("nodes", { cidr: "10.64.0.0/22" });
    expect(network.node.validate()).toEqual([expect.stringMatching(/^Route "inspect" is for 10.64.0.0\/20/)]);
  });

  test("are refused for a pooled subnet of an existing VNet", () => {
    const network = existingNetwork(newStack(), {
      subnets: [],
      ipamPoolId: POOL,
      virtualHub: { id: networkId("connectivity", "virtualHubs/hub"), addressPrefix: "10.0.0.0/23" },
      egress: Egress.virtualAppliance("10.0.0.4"),
    });
    const [nodes, data] = ["nodes", "data"].map((name) => network.addSubnet(name, { addressCount: 256 }));
    data.addRoute("inspect", { addressPrefix: nodes.cidr, nextHop: NextHop.virtualAppliance("10.0.0.4") });
    expect(network.node.validate()).toEqual([expect.stringMatching(/^Route "inspect" is for a subnet from the IPAM/)]);
  });

  test.each([
    ["10.0.0.0/8", 0],
    ["10.64.0.0/12", 1],
  ])("for %s give %d errors when the count is a variable", (prefix, errors) => {
    const stack = newStack();
    const addressCount = new TerraformVariable(stack, "size", { type: "number" }).numberValue;
    const { network } = pooled({ ...routeFor(prefix), ipamPool: { id: POOL, addressCount } }, stack);
    expect(network.node.validate()).toHaveLength(errors);
  });

  test("are refused to an appliance that may be in an assigned subnet", () => {
    expect(errorsOf({ egress: Egress.virtualAppliance("10.64.0.4") })).toEqual([
      expect.stringMatching(/^The appliance 10.64.0.4 may be in a subnet/),
    ]);
  });
});

test.each<[string, (given: ReturnType<typeof pooled>) => unknown, RegExp]>([
  ["a pool and a space", () => newNetwork({ ipamPool: REQUEST }), /both addressSpace and ipamPool/],
  [
    "a count with no pool",
    () => newNetwork().network.addSubnet("a", { addressCount: 64 }),
    /has no ipamPool .* a cidr/,
  ],
  [
    "a count and a range",
    ({ network }) => network.addSubnet("a", { addressCount: 64, cidr: "10.1.0.0/26" }),
    /both cidr and addressCount/,
  ],
  [
    "a count and an IPv6 range",
    ({ network }) => network.addSubnet("a", { addressCount: 64, ipv6Cidr: "fd00::/64" }),
    /both addressCount and ipv6Cidr/,
  ],
  [
    "a pool's name for its ID",
    () => pooled({ ipamPool: { ...REQUEST, id: "spokes" } }),
    /ipamPool.id is .*"spokes".* the ID of an IPAM pool/,
  ],
  ["no size", ({ network }) => network.addSubnet("a", {}), /"a" has no size/],
  [
    "a count of several ranges",
    ({ network }) => network.addSubnet("a", { addressCount: 300 }),
    /addressCount is 300, but must be a power of two.* 512/,
  ],
  [
    "a count below a /29",
    ({ network }) => network.addSubnet("a", { addressCount: 4 }),
    /addressCount is 4, .* from 8 /,
  ],
  [
    "a default node subnet",
    () => newNetwork({ addressSpace: undefined, ipamPool: REQUEST }).network.subnet("nodes"),
    /no default subnet .* addSubnet\("nodes", \{ addressCount \}\)/,
  ],
  [
    "a self-managed control plane",
    ({ stack, network, nodes }) =>
      new SelfManagedControlPlane(stack, "plane", {
        network,
        subnet: nodes,
        nodeSubnet: nodes,
        resourceGroupName: "machines",
        count: 3,
      }),
    /needs fixed ranges .* Give it an addressSpace/,
  ],
])("%s is refused", (_, act, message) => expect(() => act(pooled())).toThrow(message));

describe("a count is judged", () => {
  const errorsOf = (stack: any) => problemsOf(stack).filter(({ severity }) => severity === "error");

  test("against what a subnet's service needs", () => {
    const { stack, network } = pooled();
    network.addSubnet("AzureFirewallSubnet", { addressCount: 16 });
    const api = network.addSubnet("api", { addressCount: 8 });
    new AdvancedNetworkingCluster(stack, "cluster", { network, apiServer: ApiServer.vnetIntegrated(api) });
    expect(errorsOf(stack)).toMatchObject([
      { rule: "special-subnet", fix: "set addressCount to 64 or larger." },
      { rule: "api-subnet", fix: "set addressCount to 16." },
    ]);
  });

  test("against the free space of an existing VNet", () => {
    const stack = newStack();
    const network = existingNetwork(stack, { ipamPoolId: POOL });
    network.addSubnet("large", { addressCount: 65_536 });
    expect(errorsOf(stack)).toMatchObject([{ rule: "ipam-pool", message: expect.stringContaining("addresses free") }]);
  });
});

test("allowTo an address that a pool may assign opens the subnets that could get it", () => {
  const inboundRules = (address: string) => {
    const { stack, network, nodes } = pooled({ onPremisesRanges: ["192.168.0.0/20"] });
    network.addSubnet("db", { addressCount: 32 });
    nodes.allowTo("orders", address, { ports: ["5432"], priority: 2000 });
    return resourcesOf(synth(stack), "network_security_rule").filter(({ direction }) => direction === "Inbound");
  };
  expect(inboundRules("10.1.14.9")).toHaveLength(2);
  expect(inboundRules("192.168.0.9")).toEqual([]);
});

test("a summary of on-premises does not show that an appliance is outside the pool", () => {
  const { stack } = pooled({ onPremisesRanges: ["10.0.0.0/8"], egress: Egress.virtualAppliance("10.1.14.4") });
  expect(() => synth(stack)).toThrow("may be in a subnet that the IPAM pool assigns");
});
