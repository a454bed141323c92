import {
  AdvancedNetworkingCluster,
  Egress,
  HubVnet,
  type HybridClusterVnetProps,
  NextHop,
  SelfManagedControlPlane,
  SubnetPurpose,
} from "../../src";
import { findingsOfRule, newStack, rawStack, resourcesOf, synth } from "../support/apps";
import { HUB, networkId, newNetwork, only } from "../support/constructs";

const POOL = networkId("connectivity", "networkManagers/platform/ipamPools/spokes");

const privateSubnetsOf = (json: any) =>
  resourcesOf(json, "subnet").flatMap(({ name, default_outbound_access_enabled: isOn }) =>
    isOn === false ? name : [],
  );

test.each([
  [true, ["links", "vms"]],
  [undefined, []],
])("with privateSubnets %s, the private subnets are %j", (privateSubnets, expected) => {
  const { stack, network } = newNetwork({ privateSubnets });
  network.addSubnet("vms", { cidr: "10.1.0.0/24" });
  network.addSubnet("links", { cidr: "10.1.1.0/24", purpose: SubnetPurpose.PRIVATE_ENDPOINTS });
  network.addSubnet("gateway", { cidr: "10.1.2.0/24", purpose: SubnetPurpose.APPLICATION_GATEWAY });
  network.addSubnet("sql", { cidr: "10.1.3.0/24", delegation: "Microsoft.Sql/managedInstances" });
  network.addSubnet("GatewaySubnet", { cidr: "10.1.4.0/24" });
  expect(privateSubnetsOf(synth(stack))).toEqual(expected);
});

test("a template creates its subnet as private", () => {
  const { stack, network } = newNetwork({ privateSubnets: true, subnetsRequireNsg: true });
  network.addSubnet("vms", { cidr: "10.1.0.0/24" });
  expect(only(synth(stack), "resource_group_template_deployment").parameters_content).toContain(
    '"defaultOutboundAccess" = false',
  );
});

test("a hub makes only its added subnets private, and its firewall is their way out", () => {
  const stack = newStack();
  new HubVnet(stack, "hub", {
    resourceGroupName: "hub",
    location: "westeurope",
    addressSpace: ["10.0.0.0/22"],
    firewall: { cidr: "10.0.0.0/26" },
    dnsForwarding: { inboundCidr: "10.0.0.96/28", outboundCidr: "10.0.0.112/28", domains: {} },
    privateSubnets: true,
  }).addSubnet("tools", { cidr: "10.0.1.0/24" });
  expect(privateSubnetsOf(synth(stack))).toEqual(["tools"]);
  expect(findingsOfRule(stack, "private-subnet-egress")).toEqual([]);
});

describe("a subnet beside a cluster", () => {
  function findings(
    props: Partial<HybridClusterVnetProps>,
    { routed = true, withMachine = true, withCluster = true } = {},
  ) {
    const { stack, network } = newNetwork({ privateSubnets: true, ...props });
    const size = (cidr: string) => (props.ipamPool ? { addressCount: 256 } : { cidr });
    network.addSubnet("nodes", size("10.1.0.0/24"));
    const { id } = network.addSubnet("vms", { ...size("10.1.1.0/24"), routed });
    if (withCluster) new AdvancedNetworkingCluster(stack, "cluster", { network });
    const card = {
      name: "jump",
      resource_group_name: "group",
      location: "westeurope",
      ip_configuration: [{ name: "main", subnet_id: id, private_ip_address_allocation: "Dynamic" }],
    };
    if (withMachine) rawStack({ azurerm_network_interface: { jump: card } }, stack);
    return findingsOfRule(stack, "private-subnet-egress").map(({ severity, path }) => `${severity} ${path}`);
  }
  const CUT_OFF = "test/network/vms";

  test("is cut off under the load balancer, which serves only the nodes", () => {
    expect(findings({})).toEqual([`warning ${CUT_OFF}`]);
    expect(findings({}, { withMachine: false })).toEqual([`note ${CUT_OFF}`]);
  });

  test("is cut off whatever range a pool gives it", () => {
    expect(findings({ addressSpace: undefined, ipamPool: { id: POOL, addressCount: 4096 } })).toEqual([
      `warning ${CUT_OFF}`,
    ]);
  });

  test.each([
    ["a NAT gateway", { egress: Egress.natGateway() }],
    ["an appliance", { egress: Egress.virtualAppliance("10.0.0.4"), hub: HUB }],
  ])("leaves through %s, unless it is not routed", (_, props) => {
    expect(findings(props)).toEqual([]);
    expect(findings(props, { routed: false })).toEqual([`warning ${CUT_OFF}`]);
  });

  test("loses what a route takes around the appliance", () => {
    const routes = [{ name: "monitor", addressPrefix: "AzureMonitor", nextHop: NextHop.internet() }];
    const props = { egress: Egress.virtualAppliance("10.0.0.4"), hub: HUB, routes };
    expect(findings(props, { withCluster: false })).toEqual([`warning ${CUT_OFF}`]);
    expect(findings(props, { withCluster: false, withMachine: false })).toEqual([]);
    expect(findings({ ...props, privateSubnets: false }, { withCluster: false })).toEqual([]);
  });

  test("is meant to be cut off in an isolated network", () => expect(findings({ egress: Egress.none() })).toEqual([]));
});

test("self-managed nodes have no load balancer of AKS's to leave through", () => {
  const { stack, network } = newNetwork({ privateSubnets: true });
  const subnet = network.addSubnet("nodes", { cidr: "10.1.0.0/20" });
  new SelfManagedControlPlane(stack, "plane", {
    network,
    subnet,
    nodeSubnet: subnet,
    resourceGroupName: "vms",
    count: 3,
  });
  expect(findingsOfRule(stack, "private-subnet-egress")).toMatchObject([
    {
      severity: "warning",
      message: expect.stringMatching(/^Subnet "nodes" is private .* nodes of "plane" have no way to the internet/),
      fix: expect.stringContaining("Egress.natGateway()"),
    },
  ]);
});

test("an appliance needs a way out of its own", () => {
  const { stack, network } = newNetwork({ privateSubnets: true, egress: Egress.virtualAppliance("10.1.1.4") });
  const { id } = network.addSubnet("appliance", { cidr: "10.1.1.0/24" });
  const card = {
    name: "router",
    resource_group_name: "group",
    location: "westeurope",
    ip_forwarding_enabled: true,
    ip_configuration: [{ name: "main", subnet_id: id, private_ip_address: "10.1.1.4" }],
  };
  rawStack({ azurerm_network_interface: { router: card } }, stack);
  expect(findingsOfRule(stack, "private-subnet-egress")).toMatchObject([
    { severity: "warning", fix: expect.stringMatching(/^give the appliance a public address/) },
  ]);
});
