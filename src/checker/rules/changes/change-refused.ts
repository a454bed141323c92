import type { Change, Changes } from "../../../core/model/change";
import { worded } from "../../../core/model/terms";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { stays, updated } from "./differences";
import { describeDifferences, describeUpdate } from "./phrases";
import { poolsOf, referringTo, survives } from "./planned";
import { refusalsOf } from "./refusals";
import { renameDeleting } from "./renames";

export const changeRefused = defineRule({
  id: "change-refused",
  summary: "An update that Terraform plans and Azure does not make",
  severities: ["error", "warning"],
  why: "A cluster cannot move to an overlay from a pod subnet or with a network policy. It cannot move to Cilium from kubenet, with Windows pools or auto-provisioning, or together with the overlay. Also refused are a new outbound type with auto-provisioning, a move of etcd's key vault between public and private, another route table under kubenet and a lower Kubernetes version. The overlay under Calico is a warning, as Microsoft's pages differ. So is a skipped minor version, which AKS allows from a version that is out of support, and under long-term support. An update of an azapi cluster or pool is reported as unchecked.",
  fix: "Make the change in the steps that the finding names, each in a run of its own.",
  sources: [
    "aks-cni-update",
    "aks-network-policies",
    "aks-auto-provisioning",
    "aks-kms",
    "aks-kubenet",
    "aks-control-plane-upgrade",
  ],
  example: ({ cluster }) => ({
    given: cluster({ kubernetes_version: "1.32" }),
    planned: cluster({ kubernetes_version: "1.31" }),
    instead: cluster({ kubernetes_version: "1.33" }),
  }),
  check({ changes }, judge) {
    for (const { action, unread } of [...changes.clusters, ...changes.pools]) {
      if (action === "update") judge.unchecked(unread);
    }
    for (const cluster of updated(changes.clusters)) {
      for (const { difference, when, fix, severity = "error", isFaultOfSource } of refusalsOf(
        changes,
        cluster,
        judge,
      )) {
        if (isFaultOfSource) continue;
        const message = `${describeUpdate("cluster", cluster, [difference])}. Azure refuses that ${when}.`;
        judge.report(
          severity,
          cluster,
          `${message} The apply would stop there, with the workloads still running.`,
          fix,
        );
      }
    }
    for (const cluster of changes.clusters.filter(survives)) {
      if (stays(cluster, "network_profile.network_plugin", "kubenet")) checkRouteTable(changes, cluster, judge);
    }
  },
});

function checkRouteTable(changes: Changes, cluster: Change, judge: Judge<"error">): void {
  const argument = "route_table_id";
  for (const subnet of new Set(poolsOf(changes, cluster).flatMap((pool) => pool.before("vnet_subnet_id")))) {
    const [old] = referringTo(changes.tableAssociations, "subnet_id", subnet);
    const [next] = referringTo(changes.tableAssociations, "subnet_id", subnet, "after");
    // A table that goes with a renamed network is part of that finding.
    if (renameDeleting(changes, old?.before(argument)[0])) continue;
    const to = old && next && judge.known(next.after(argument));
    if (!to || old.before(argument).length === 0 || referringTo([old], argument, to[0]).length > 0) continue;
    judge.error(
      [next, cluster],
      `Under kubenet cluster "${cluster.label}", ${describeDifferences(next, [{ argument, from: old.before(argument), to }])}. AKS cannot follow, and goes on writing to the old table, so pods lose the pods of other nodes.`,
      worded(cluster, {
        terraform: "keep the table, and change its routes instead.",
        props: "keep the table, by putting ownRouteTable and the network's name back, and change its routes instead.",
      }),
    );
  }
}
