import {
  KubernetesClusterNodePool,
  type KubernetesClusterNodePoolConfig,
} from "@cdktf/provider-azurerm/lib/kubernetes-cluster-node-pool";
import { Fn, Token } from "cdktf";
import { Construct } from "constructs";
import { childId, OWN_RESOURCE } from "../emit/construct-ids";
import { orderAfter, type Prerequisites } from "../emit/order-after";
import type { PoolQueue } from "../emit/races";
import { cleanList, cleanText } from "../input/clean";
import { union } from "../input/lists";
import type { ClusterSubnet } from "../network/cluster-subnet";
import { keepDeployedMaxPods, type PoolContext, poolSettings } from "./pool-settings";
import type { NodePoolOptions } from "./props";
import { defaultToFips } from "./windows-pool";

/** A user pool of a cluster. */
export abstract class NodePool extends Construct {
  /** The provider's resource, for every other setting. The checks see what you change on it. */
  abstract readonly resource: KubernetesClusterNodePool;
  /** The subnet of its nodes. */
  abstract readonly subnet: ClusterSubnet;
}

export interface UserPoolContext
  extends PoolContext, Pick<KubernetesClusterNodePoolConfig, "kubernetesClusterId" | "provider"> {
  readonly prerequisites: Prerequisites;
  readonly queue: PoolQueue;
}

const SPOT_LABEL = { "kubernetes.azure.com/scalesetpriority": "spot" };
const SPOT_TAINT = "kubernetes.azure.com/scalesetpriority=spot:NoSchedule";

export class UserPool extends NodePool {
  override readonly resource: KubernetesClusterNodePool;
  override readonly subnet: ClusterSubnet;

  constructor(scope: Construct, options: NodePoolOptions, context: UserPoolContext) {
    super(scope, childId(context.name));
    const taints =
      options.taints &&
      cleanList("taints", options.taints, (what, taint) => cleanText(what, taint, "gpu=true:NoSchedule"));
    const settings: KubernetesClusterNodePoolConfig = {
      ...poolSettings(options, context),
      provider: context.provider,
      kubernetesClusterId: context.kubernetesClusterId,
      mode: "User",
      osType: context.windows ? "Windows" : "Linux",
      nodeTaints: taints,
    };
    const config = options.spot ? asSpot(settings, options) : settings;
    const resource = new KubernetesClusterNodePool(this, OWN_RESOURCE, config);
    if (context.windows) defaultToFips(resource);
    keepDeployedMaxPods(resource, options, context);
    context.queue.add(resource, context.subnet._record.deployedPath);
    this.resource = orderAfter(resource, context.prerequisites, (graph) => context.queue.poolsBefore(resource, graph));
    this.subnet = context.subnet;
  }
}

/**
 * AKS gives a Spot pool its eviction policy, label and taint by itself. If the resource lacked them, every plan would
 * try to remove them.
 */
function asSpot(settings: KubernetesClusterNodePoolConfig, options: NodePoolOptions): KubernetesClusterNodePoolConfig {
  const { nodeLabels = {}, nodeTaints = [] } = settings;
  return {
    ...settings,
    priority: "Spot",
    evictionPolicy: "Delete",
    spotMaxPrice: -1,
    nodeLabels: Token.isUnresolved(nodeLabels)
      ? Token.asStringMap(Fn.merge([nodeLabels, SPOT_LABEL]))
      : { ...nodeLabels, ...SPOT_LABEL },
    nodeTaints: union(nodeTaints, [SPOT_TAINT]),
    upgradeSettings: options.maxSurge === undefined ? undefined : settings.upgradeSettings,
  };
}
