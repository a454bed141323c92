// Refused on purpose: the subnet is too small for its pools, and the service range lies on another subnet.
import { App } from "cdktf";
import { AdvancedNetworkingCluster, HybridClusterVnet } from "../src";
import { AzureStack } from "./support/azure-stack";

export const app = new App();
const stack = new AzureStack(app, "prod");

const network = new HybridClusterVnet(stack, "network", { ...stack.placement, addressSpace: ["10.101.0.0/20"] });
network.addSubnet("databases", { cidr: "10.101.8.0/24" });

const cluster = new AdvancedNetworkingCluster(stack, "payments", {
  network,
  subnet: network.addSubnet("nodes", { cidr: "10.101.0.0/24" }),
  serviceCidr: "10.101.8.0/22",
  systemPool: { minCount: 3, maxCount: 5 },
});
cluster.addNodePool("apps", { minCount: 2, maxCount: 20 });

if (require.main === module) app.synth();
