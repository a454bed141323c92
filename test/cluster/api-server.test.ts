import { TerraformVariable } from "cdktf";
import { AdvancedNetworkingCluster, ApiServer, Egress, type HybridClusterVnetProps, NextHop } from "../../src";
import { findingsOfRule, newStack, problemsOf, resourcesOf, synth, verdicts, withAnnotatedPods } from "../support/apps";
import {
  addApplianceSubnet,
  attachments,
  follow,
  HUB,
  networkId,
  newNetwork,
  only,
  rolesOf,
  routesOf,
} from "../support/constructs";

const ZONE = "privatelink.westeurope.azmk8s.io";
const HUB_DNS = { hub: HUB, dnsServers: ["10.0.2.4"] };

function build(apiServer: ApiServer, props: Partial<HybridClusterVnetProps> = {}, stack = newStack()) {
  const { network } = newNetwork(props, stack);
  return { stack, network, cluster: new AdvancedNetworkingCluster(stack, "cluster", { network, apiServer }) };
}

const linksOf = (json: any) =>
  resourcesOf(json, "private_dns_zone_virtual_network_link").map(({ virtual_network_id: id }) =>
    id.startsWith("/") ? id : follow(json, id).name,
  );

describe("public", () => {
  const authorizedRanges = ["203.0.113.0/24", "198.51.100.7"];
  test.each([
    [Egress.loadBalancer(), [], []],
    [Egress.natGateway(), [expect.stringMatching(/^\$\{azurerm_public_ip\..*\.ip_address\}\/32$/)], []],
    [Egress.virtualAppliance("10.0.1.4", { publicAddresses: ["198.51.100.9"] }), ["198.51.100.9/32"], []],
    [Egress.virtualAppliance("10.0.1.4"), [], ["warning authorized-ranges"]],
  ])("%#: authorized ranges take in the network's own egress address", (egress, added, findings) => {
    const { stack } = build(ApiServer.publicEndpoint({ authorizedRanges }), { egress, hub: HUB });
    expect(only(synth(stack), "kubernetes_cluster").api_server_access_profile.authorized_ip_ranges).toEqual([
      "203.0.113.0/24",
      "198.51.100.7/32",
      ...added,
    ]);
    expect(verdicts(problemsOf(withAnnotatedPods(stack)))).toEqual(findings);
  });

  test("with no ranges it stays open, whatever the egress", () => {
    const { stack } = build(ApiServer.publicEndpoint(), { egress: Egress.natGateway() });
    expect(only(synth(stack), "kubernetes_cluster")).not.toHaveProperty("api_server_access_profile");
  });
});

describe("private", () => {
  test.each([
    ["Azure's resolver", { hub: HUB }, ["network"]],
    ["resolvers in the VNet", { hub: HUB, dnsServers: ["10.1.200.4"] }, ["network"]],
    ["resolvers in the hub", HUB_DNS, ["network", HUB.vnetId]],
  ])("with %s, the region's zone is linked where they are", (_, props, links) => {
    const { stack } = build(ApiServer.privateEndpoint(), props);
    const json = synth(stack);
    const cluster = only(json, "kubernetes_cluster");
    expect(cluster.private_cluster_enabled).toBe(true);
    expect(follow(json, cluster.private_dns_zone_id).name).toBe(ZONE);
    expect(linksOf(json)).toEqual(links);
    expect(rolesOf(json)).toEqual([
      "Network Contributor on network",
      "Network Contributor on nodes",
      `Private DNS Zone Contributor on ${ZONE}`,
    ]);
    expect(problemsOf(stack)).toEqual([]);
  });

  test("clusters of one network share the zone and its links", () => {
    const { stack, network } = build(ApiServer.privateEndpoint(), HUB_DNS);
    new AdvancedNetworkingCluster(stack, "second", { network, apiServer: ApiServer.privateEndpoint() });
    expect(linksOf(synth(stack))).toHaveLength(2);
    expect(problemsOf(stack)).toEqual([]);
  });

  test.each([
    [undefined, ["error duplicate-name"]],
    ["second", []],
  ])("a second spoke of the hub needs a subzone (%s)", (subzone, expected) => {
    const app: any = build(ApiServer.privateEndpoint(), HUB_DNS).stack.node.root;
    build(
      ApiServer.privateEndpoint({ subzone }),
      { ...HUB_DNS, resourceGroupName: "second", addressSpace: ["10.2.0.0/16"] },
      newStack("second", app),
    );
    expect(verdicts(problemsOf(app))).toEqual(expected);
  });

  test("a central zone is not created, and is linked only when asked", () => {
    const privateDnsZoneId = networkId("dns", `privateDnsZones/${ZONE}`);
    const { stack } = build(ApiServer.privateEndpoint({ privateDnsZoneId }), HUB_DNS);
    const json = synth(stack);
    expect(only(json, "kubernetes_cluster").private_dns_zone_id).toBe(privateDnsZoneId);
    expect([...resourcesOf(json, "private_dns_zone"), ...linksOf(json)]).toEqual([]);
    expect(rolesOf(json)).toEqual([
      "Network Contributor on network",
      "Network Contributor on nodes",
      `Private DNS Zone Contributor on ${ZONE}`,
    ]);
    expect(verdicts(findingsOfRule(stack, "private-custom-dns"))).toEqual(["unchecked private-custom-dns"]);

    const linked = build(ApiServer.privateEndpoint({ privateDnsZoneId, resolverVnetId: HUB.vnetId }), HUB_DNS).stack;
    expect(only(synth(linked), "private_dns_zone_virtual_network_link")).toMatchObject({
      resource_group_name: "dns",
      private_dns_zone_name: ZONE,
      virtual_network_id: HUB.vnetId,
    });
    expect(problemsOf(linked)).toEqual([]);
  });

  test("a region from a variable is normalized by Terraform", () => {
    const stack = newStack();
    build(ApiServer.privateEndpoint(), { location: new TerraformVariable(stack, "region", {}).stringValue }, stack);
    const region = 'replace(lower(var.region), " ", "")';
    const { name } = only(synth(stack), "private_dns_zone");
    expect(name).toContain(`privatelink.\${${region}}.\${lookup({"usgov" = "cx.aks.containerservice.azure.us", `);
    expect(name).toContain(`}, substr(${region}, 0, 5), "azmk8s.io")}`);
  });
});

test.each([
  ["West Europe", "westeurope.azmk8s.io", "login.microsoftonline.com", "management.usgovcloudapi.net"],
  [
    "USGov Virginia",
    "usgovvirginia.cx.aks.containerservice.azure.us",
    "login.microsoftonline.us",
    "management.azure.com",
  ],
  ["usdodeast", "usdodeast.cx.aks.containerservice.azure.us", "management.usgovcloudapi.net", "management.azure.com"],
  [
    "chinanorth3",
    "chinanorth3.cx.prod.service.azk8s.cn",
    "*.tun.chinanorth3.cx.prod.service.azk8s.cn",
    "packages.aks.azure.com",
  ],
])("in %s, the zone and the hosts are those of its cloud", (location, domain, needed, foreign) => {
  const { stack, network } = build(ApiServer.privateEndpoint(), { location });
  expect(only(synth(stack), "private_dns_zone").name).toBe(`privatelink.${domain}`);
  expect(problemsOf(stack)).toEqual([]);
  const [{ fqdns }] = new AdvancedNetworkingCluster(stack, "open", { network }).requiredEgress;
  expect(fqdns).toEqual(expect.arrayContaining([`*.hcp.${domain}`, needed]));
  expect(fqdns).not.toContain(foreign);
});

describe("VNet-integrated", () => {
  test("its subnet is delegated, granted, opened and kept off the appliance in both directions", () => {
    const { stack, network } = newNetwork({
      egress: Egress.virtualAppliance("10.1.255.4"),
      routes: [{ name: "inspect", addressPrefix: "10.1.0.0/16", nextHop: NextHop.virtualAppliance("10.1.255.4") }],
    });
    addApplianceSubnet(network);
    const apiServer = ApiServer.vnetIntegrated(network.addSubnet("api", { cidr: "10.1.200.0/28" }), {
      privateCluster: true,
    });
    new AdvancedNetworkingCluster(stack, "cluster", { network, apiServer });
    const json = synth(stack);
    const { api_server_access_profile: access, private_dns_zone_id: zone } = only(json, "kubernetes_cluster");
    expect(access.virtual_network_integration_enabled).toBe(true);
    expect(follow(json, access.subnet_id).delegation).toHaveLength(1);
    expect(follow(json, zone).name).toBe("private.westeurope.azmk8s.io");
    expect(rolesOf(json)).toContain("Network Contributor on api");
    expect(attachments(json, "route_table")).toEqual({ nodes: "network-routes" });
    expect(routesOf(json)).toContain("10.1.200.0/28 -> VnetLocal");
    expect(resourcesOf(json, "network_security_rule").filter(({ name }) => name.includes("api"))).toMatchObject([
      { source_address_prefix: "AzureLoadBalancer", destination_port_ranges: ["9988"] },
      { source_address_prefixes: expect.arrayContaining(["10.1.0.0/17"]), destination_port_ranges: ["443", "4443"] },
    ]);
    expect(problemsOf(stack)).toEqual([]);
  });
});
