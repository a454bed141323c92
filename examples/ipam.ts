// A network whose ranges Azure assigns from the platform's IPAM pool, with no default outbound access.
import { App, TerraformOutput } from "cdktf";
import { AdvancedNetworkingCluster, HybridClusterVnet, PodNetwork, SubnetPurpose } from "../src";
import { AzureStack } from "./support/azure-stack";
import { IPAM_POOL_ID } from "./support/platform";

export const app = new App();
const stack = new AzureStack(app, "ipam");

export const network = new HybridClusterVnet(stack, "network", {
  ...stack.placement,
  ipamPool: { id: IPAM_POOL_ID, addressCount: 4096 },
  privateSubnets: true,
});
network.addSubnet("nodes", { addressCount: 256 });
network.addSubnet("links", { addressCount: 32, purpose: SubnetPurpose.PRIVATE_ENDPOINTS });

// The checks cannot see the pool's ranges, so keep the service and pod ranges outside them yourself.
new AdvancedNetworkingCluster(stack, "cluster", {
  network,
  serviceCidr: "172.29.0.0/16",
  podNetwork: PodNetwork.overlay("100.64.0.0/14"),
});
new TerraformOutput(stack, "address_space", { value: network.addressSpace });

if (require.main === module) app.synth();
