// A fix for a construct names the prop that does the job. Each test does what it says, and expects the finding to go.
import { AdvancedNetworkingCluster, Egress, HybridClusterVnet, type SubnetOptions, SubnetPurpose } from "../../src";
import { newStack, problemsOf, rawStack, type Resources } from "../support/apps";
import { HUB, networkId, newNetwork, REGISTRY } from "../support/constructs";

const FORCED = { egress: Egress.virtualAppliance("10.0.1.4"), hub: HUB };
const PLACE = { resource_group_name: "group", location: "westeurope" };

const fixesOf = (stack: ReturnType<typeof newStack>) =>
  Object.fromEntries(problemsOf(stack).map(({ rule, fix }) => [rule, fix]));

function withSubnet(options: Partial<SubnetOptions>, resources: (subnetId: string) => Resources) {
  const { stack, network } = newNetwork(FORCED);
  return rawStack(resources(network.addSubnet("service", { cidr: "10.1.200.0/24", ...options }).id), stack);
}

describe("an application gateway", () => {
  const gateway = (subnet_id: string) => ({
    azurerm_application_gateway: {
      web: {
        ...PLACE,
        name: "web",
        sku: { name: "Standard_v2", tier: "Standard_v2", capacity: 2 },
        gateway_ip_configuration: { name: "main", subnet_id },
        frontend_ip_configuration: { name: "main", public_ip_address_id: networkId("group", "publicIPAddresses/web") },
      },
    },
  });
  const purpose = SubnetPurpose.APPLICATION_GATEWAY;

  test("in a plain subnet needs only the purpose", () => {
    const fix = expect.stringContaining("give the subnet the purpose SubnetPurpose.APPLICATION_GATEWAY");
    expect(fixesOf(withSubnet({}, gateway))).toEqual({ "appgw-nsg": fix, "appgw-route": fix });
    expect(fixesOf(withSubnet({ purpose }, gateway))).toEqual({});
  });

  test.each([false, true])("reaches a load balancer by its nodes' NSG (subnetsRequireNsg: %s)", (subnetsRequireNsg) => {
    const closed = (...served: ("frontends" | "gateway")[]) => {
      const { stack, network } = newNetwork({ subnetsRequireNsg });
      const cluster = new AdvancedNetworkingCluster(stack, "shop", { network });
      const frontends = network.addSubnet("frontends", { cidr: "10.1.201.0/28" });
      const subnets = { frontends, gateway: network.addSubnet("gateway", { cidr: "10.1.200.0/24", purpose }) };
      for (const name of served) cluster.addIngressSubnet(subnets[name]);
      for (const subnet of network.subnets)
        subnet.denyInbound("rest", { sources: ["*"], ports: ["*"], priority: 4000 });
      const resources = gateway(subnets.gateway.id);
      Object.assign(resources.azurerm_application_gateway.web, {
        backend_address_pool: { name: "shop", ip_addresses: ["10.1.201.4"] },
        backend_http_settings: { name: "shop", port: 443 },
      });
      return problemsOf(rawStack(resources, stack)).map(({ rule, path }) => `${rule} ${path.split("/")[2]}`);
    };
    expect(closed("frontends", "gateway")).toEqual([]);
    expect(closed("frontends")).toEqual(["gateway-backends nodes"]);
    expect(closed("gateway")).toEqual(["gateway-backends frontends"]);
  });

  test("in a subnet that was told to take the tunnel", () => {
    expect(fixesOf(withSubnet({ purpose, routed: true }, gateway))).toEqual({
      "appgw-route": expect.stringContaining("leave routed unset"),
    });
  });
});

test("a gateway for containers in a plain subnet", () => {
  const association = (subnet_id: string) => ({
    azurerm_application_load_balancer_subnet_association: { edge: { name: "edge", subnet_id } },
  });
  expect(fixesOf(withSubnet({}, association))["agc-subnet"]).toContain("SubnetPurpose.GATEWAY_FOR_CONTAINERS");
  expect(fixesOf(withSubnet({ purpose: SubnetPurpose.GATEWAY_FOR_CONTAINERS }, association))).toEqual({});
});

test("virtual nodes in a plain subnet", () => {
  const fix = (delegation?: string) => {
    const { stack, network } = newNetwork(FORCED);
    network.addSubnet("virtual", { cidr: "10.1.200.0/24", delegation });
    new AdvancedNetworkingCluster(stack, "shop", { network }).resource.putAciConnectorLinux({ subnetName: "virtual" });
    return fixesOf(stack)["virtual-node-subnet"];
  };
  expect(fix()).toBe('set its delegation to "Microsoft.ContainerInstance/containerGroups".');
  expect(fix("Microsoft.ContainerInstance/containerGroups")).toBeUndefined();
});

test("two spokes with a zone each for one service", () => {
  const fixes = (privateDnsZoneId?: string) => {
    const stack = newStack();
    for (const at of [1, 2]) {
      const place = { resourceGroupName: "group", location: "westeurope", addressSpace: [`10.${at}.0.0/16`] };
      new HybridClusterVnet(stack, `spoke${at}`, place)
        .addSubnet("links", { cidr: `10.${at}.0.0/27` })
        .addPrivateEndpoint("images", { resourceId: REGISTRY, subresource: "registry", privateDnsZoneId });
    }
    return fixesOf(stack)["duplicate-name"];
  };
  expect(fixes()).toBe("share one zone, by giving the endpoints its ID as privateDnsZoneId.");
  expect(fixes(networkId("dns", "privateDnsZones/privatelink.azurecr.io"))).toBeUndefined();
});

test("an early outbound deny", () => {
  const fix = (allowed: boolean) => {
    const { stack, network } = newNetwork();
    const { subnet } = new AdvancedNetworkingCluster(stack, "shop", { network });
    subnet.denyOutbound("internet", { destinations: ["Internet"], ports: ["*"], priority: 500 });
    if (allowed) subnet.allowOutbound("web", { destinations: ["Internet"], ports: ["443"], priority: 400 });
    return fixesOf(stack)["nsg-egress"];
  };
  expect(fix(false)).toContain("with the subnet's allowOutbound()");
  expect(fix(true)).toBeUndefined();
});
