// The wiring is a function of plain declarations, so nothing here needs cdktf.
import { sharesEgress, tableOf, undeclaredTablePurpose } from "../../src/constructs/wiring/attachments";
import type { SubnetUse } from "../../src/constructs/wiring/declarations";
import { firewallSourcesOf } from "../../src/constructs/wiring/firewall-sources";
import { rolesOf } from "../../src/constructs/wiring/roles";
import { routesOf } from "../../src/constructs/wiring/routes";
import { RoutingPolicy } from "../../src/constructs/wiring/routing-policy";
import { securityRulesOf } from "../../src/constructs/wiring/security-rules";
import { delegationOf } from "../../src/constructs/wiring/subnet-services";
import { cidr } from "../../src/core/address/cidr";
import { ipOf } from "../../src/core/address/ip";

/** VNet 10.1.0.0/16, with the given prefixes sent to an appliance at 10.1.255.4 and a DNS server at 10.1.200.4. */
function network(diverted: string[], more = {}): any {
  const routes = diverted.map((addressPrefix, at) => ({
    name: `route${at}`,
    addressPrefix,
    nextHopType: "VirtualAppliance",
    nextHopInIpAddress: "10.1.255.4",
  }));
  const routing = new RoutingPolicy(
    routes,
    { addressSpace: [cidr("10.1.0.0/16")], peerRanges: [], gatewayRanges: [], propagatesGatewayRoutes: false },
    { dnsExceptions: "safe", dnsServers: [ipOf(4, cidr("10.1.200.4/32").first)], snat: "none", vpnGateway: false },
  );
  return {
    routing,
    hasRoutes: routes.length > 0,
    hasExistingTable: false,
    outboundType: "userDefinedRouting",
    dnsServers: [],
    subnets: [],
    ...more,
  };
}

function subnet(parent: any, name: string, third: number, more = {}): any {
  const declared = {
    network: parent,
    path: name,
    deployedPath: name,
    name,
    cidr: `10.1.${third}.0/24`,
    rules: [],
    openings: new Map(),
    clusters: new Set(),
  };
  parent.subnets.push(Object.assign(declared, more));
  return declared;
}

function cluster(path: string, uses: [any, ...SubnetUse[]][], more = {}): any {
  const declared = {
    path,
    deployedPath: path,
    kind: "aks",
    primarySubnet: uses[0][0],
    podRanges: [],
    ingress: new Set(),
    uses: new Map(uses.map(([used, ...kinds]) => [used, new Set(kinds)])),
    ...more,
  };
  uses.forEach(([used]) => used.clusters.add(declared));
  return declared;
}

describe("the table of a subnet", () => {
  test.each<[string, string[], number, object, SubnetUse | undefined, string | undefined]>([
    ["no routes", [], 0, {}, "nodes", undefined],
    ["a default route", ["0.0.0.0/0"], 0, {}, undefined, "routes"],
    ["routed: false", ["0.0.0.0/0"], 0, { routed: false }, "nodes", undefined],
    ["the appliance in it", ["0.0.0.0/0"], 255, {}, undefined, undefined],
    ["the appliance and nodes in it", ["0.0.0.0/0"], 255, {}, "nodes", "routes"],
    ["a reserved name", ["0.0.0.0/0"], 0, { name: "GatewaySubnet" }, undefined, undefined],
    ["an API server", ["0.0.0.0/0"], 0, {}, "api-server", undefined],
    ["an API server and routed: true", ["0.0.0.0/0"], 0, { routed: true }, "api-server", "routes"],
    ["an inspected VNet and pods", ["10.1.0.0/16"], 0, {}, "pods", "routes"],
    ["an inspected VNet and no cluster", ["10.1.0.0/16"], 0, {}, undefined, "other-routes"],
    ["an inspected VNet and a DNS server", ["10.1.0.0/16"], 200, {}, undefined, "resolver-routes"],
  ])("with %s", (_, diverted, third, options, use, expected) => {
    const declared = subnet(network(diverted), "a", third, options);
    if (use) cluster("shop", [[declared, use]]);
    expect(tableOf(declared)).toBe(expected);
  });

  test("goes to kubenet among the clusters that want their own, and else to the first by path", () => {
    const shared = subnet(network([]), "a", 0);
    cluster("m", [[shared, "nodes"]], { ownTable: "m" });
    cluster("b", [[shared, "nodes"]], { ownTable: "b" });
    expect(tableOf(shared)).toBe("for-b-routes");
    cluster("z", [[shared, "nodes"]], { ownTable: "z", kubenet: true });
    expect(tableOf(shared)).toBe("for-z-routes");
  });

  test("is expected of an existing subnet only once a cluster uses it", () => {
    const [declared, undeclared] = [true, false].map((hasExistingTable) =>
      subnet(network([], { routing: undefined, hasExistingTable }), "a", 0, { existing: true }),
    );
    expect([tableOf(declared), undeclaredTablePurpose(undeclared)]).toEqual([undefined, undefined]);
    [declared, undeclared].forEach((used) => cluster("shop", [[used, "nodes"]]));
    expect([tableOf(declared), undeclaredTablePurpose(undeclared)]).toEqual(["existing", "its egress"]);
  });
});

test("a subnet of nodes and pods of one cluster is wired for its nodes", () => {
  const both = subnet(network([]), "a", 0);
  cluster("shop", [[both, "pods", "nodes"]]);
  expect([delegationOf(both), sharesEgress(both)]).toEqual([undefined, true]);
});

test("each of a cluster's subnets gets a shortcut, even when two names give one route name", () => {
  const inspected = network(["10.1.0.0/16"]);
  const [dotted, dashed, api] = ["a.b", "a-b", "api"].map((name, third) => subnet(inspected, name, third));
  cluster("shop", [
    [dotted, "nodes"],
    [dashed, "nodes"],
    [api, "api-server"],
  ]);
  expect(
    routesOf(inspected.routing, "routes", [dotted, dashed]).map((route) => [route.name, route.onlyFor?.name]),
  ).toEqual([
    ["route0", undefined],
    ["local-a-b", "a-b"],
    [expect.stringMatching(/^local-a-b-\w{6}$/), "a.b"],
    ["local-api", "api"],
    ["dns-10-1-200-4", undefined],
  ]);
});

test("clusters that share a subnet pool their ranges there, and nowhere else", () => {
  const vnet = network([]);
  const [shared, own] = [subnet(vnet, "shared", 0), subnet(vnet, "own", 1)];
  cluster("shop", [[shared, "nodes"]], { podRanges: ["100.64.0.0/14"] });
  cluster("blog", [
    [shared, "nodes"],
    [own, "nodes"],
  ]);
  expect([...securityRulesOf([shared, own]).values()].map(([inbound]) => inbound.sources)).toEqual([
    ["10.1.0.0/24", "10.1.1.0/24", "100.64.0.0/14"],
    ["10.1.0.0/24", "10.1.1.0/24"],
  ]);
});

test("the firewall opens each need to the subnets that have it", () => {
  const vnet = network([]);
  const [linux, windows, api, masters] = ["linux", "windows", "api", "masters", "idle"].map((name, third) =>
    subnet(vnet, name, third),
  );
  cluster("shop", [
    [linux, "nodes"],
    [windows, "nodes", "windows"],
    [api, "api-server"],
  ]);
  cluster("own", [[masters, "nodes"]], { kind: "self-managed" });
  expect(firewallSourcesOf(vnet)).toEqual({
    dns: [linux.cidr, windows.cidr, masters.cidr],
    aks: [linux.cidr, windows.cidr],
    windows: [windows.cidr],
  });
});

test("the system pool's table keeps the plain role id, whatever other subnets are called", () => {
  const vnet = network(["0.0.0.0/0"]);
  const [system, earlier] = [subnet(vnet, "z", 0), subnet(vnet, "a", 1)];
  const roles = rolesOf(
    cluster("shop", [
      [system, "nodes"],
      [earlier, "pods"],
    ]),
  );
  expect(roles.map(({ name, subnet }) => `${name} ${subnet.name}`)).toEqual([
    "subnet-z z",
    "route-table z",
    "subnet-a a",
  ]);
});
