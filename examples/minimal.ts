// The smallest cluster: three nodes on Azure CNI, in the lower half of a new VNet.
import { App } from "cdktf";
import { AdvancedNetworkingCluster, HybridClusterVnet } from "../src";
import { AzureStack } from "./support/azure-stack";

export const app = new App();
const stack = new AzureStack(app, "minimal");

const network = new HybridClusterVnet(stack, "network", { ...stack.placement, addressSpace: ["10.1.0.0/20"] });
new AdvancedNetworkingCluster(stack, "cluster", { network });

if (require.main === module) app.synth();
