// A native ES module. It prints the names that each way of loading the package gives.
import { createRequire } from "node:module";
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider/index.js";
import { App, TerraformStack } from "cdktf";
import * as imported from "cdktf-aks-vnet";
import { AdvancedNetworkingCluster, DataPlane, HybridClusterVnet, PodNetwork } from "cdktf-aks-vnet";

const app = new App();
const stack = new TerraformStack(app, "esm");
new AzurermProvider(stack, "azurerm", { features: [{}] });

const network = new HybridClusterVnet(stack, "network", {
  resourceGroupName: "esm",
  location: "westeurope",
  addressSpace: ["10.1.0.0/20"],
});
new AdvancedNetworkingCluster(stack, "cluster", {
  network,
  podNetwork: PodNetwork.overlay(),
  dataPlane: DataPlane.CILIUM,
});
app.synth();

const required = createRequire(import.meta.url)("cdktf-aks-vnet");
console.log(JSON.stringify({ imported: Object.keys(imported), required: Object.keys(required) }));
