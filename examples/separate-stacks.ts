// The network in one stack and the cluster in another, each with its own state. The checks see across both.
import { App } from "cdktf";
import { AdvancedNetworkingCluster, Egress, HybridClusterVnet } from "../src";
import { AzureStack } from "./support/azure-stack";

export const app = new App();

const platform = new AzureStack(app, "platform");
const network = new HybridClusterVnet(platform, "network", {
  ...platform.placement,
  addressSpace: ["10.7.0.0/20"],
  egress: Egress.natGateway(),
});
const subnet = network.addSubnet("shop", { cidr: "10.7.0.0/22" });

const shop = new AzureStack(app, "shop");
const cluster = new AdvancedNetworkingCluster(shop, "cluster", {
  network,
  subnet,
  resourceGroupName: shop.placement.resourceGroupName,
});
cluster.addNodePool("apps", { minCount: 1, maxCount: 10 });

if (require.main === module) app.synth();
