// One probe for each function of src/synth/cdktf-patches.ts, through the public API. Each gives another result if the
// framework changes what that function relies on. local-module.ts is the probe for `sourcePathOf`.
import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { App, TerraformStack, Testing } from "cdktf";
import { AdvancedNetworkingCluster, ApiServer, HybridClusterVnet, NetworkChecks, NetworkReport } from "cdktf-aks-vnet";

const OUT = process.env.CDKTF_OUTDIR ?? tmpdir();
mkdirSync(join(OUT, "stacks"), { recursive: true });

const newApp = () => new App({ outdir: mkdtempSync(join(OUT, "app-")) });

function newStack(app: App, id: string) {
  const stack = new TerraformStack(app, id);
  new AzurermProvider(stack, "azurerm", { features: [{}] });
  return stack;
}

/** A network in stack "platform", and its cluster in stack "shop". */
function estate(cidr = "10.7.0.0/22") {
  const app = newApp();
  const [platform, shop] = [newStack(app, "platform"), newStack(app, "shop")];
  const place = { resourceGroupName: "platform", location: "westeurope" };
  const network = new HybridClusterVnet(platform, "network", { ...place, addressSpace: ["10.7.0.0/20"] });
  const subnet = network.addSubnet("shop", { cidr });
  return { app, platform, shop, subnet, cluster: new AdvancedNetworkingCluster(shop, "cluster", { network, subnet }) };
}

/** The rule that refuses the call. */
function refusalOf(call: () => unknown) {
  try {
    call();
    return "none";
  } catch (error) {
    return /error ([a-z-]+)/.exec(String(error))?.[1] ?? String(error);
  }
}

const resourcesOf = (stack: TerraformStack) => JSON.parse(Testing.synth(stack)).resource;

const probes = {
  overrideAt() {
    const { app, platform, subnet } = estate();
    platform.addOverride(
      `resource.azurerm_subnet.${subnet.resource.friendlyUniqueId}.address_prefixes.0`,
      "10.7.0.0/27",
    );
    return NetworkReport.of(app).findings.find(({ severity }) => severity === "error")?.rule;
  },

  targetOfReference() {
    const { app, shop } = estate("10.7.0.0/27");
    return [NetworkReport.of(app).findings[0]?.rule, shop.dependencies.length];
  },

  withoutFixingLogicalIds() {
    const { app, shop, cluster } = estate();
    NetworkReport.of(app);
    cluster.resource.overrideLogicalId("kept");
    return Object.keys(resourcesOf(shop).azurerm_kubernetes_cluster);
  },

  chooseLogicalIdLate() {
    const stack = newStack(newApp(), "shared");
    const network = HybridClusterVnet.fromExisting(stack, "network", {
      vnetId:
        "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/a",
      location: "westeurope",
      addressSpace: ["10.7.0.0/20"],
      subnets: [{ name: "nodes", cidr: "10.7.0.0/22" }],
    });
    const apiServer = ApiServer.privateEndpoint();
    for (const id of ["a", "b"]) new AdvancedNetworkingCluster(stack, id, { network, apiServer });
    return Object.keys(resourcesOf(stack).azurerm_private_dns_zone).map((id) => id.split("_")[0]);
  },

  allocateLogicalIdsAt() {
    const { shop, cluster } = estate();
    new AdvancedNetworkingCluster(shop, "renamed", {
      network: cluster.network,
      subnet: cluster.subnet,
      movedFrom: "old",
    });
    return Object.keys(resourcesOf(shop).azurerm_kubernetes_cluster);
  },

  wrapOutput() {
    const { shop, cluster } = estate();
    cluster.resource.dependsOn = ["terraform_data.mine"];
    const { depends_on } = resourcesOf(shop).azurerm_kubernetes_cluster.cluster;
    const inHcl = /depends_on[^\]]*terraform_data\.mine[^\]]*azurerm_role_assignment/.test(Testing.synthHcl(shop));
    return [...depends_on.map((address: string) => address.split(".")[0]), inHcl];
  },

  reviseArguments() {
    const { shop } = estate();
    shop.addOverride("terraform.required_providers.azurerm.version", "~> 5.0");
    const { node_provisioning_profile } = resourcesOf(shop).azurerm_kubernetes_cluster.cluster;
    return [node_provisioning_profile, /node_provisioning_profile \{\s*mode = "Manual"/.test(Testing.synthHcl(shop))];
  },

  captureJson() {
    const app = newApp();
    const stack = newStack(app, "raw");
    const subnet = { name: "a", resourceGroupName: "a", virtualNetworkName: "a", addressPrefixes: ["10.7.0.0/24"] };
    new Subnet(stack, "subnet", subnet);
    NetworkChecks.attach(stack);
    let writes = 0;
    const toTerraform = stack.toTerraform.bind(stack);
    stack.toTerraform = () => (writes++, toTerraform());
    app.synth();
    return writes;
  },

  wrapAppSynth() {
    const { app } = estate("10.7.0.0/27");
    const refusal = refusalOf(() => App.prototype.synth.call(app));
    return [refusal, existsSync(join(app.outdir, "stacks", "platform", "cdk.tf.json"))];
  },

  beforeStackValidation() {
    const app = newApp();
    NetworkChecks.attach(app);
    const stack = newStack(app, "later");
    const subnet = { name: "a", resourceGroupName: "a", virtualNetworkName: "a", addressPrefixes: ["10.7.0.5/24"] };
    new Subnet(stack, "subnet", subnet);
    return refusalOf(() => Testing.synth(stack, true));
  },
};

console.log(JSON.stringify(Object.fromEntries(Object.entries(probes).map(([name, probe]) => [name, probe()]))));
