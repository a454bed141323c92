// Egress from one fixed address, and an API server that only the office and the cluster itself can reach.
import { App, TerraformOutput } from "cdktf";
import { AdvancedNetworkingCluster, ApiServer, Egress, HybridClusterVnet, PodNetwork } from "../src";
import { AzureStack } from "./support/azure-stack";

export const app = new App();
const stack = new AzureStack(app, "nat-gateway");

const network = new HybridClusterVnet(stack, "network", {
  ...stack.placement,
  addressSpace: ["10.5.0.0/22"],
  egress: Egress.natGateway(),
});
new AdvancedNetworkingCluster(stack, "cluster", {
  network,
  podNetwork: PodNetwork.overlay(),
  apiServer: ApiServer.publicEndpoint({ authorizedRanges: ["203.0.113.0/24"] }),
});
new TerraformOutput(stack, "egress_address", { value: network.natGatewayAddress });

if (require.main === module) app.synth();
