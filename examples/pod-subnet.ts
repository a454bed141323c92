// Pods on VNet addresses in a subnet of their own, and the API server inside the VNet.
import { App } from "cdktf";
import { AdvancedNetworkingCluster, ApiServer, HybridClusterVnet, PodNetwork } from "../src";
import { AzureStack } from "./support/azure-stack";

export const app = new App();
const stack = new AzureStack(app, "pod-subnet");

const network = new HybridClusterVnet(stack, "network", { ...stack.placement, addressSpace: ["10.3.0.0/19"] });
const cluster = new AdvancedNetworkingCluster(stack, "cluster", {
  network,
  subnet: network.addSubnet("nodes", { cidr: "10.3.0.0/24" }),
  podNetwork: PodNetwork.podSubnet(network.addSubnet("pods", { cidr: "10.3.16.0/20" })),
  apiServer: ApiServer.vnetIntegrated(network.addSubnet("api-server", { cidr: "10.3.1.0/28" })),
});
cluster.addNodePool("apps", { minCount: 2, maxCount: 25 });

if (require.main === module) app.synth();
