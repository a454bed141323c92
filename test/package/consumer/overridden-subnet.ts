// Refused only if the checks can read the framework's private fields: a stack's override shrinks a subnet, and the
// cluster that outgrows it is in another stack.
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { App, TerraformStack } from "cdktf";
import { AdvancedNetworkingCluster, HybridClusterVnet } from "cdktf-aks-vnet";

const app = new App();
const platform = new TerraformStack(app, "platform");
const shop = new TerraformStack(app, "shop");
for (const stack of [platform, shop]) new AzurermProvider(stack, "azurerm", { features: [{}] });

const network = new HybridClusterVnet(platform, "network", {
  resourceGroupName: "platform",
  location: "westeurope",
  addressSpace: ["10.7.0.0/20"],
});
const subnet = network.addSubnet("shop", { cidr: "10.7.0.0/22" });
new AdvancedNetworkingCluster(shop, "cluster", { network, subnet });

platform.addOverride(`resource.azurerm_subnet.${subnet.resource.friendlyUniqueId}.address_prefixes.0`, "10.7.0.0/27");
app.synth();
