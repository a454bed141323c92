import { AdvancedNetworkingCluster, HybridClusterVnet, PodNetwork } from "../../src";
import { typeErrors } from "../docs/support/type-check";
import { findingsOf, newApp, newStack, resourcesOf, synth, verdicts } from "../support/apps";
import { checkAsJson, command, folderWith } from "../support/folders";
import { paste, sizeAsJson, subnet, vnet } from "./support";

const size = (args: string, ...paths: string[]) => command("size", ...paths, ...args.split(" "));
const json = (args: string, ...paths: string[]) => sizeAsJson(...paths, ...args.split(" "));
const root = (...blocks: string[]) => folderWith({ "main.tf": blocks.join("") });

const MAIN = vnet("main", "10.1.0.0/16") + subnet("data", "main", "10.1.0.0/24");

/** A cdktf.out with VNet 10.1.0.0/16, and the network that is in it. */
function synthesized(props: object, podNetwork?: PodNetwork) {
  const app = newApp();
  const build = (stack = newStack()) => {
    const placement = { resourceGroupName: "apps", location: "westeurope", addressSpace: ["10.1.0.0/16"] };
    const network = new HybridClusterVnet(stack, "spoke", { ...placement, ...props });
    new AdvancedNetworkingCluster(stack, "aks", { network, podNetwork, serviceCidr: "172.20.0.0/16" });
    return { stack, network };
  };
  build(newStack("prod", app));
  app.synth();
  return { outdir: app.outdir, ...build() };
}

describe("with no PATH", () => {
  test("gives the ranges, the arithmetic and the pod networks side by side", () => {
    const { stdout, stderr, exitCode } = size("--nodes 50 --within 10.1.0.0/16");
    expect([stderr, exitCode]).toEqual(["", 0]);
    expect(stdout).toContain("  Node subnet    10.1.0.0/20\n  Service CIDR   172.29.0.0/16\n");
    expect(stdout).toContain(`Node subnet: a /20 has 4,091 usable addresses
  at full scale   50 nodes x 31                    = 1,550
  in an upgrade   (50 nodes + 5 of surge) x 31     = 1,705
  in a rotation   (50 nodes + a copy of 50) x 31   = 3,100
`);
    expect(stdout).toMatch(/Clusters that fit +16 +7 +512\n/);
    expect(stdout).toMatch(/has room for 16 such clusters.*\n {2}10\.1\.0\.0\/20 +10\.1\.16\.0\/20/);
  });

  test.each([
    ["node-subnet", { nodeSubnet: "10.0.0.0/20" }],
    ["pod-subnet", { nodeSubnet: "10.0.0.0/25", podSubnet: "10.0.32.0/19" }],
    ["overlay", { nodeSubnet: "10.0.0.0/25", podCidr: "100.64.0.0/18" }],
  ])("JSON has the ranges of %s", (podNetwork, ranges) => {
    const { nodeSubnet, podSubnet, podCidr, serviceCidr } = json(`--nodes 50 --pod-network ${podNetwork}`);
    expect({ nodeSubnet, podSubnet, podCidr, serviceCidr }).toEqual({ ...ranges, serviceCidr: "172.29.0.0/16" });
  });

  test("its defaults are the constructs'", () => {
    const stack = newStack();
    const { typescript, serviceCidr, maxPods, hcl } = json("--nodes 3");
    paste(typescript.replace(/^ {2}(serviceCidr|systemPool).*$/gm, ""), { stack });
    const [{ default_node_pool: pool, network_profile: profile }] = resourcesOf(synth(stack), "kubernetes_cluster");
    expect([profile.service_cidr, pool.max_pods]).toEqual([serviceCidr, maxPods]);
    expect(hcl).toContain(`max_surge = "${pool.upgrade_settings.max_surge}"`);
    expect(hcl).toContain(`"${pool.vm_size}"`);
  });

  test("keeps out of what AKS reserves, and keeps the cluster's own ranges out of the block", () => {
    expect(json("--nodes 50 --within 172.28.0.0/14")).toMatchObject({ room: 32, serviceCidr: "172.16.0.0/16" });
    expect(json("--nodes 50 --within 100.64.0.0/16 --pod-network overlay").podCidr).toBe("100.65.0.0/18");
  });

  test("says what no range mends, and what the checks do not ask for", () => {
    expect(size("--nodes 1").stdout).toContain("With one node, cluster DNS stops");
    expect(size("--nodes 50 --pod-network overlay").stdout).toContain("To rotate a pool at full scale, use a /17.");
  });
});

describe("with a PATH", () => {
  test.each(["", " --within 10.1.0.0/16"])("uses its VNet, around the subnets, given '%s'", (within) => {
    const proposal = json(`--nodes 10${within}`, root(MAIN));
    expect(proposal).toMatchObject({ nodeSubnet: "10.1.4.0/22", vnet: { name: "main" }, room: 63, unknown: [] });
    expect(proposal.hcl).toContain("virtual_network_name = azurerm_virtual_network.main.name");
  });

  test("cuts a new VNet from a larger block", () => {
    const folder = root(MAIN, vnet("hub", "10.0.0.0/16"));
    expect(json("--nodes 10 --within 10.0.0.0/14", folder)).toMatchObject({ nodeSubnet: "10.2.0.0/22", vnet: null });
    expect(json("--nodes 10", folder)).toMatchObject({ nodeSubnet: "10.2.0.0/22", within: ["10.0.0.0/8"] });
  });

  test("twelve clusters, each pasted before the next is sized, share a /16 with no finding", () => {
    const files: Record<string, string> = { "main.tf": MAIN };
    const rooms = Array.from({ length: 12 }, (_, at) => {
      const { hcl, room } = json("--nodes 50", folderWith(files));
      files[`cluster-${at}.tf`] = hcl;
      return room;
    });
    expect(rooms).toEqual([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4]);
    const { findings, clusters } = checkAsJson(folderWith(files));
    expect([verdicts(findings), clusters.length]).toEqual([[], 12]);
  });

  test("keeps clear of the subnets of every root, in a repository or in several PATHs", () => {
    const folder = folderWith({ "dev/main.tf": MAIN, "prod/main.tf": MAIN + subnet("more", "main", "10.1.4.0/22") });
    for (const paths of [[folder], [`${folder}/dev`, `${folder}/prod`]]) {
      expect(json("--nodes 10 --within 10.1.0.0/16", ...paths).nodeSubnet).toBe("10.1.8.0/22");
    }
  });

  test("in a cdktf.out, keeps clear of peers and on-premises, and its TypeScript joins the network", () => {
    const hub = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/hub/providers/Microsoft.Network";
    const { outdir, stack, network } = synthesized({
      hub: { vnetId: `${hub}/virtualNetworks/hub`, addressSpace: ["172.29.0.0/22"] },
      onPremisesRanges: ["172.16.0.0/16", "100.64.0.0/16"],
    });
    const proposal = json("--nodes 50 --pod-network overlay", outdir);
    expect(proposal).toMatchObject({
      nodeSubnet: "10.1.128.0/25",
      serviceCidr: "172.17.0.0/16",
      podCidr: "100.65.0.0/18",
    });
    const before = verdicts(findingsOf(stack));
    paste(proposal.typescript, { stack, network });
    expect(new Set(verdicts(findingsOf(stack)))).toEqual(new Set(before));
    expect(resourcesOf(synth(stack), "kubernetes_cluster")).toHaveLength(2);
  });

  test.each([
    ["shares an overlay's pod range", PodNetwork.overlay(), "100.64.0.0/18"],
    ["keeps clear of kubenet's, which is routed", PodNetwork.kubenet(), "100.68.0.0/18"],
  ])("%s", (_, podNetwork, podCidr) => {
    expect(json("--nodes 50 --pod-network overlay", synthesized({}, podNetwork).outdir).podCidr).toBe(podCidr);
  });

  test("an on-premises summary blocks no subnet, and is mentioned for a new VNet", () => {
    const { outdir } = synthesized({ onPremisesRanges: ["10.0.0.0/8", "10.2.0.0/16"] });
    expect(json("--nodes 10", outdir)).toMatchObject({ nodeSubnet: "10.1.128.0/22", unknown: [] });
    expect(json("--nodes 10 --within 10.2.0.0/15", outdir)).toMatchObject({
      nodeSubnet: "10.3.0.0/22",
      unknown: [expect.stringContaining("10.0.0.0/8 has VNets in it")],
    });
  });

  test("an on-premises default route leaves a service range", () => {
    expect(json("--nodes 10", synthesized({ onPremisesRanges: ["0.0.0.0/0"] }).outdir).serviceCidr).toBe(
      "172.29.0.0/16",
    );
  });

  test("warns that a VNet with inline subnets would delete the pasted one", () => {
    const inline = 'subnet {\n name = "a"\n address_prefixes = ["10.1.0.0/22"]\n }';
    const { nodeSubnet, hcl } = json("--nodes 10", root(vnet("main", "10.1.0.0/16", inline)));
    expect([nodeSubnet, hcl]).toEqual(["10.1.4.0/22", expect.stringMatching(/^# The VNet lists its subnets inline/)]);
  });
});

describe("what is unknown", () => {
  const VARIABLE = 'variable "range" {}\n';

  test("a subnet's range is reported in both formats, until it is given", () => {
    const folder = root(VARIABLE, MAIN, subnet("apps", "main", "var.range"));
    expect(size("--nodes 10", folder).stdout).toMatch(
      /what looks free may be taken:\n {2}azurerm_subnet\.apps: .*var\.range/,
    );
    expect(size("--nodes 10 --format json", folder).stderr).toContain(
      "The ranges may not be free. azurerm_subnet.apps",
    );
    expect(json("--nodes 10 --var range=10.1.4.0/22", folder)).toMatchObject({
      nodeSubnet: "10.1.8.0/22",
      unknown: [],
    });
  });

  test("the only VNet's space is an error, unless --within names a block", () => {
    const folder = root(VARIABLE, vnet("main", "var.range"));
    expect(size("--nodes 10", folder)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("var.range") });
    expect(json("--nodes 10 --within 10.1.0.0/16", folder).unknown).toEqual([expect.stringContaining("var.range")]);
  });

  test("so are a module and a root that cannot be read", () => {
    const folder = folderWith({
      "net/main.tf": `${MAIN}module "spokes" {\n source = "Azure/spokes/azurerm"\n}`,
      "old/main.tf": 'resource "a" "b" {',
    });
    expect(json("--nodes 10", folder).unknown).toEqual([
      expect.stringContaining("Could not read old"),
      expect.stringContaining("module.spokes"),
    ]);
  });
});

describe("when nothing fits", () => {
  test("it says what would, and each of those is the most that does", () => {
    const { stdout, exitCode } = size("--nodes 30 --within 10.1.0.0/22");
    expect(exitCode).toBe(1);
    expect(stdout).toContain(`It needs a /21, and the largest free block is 10.1.0.0/22.

Any one of these would fit:
  --pod-network overlay
  --max-pods 15
  --nodes 16
  --within a free /21
`);
    const changes = ["30 --max-pods 15", "30 --max-pods 16", "16", "17"];
    expect(changes.map((change) => size(`--within 10.1.0.0/22 --nodes ${change}`).exitCode)).toEqual([0, 1, 0, 1]);
  });

  test("JSON has the alternatives, and no range", () => {
    const refusal = json("--nodes 50 --pod-network pod-subnet --within 10.1.0.0/19");
    expect(refusal.nodeSubnet).toBeUndefined();
    expect(refusal.alternatives).toEqual({
      podNetworks: ["node-subnet", "overlay"],
      maxPods: 72,
      nodes: 31,
      withinPrefix: 18,
    });
  });

  test("no block mends a VNet's limit of addresses", () => {
    const { stdout, exitCode } = size("--nodes 1000 --max-pods 110");
    expect(exitCode).toBe(1);
    expect(stdout).toContain("would have 111,000 addresses in use, and Azure's limit is 65,536");
    expect(stdout).toContain("  --max-pods 64\n  --nodes 590\n\n");
  });
});

test.each([
  ["--within 10.0.0.0/16", '"size" needs --nodes'],
  ...["0", "1e3", "2.5", "0x10", "5001"].map((n) => [`--nodes ${n}`, `--nodes cannot be "${n}". AKS takes 1 to 5,000`]),
  ["--nodes 3 --nodes 4", "--nodes is given more than once"],
  ["--nodes 3 --max-pods 251", "AKS takes 10 to 250"],
  ["--nodes 2 --max-pods 10", "Use 15 or more"],
  ["--nodes 3 --pod-network kubenet", "Use one of node-subnet, pod-subnet, overlay"],
  ["--nodes 3 --within 10.1.2.3/16", "write 10.1.0.0/16"],
  ["--nodes 3 --within fd00::/48", "is IPv6"],
  ["--nodes 3 --within 172.32.0.0/16", "is not all private space"],
  ["--nodes 3 --within 172.30.0.0/15", "which AKS reserves"],
  ["--nodes 3 --var a=b", "--var needs a PATH"],
  ["--nodes 3 --format html", "Use one of text, json"],
  ["--nodes 3 --port 1", '--port is an option of "trace", not of "size"'],
])("size %s is refused", (args, message) => {
  expect(size(args)).toEqual({ stdout: "", stderr: expect.stringContaining(message), exitCode: 2 });
});

test("the TypeScript compiles", () => {
  const blocks = [
    json("--nodes 10"),
    json("--nodes 2500 --pod-network overlay"),
    json("--nodes 10 --pod-network pod-subnet", root(MAIN)),
  ].map(({ typescript }, line) => ({ page: "size", line, language: "ts", code: typescript }));
  expect([...typeErrors(blocks).values()]).toEqual([[], [], []]);
}, 120_000);

describe("among the VNets in PATH", () => {
  test("--within means the smallest that holds it, and names the others", () => {
    const result = json(
      "--nodes 10 --within 10.1.0.0/16",
      root(vnet("all", "10.0.0.0/8"), vnet("main", "10.1.0.0/16")),
    );
    expect(JSON.stringify(result.vnet)).toContain("main");
    expect(result.unknown).toEqual([expect.stringContaining("azurerm_virtual_network.all has these addresses too")]);
  });

  test("--within may span two prefixes of one", () => {
    const split = vnet("main", '10.1.0.0/24", "10.1.1.0/24');
    expect(json("--nodes 2 --pod-network overlay --within 10.1.0.0/23", root(split))).toMatchObject({ fits: true });
  });

  test("the service range keeps clear of a routed range", () => {
    const route = `
      resource "azurerm_route" "lab" {
        name                = "lab"
        resource_group_name = "group"
        route_table_name    = "routes"
        address_prefix      = "172.29.0.0/16"
        next_hop_type       = "VirtualNetworkGateway"
      }`;
    expect(json("--nodes 10", root(MAIN, route)).serviceCidr).toBe("172.16.0.0/16");
  });
});
