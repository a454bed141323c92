import type { AksCluster, AksPool } from "../../../core/model/cluster";
import type { Judge } from "../judge";
import { runsWindows } from "../queries";
import { choosePolicy, moveToOverlay } from "../remedies";
import { defineRule } from "../rule";
import { setting } from "../terms";
import { defaultsToServer2025, minorVersion } from "./windows-versions";

// Synth reads no clock: a date that had passed by December 2026 is an error, and a later one a warning.
export const retiredFeature = defineRule({
  id: "retired-feature",
  summary: "A feature that AKS has retired, or will",
  severities: ["error", "warning"],
  why: "The Basic load balancer, availability sets and Windows Server 2019 are retired, which is an error. Kubenet, Azure Network Policy Manager and Windows Server 2022 retire in 2028, which is a warning; the last is an error from Kubernetes 1.37.",
  fix: "Move to the successor that the finding names.",
  sources: ["aks-basic-load-balancer", "aks-network-policies", "aks-kubenet", "aks-windows-versions"],
  example: ({ profile }) => ({
    wrong: profile({ load_balancer_sku: "basic" }),
    right: profile({ load_balancer_sku: "standard" }),
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) checkCluster(cluster, judge);
    const withCalico = model.aksClusters.filter(({ network }) => network.policy === "calico");
    const calicoClusterOf = new Map(withCalico.flatMap((cluster) => cluster.pools.map((pool) => [pool, cluster])));
    for (const pool of model.aksPools) checkPool(pool, calicoClusterOf.get(pool), judge);
  },
});

function checkCluster(cluster: AksCluster, judge: Judge<"error" | "warning">): void {
  const { loadBalancerSku, plugin, policy, written } = cluster.network;
  if (judge.known(loadBalancerSku) === "basic") {
    judge.error(cluster, 'load_balancer_sku "basic" was retired on 2025-09-30.', 'use "standard".');
  }
  if (written.profile && judge.known(plugin) === "kubenet") {
    judge.warn(
      cluster,
      "AKS retires kubenet on 2028-03-31.",
      `${moveToOverlay(cluster)}. On a running cluster, that reimages every pool.`,
    );
  }
  // With another plugin or with Windows, another rule reports that policy.
  if (judge.known(policy) === "azure" && plugin === "azure" && !runsWindows(cluster)) {
    judge.warn(
      cluster,
      `AKS retires ${setting(cluster, "network_policy")} "azure" on 2028-09-30.`,
      `${choosePolicy(cluster)}.`,
    );
  }
}

function useDefaultSku(pool: AksPool, withCalico: AksCluster | undefined): string {
  const remove = "remove os_sku, so that AKS picks the Windows version for the cluster's Kubernetes version";
  if (!withCalico || defaultsToServer2025(pool) === false) return `${remove}.`;
  return `${remove}, and remove ${setting(withCalico, "network_policy")}, as AKS does not list Calico for Windows Server 2025.`;
}

function checkPool(pool: AksPool, withCalico: AksCluster | undefined, judge: Judge<"error" | "warning">): void {
  const name = `Pool "${pool.label}"`;
  if (judge.known(pool.availabilitySet)) {
    judge.error(pool, `${name} is an AvailabilitySet, which was retired on 2025-09-30.`, "remove its type.");
  }
  const sku = judge.known(pool.osSku);
  if (sku === "windows2019") {
    judge.error(pool, `${name} runs Windows2019, which was retired on 2026-03-01.`, useDefaultSku(pool, withCalico));
  }
  if (sku !== "windows2022") return;
  const version = judge.known(pool.version);
  if (version !== undefined && minorVersion(version) >= 37) {
    judge.error(
      pool,
      `${name} runs Windows2022, which Kubernetes ${version} does not support.`,
      useDefaultSku(pool, withCalico),
    );
  } else {
    judge.warn(
      pool,
      `${name} runs Windows2022, which AKS retires on 2028-06-30 and drops in Kubernetes 1.37.`,
      useDefaultSku(pool, withCalico),
    );
  }
}
