import { ApiServer, Egress } from "../../src";
import type { Edit } from "../../src/checker/rules/examples/change";
import {
  cluster,
  firewallRule,
  inGroup,
  integrated,
  outbound,
  privateCluster,
  ref,
  route,
  vnet,
} from "../../src/checker/rules/examples/changes";
import { findingsOf, problemsOf, verdicts } from "../support/apps";
import { stackWith, VARIABLE } from "./support/baseline";
import { withConstructs } from "./support/constructs";

const RULE = "api-server-behind-firewall";
const behindFirewall = (...changes: Edit[]) =>
  stackWith(outbound("userDefinedRouting"), route("default", "0.0.0.0/0"), ...changes);
const said = (change: Edit) =>
  findingsOf(behindFirewall(change))
    .filter(({ rule }) => rule === RULE)
    .map(({ severity }) => severity);
const toHost = (host: string) => [
  firewallRule({ destination_addresses: undefined, destination_fqdns: [host] }),
  inGroup("firewall_policy", "hub", { dns: { proxy_enabled: true } }),
];
const FQDN = ref("kubernetes_cluster", "shop", "fqdn");

test("the warning offers four ways out", () => {
  const [finding, ...others] = problemsOf(behindFirewall(firewallRule({ destination_ports: ["80"] })));
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: RULE, severity: "warning", message: expect.stringContaining('"nodes"') });
  for (const way of ["private_cluster_enabled", "set-kube-service-host-fqdn", "DNS proxy", "AzureCloud.northeurope"]) {
    expect(finding!.fix).toContain(way);
  }
});

test.each<[string, Edit]>([
  ["a private API server", privateCluster],
  ["VNet integration", integrated()],
  ["a rule for the region", firewallRule()],
  ["a rule for all of Azure", firewallRule({ destination_addresses: ["AzureCloud"] })],
  ["a rule for everything", firewallRule({ destination_addresses: ["*"], protocols: ["Any"] })],
  ["a rule for the cluster's fqdn", toHost(FQDN)],
  ["a rule that spells the fqdn", toHost("Shop-k3x9.hcp.northeurope.azmk8s.io")],
  [
    "a rule that spells the fqdn in China",
    [
      vnet({ location: "chinaeast3" }),
      cluster({ location: "chinaeast3" }),
      toHost("shop-k3x9.hcp.chinaeast3.cx.prod.service.azk8s.cn"),
    ],
  ],
  ["a route around the firewall", route("azure", "AzureCloud.northeurope", "Internet")],
  [
    "a rule of a firewall with no policy",
    inGroup("firewall_network_rule_collection", "aks", {
      priority: 100,
      action: "Allow",
      rule: {
        protocols: ["TCP"],
        source_addresses: ["*"],
        destination_addresses: ["AzureCloud.NorthEurope"],
        destination_ports: ["443", "9000"],
      },
    }),
  ],
])("%s is a way out", (_, change) => {
  expect(said(change)).toEqual([]);
});

test.each<[string, Edit]>([
  ["another region", firewallRule({ destination_addresses: ["AzureCloud.westeurope"] })],
  ["another port", firewallRule({ destination_ports: ["9000"] })],
  ["UDP", firewallRule({ protocols: ["UDP"] })],
  ["half of the subnet", firewallRule({ source_addresses: ["10.40.0.0/23"] })],
  ["another cluster", toHost("other-k3x9.hcp.northeurope.azmk8s.io")],
])("a rule for %s is none", (_, change) => {
  expect(said(change)).toEqual(["warning"]);
});

test.each<[string, Edit]>([
  ["privacy", cluster({ private_cluster_enabled: VARIABLE })],
  ["source", firewallRule({ source_addresses: [VARIABLE] })],
  ["IP group", firewallRule({ source_addresses: undefined, source_ip_groups: [VARIABLE] })],
  ["host", toHost(VARIABLE)],
])("an unknown %s leaves it unchecked", (_, change) => {
  expect(said(change)).toEqual(["unchecked"]);
});

test("the cluster is not told to wait for the rule that names its fqdn", () => {
  const waits = ["route.default", "subnet_route_table_association.nodes", "role_assignment.network"];
  const ordered = cluster({ depends_on: waits.map((address) => `azurerm_${address}`) });
  expect(verdicts(problemsOf(behindFirewall(ordered, firewallRule())))).toEqual(["warning cluster-ordering"]);
  expect(problemsOf(behindFirewall(ordered, toHost(FQDN)))).toEqual([]);
});

test("a construct is offered props, which mend it", () => {
  const network = { egress: Egress.virtualAppliance("10.100.0.4"), peeredRanges: ["10.100.0.0/22"] };
  const said = (props = {}) => findingsOf(withConstructs(network, props)()).filter(({ rule }) => rule === RULE);
  expect(said()).toMatchObject([
    { severity: "unchecked", fix: expect.stringContaining("ApiServer.privateEndpoint()") },
  ]);
  expect(said({ apiServer: ApiServer.privateEndpoint() })).toEqual([]);
});
