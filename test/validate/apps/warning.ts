// Accepted with a warning: kubenet is retiring.
import { App } from "cdktf";
import { AzureStack } from "../../../examples/support/azure-stack";
import { AdvancedNetworkingCluster, HybridClusterVnet, PodNetwork } from "../../../src";

const app = new App();
const stack = new AzureStack(app, "warning");

const network = new HybridClusterVnet(stack, "network", { ...stack.placement, addressSpace: ["10.1.0.0/20"] });
new AdvancedNetworkingCluster(stack, "cluster", { network, podNetwork: PodNetwork.kubenet() });

app.synth();
