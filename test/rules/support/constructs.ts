import type { TerraformStack } from "cdktf";
import {
  AdvancedNetworkingCluster,
  type AdvancedNetworkingClusterProps,
  HybridClusterVnet,
  type HybridClusterVnetProps,
} from "../../../src";
import { newStack } from "../../support/apps";

export const newNetwork = (stack: TerraformStack, props: Partial<HybridClusterVnetProps> = {}) =>
  new HybridClusterVnet(stack, "network", {
    resourceGroupName: "platform",
    location: "northeurope",
    addressSpace: ["10.40.0.0/16"],
    ...props,
  });

/** A stack with one network and one cluster, for what only the constructs can declare. */
export const withConstructs =
  (networkProps: Partial<HybridClusterVnetProps>, clusterProps: Partial<AdvancedNetworkingClusterProps> = {}) =>
  () => {
    const stack = newStack();
    new AdvancedNetworkingCluster(stack, "shop", { network: newNetwork(stack, networkProps), ...clusterProps });
    return stack;
  };
