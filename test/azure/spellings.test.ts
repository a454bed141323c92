import { negated } from "../../src/checker/azure/spellings";
import type { Edit } from "../../src/checker/rules/examples/change";
import {
  associate,
  authorized,
  cluster,
  customZone,
  deny,
  dnsServers,
  forcedTunnel,
  inGroup,
  peer,
  pool,
  privateCluster,
  profile,
  ref,
  resource,
  subnet,
  systemPool,
  table,
  vnet,
  zoneLink,
} from "../../src/checker/rules/examples/changes";
import { inspect } from "../../src/synth/inspect";
import { stackWith, VARIABLE } from "../rules/support/baseline";
import { findingsOf, problemsOf, verdicts } from "../support/apps";

const problems = (...changes: Edit[]) => verdicts(problemsOf(stackWith(...changes)));

describe("azurerm 3", () => {
  const ownId = "/subscriptions/s/resourceGroups/g/providers/Microsoft.ManagedIdentity/userAssignedIdentities/own";
  const bounds = (max: number) => ({ node_count: undefined, min_count: 2, max_count: max });
  const inline = (body: object) => vnet({ subnet: [{ name: "far", ...body }] });
  const access = (body: Record<string, unknown>) => cluster({ api_server_access_profile: body });

  test.each<[string, Edit, Edit, string[]]>([
    [
      "enable_auto_scaling",
      pool("apps", { ...bounds(5), enable_auto_scaling: true }),
      pool("apps", { ...bounds(5), auto_scaling_enabled: true }),
      [],
    ],
    [
      "enable_auto_scaling in the default pool",
      systemPool({ ...bounds(90), enable_auto_scaling: true }),
      systemPool({ ...bounds(90), auto_scaling_enabled: true }),
      ["error subnet-capacity"],
    ],
    [
      "user_assigned_identity_id",
      cluster({ identity: { type: "UserAssigned", identity_ids: undefined, user_assigned_identity_id: ownId } }),
      cluster({ identity: { type: "UserAssigned", identity_ids: [ownId] } }),
      [],
    ],
    [
      "enable_node_public_ip",
      [forcedTunnel, systemPool({ enable_node_public_ip: true })],
      [forcedTunnel, systemPool({ node_public_ip_enabled: true })],
      [expect.stringContaining("udr-conflicts")],
    ],
    [
      "ebpf_data_plane",
      profile({ network_policy: "cilium", ebpf_data_plane: "cilium" }),
      profile({ network_policy: "cilium", network_data_plane: "cilium" }),
      [],
    ],
    [
      "api_server_authorized_ip_ranges",
      [privateCluster, cluster({ api_server_authorized_ip_ranges: ["198.51.100.0/24"] })],
      [privateCluster, authorized("198.51.100.0/24")],
      ["error authorized-ranges"],
    ],
    [
      "vnet_integration_enabled",
      [privateCluster, dnsServers("198.51.100.53"), access({ vnet_integration_enabled: true })],
      [privateCluster, dnsServers("198.51.100.53"), access({ virtual_network_integration_enabled: true })],
      [],
    ],
    [
      "an inline subnet's address_prefix",
      inline({ address_prefix: "10.99.0.0/24" }),
      inline({ address_prefixes: ["10.99.0.0/24"] }),
      expect.arrayContaining(["error subnet-outside-vnet"]),
    ],
  ])("%s is judged as its successor is", (_, older, newer, expected) => {
    expect(problems(older)).toEqual(expected);
    expect(findingsOf(stackWith(older))).toEqual(findingsOf(stackWith(newer)));
  });

  test.each([
    [true, false],
    ["true", false],
    [false, true],
    [VARIABLE, expect.objectContaining({ explanation: expect.stringMatching(/^disable_bgp.*undecided/) })],
  ])("disable_bgp_route_propagation = %j is turned round", (disabled, propagates) => {
    const stack = stackWith(table({ disable_bgp_route_propagation: disabled }));
    expect(inspect(stack.node.root, [stack]).model.routeTables[0]!.propagatesGatewayRoutes).toEqual(propagates);
  });

  test("a bad value is reported under the name that was written", () => {
    expect(problemsOf(stackWith(systemPool({ enable_auto_scaling: "yes" })))).toMatchObject([
      { message: 'default_node_pool.enable_auto_scaling "yes" is not a boolean.' },
    ]);
  });
});

describe("azurerm 5", () => {
  const writeOnly = (type: string, name: string): Edit => [
    resource(`subnet_${type}_association`, "nodes", undefined),
    resource("subnet", "nodes", { [`${type}_id_wo`]: ref(type, name), [`${type}_id_wo_version`]: 1 }),
  ];

  test("a link finds its zone by ID", () => {
    const design = [peer("hub", "10.50.0.0/16"), dnsServers("10.50.0.4"), customZone()];
    const byId = resource("private_dns_zone_virtual_network_link", "api_hub", {
      private_dns_zone_name: undefined,
      resource_group_name: undefined,
      private_dns_zone_id: ref("private_dns_zone", "api"),
    });
    expect(problems(design)).toContain("warning private-custom-dns");
    expect(problems(design, zoneLink("hub"), byId)).not.toContain("warning private-custom-dns");
  });

  test("a subnet attaches its own route table", () => {
    expect(findingsOf(stackWith(forcedTunnel, writeOnly("route_table", "egress")))).toEqual(
      findingsOf(stackWith(forcedTunnel)),
    );
  });

  test("a subnet attaches its own NSG", () => {
    const closed = deny("all", "Inbound");
    expect(problems(closed, writeOnly("network_security_group", "nodes"))).toContain("error nsg-cluster-traffic");
  });

  test("an association beside that is a second one", () => {
    const second = [inGroup("route_table", "other"), associate("nodes", "route_table", "other")];
    expect(problems(table(), writeOnly("route_table", "egress"), second)).toEqual(["error inline-and-standalone"]);
  });

  test("its other forms raise nothing", () => {
    const forms = [
      cluster({ node_provisioning_profile: { mode: "Manual" } }),
      subnet("nodes", "10.40.0.0/22", { service_endpoint: [{ service: "Microsoft.Storage" }] }),
      resource("federated_identity_credential", "app", {
        name: "app",
        user_assigned_identity_id: ref("user_assigned_identity", "control"),
      }),
    ];
    expect(findingsOf(stackWith(forms))).toEqual([]);
  });
});

test("a flag that is spelled the other way round is negated, as text too", () => {
  expect([true, "true", false, "false", "${var.x}"].map(negated)).toEqual([false, false, true, true, "${var.x}"]);
});
