import { join } from "node:path";
import { type App, TerraformElement, TerraformResource, TerraformStack, TerraformVariable, Testing } from "cdktf";
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { Construct } from "constructs";
import { AdvancedNetworkingCluster, HybridClusterVnet, PodNetwork } from "../../src";
import { newApp, newStack, problemsOf, synth, synthApp } from "../support/apps";
import { checkAsJson, folderWith } from "../support/folders";
import { planBetween } from "../support/plans";

const PLACE = { resourceGroupName: "group", location: "westeurope", addressSpace: ["10.1.0.0/16"] };

function setting(stack = newStack("prod")) {
  const network = new HybridClusterVnet(stack, "network", PLACE);
  const team = new Construct(stack, "team");
  const cluster = (scope: Construct, id: string, props = {}) =>
    new AdvancedNetworkingCluster(scope, id, { network, ...props });
  return { stack, network, team, cluster };
}

test("a cluster keeps its address, its names, its table in the network and the user's children", () => {
  const { stack, team, cluster } = setting();
  const moved = cluster(team, "aks", { movedFrom: "shop", podNetwork: PodNetwork.kubenet() });
  new TerraformResource(moved, "mine", { terraformResourceType: "terraform_data" });
  const { resource, moved: blocks = [] } = synth(stack);
  expect(resource.azurerm_kubernetes_cluster).toMatchObject({ shop: { name: "shop", dns_prefix: "shop" } });
  expect(Object.values(resource.azurerm_route_table)).toMatchObject([{ name: "network-for-shop-routes" }]);
  expect(Object.keys(resource.terraform_data)).toEqual([expect.stringMatching(/^shop_mine_/)]);
  expect(JSON.stringify([resource, blocks])).not.toMatch(/team|aks"/);
});

test("findings name the present path", () => {
  const { stack, team, cluster } = setting();
  cluster(team, "aks", { movedFrom: "shop", serviceCidr: "10.1.0.0/24" });
  expect(problemsOf(stack)[0].path).toBe("prod/team/aks");
});

test("a stack's own way to allocate ids sees the earlier place", () => {
  class Legible extends TerraformStack {
    protected override allocateLogicalId(element: any) {
      const { path } = TerraformElement.isTerraformElement(element) ? element.node : element;
      return path.replace(/\W+/g, "_");
    }
  }
  const stack = new Legible(newApp(), "prod");
  new AzurermProvider(stack, "azurerm", { features: [{}] });
  const { team, cluster } = setting(stack);
  cluster(team, "aks", { movedFrom: "old/shop" });
  expect(Object.keys(synth(stack).resource.azurerm_kubernetes_cluster)).toEqual(["prod_old_shop_Default"]);
});

describe("a path", () => {
  test("that is still in use is refused, whichever comes first", () => {
    const first = setting();
    first.cluster(first.stack, "shop");
    expect(() => first.cluster(first.team, "aks", { movedFrom: "shop" })).toThrow("but prod/shop is still there");

    const second = setting();
    second.cluster(second.team, "aks", { movedFrom: "shop" });
    second.cluster(second.stack, "shop");
    expect(() => Testing.synth(second.stack, true)).toThrow("but prod/shop is still there");
  });

  test("that two constructs claim is refused", () => {
    const { stack, team, cluster } = setting();
    for (const id of ["a", "b"]) cluster(team, id, { movedFrom: "shop" });
    expect(() => Testing.synth(stack, true)).toThrow(/prod\/team\/a\S* and prod\/team\/b\S* would be one resource/);
  });

  test("that differs from another only in what an address leaves out is refused", () => {
    const { stack, team, cluster } = setting();
    cluster(team, "a", { movedFrom: "./shop/Default" });
    cluster(team, "b", { movedFrom: "shop" });
    expect(() => Testing.synth(stack, true)).toThrow("would be one resource");
  });

  test("may pass to the wrapper", () => {
    const { stack, team, cluster } = setting();
    new TerraformResource(team, "Default", { terraformResourceType: "terraform_data" });
    cluster(team, "aks", { movedFrom: "team" });
    expect(Object.keys(synth(stack).resource.azurerm_kubernetes_cluster)).toEqual(["team"]);
  });

  test.each([" shop ", "/shop", "shop/", "./shop"])("may be typed as %j", (movedFrom) => {
    const { stack, team, cluster } = setting();
    cluster(team, "aks", { movedFrom });
    expect(Object.keys(synth(stack).resource.azurerm_kubernetes_cluster)).toEqual(["shop"]);
  });

  test.each([
    ["prod/shop", 'Write "shop", or "./prod/shop"'],
    ["shop/Default", 'Write "shop", or "./shop/Default"'],
    ["team/aks", "which is where it is now"],
    ["../other/shop", "earlier path below its stack"],
    ["", "movedFrom"],
    [7, "movedFrom"],
  ])("is refused as %j", (movedFrom, message) => {
    const { team, cluster } = setting();
    expect(() => cluster(team, "aks", { movedFrom })).toThrow(message);
  });

  test("is refused as a token", () => {
    const { stack, team, cluster } = setting();
    const movedFrom = new TerraformVariable(stack, "path", { type: "string" }).stringValue;
    expect(() => cluster(team, "aks", { movedFrom })).toThrow("as a literal");
  });
});

test.each(["shop", "aks"])("check --plan names the prop for a cluster that was wrapped as %s", (id) => {
  const deployed = setting();
  deployed.cluster(deployed.stack, "shop");
  const wanted = setting();
  wanted.cluster(wanted.team, id);
  const app = wanted.stack.node.root as App;
  const plan = planBetween(synth(deployed.stack), synthApp(app).prod);
  const file = join(folderWith({ "plan.json": JSON.stringify(plan) }), "plan.json");
  const { findings } = checkAsJson(app.outdir, "--plan", file);
  expect(findings[0]).toMatchObject({ severity: "error", fix: expect.stringContaining("earlier path as movedFrom") });
});

test("a cluster that is wrapped as Default can open a flow", () => {
  const { stack, network, team, cluster } = setting();
  const db = network.addSubnet("db", { cidr: "10.1.200.0/24" });
  cluster(team, "Default", { name: "shop" }).allowTo("orders", db, { ports: ["5432"], priority: 2000 });
  expect(problemsOf(stack)).toEqual([]);
});
