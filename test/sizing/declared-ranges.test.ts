import { checkAsJson, command, folderWith } from "../support/folders";
import { ipamPool, resource, route, site, sizeAsJson, vnet } from "./support";

const root = (...blocks: string[]) => folderWith({ "main.tf": blocks.join("") });
const json = (args: string, ...blocks: string[]) => sizeAsJson(root(...blocks), ...`--nodes 50${args}`.split(" "));

const HUB = vnet("hub", "10.200.0.0/22");
const WITHIN = " --within 10.1.0.0/16";

describe.each([
  ["vpn_site", "address_cidrs = [RANGE]"],
  ["local_network_gateway", "address_space = [RANGE]"],
  ["network_manager_ipam_pool", "address_prefixes = [RANGE]"],
  ["network_manager_ipam_pool_static_cidr", "address_prefixes = [RANGE]"],
  [
    "point_to_site_vpn_gateway",
    "connection_configuration {\n vpn_client_address_pool {\n address_prefixes = [RANGE]\n }\n }",
  ],
  ["express_route_circuit_peering", 'peering_type = "MicrosoftPeering"\n secondary_peer_address_prefix = RANGE'],
  ["express_route_circuit_connection", "address_prefix_ipv4 = RANGE"],
  ["virtual_network_gateway_nat_rule", "external_mapping {\n address_space = RANGE\n }"],
  ["vpn_gateway_nat_rule", "external_mapping {\n address_space = RANGE\n }"],
  ["vmware_private_cloud", "network_subnet_cidr = RANGE"],
  ["virtual_hub_route_table_route", 'destinations_type = "CIDR"\n destinations = [RANGE]'],
])("azurerm_%s", (type, body) => {
  const declaring = (range: string) => resource(type, "it", body.replace("RANGE", range));

  test("keeps subnets and the service range out of its range", () => {
    expect(json(WITHIN, HUB, declaring('"10.1.0.0/17"'))).toMatchObject({ nodeSubnet: "10.1.128.0/20", unknown: [] });
    expect(json(WITHIN, HUB, declaring('"172.29.0.0/16"')).serviceCidr).toBe("172.16.0.0/16");
  });

  test("is listed when its range is unknown", () => {
    expect(json(WITHIN, 'variable "range" {}\n', declaring("var.range")).unknown).toEqual([
      expect.stringMatching(/\.it: .*var\.range/),
    ]);
  });

  test("gives no finding when its range is malformed", () => {
    expect(checkAsJson(root(HUB, declaring('"10.1.0.0/99"'))).findings).toEqual([]);
  });
});

test.each([
  ["BGP", resource("vpn_site", "dc", "link {\n bgp {\n asn = 65001\n }\n }")],
  ["BGP", resource("express_route_circuit_peering", "dc", 'peering_type = "AzurePrivatePeering"')],
  ["Only a plan", 'data "azurerm_local_network_gateway" "dc" {\n name = "dc"\n}'],
  ["its body", 'resource "azapi_resource" "dc" {\n type = "Microsoft.Network/vpnSites@2024-05-01"\n}'],
  ["var.range", `variable "range" {}\n${route("${var.range}")}`],
])("what cannot be seen is listed: %s", (why, block) => {
  expect(json(WITHIN, block).unknown).toEqual([expect.stringContaining(why)]);
});

test("a site's default route takes nothing", () => {
  expect(json("", site("0.0.0.0/0"))).toMatchObject({ nodeSubnet: "10.0.0.0/20", serviceCidr: "172.29.0.0/16" });
});

test("a refusal names what is in the way", () => {
  const { stdout, exitCode } = command("size", root(site("10.1.0.0/16")), "--nodes", "50", "--within", "10.1.0.0/18");
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('In the way: 10.1.0.0/16 (On-premises "dc").')]);
});

describe("an IPAM pool", () => {
  const POOL = ipamPool("spokes", "10.0.0.0/12");

  test("keeps a new VNet out, though it has VNets in it", () => {
    const networks = vnet("a", "10.0.0.0/16") + vnet("b", "10.2.0.0/16");
    expect(json("", POOL, networks)).toMatchObject({ nodeSubnet: "10.16.0.0/20", unknown: [] });
  });

  test("gives way to --within, and says so, but a pool inside that block does not", () => {
    expect(json(WITHIN, POOL, ipamPool("child", "10.1.0.0/17"))).toMatchObject({
      nodeSubnet: "10.1.128.0/20",
      unknown: [expect.stringContaining('10.1.0.0/16 is in IPAM pool "spokes"')],
    });
  });

  test("leaves a literal VNet in it its own space", () => {
    expect(json("", POOL, vnet("main", "10.1.0.0/16"))).toMatchObject({ nodeSubnet: "10.1.0.0/20", unknown: [] });
  });
});

describe("a route", () => {
  test.each(["VirtualNetworkGateway", "VirtualAppliance", "None"])("to %s keeps a new VNet out", (hop) => {
    expect(json(WITHIN, HUB, route("10.1.0.0/17", hop))).toMatchObject({ nodeSubnet: "10.1.128.0/20", room: 8 });
  });

  test.each(["0.0.0.0/0", "10.0.0.0/8"])("for %s takes nothing", (prefix) => {
    expect(json(WITHIN, HUB, route(prefix))).toMatchObject({ nodeSubnet: "10.1.0.0/20", unknown: [] });
  });

  test.each(["10.0.0.0/12", "10.1.0.0/16", "10.1.0.0/17"])("for %s leaves a VNet its own space", (prefix) => {
    expect(json("", vnet("main", "10.1.0.0/16"), route(prefix))).toMatchObject({ room: 16, unknown: [] });
  });

  test.each([
    ["has a VNet in it", vnet("spoke", "10.2.0.0/16") + route("10.0.0.0/12")],
    ["leads to an appliance, and is wider than --within", route("10.0.0.0/12", "VirtualAppliance")],
  ])("that %s is a summary, and is mentioned", (_, blocks) => {
    expect(json(WITHIN, blocks)).toMatchObject({
      nodeSubnet: "10.1.0.0/20",
      unknown: [expect.stringContaining("The route for 10.0.0.0/12 is taken for a summary")],
    });
  });

  test("to a gateway with no VNet in it takes all of its range", () => {
    expect(json(WITHIN, route("10.0.0.0/12")).fits).toBe(false);
  });
});
