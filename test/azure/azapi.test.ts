import { checkAsJson, folderWith } from "../support/folders";

const GROUP = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/group";

const azapi = (name, type, parent, body, more = "") => `
resource "azapi_resource" "${name}" {
  type      = "${type}@2025-01-01"
  name      = "${name}"
  parent_id = ${parent}
  location  = "westeurope"
  body      = ${body}
  ${more}
}`;
const vnet = (more = "", parent = `"${GROUP}"`) =>
  azapi(
    "vnet",
    "Microsoft.Network/virtualNetworks",
    parent,
    `{ properties = { addressSpace = { addressPrefixes = ["10.1.0.0/16"] }, dhcpOptions = null, ${more} } }`,
  );
const subnet = (more = "", parent = "azapi_resource.vnet.id") =>
  azapi(
    "nodes",
    "Microsoft.Network/virtualNetworks/subnets",
    parent,
    `{ properties = { addressPrefix = "10.1.0.0/24", addressPrefixes = null, ${more} } }`,
  );
const NETWORK = vnet() + subnet();

/** With the default profile, the /24 holds seven nodes and one more for an upgrade. */
const cluster = ({
  pool = "count = 3",
  pools = "",
  subnetId = "azapi_resource.nodes.id",
  profile = 'networkPlugin = "azure"',
  type = "Microsoft.ContainerService/managedClusters",
  wrap = (body) => body,
} = {}) =>
  azapi(
    "aks",
    type,
    `"${GROUP}"`,
    wrap(`{ properties = {
      agentPoolProfiles = [${pools} { name = "system", mode = "System", maxPods = null, vnetSubnetID = ${subnetId}, ${pool} }]
      networkProfile    = { ${profile} }
    } }`),
    'identity { type = "SystemAssigned" }',
  );

const check = (text) => checkAsJson(folderWith({ "main.tf": text }));
const rulesOf = (text, severity) =>
  check(text)
    .findings.filter((finding) => finding.severity === severity)
    .map(({ rule }) => rule);
const errors = (text) => rulesOf(text, "error");
const CROWDED = { pool: "count = 20" };

describe("an azapi cluster", () => {
  test("is judged with its network", () => {
    const { findings, clusters } = check(NETWORK + cluster());
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(clusters).toEqual([{ path: "azapi_resource.aks", unchecked: [] }]);
    expect(errors(NETWORK + cluster(CROWDED))).toEqual(["subnet-capacity"]);
  });

  test.each([
    ["jsonencode", { wrap: (body) => `jsonencode(${body})` }],
    ["a type in lower case", { type: "microsoft.containerservice/managedclusters" }],
    ["a property in another case", { wrap: (body) => body.replace("vnetSubnetID", "vnetSubnetId") }],
    ["the subnet's output", { subnetId: "azapi_resource.nodes.output.id" }],
    ["an ID made from the VNet's", { subnetId: '"${azapi_resource.vnet.id}/subnets/nodes"' }],
    [
      "a body that is wholly known text",
      {
        subnetId: `"${GROUP}/providers/Microsoft.Network/virtualNetworks/vnet/subnets/nodes"`,
        wrap: (body) => `jsonencode(${body})`,
      },
    ],
  ])("is read with %s", (_, options) => {
    expect(errors(NETWORK + cluster({ ...CROWDED, ...options }))).toEqual(["subnet-capacity"]);
  });

  test("is unchecked when its body is unknown", () => {
    const text = `${NETWORK}\nvariable "body" {}${cluster({ wrap: () => "var.body" })}`;
    expect(errors(text)).toEqual([]);
    expect(check(text).clusters[0].unchecked).toContain("service-cidr-subnet-overlap");
  });

  describe("whose nulls a for expression drops", () => {
    const filtered = (pool) =>
      `${NETWORK}\nvariable "unset" {}` +
      cluster({
        wrap: () => `{ properties = { for k, v in {
          dnsPrefix         = var.unset
          networkProfile    = { networkPlugin = "azure" }
          agentPoolProfiles = [merge({ maxPods = 30 }, { for k, v in { ${pool} } : k => v if v != null }, { name = "system" })]
        } : k => v if v != null } }`,
      });
    const crowded = "count = 20, vnetSubnetID = azapi_resource.nodes.id";

    test("is judged though other properties are unknown", () => {
      expect(errors(filtered(`${crowded}, tags = var.unset, maxPods = null`))).toEqual(["subnet-capacity"]);
    });

    test("is unchecked when one that matters is", () => {
      const text = filtered(`${crowded}, maxPods = var.unset`);
      expect(errors(text)).toEqual([]);
      expect(check(text).clusters[0].unchecked).toContain("subnet-capacity");
    });

    test.each([
      "length(local.some)",
      "length(merge(local.some, { c = 1 }))",
      'contains(keys(local.some), "b") ? 20 : 21',
    ])("leaves %s unknown", (count) => {
      const some =
        'variable "unset" {}\nlocals { some = { for k, v in { a = 1, b = var.unset } : k => v if v != null } }';
      const { clusters } = check(`${some}${NETWORK}${cluster({ pool: `count = ${count}` })}`);
      expect(clusters[0].unchecked).toContain("subnet-capacity");
    });
  });

  test("leaves the size of what AKS Automatic provisions unchecked", () => {
    const body = "{ properties = { hostedSystemProfile = { nodeSubnetID = azapi_resource.nodes.id } } }";
    const text = NETWORK + cluster({ wrap: () => body });
    expect(errors(text)).toEqual([]);
    expect(check(text).clusters[0].unchecked).toContain("subnet-capacity");
    expect(errors(text.replaceAll("10.1.", "10.0."))).toEqual(["service-cidr-subnet-overlap"]);
  });

  test("may leave its API server's delegation to AKS only if Terraform ignores it", () => {
    const withSubnet = (lifecycle) => `${NETWORK}
      resource "azurerm_subnet" "api" {
        name                 = "api"
        resource_group_name  = "group"
        virtual_network_name = "vnet"
        address_prefixes     = ["10.1.1.0/28"]
        lifecycle { ${lifecycle} }
      }${cluster().replace("networkProfile", "apiServerAccessProfile = { subnetId = azurerm_subnet.api.id }\nnetworkProfile")}`;
    expect(errors(withSubnet(""))).toContain("api-subnet");
    expect(errors(withSubnet("ignore_changes = [delegation]"))).not.toContain("api-subnet");
  });

  test("is an overlay when it names no plugin", () => {
    expect(errors(NETWORK + cluster({ ...CROWDED, profile: "" }))).toEqual([]);
    expect(errors(NETWORK + cluster({ profile: 'podCidr = "10.1.0.0/16"' }))).toEqual(["pod-cidr-subnet-overlap"]);
  });

  test.each([
    ["a service range alone", { profile: 'networkPlugin = "azure", serviceCidr = "10.0.0.0/16"' }],
    ["an unused pod range", { profile: 'networkPlugin = "azure", podCidr = "192.168.0.0/16"' }],
    ["the policy none", { profile: 'networkPlugin = "kubenet", networkPolicy = "none"' }],
    ["unused bounds", { pool: "count = 3, minCount = 1, maxCount = 4" }],
    ["no unavailable nodes", { pool: 'count = 3, upgradeSettings = { maxUnavailable = "0" }' }],
  ])("may have %s", (_, options) => {
    expect(errors(NETWORK + cluster(options))).toEqual([]);
  });

  test("needs Cilium for advanced security", () => {
    const profile = 'networkPlugin = "azure", advancedNetworking = { security = { enabled = true } }';
    expect(errors(NETWORK + cluster({ profile }))).toEqual(["mode-matrix"]);
    expect(errors(NETWORK + cluster({ profile: `${profile}, networkDataplane = "cilium"` }))).toEqual([]);
  });

  test("may be dual-stack with static blocks, with a warning", () => {
    const pods = subnet().replaceAll("nodes", "pods").replace("10.1.0.0/24", "10.1.16.0/20");
    const dualStack = (mode) =>
      NETWORK +
      pods +
      cluster({
        pool: `podSubnetID = azapi_resource.pods.id, podIPAllocationMode = "${mode}"`,
        profile: 'networkPlugin = "azure", ipFamilies = ["IPv4", "IPv6"]',
      });
    expect(errors(dualStack("DynamicIndividual"))).toContain("mode-matrix");
    expect(errors(dualStack("StaticBlock"))).not.toContain("mode-matrix");
    expect(rulesOf(dualStack("StaticBlock"), "warning")).toContain("mode-matrix");
  });

  test("may authorize a service tag", () => {
    const access = 'apiServerAccessProfile = { authorizedIPRanges = ["ChaosStudio", "198.51.100.0/24"] }';
    const text = NETWORK + cluster().replace("networkProfile", `${access}\n$&`);
    expect(errors(text)).toEqual([]);
    expect(rulesOf(text, "warning")).toContain("authorized-ranges");
  });

  test("counts every pool, inline or not", () => {
    const properties = "count = 3, vnetSubnetID = azapi_resource.nodes.id";
    const inline = cluster({ pools: `{ name = "inline", mode = "User", ${properties} },` });
    const type = "Microsoft.ContainerService/managedClusters/agentPools";
    const own = azapi("own", type, "azapi_resource.aks.id", `{ properties = { ${properties} } }`);
    expect(errors(NETWORK + inline)).toEqual([]);
    expect(errors(NETWORK + inline + own)).toEqual(["subnet-capacity"]);
  });

  test.each([
    'name = "system"\nparent_id = azapi_resource.aks.id',
    'resource_id = "${azapi_resource.aks.id}/agentPools/system"',
  ])("takes an update of its default pool: %j", (target) => {
    const update = (properties) => `
      resource "azapi_update_resource" "pool" {
        type = "Microsoft.ContainerService/managedClusters/agentpools@2025-01-01"
        ${target}
        body = { properties = { ${properties} } }
      }`;
    expect(errors(NETWORK + cluster() + update("maxPods = 110, count = null"))).toEqual(["subnet-capacity"]);
    const same = update("vnetSubnetID = azapi_resource.nodes.id");
    expect(check(NETWORK + cluster() + same)).toEqual(check(NETWORK + cluster()));
  });

  test("holds the roles that azapi assigns", () => {
    const role = (scope) => {
      const definition = "/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7";
      const properties = `principalId = azapi_resource.aks.output.identity.principalId, roleDefinitionId = "${definition}"`;
      return azapi("role", "Microsoft.Authorization/roleAssignments", scope, `{ properties = { ${properties} } }`);
    };
    const missing = (scope) =>
      check(NETWORK + cluster() + role(scope)).findings.filter(({ message }) => message.includes("does not give it"));
    expect(missing("azapi_resource.vnet.id")).toEqual([]);
    expect(missing(`"${GROUP}-other"`)).toMatchObject([{ severity: "warning" }]);
  });

  test("holds the roles of its own identity", () => {
    const role = `
      resource "azurerm_role_assignment" "network" {
        scope                = azapi_resource.vnet.id
        role_definition_name = "Network Contributor"
        principal_id         = azapi_resource.aks.identity[0].principal_id
      }`;
    expect(rulesOf(NETWORK + cluster(), "warning")).toEqual(["identity-type"]);
    expect(rulesOf(NETWORK + cluster() + role, "warning")).toEqual([]);
  });
});

describe("an azapi network", () => {
  const outside = (text) => errors(text.replace("10.1.0.0/24", "10.2.0.0/24"));

  test("has inline subnets", () => {
    const inline = vnet('subnets = [{ name = "nodes", properties = { addressPrefix = "10.1.0.0/24" } }]');
    const subnetId = "azapi_resource.vnet.output.properties.subnets[0].id";
    expect(errors(inline + cluster({ ...CROWDED, subnetId }))).toEqual(["subnet-capacity"]);
  });

  test("is joined in a group that is unknown", () => {
    const text = `variable "group" {}${vnet("", "var.group")}${subnet()}`;
    expect(outside(text)).toEqual(["subnet-outside-vnet"]);
    expect(errors(text + cluster(CROWDED))).toEqual(["subnet-capacity"]);
  });

  test("is joined with azurerm's resources in both directions", () => {
    const azurermSubnet = `
      resource "azurerm_subnet" "nodes" {
        name                 = "nodes"
        resource_group_name  = "group"
        virtual_network_name = azapi_resource.vnet.name
        address_prefixes     = ["10.1.0.0/24"]
      }`;
    const azurermVnet = `
      resource "azurerm_virtual_network" "this" {
        name                = "vnet"
        resource_group_name = "group"
        location            = "westeurope"
        address_space       = ["10.1.0.0/16"]
      }`;
    expect(outside(vnet() + azurermSubnet)).toEqual(["subnet-outside-vnet"]);
    expect(outside(azurermVnet + subnet("", "azurerm_virtual_network.this.id"))).toEqual(["subnet-outside-vnet"]);
    const crowded = cluster({ ...CROWDED, subnetId: "azurerm_subnet.nodes.id" });
    expect(errors(vnet() + azurermSubnet + crowded)).toEqual(["subnet-capacity"]);
  });

  test("has delegations", () => {
    const delegated = subnet(
      'delegations = [{ name = "web", properties = { serviceName = "Microsoft.Web/serverFarms" } }]',
    );
    expect(errors(vnet() + delegated + cluster())).toEqual(["node-subnet-delegated"]);
  });

  test("lacks an attachment only if no unread type is given the subnet", () => {
    const natted = cluster({ profile: 'networkPlugin = "azure", outboundType = "userAssignedNATGateway"' });
    const attached = subnet(`natGateway = { id = "${GROUP}/providers/Microsoft.Network/natGateways/nat" }`);
    const unread = azapi("other", "Microsoft.Example/things", "azapi_resource.nodes.id", "{}");
    expect(errors(NETWORK + natted)).toEqual(["nat-gateway-missing"]);
    expect(errors(vnet() + attached + natted)).toEqual([]);
    expect(errors(NETWORK + natted + unread)).toEqual([]);
    expect(rulesOf(NETWORK + natted + unread, "unchecked")).toContain("nat-gateway-missing");
  });
});
