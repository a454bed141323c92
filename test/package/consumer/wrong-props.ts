// Never run. Each directive is an error itself if the package's types have decayed to `any`.
import type { AdvancedNetworkingCluster, HybridClusterVnetProps } from "cdktf-aks-vnet";

export function misuse(cluster: AdvancedNetworkingCluster, props: HybridClusterVnetProps) {
  // @ts-expect-error The library's own types.
  cluster.addNodePool("apps", { count: "3" });
  // @ts-expect-error The provider's types.
  cluster.resource.skuTier = 1;
  // @ts-expect-error The framework's types.
  props.provider?.noSuchMethod();
  // @ts-expect-error Internal members are not published.
  return cluster.network._wiring;
}
