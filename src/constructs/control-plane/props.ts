import type { PodNetwork } from "../cluster/pod-network";
import type { ServiceRangeOptions } from "../cluster/props";
import type { ClusterNetwork } from "../network/cluster-network";
import type { ClusterSubnet } from "../network/cluster-subnet";

/** A pool of worker nodes that your own tooling creates. */
export interface AgentPoolOptions {
  /** The pool's name. aks-engine takes 1 to 12 lower-case letters and digits, starting with a letter. */
  readonly name: string;
  /** The most nodes that it will have. aks-engine takes 1 to 1,000. */
  readonly count: number;
  /**
   * Whether it runs Windows.
   * @default false
   */
  readonly windows?: boolean;
  /**
   * The subnet of its nodes.
   * @default - `nodeSubnet`
   */
  readonly subnet?: ClusterSubnet;
}

/** Props for `SelfManagedControlPlane`. */
export interface SelfManagedControlPlaneProps extends ServiceRangeOptions {
  /** The network that the cluster is in. */
  readonly network: ClusterNetwork;
  /** The subnet of the control-plane nodes and the API server's load balancer. */
  readonly subnet: ClusterSubnet;
  /** The subnet of the worker nodes. */
  readonly nodeSubnet: ClusterSubnet;
  /** The resource group of the cluster's virtual machines, which need not be the network's. */
  readonly resourceGroupName: string;
  /** The number of control-plane nodes: 1, 3 or 5. */
  readonly count: number;
  /**
   * The first of their consecutive addresses.
   * @default - 16 below the subnet's last address, which is .239 in a /24; or the first usable one in a /28
   */
  readonly firstAddress?: string;
  /**
   * What etcd's member names start with. They end in `-0`, `-1` and so on. It may hold no comma or `=`.
   * @default - the construct id
   */
  readonly name?: string;
  /**
   * `PodNetwork.nodeSubnet()` or `PodNetwork.kubenet()`.
   * @default PodNetwork.nodeSubnet()
   */
  readonly podNetwork?: PodNetwork;
  /**
   * The most pods on each node, control-plane nodes included.
   * @default - 30 with Azure CNI and 110 with kubenet
   */
  readonly maxPods?: number;
  /**
   * The worker pools.
   * @default - one Linux node, in a pool named `linux`
   */
  readonly agentPools?: AgentPoolOptions[];
  /**
   * The construct's path below its stack when it was first deployed, such as `"control-plane"`. Set it when you rename or wrap the
   * construct, and its resources keep their Terraform addresses and Azure names. Keep it for as long as they exist.
   * @default - it has not moved
   */
  readonly movedFrom?: string;
}
