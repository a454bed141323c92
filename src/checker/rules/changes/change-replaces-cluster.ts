import { type Change, currentValue } from "../../../core/model/change";
import { ifKnown } from "../../../core/model/value";
import { defineRule } from "../rule";
import { acceptance, CLUSTER_LOSS, replacement, withAddresses } from "./phrases";
import { renameReplacing, undoRename } from "./renames";

export const changeReplacesCluster = defineRule({
  id: "change-replaces-cluster",
  summary: "A plan that replaces a running cluster",
  severities: ["error"],
  why: "Terraform deletes the cluster, with its pools, its workloads and the disks in its node resource group, and creates an empty one. The plan says which argument forces that, such as a name, a range or a private API server. A new address without a `moved` block does the same.",
  fix: "Put the argument back, or build a second cluster and move the workloads. Accept an intended replacement for one run with `--allow-replace ADDRESS`.",
  sources: ["provider-cluster"],
  example: ({ services }) => ({ planned: services("172.21.0.0/16") }),
  check({ changes }, judge) {
    for (const cluster of changes.clusters.filter(({ action }) => action === "replace")) {
      const { cause, undo } = replacement(cluster);
      const rename = renameReplacing(changes, cluster);
      const remedy = rename ? undoRename(rename) : (newerProvider(cluster) ?? undo);
      judge.error(
        withAddresses(cluster),
        `The plan replaces cluster "${cluster.label}": ${cause}. ${CLUSTER_LOSS}`,
        `${remedy}, or build a second cluster and move the workloads there. ${acceptance(cluster)}`,
      );
    }
  },
});

/** The advice to upgrade azurerm, when a newer version makes the same change without replacing the cluster. */
function newerProvider(cluster: Change): string | undefined {
  const becomes = (name: string, value: string): boolean => {
    const argument = `network_profile.${name}`;
    return currentValue(cluster, argument) !== value && ifKnown(cluster.after(argument))?.[0] === value;
  };
  const isOnlyFor = (names: RegExp): boolean =>
    cluster.forcedBy.length > 0 && cluster.forcedBy.every((argument) => names.test(argument));
  const keepsPodRange = [""]
    .concat(ifKnown(cluster.after("network_profile.pod_cidr")) ?? [])
    .includes(currentValue(cluster, "network_profile.pod_cidr"));

  if (
    becomes("network_plugin_mode", "overlay") &&
    keepsPodRange &&
    isOnlyFor(/\.(network_plugin(_mode)?|pod_cidrs?)$/)
  ) {
    return "use azurerm 4.66 or later, which moves to an overlay in place";
  }
  return becomes("network_data_plane", "cilium") && isOnlyFor(/\.network_(data_plane|policy)$/)
    ? "use azurerm 4.59 or later, which moves to Cilium in place"
    : undefined;
}
