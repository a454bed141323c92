import type { PrivateEndpoint } from "@cdktf/provider-azurerm/lib/private-endpoint";
import type { TerraformProvider } from "cdktf";
import type { ClusterNetwork } from "../network/cluster-network";
import type { ClusterSubnet } from "../network/cluster-subnet";
import type { ApiServer } from "./api-server";
import type { PodNetwork } from "./pod-network";

/** The engine that enforces Kubernetes network policies. */
export enum NetworkPolicy {
  /** Azure Network Policy Manager: Linux only, up to 250 nodes, and retiring in 2028. */
  AZURE = "azure",
  /** Calico, the only one for kubenet, and for Windows pools up to Server 2022. */
  CALICO = "calico",
  /** Cilium. It needs `DataPlane.CILIUM`. */
  CILIUM = "cilium",
}

/** What moves packets on the nodes. */
export enum DataPlane {
  /** Azure's own, with kube-proxy. */
  AZURE = "azure",
  /** Cilium's eBPF data plane, for Linux pools only. */
  CILIUM = "cilium",
}

/** What every pool takes. */
export interface PoolOptions {
  /**
   * The VM size of its nodes.
   * @default "Standard_D4s_v5"
   */
  readonly vmSize?: string;
  /**
   * A fixed number of nodes. Give this or the two bounds.
   * @default - 3 for the system pool and 1 for any other, unless it autoscales
   */
  readonly count?: number;
  /**
   * The autoscaler's minimum.
   * @default - no autoscaling
   */
  readonly minCount?: number;
  /**
   * The autoscaler's maximum. The capacity checks count this many nodes.
   * @default - no autoscaling
   */
  readonly maxCount?: number;
  /**
   * The most pods on a node. On an overlay, a deployed pool keeps its value unless you give one.
   * @default - 30 on the node subnet, 250 for Linux on an overlay, and otherwise 110
   */
  readonly maxPods?: number;
  /**
   * The extra nodes of an upgrade, as a count or a percentage.
   * @default - "10%", and none for a Spot pool
   */
  readonly maxSurge?: string;
  /**
   * The subnet of its nodes.
   * @default - the cluster's
   */
  readonly subnet?: ClusterSubnet;
  /**
   * The subnet of its pods, in a cluster with `PodNetwork.podSubnet()`.
   * @default - the cluster's
   */
  readonly podSubnet?: ClusterSubnet;
  /**
   * The availability zones, such as `["1", "2", "3"]`.
   * @default - none, as not every region has them
   */
  readonly zones?: string[];
  /**
   * Kubernetes labels for its nodes.
   * @default - none
   */
  readonly labels?: Record<string, string>;
}

/** Options for the system pool. */
export interface SystemPoolOptions extends PoolOptions {
  /**
   * The pool's name. Changing it replaces the cluster.
   * @default "system"
   */
  readonly name?: string;
  /**
   * Whether to taint it so that only the cluster's own components run there.
   * @default false
   */
  readonly criticalAddonsOnly?: boolean;
}

/** Options for a user pool. */
export interface NodePoolOptions extends PoolOptions {
  /**
   * Kubernetes taints, such as `gpu=true:NoSchedule`.
   * @default - none
   */
  readonly taints?: string[];
  /**
   * Whether it runs on Spot VMs, which Azure may evict. They are capped at the regular price.
   * @default false
   */
  readonly spot?: boolean;
}

/** The administrator account of Windows nodes. */
export interface WindowsAdmin {
  /** Its name. Changing it replaces the cluster. */
  readonly username: string;
  /** Its password, from a sensitive variable: 14 to 123 characters, with three of lower case, upper case, digits and symbols. */
  readonly password: string;
}

/** A user-assigned managed identity that exists already. */
export interface ExistingIdentity {
  /** Its resource ID. */
  readonly id: string;
  /** Its principal ID, which roles are assigned to. */
  readonly principalId: string;
}

/** The address ranges of a cluster's services. */
export interface ServiceRangeOptions {
  /**
   * The range of Kubernetes services. It must lie outside the VNet's subnets and every connected network.
   * @default "172.29.0.0/16"
   */
  readonly serviceCidr?: string;
  /**
   * The address of the cluster's DNS service.
   * @default - the service range's .10
   */
  readonly dnsServiceIp?: string;
}

/** An HTTP proxy for nodes and pods. Changing any of this reimages the nodes. */
export interface HttpProxyOptions {
  /** Its URL, such as `http://10.100.0.8:3128`. */
  readonly url: string;
  /**
   * The URL of the proxy for HTTPS.
   * @default - the same as `url`
   */
  readonly httpsUrl?: string;
  /**
   * More hosts, domains and ranges to reach directly, such as `.azurecr.io` for a registry's private endpoint.
   * @default - only the VNet, the cluster's own ranges and Azure's platform addresses
   */
  readonly noProxy?: string[];
  /**
   * The certificate of the authority that the proxy signs with, as base64-encoded PEM.
   * @default - none
   */
  readonly trustedCa?: string;
}

/** A Premium registry of your own, from which nodes take AKS's images. */
export interface BootstrapRegistryOptions {
  /** Its private endpoint, from `addPrivateEndpoint`. Clusters may share one. */
  readonly endpoint: PrivateEndpoint;
  /**
   * Whether to give the registry the cache rule that AKS needs. Say false when you make that rule yourself.
   * @default true
   */
  readonly createCacheRule?: boolean;
  /**
   * A provider for the registry's subscription, in the endpoint's stack, to create that rule with.
   * @default - the endpoint's
   */
  readonly registryProvider?: TerraformProvider;
  /**
   * Whether the registry grants access by repository permissions (ABAC), where `AcrPull` has no effect.
   * @default false
   */
  readonly abac?: boolean;
  /**
   * The object ID of the kubelet identity of a cluster that runs already, which cannot take another.
   * @default - a new kubelet identity, which may pull before the first node boots
   */
  readonly kubeletPrincipalId?: string;
}

/** Props for `AdvancedNetworkingCluster`. */
export interface AdvancedNetworkingClusterProps extends ServiceRangeOptions {
  /** The network to join. It may be in another stack. */
  readonly network: ClusterNetwork;
  /**
   * The cluster's name, which also gives its DNS prefix and its identity's name.
   * @default - the construct id
   */
  readonly name?: string;
  /**
   * The resource group of the cluster and its identity.
   * @default - the network's
   */
  readonly resourceGroupName?: string;
  /**
   * The subnet of the pools that name none.
   * @default - the network's `nodes` subnet: the lower half of its first IPv4 prefix, unless you add it yourself
   */
  readonly subnet?: ClusterSubnet;
  /**
   * Where pods get their addresses.
   * @default PodNetwork.nodeSubnet()
   */
  readonly podNetwork?: PodNetwork;
  /**
   * Whether its subnets, which no other cluster should use, get a route table to themselves. A cluster that moves
   * from kubenet to an overlay needs true to keep its table, and the plan fails without it. Once the move is deployed,
   * false deletes the table.
   * Where routes inspect the VNet's own traffic, each of several clusters must say true or false.
   * @default - true for kubenet, and otherwise false
   */
  readonly ownRouteTable?: boolean;
  /**
   * The engine that enforces network policies.
   * @default - none, or Cilium on its own data plane
   */
  readonly networkPolicy?: NetworkPolicy;
  /**
   * What moves packets on the nodes.
   * @default DataPlane.AZURE
   */
  readonly dataPlane?: DataPlane;
  /**
   * Whether pods and services get IPv6 addresses too. It needs an overlay, and node subnets with an `ipv6Cidr`.
   * @default false
   */
  readonly dualStack?: boolean;
  /**
   * The IPv6 range of a dual-stack cluster's pods.
   * @default "fd12:3456:789a::/64"
   */
  readonly ipv6PodCidr?: string;
  /**
   * The IPv6 range of a dual-stack cluster's services.
   * @default "fd12:3456:789a:1::/108"
   */
  readonly ipv6ServiceCidr?: string;
  /**
   * The pool that runs the cluster's own components.
   * @default - `system`, with 3 nodes
   */
  readonly systemPool?: SystemPoolOptions;
  /**
   * How the API server is reached.
   * @default - public, or a private endpoint with `Egress.none()`
   */
  readonly apiServer?: ApiServer;
  /**
   * A proxy for the traffic that leaves nodes and pods.
   * @default - none
   */
  readonly httpProxy?: HttpProxyOptions;
  /**
   * A registry of your own that caches AKS's images. `Egress.none()` needs one with DNS servers outside the VNet.
   * @default - with `Egress.none()`, a registry that AKS manages; otherwise Microsoft's public one
   */
  readonly bootstrapRegistry?: BootstrapRegistryOptions;
  /**
   * Whether AKS creates nodes to fit pending pods. It needs azurerm 4.57, and those nodes' addresses cannot be counted.
   * @default false
   */
  readonly autoProvisioning?: boolean;
  /**
   * The administrator of Windows nodes. Set it from the start if the cluster may ever have a Windows pool.
   * @default - no Windows pools
   */
  readonly windowsAdmin?: WindowsAdmin;
  /**
   * The control plane's identity.
   * @default - a new user-assigned identity
   */
  readonly identity?: ExistingIdentity;
  /**
   * Whether to assign the identity its network roles. Say false when someone else does.
   * @default true
   */
  readonly assignRoles?: boolean;
  /**
   * The object IDs of the Entra ID groups that administer the cluster. Setting them turns Entra ID sign-in on.
   * @default - local accounts only
   */
  readonly adminGroupObjectIds?: string[];
  /**
   * Tags for the cluster, its pools and its identities.
   * @default - no tags
   */
  readonly tags?: Record<string, string>;
  /**
   * The provider for the cluster's resources.
   * @default - the network's when both are in one stack, and otherwise the stack's default
   */
  readonly provider?: TerraformProvider;
  /**
   * The construct's path below its stack when it was first deployed, such as `"shop"`. Set it when you rename or wrap the
   * construct, and its resources keep their Terraform addresses and Azure names. Keep it for as long as they exist.
   * @default - it has not moved
   */
  readonly movedFrom?: string;
}

/** The Kubernetes service account that a workload identity stands for. */
export interface WorkloadIdentityOptions {
  /**
   * Its namespace.
   * @jsii suppress JSII5018 C# reserves this Kubernetes term only in lower case.
   */
  readonly namespace: string;
  /** The service account's name. */
  readonly serviceAccount: string;
  /**
   * The managed identity's name in Azure.
   * @default - the cluster's name and the construct id
   */
  readonly name?: string;
}
