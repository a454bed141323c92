import { worded } from "../../../core/model/terms";
import { defineRule } from "../rule";
import { acceptance, CLUSTER_LOSS, withAddresses } from "./phrases";
import { clusterDeletions } from "./planned";
import { asMovedFrom } from "./renames";

export const changeDeletesCluster = defineRule({
  id: "change-deletes-cluster",
  summary: "A plan that deletes a running cluster",
  severities: ["error"],
  why: "A removed block, a lower count, a lost for_each key or a renamed construct deletes the cluster, with its pools, its workloads and the disks in its node resource group. A plan that destroys everything is taken to be meant, and gets no finding.",
  fix: "Put the cluster back until its workloads have moved. Accept an intended deletion for one run with `--allow-destroy ADDRESS`.",
  sources: ["provider-cluster"],
  example: ({ resource }) => ({ planned: resource("kubernetes_cluster", "shop", undefined) }),
  check({ changes }, judge) {
    for (const { deleted, successor } of clusterDeletions(changes)) {
      const creation = successor ? ` while it creates "${successor.label}"` : "";
      const rename = changes.renames.find(
        ({ moves: [move] }) => move.deleted.address === deleted.address && move.created.address === successor?.address,
      );
      const undo = successor
        ? worded(successor, {
            terraform: ", or undo the renaming",
            props: `, or, if it is the same cluster under another id, give it ${asMovedFrom(rename)}`,
          })
        : "";
      judge.error(
        successor ? withAddresses(successor, deleted) : withAddresses(deleted),
        `The plan deletes cluster "${deleted.label}"${creation}. ${CLUSTER_LOSS}`,
        `keep ${deleted.address} until the workloads have moved${undo}. ${acceptance(deleted, "destroy")}`,
      );
    }
  },
});
