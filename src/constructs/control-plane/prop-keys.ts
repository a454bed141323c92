import type { PropKeys } from "../../synth/prop-keys";
import { SERVICE_RANGE_PROPS } from "../cluster/prop-keys";
import type { SelfManagedControlPlaneProps } from "./props";

/** The other names are those of aks-engine's API model. */
export const CONTROL_PLANE_KEYS: PropKeys<SelfManagedControlPlaneProps> = {
  props: {
    ...SERVICE_RANGE_PROPS,
    network: [],
    subnet: ["vnetSubnetId"],
    nodeSubnet: [],
    resourceGroupName: [],
    count: [],
    firstAddress: ["firstConsecutiveStaticIP"],
    name: [],
    podNetwork: ["networkPlugin", "clusterSubnet"],
    maxPods: [],
    movedFrom: [],
    agentPools: ["agentPoolProfiles"],
  },
  usage: { podNetwork: "PodNetwork.nodeSubnet() or PodNetwork.kubenet(cidr)" },
};
