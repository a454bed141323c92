import { parentOf } from "../resource-id";
import { Json, Resource, Store } from "../store";

const SPOT_LABEL = "kubernetes.azure.com/scalesetpriority";

export function completeNodePool({ id, properties: pool }: Resource, store: Store): void {
  const cluster = store.get(parentOf(id))!.properties;

  pool.count ??= pool.minCount ?? 1;
  pool.maxPods ??= defaultMaxPods(cluster.networkProfile);
  pool.vmSize ||= "Standard_D4ds_v5";
  pool.osDiskSizeGB ||= 128;
  pool.kubeletDiskType ||= "OS";
  pool.osSKU ||= pool.osType === "Windows" ? "Windows2022" : "Ubuntu";
  pool.orchestratorVersion ||= cluster.kubernetesVersion;
  pool.currentOrchestratorVersion = pool.orchestratorVersion;

  if (pool.scaleSetPriority === "Spot") {
    pool.scaleSetEvictionPolicy ||= "Delete";
    pool.nodeLabels = { ...pool.nodeLabels, [SPOT_LABEL]: "spot" };
    pool.nodeTaints = [...new Set([...(pool.nodeTaints ?? []), `${SPOT_LABEL}=spot:NoSchedule`])];
  } else if (!pool.upgradeSettings?.maxSurge && !pool.upgradeSettings?.maxUnavailable) {
    pool.upgradeSettings = { ...pool.upgradeSettings, maxSurge: "10%" };
  }
}

function defaultMaxPods(network: Json): number {
  if (network.networkPluginMode === "overlay") return 250;
  return network.networkPlugin === "azure" ? 30 : 110;
}
