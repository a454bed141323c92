// A dual-stack overlay on Cilium: hundreds of nodes in a small VNet, with a Spot pool and a workload identity.
import { App, TerraformOutput } from "cdktf";
import { AdvancedNetworkingCluster, DataPlane, HybridClusterVnet, NetworkPolicy, PodNetwork } from "../src";
import { AzureStack } from "./support/azure-stack";

export const app = new App();
const stack = new AzureStack(app, "overlay-cilium");

const network = new HybridClusterVnet(stack, "network", {
  ...stack.placement,
  addressSpace: ["10.2.0.0/22", "fd00:2::/48"],
});
const nodes = network.addSubnet("nodes", { cidr: "10.2.0.0/23", ipv6Cidr: "fd00:2::/64" });
nodes.allowInbound("allow-https", { sources: ["Internet"], ports: ["443"], priority: 200 });

const cluster = new AdvancedNetworkingCluster(stack, "cluster", {
  network,
  podNetwork: PodNetwork.overlay(),
  dataPlane: DataPlane.CILIUM,
  networkPolicy: NetworkPolicy.CILIUM,
  dualStack: true,
});
cluster.addNodePool("apps", { minCount: 3, maxCount: 150, zones: ["1", "2", "3"] });
cluster.addNodePool("batch", { spot: true, minCount: 0, maxCount: 100, labels: { workload: "batch" } });

const api = cluster.addWorkloadIdentity("api", { namespace: "shop", serviceAccount: "api" });
new TerraformOutput(stack, "api_client_id", { value: api.clientId });

if (require.main === module) app.synth();
