// What `check --plan` says of a construct that moved without movedFrom.
import { join } from "node:path";
import type { App, TerraformStack } from "cdktf";
import { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { Construct } from "constructs";
import {
  AdvancedNetworkingCluster,
  ApiServer,
  type ClusterNetwork,
  Egress,
  HubVnet,
  HybridClusterVnet,
  PodNetwork,
  SelfManagedControlPlane,
} from "../../src";
import { blocksIn } from "../../src/checker/terraform/configuration";
import { newApp, newStack, synthApp, verdicts } from "../support/apps";
import { checkAsJson, folderWith } from "../support/folders";
import { emptyPlan, planBetween } from "../support/plans";

const PLACE = { resourceGroupName: "group", location: "westeurope" };
const SPOKE = { ...PLACE, addressSpace: ["10.1.0.0/16"] };
const HUB = { ...PLACE, addressSpace: ["10.0.0.0/22"], firewall: { cidr: "10.0.0.0/26" } };
const EXISTING = {
  location: "westeurope",
  addressSpace: ["10.1.0.0/16"],
  vnetId:
    "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/group/providers/Microsoft.Network/virtualNetworks/theirs",
  subnets: [],
};
const KUBENET = { podNetwork: PodNetwork.kubenet("192.168.0.0/16") };
const ERROR = ["error change-renames"];
const WARNING = ["warning change-renames"];

// Synth warns of kubenet's retirement.
beforeEach(() => jest.spyOn(console, "warn").mockImplementation());

/** Where the construct under test is, and what it is told of its move. */
type Spot = [scope: Construct, id: string, move: { movedFrom?: string }];
type Program = (stack: TerraformStack, spot: Spot, app: App) => unknown;

interface Options {
  from?: string;
  to?: string;
  movedFrom?: string;
  /** The program after the edit, when more changes than a path. */
  edited?: Program;
  forcing?: string[];
  adjust?: (entries: any[]) => void;
  args?: string[];
}

function built(program: Program, path: string, movedFrom?: string) {
  const app = newApp();
  const stack = newStack("prod", app);
  const ids = path.split("/");
  const scope = ids.slice(0, -1).reduce<Construct>((outer, id) => new Construct(outer, id), stack);
  program(stack, [scope, ids.at(-1)!, { movedFrom }], app);
  return { folder: join(app.outdir, "stacks", "prod"), document: synthApp(app).prod };
}

function findings(program: Program, options: Options = {}) {
  const { from = "core", to = "team/core", movedFrom, edited = program, forcing, adjust, args = [] } = options;
  const { folder, document } = built(edited, to, movedFrom);
  const plan = planBetween(built(program, from).document, document, forcing);
  // The plan's configuration lists blocks, with or without instances.
  const blocks = blocksIn(document).filter(({ mode }) => mode === "resource" || mode === "data");
  plan.configuration = emptyPlan(blocks.map(({ address }) => address)).configuration;
  adjust?.(plan.resource_changes);
  const file = join(folderWith({ "plan.json": JSON.stringify(plan) }), "plan.json");
  return checkAsJson(folder, "--plan", file, ...args).findings.filter(({ rule }) => rule.startsWith("change-"));
}

const shop = (stack: TerraformStack, network: ClusterNetwork, props = {}) =>
  new AdvancedNetworkingCluster(stack, "shop", { network, ...props });
const network = ([scope, id, move]: Spot, props = {}) =>
  new HybridClusterVnet(scope, id, { ...SPOKE, ...move, ...props });
const hub = ([scope, id, move]: Spot, props = {}) => new HubVnet(scope, id, { ...HUB, ...move, ...props });
const spoke = (stack: TerraformStack, hubVnet?: HubVnet) =>
  new HybridClusterVnet(stack, "spoke", { ...SPOKE, hubVnet });
const controlPlane = ([scope, id, move]: Spot, vnet: ClusterNetwork) =>
  new SelfManagedControlPlane(scope, id, {
    ...KUBENET,
    ...move,
    network: vnet,
    resourceGroupName: "group",
    count: 3,
    subnet: vnet.addSubnet("masters", { cidr: "10.1.0.0/24" }),
    nodeSubnet: vnet.addSubnet("agents", { cidr: "10.1.16.0/20" }),
  });

const withCluster: Program = (stack, spot) => shop(stack, network(spot));
const hubWithCluster: Program = (stack, spot) => shop(stack, spoke(stack, hub(spot)));
const hubAlone: Program = (_, spot) => hub(spot);

describe.each<[string, Program, string[]]>([
  ["a network", withCluster, ERROR],
  ["a named network", (stack, spot) => shop(stack, network(spot, { name: "vnet" })), ERROR],
  ["a kubenet cluster's network", (stack, spot) => shop(stack, network(spot), KUBENET), ERROR],
  ["a network with a NAT gateway", (stack, spot) => shop(stack, network(spot, { egress: Egress.natGateway() })), ERROR],
  ["a network of deployed subnets", (stack, spot) => shop(stack, network(spot, { subnetsRequireNsg: true })), ERROR],
  [
    "a network with two subnets in use, and one of the user's own",
    (stack, spot) => {
      const vnet = network(spot, { name: "vnet" });
      const subnet = vnet.addSubnet("more", { cidr: "10.1.128.0/20" });
      shop(stack, vnet);
      new AdvancedNetworkingCluster(stack, "store", { network: vnet, subnet });
      const place = { resourceGroupName: "group", virtualNetworkName: "vnet", addressPrefixes: ["10.1.200.0/24"] };
      new Subnet(vnet, "mine", { ...place, name: "mine" });
    },
    ERROR,
  ],
  ["the network of another stack's cluster", (_, spot, app) => shop(newStack("apps", app), network(spot)), ERROR],
  ["a control plane's network", (stack, spot) => controlPlane([stack, "plane", {}], network(spot)), ERROR],
  ["a network with no cluster", (_, spot) => network(spot).addSubnet("db", { cidr: "10.1.0.0/24" }), WARNING],
  [
    "an existing network",
    (stack, [scope, id, move]) => {
      const vnet = HybridClusterVnet.fromExisting(scope, id, { ...EXISTING, ...move });
      shop(stack, vnet, { resourceGroupName: "group", subnet: vnet.addSubnet("aks", { cidr: "10.1.0.0/20" }) });
    },
    ERROR,
  ],
  ["a hub", hubWithCluster, ERROR],
  ["a hub alone", hubAlone, ERROR],
  [
    "the hub of another stack's cluster",
    (_, spot, app) => {
      const apps = newStack("apps", app);
      shop(apps, spoke(apps, hub(spot)));
    },
    ERROR,
  ],
  [
    "a kubenet cluster",
    (stack, [scope, id, move]) =>
      new AdvancedNetworkingCluster(scope, id, { network: spoke(stack), ...KUBENET, ...move }),
    ["error change-replaces-cluster"],
  ],
])("wrapping %s", (_, program, expected) => {
  test("is one finding, which names the earlier path", () => {
    const found = findings(program);
    expect(verdicts(found)).toEqual(expected);
    expect(found[0]).toMatchObject({
      path: "prod/team/core",
      fix: expect.stringContaining('give prod/team/core its earlier path as movedFrom: "core"'),
    });
  });

  test("changes no resource once the fix is followed", () => {
    expect(built(program, "team/core", "core").document.resource).toEqual(built(program, "core").document.resource);
  });
});

describe("the earlier path", () => {
  test.each([
    ["team/core", "core", "team/core"],
    ["a_b/core", "team/core", "a_b/core"],
    ["a/b/core", "team/core", "a/b/core"],
    ["team-core/core", "core", "team-core/core"],
    ["my.net", "team/my.net", "my.net"],
    ["prod/core", "core", "./prod/core"],
    ["old", "core", "old"],
  ])("from %s to %s is %s", (from, to, path) => {
    const found = findings(withCluster, { from, to });
    expect(found).toMatchObject([{ severity: "error", fix: expect.stringContaining(`movedFrom: "${path}"`) }]);
    expect(findings(withCluster, { from, to, movedFrom: path })).toEqual([]);
  });

  test("is not guessed when the address has lost part of it", () => {
    expect(findings(withCluster, { from: "my.team/core" })).toMatchObject([
      { fix: "give prod/team/core its earlier path as movedFrom." },
    ]);
  });

  test("is given for a cluster with a new id", () => {
    const program: Program = (stack, [scope, id]) =>
      new AdvancedNetworkingCluster(scope, id, { network: spoke(stack) });
    expect(findings(program, { to: "store" })).toMatchObject([
      { rule: "change-deletes-cluster", fix: expect.stringContaining('movedFrom: "core"') },
    ]);
  });
});

describe("a hub", () => {
  test("names its firewall and the cluster that needs it", () => {
    const [{ message }] = findings(hubWithCluster);
    expect(message).toMatch(/VNet "core".*firewall "core-firewall".*running cluster "shop"/);
  });

  test("with a new id may be a new hub, so only a running cluster makes it an error", () => {
    expect(verdicts(findings(hubWithCluster, { to: "center" }))).toEqual(ERROR);
    expect(findings(hubAlone, { to: "center" })).toMatchObject([
      { severity: "warning", fix: expect.stringMatching(/^if it is the same network.*movedFrom: "core"/) },
    ]);
  });

  test("with no firewall is still needed by its peers", () => {
    const program: Program = (stack, spot) => shop(stack, spoke(stack, hub(spot, { firewall: undefined })));
    expect(verdicts(findings(program))).toEqual(ERROR);
  });

  test("is the fix of a cluster that is replaced for its zone", () => {
    const program: Program = (stack, spot) =>
      shop(stack, spoke(stack, hub(spot)), { apiServer: ApiServer.privateEndpoint() });
    const found = findings(program, { forcing: ["private_dns_zone_id"] });
    expect(verdicts(found).sort()).toEqual([...ERROR, "error change-replaces-cluster"]);
    for (const { fix } of found) expect(fix).toContain('give prod/team/core its earlier path as movedFrom: "core"');
  });
});

describe("a wrapped control plane", () => {
  const program: Program = (stack, spot) => controlPlane(spot, spoke(stack));

  test("is a warning, and none with movedFrom", () => {
    expect(findings(program)).toMatchObject([
      {
        rule: "change-renames",
        severity: "warning",
        path: "prod/team/core",
        fix: expect.stringContaining("movedFrom"),
      },
    ]);
    expect(findings(program, { movedFrom: "core" })).toEqual([]);
  });

  test("is an error once nodes have written to its table", () => {
    const adjust = (entries: any[]) => {
      const table = entries.find(({ type, change }) => type === "azurerm_route_table" && !change.after);
      table.change.before.route = [{ name: "node-0", address_prefix: "192.168.1.0/24" }];
    };
    expect(verdicts(findings(program, { adjust }))).toEqual(ERROR);
  });
});

describe("it is no rename when", () => {
  const besides =
    (program: Program): Program =>
    (stack, spot, app) => [program(stack, spot, app), spoke(stack)];

  test("a hub that nothing uses is removed", () => {
    expect(findings(besides(hubAlone), { edited: (stack) => spoke(stack) })).toEqual([]);
  });

  test("a hub goes with its cluster, whose deletion is accepted", () => {
    const edited: Program = (stack) => spoke(stack);
    expect(findings(hubWithCluster, { edited, args: ["--allow-destroy", "azurerm_kubernetes_cluster.shop"] })).toEqual(
      [],
    );
  });

  test.each([
    ["range", { addressSpace: ["10.0.8.0/22"], firewall: { cidr: "10.0.8.0/26" } }],
    ["group", { resourceGroupName: "other" }],
    ["region", { location: "northeurope" }],
  ])("a hub goes as one in another %s comes", (_, props) => {
    expect(findings(hubAlone, { to: "center", edited: (_stack, spot) => hub(spot, props) })).toEqual([]);
  });

  test("two new networks could each be the old one", () => {
    const edited: Program = (stack, spot) => [network(spot), spoke(stack)];
    expect(findings((_, spot) => network(spot), { to: "center", edited })).toEqual([]);
  });
});

test("a renamed module call is one finding, with one moved block", () => {
  const GROUP = "/subscriptions/1/resourceGroups/group/providers/Microsoft.Network/virtualNetworks/theirs";
  const entries = (module: string, action: "create" | "delete") =>
    ["nodes", "pods"].map((name) => {
      const values = { name, resource_group_name: "group", virtual_network_name: "theirs" };
      const side = action === "create" ? { after: values } : { before: { ...values, id: `${GROUP}/subnets/${name}` } };
      const address = `module.${module}.azurerm_subnet.${name}`;
      return { address, mode: "managed", type: "azurerm_subnet", change: { actions: [action], ...side } };
    });
  const pool = { name: "apps", vnet_subnet_id: `${GROUP}/subnets/nodes`, pod_subnet_id: `${GROUP}/subnets/pods` };
  const type = "azurerm_kubernetes_cluster_node_pool";
  const kept = { address: `${type}.apps`, mode: "managed", type, change: { actions: ["no-op"], before: pool } };
  const plan = emptyPlan([], { resource_changes: [...entries("old", "delete"), ...entries("new", "create"), kept] });
  plan.configuration.root_module = { module_calls: { new: {} } };
  const source = { module: { new: { source: "acme/subnets/azurerm" } } };
  const folder = folderWith({ "main.tf.json": JSON.stringify(source), "plan.json": JSON.stringify(plan) });
  const found = checkAsJson(folder, "--plan", join(folder, "plan.json")).findings;
  expect(found.filter(({ rule }) => rule.startsWith("change-"))).toMatchObject([
    { severity: "error", path: "module.new", fix: "add a moved block from module.old to module.new." },
  ]);
});
