import type { AksCluster, PodMode } from "../../../core/model/cluster";
import { worded } from "../../../core/model/terms";
import { ifSureToExist, isDualStack } from "../../../core/topology/topology";
import type { Judge } from "../judge";
import { runsWindows } from "../queries";
import { choosePolicy, moveToOverlay, useOverlay } from "../remedies";
import { defineRule } from "../rule";
import { setting } from "../terms";

export const modeMatrix = defineRule({
  id: "mode-matrix",
  summary: "A feature that the pod network does not support",
  severities: ["error", "warning", "note"],
  why: "Each pod network supports its own set of features. Kubenet has no Windows pools, pod subnets, overlay mode or Cilium, and only Calico for policy; an overlay has no pod subnets; dual-stack needs an overlay. Advanced networking's security needs Cilium. Dual-stack kubenet still deploys, and AKS's release notes describe dual-stack with static blocks of pod addresses: those are warnings. Observability without Cilium only needs azurerm 4.67, which is a note.",
  fix: "Use Azure CNI, in overlay mode unless pods need VNet addresses.",
  sources: ["aks-kubenet", "aks-overlay"],
  example: ({ kubenet, overlay, windowsPool }) => ({
    given: windowsPool(),
    wrong: kubenet(),
    right: overlay(),
    show: ["os_type"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const mode = judge.known(cluster.mode);
      if (!mode) continue;
      checkProfile(cluster, mode, judge);
      checkPools(cluster, mode, judge);
    }
  },
});

function checkProfile(cluster: AksCluster, mode: PodMode, judge: Judge<"error" | "warning" | "note">): void {
  const { network } = cluster;
  if (mode === "kubenet" || mode === "none") {
    const policy = judge.known(network.policy);
    const unsupported = [
      judge.known(network.pluginMode) === "overlay" && 'network_plugin_mode "overlay"',
      policy && !(policy === "calico" && mode === "kubenet") && `${setting(cluster, "network_policy")} "${policy}"`,
      judge.known(network.dataPlane) === "cilium" && `${setting(cluster, "network_data_plane")} "cilium"`,
    ].filter(Boolean);
    if (unsupported.length > 0) {
      judge.error(
        cluster,
        `network_plugin "${mode}" does not support ${unsupported.join(" or ")}.`,
        `${moveToOverlay(cluster)}.`,
      );
    }
  }
  checkAdvancedNetworking(cluster, judge);
  if (!isDualStack(cluster) || mode === "overlay" || mode === "none") return;
  const hasStaticBlocks = mode === "pod-subnet" && judge.known(cluster.pools[0]?.staticBlocks);
  if (hasStaticBlocks === undefined) return;
  judge.report(
    mode === "kubenet" || hasStaticBlocks ? "warning" : "error",
    cluster,
    `ip_versions has IPv6, which AKS documents for overlay clusters only; this one uses ${mode}.`,
    `${moveToOverlay(cluster)}.`,
  );
}

function useCilium(cluster: AksCluster): string {
  if (runsWindows(cluster)) return "remove it, as Cilium runs no Windows pools";
  const plugin = cluster.network.plugin === "azure" ? "" : `${useOverlay(cluster)}, and `;
  return plugin + choosePolicy(cluster);
}

function checkAdvancedNetworking(cluster: AksCluster, judge: Judge<"error" | "note">): void {
  const { advancedNetworking, dataPlane } = cluster.network;
  if (!advancedNetworking || !judge.knows(dataPlane) || dataPlane === "cilium") return;
  if (!judge.knows(advancedNetworking.security)) return;
  if (advancedNetworking.security) {
    const message = "advanced_networking.security_enabled needs the Cilium data plane.";
    judge.error(cluster, message, `${useCilium(cluster)}.`);
  } else {
    const message = "advanced_networking without the Cilium data plane is refused by azurerm before 4.67.";
    judge.note(cluster, message, `use azurerm 4.67 or later, or ${useCilium(cluster)}.`);
  }
}

function checkPools(cluster: AksCluster, mode: PodMode, judge: Judge<"error">): void {
  for (const pool of cluster.pools) {
    if (mode === "kubenet" && judge.known(pool.windows)) {
      judge.error(
        [pool, cluster],
        `Pool "${pool.label}" runs Windows, which AKS does not support on kubenet.`,
        `${moveToOverlay(cluster)}.`,
      );
    }
    const podSubnet = mode !== "pod-subnet" && mode !== "node-subnet" && pool.podSubnet;
    if (podSubnet && judge.knows(ifSureToExist(podSubnet))) {
      judge.error(
        pool,
        `Pool "${pool.label}" sets ${setting(pool, "pod_subnet_id")} (subnet "${podSubnet.label}"), but the cluster's pod network is ${mode}.`,
        worded(pool, {
          terraform:
            'remove pod_subnet_id, or set it on every pool and use network_plugin "azure" with no network_plugin_mode or pod_cidr.',
          props: "remove podSubnet, or switch to PodNetwork.podSubnet().",
        }),
      );
    }
  }
}
