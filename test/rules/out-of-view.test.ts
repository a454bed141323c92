// What a configuration only refers to may have anything, so no rule says that it lacks something.
import type { Edit } from "../../src/checker/rules/examples/change";
import {
  authorized,
  cluster,
  dnsServers,
  firewallRule,
  forcedTunnel,
  inGroup,
  kubenet,
  newCluster,
  outbound,
  profile,
  resource,
  route,
  services,
  table,
} from "../../src/checker/rules/examples/changes";
import { findingsOf, verdicts } from "../support/apps";
import { stackWith, times } from "./support/baseline";

const elsewhere = (type: string, name: string) => `/subscriptions/0/resourceGroups/other/providers/${type}/${name}`;
const network = (kind: string, name: string) => elsewhere(`Microsoft.Network/${kind}`, name);
const sharedIdentity = (name?: string) =>
  cluster(
    { identity: { identity_ids: [elsewhere("Microsoft.ManagedIdentity/userAssignedIdentities", "shared")] } },
    name,
  );
const outboundAddresses = profile({
  load_balancer_profile: { outbound_ip_address_ids: times(6, (n) => network("publicIPAddresses", `exit-${n}`)) },
});
const said = (rule: string, ...changes: Edit[]) =>
  findingsOf(stackWith(...changes)).filter((finding) => finding.rule === rule);

describe("an identity that is made elsewhere", () => {
  test("gives one unchecked finding, however many roles and clusters it has", () => {
    const changes = [sharedIdentity(), outboundAddresses, newCluster("blog"), sharedIdentity("blog")];
    expect(said("network-role-missing", changes)).toMatchObject([
      {
        severity: "unchecked",
        message: 'Identity "shared" is made elsewhere, so the roles that it has there are not known.',
      },
    ]);
  });

  test("is not refused for a role that AKS checks at creation", () => {
    expect(verdicts(said("network-role-missing", kubenet(), table(), sharedIdentity()))).toEqual([
      "unchecked network-role-missing",
    ]);
  });
});

test("the roles on resources that are made elsewhere are one unchecked finding", () => {
  const findings = said("network-role-missing", outboundAddresses);
  expect(verdicts(findings)).toEqual(["unchecked network-role-missing"]);
  expect(findings[0]!.message).toMatch(/"exit-0".*"exit-5"/);
});

test.each<[rule: string, what: string, Edit, string]>([
  [
    "dns-via-appliance",
    "an appliance's rules",
    [dnsServers("10.40.200.4"), route("inspect", "10.40.200.0/24")],
    "Whether it passes them is not known",
  ],
  [
    "api-server-behind-firewall",
    "an appliance's rules",
    [outbound("userDefinedRouting"), route("default", "0.0.0.0/0")],
    "rules for TCP 443 to it are not known",
  ],
  [
    "authorized-ranges",
    "a firewall's address",
    [forcedTunnel, authorized("198.51.100.0/24")],
    "not known to hold the public address of the firewall",
  ],
  [
    "firewall-fqdn-proxy",
    "a parent policy",
    [
      firewallRule({ destination_addresses: undefined, destination_fqdns: ["git.example.com"] }),
      inGroup("firewall_policy", "hub", { base_policy_id: network("firewallPolicies", "base") }),
    ],
    'whether its parent "base" has one is not known',
  ],
])("%s is unchecked for %s", (rule, _, change, words) => {
  expect(said(rule, change)).toMatchObject([{ severity: "unchecked", message: expect.stringContaining(words) }]);
});

test("a service range is not cleared of the subnets of a VNet that is made elsewhere", () => {
  const rule = "service-cidr-subnet-overlap";
  const inOthersVnet = [
    resource("virtual_network", "spoke", undefined),
    resource("subnet", "nodes", { virtual_network_name: "theirs" }),
  ];
  expect(said(rule, inOthersVnet)).toMatchObject([
    { severity: "unchecked", message: expect.stringContaining('address space of VNet "theirs"') },
  ]);
  expect(verdicts(said(rule, inOthersVnet, services("10.40.0.0/24")))).toEqual([`error ${rule}`]);
});
