// The recipe of "Importing an existing cluster" in docs/deploying.md.
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { App, TerraformStack } from "cdktf";
import { AdvancedNetworkingCluster, HybridClusterVnet } from "../../../src";

const GROUP = `/subscriptions/${process.env.ARM_SUBSCRIPTION_ID}/resourceGroups/legacy/providers`;
const CLUSTER = `${GROUP}/Microsoft.ContainerService/managedClusters/shop`;

const app = new App();
const stack = new TerraformStack(app, "adopted");
new AzurermProvider(stack, "azurerm", { features: [{}] });
stack.addOverride("terraform.required_providers.azurerm.version", ">= 4.55.0, < 5.0.0");

const legacy = HybridClusterVnet.fromExisting(stack, "legacy", {
  vnetId: `${GROUP}/Microsoft.Network/virtualNetworks/legacy`,
  location: "westeurope",
  addressSpace: ["10.8.0.0/16"],
  subnets: [{ name: "aks", cidr: "10.8.0.0/22" }],
});
const shop = new AdvancedNetworkingCluster(stack, "shop", {
  network: legacy,
  serviceCidr: "10.0.0.0/16",
  systemPool: { name: "nodepool1", vmSize: "Standard_D2s_v5", count: 3, maxPods: 30 },
  identity: {
    id: `${GROUP}/Microsoft.ManagedIdentity/userAssignedIdentities/shop`,
    principalId: "33333333-3333-3333-3333-333333333333",
  },
  assignRoles: false,
});
shop.resource.dnsPrefix = "shop-legacy-1a2b3c";
shop.resource.importFrom(CLUSTER);
shop.addNodePool("apps", { minCount: 2, maxCount: 10 }).resource.importFrom(`${CLUSTER}/agentPools/apps`);

app.synth();
