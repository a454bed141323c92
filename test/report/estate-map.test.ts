import { HybridClusterVnet, PodNetwork } from "../../src";
import { fromPool, ipamPool, pooledVnet, route, site, subnet, vnet } from "../sizing/support";
import { newApp, newStack } from "../support/apps";
import { command, folderWith } from "../support/folders";
import { htmlOf, hub, markdownOf, rowsUnder, spoke, visibleText } from "./support";

function twoStacks() {
  const app = newApp();
  const { stack } = spoke(
    { hub, onPremisesRanges: ["192.168.0.0/17"] },
    { podNetwork: PodNetwork.overlay() },
    newStack("shop", app),
  );
  const placement = { resourceGroupName: "data", location: "westeurope" };
  new HybridClusterVnet(newStack("data", app), "lake", { ...placement, addressSpace: ["10.2.0.0/15"] });
  return { app, stack };
}

const reportOn = (files: Record<string, string>) => command("check", folderWith(files), "--format", "markdown").stdout;

test("every stack's ranges are in one map, with what is free between them", () => {
  expect(rowsUnder("Addresses", twoStacks().app)).toEqual([
    ["10.0.0.0/8", "", "", "16,579,584 addresses free"],
    ["10.0.0.0/16", "Free", "", ""],
    ["10.1.0.0/16", "VNet", "spoke", ""],
    ["10.2.0.0/15", "VNet", "lake", ""],
    ["10.4.0.0 to 10.99.255.255", "Free", "", "largest block 10.32.0.0/11"],
    ["10.100.0.0/22", "VNet", "Hub", ""],
    ["10.100.4.0 to 10.255.255.255", "Free", "", "largest block 10.128.0.0/9"],
    ["172.16.0.0/12", "", "", "851,968 addresses free"],
    ["172.16.0.0 to 172.28.255.255", "Free", "", "largest block 172.16.0.0/13"],
    ["172.29.0.0/16", "Services", "shop", ""],
    ["172.30.0.0/16", "Reserved", "", "AKS keeps it"],
    ["172.31.0.0/16", "Reserved", "", "AKS keeps it"],
    ["192.168.0.0/16", "", "", "32,768 addresses free"],
    ["192.168.0.0/17", "On-premises", "", ""],
    ["192.168.128.0/17", "Free", "", ""],
    ["100.64.0.0/10", "", "", "3,932,160 addresses free"],
    ["100.64.0.0/14", "Pods", "shop", ""],
    ["100.68.0.0 to 100.127.255.255", "Free", "", "largest block 100.96.0.0/11"],
    ["unknown", "Hub or peer", "", 'The app does not hold the peerings of VNet "Hub"'],
    ["unknown", "On-premises", "", 'The app does not hold the on-premises ranges of VNet "Hub"'],
  ]);
});

test("the page has the same map, and a bar of the part in use", () => {
  const html = htmlOf(twoStacks().app);
  expect(visibleText(html)).toContain("10.0.0.0/8 · 16,579,584 addresses free · the bar is 10.0.0.0/9");
  expect(html).toContain('<i class="vnet" style="left:min(1.563%,100% - 4px);width:1.563%" title="lake 10.2.0.0/15">');
});

test("one stack's report does not call another's range free", () => {
  expect(rowsUnder("Addresses", twoStacks().stack)).toContainEqual(["10.2.0.0/15", "VNet", "outside this report", ""]);
});

test("an on-premises summary leaves the space around the VNets free", () => {
  const { stack } = spoke({ onPremisesRanges: ["10.0.0.0/8"] });
  expect(rowsUnder("Addresses", stack).slice(0, 3)).toEqual([
    ["10.0.0.0/8", "", "", "16,711,680 addresses free"],
    ["10.0.0.0/8", "On-premises", "", "has VNets in it, so it is taken for a summary and not counted"],
    ["10.0.0.0/16", "Free", "", ""],
  ]);
  expect(markdownOf(stack)).toContain("Nothing known is in 192.168.0.0/16, 100.64.0.0/10.");
});

test("namesakes are told apart, and their overlap is stated", () => {
  const markdown = reportOn({
    "dev/main.tf": vnet("main", "10.1.0.0/20"),
    "prod/main.tf": vnet("main", "10.1.0.0/16"),
  });
  expect(markdown).toContain("| ↳ 10.1.0.0/16 | VNet | `main (prod:azurerm_virtual_network.main)` |  |");
  expect(markdown).toContain(
    "| ↳ 10.1.0.0/20 | VNet | `main (dev:azurerm_virtual_network.main)` | overlaps 10.1.0.0/16 of main",
  );
});

test("an unknown range is said to be unknown, and a public one is listed apart", () => {
  const networks = vnet("main", "var.space") + subnet("a", "main", "10.1.0.0/24") + vnet("edge", "20.1.0.0/24");
  const markdown = reportOn({ "main.tf": `variable "space" {}\n${networks}` });
  expect(markdown).toContain("1 range is unknown, and may lie in what looks free.");
  expect(markdown).toMatch(
    /\| 20\.1\.0\.0\/24 \| VNet \| `edge` \| {2}\|\n\| unknown \| VNet \| `main` \| .*var\.space/,
  );
});

test("a site, a route and an IPAM pool are not free, and what is in a pool is no overlap", () => {
  const declared = site("10.0.0.0/16") + route("10.1.0.0/16") + ipamPool("spokes", "10.2.0.0/15");
  expect(reportOn({ "main.tf": declared + vnet("main", "10.2.0.0/16") })).toContain(`16,515,072 addresses free |
| ↳ 10.0.0.0/16 | On-premises | \`dc\` |  |
| ↳ 10.1.0.0/16 | Routed | \`away\` |  |
| ↳ 10.2.0.0/15 | IPAM pool | \`spokes\` |  |
| ↳ 10.2.0.0/16 | VNet | \`main\` | in IPAM pool spokes |
| ↳ 10.4.0.0 to 10.255.255.255 | Free |`);
});

test.each(["0.0.0.0/0", "10.0.0.0/8", "10.1.0.0/16", "10.1.2.0/24", "20.1.0.0/24"])(
  "a route for %s has no row",
  (prefix) => {
    expect(reportOn({ "main.tf": vnet("main", "10.1.0.0/16") + route(prefix) })).not.toContain("| Routed |");
  },
);

test.each([
  ["unknown", `variable "space" {}\n${vnet("main", "var.space")}`],
  ["from a pool", pooledVnet("main", fromPool(65_536))],
])("a subnet has a row when its VNet's space is %s", (_, network) => {
  const markdown = reportOn({ "main.tf": network + subnet("a", "main", "10.0.0.0/20") });
  expect(markdown).toContain("16,773,120 addresses free |\n| ↳ 10.0.0.0/20 | Subnet | `main/a` |  |");
  expect(markdown).toContain("Nothing known is in 172.16.0.0/12,");
});
