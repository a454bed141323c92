import type { Rename } from "../../../core/model/change";
import type { Model } from "../../../core/model/model";
import { shownPath } from "../../../core/model/resource";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { plural } from "../wording";
import { namedClusters } from "./dependents";
import { FIREWALL, reachOf } from "./rename-reach";
import { renamedTableOwners } from "./renamed-table-owners";
import { undoRename } from "./renames";

const NOUNS: Readonly<Record<string, string>> = {
  azurerm_virtual_network: "VNet",
  azurerm_subnet: "subnet",
  [FIREWALL]: "firewall",
};

export const changeRenames = defineRule({
  id: "change-renames",
  summary: "A plan that takes a renamed network, hub or control plane for a new one",
  severities: ["error", "warning"],
  why: "A construct with a new id or parent, or a renamed block or module call, is new to Terraform, which deletes the old resources and creates others in no set order. Azure refuses to delete a subnet that holds nodes, but only after its route table and NSG are detached. A hub's spokes lose its firewall, DNS and gateway, and its public addresses are released. It is an error when a running cluster of the plan depends on the network. It is one too when a hub, or the network of a cluster that the plan does not show, keeps its Azure name, since the new resources collide with the old. Otherwise it is a warning. A self-managed cluster, or one in another stack, shows its rename by a new route table of its own: an error when the old table holds pod routes, and otherwise a warning.",
  fix: "Give a construct its earlier path as `movedFrom`. In plain Terraform, add `moved` blocks. To build a new network instead, keep the old one until nothing uses it, and remove it in a run of its own.",
  sources: ["azure-vnet-faq", "provider-vnet"],
  example: ({ inGroup, resource }) => ({
    given: inGroup("virtual_network", "hub", { address_space: ["10.0.0.0/22"] }),
    planned: [
      resource("virtual_network", "hub", undefined),
      inGroup("virtual_network", "core", { name: "hub", address_space: ["10.0.0.0/22"] }),
    ],
  }),
  check(model, judge) {
    // change-replaces-cluster and change-deletes-cluster report a cluster that is in the plan.
    for (const rename of model.changes.renames.filter(({ kind }) => kind === "network")) {
      reportNetwork(model, rename, judge);
    }
    for (const { cluster, deleted, created, holdsPodRoutes } of renamedTableOwners(model)) {
      judge.report(
        holdsPodRoutes ? "error" : "warning",
        [cluster, created],
        `The plan deletes route table "${deleted.label}", and gives the subnets of cluster "${cluster.label}" the new "${created.label}". A cluster's table is named after its construct's path. Running nodes go on writing to the old table, so pods lose the pods of other nodes.`,
        `if it is the same cluster, give ${shownPath(cluster.path)} its earlier path as movedFrom. Otherwise remove the old cluster in a run of its own.`,
      );
    }
  },
});

function reportNetwork(model: Model, rename: Rename, judge: Judge<"error" | "warning">): void {
  const { isHub, running, unseen } = reachOf(model, rename);
  const isCertain = running.length > 0 || (rename.keepsName && (isHub || unseen.length > 0));
  const users =
    running.length > 0
      ? `The network serves running ${namedClusters(running)}.`
      : unseen.length > 0
        ? `The network serves ${namedClusters(unseen)}, which this plan does not show.`
        : "Clusters that this plan does not show may use the network.";
  judge.report(
    isCertain ? "error" : "warning",
    [rename, ...running, ...unseen],
    `${describe(rename)} ${users} ${effectOf(rename, isHub)}`,
    rename.keepsName
      ? `${undoRename(rename)}.`
      : `if it is the same network under another id, ${undoRename(rename)}. Otherwise keep the old one until nothing uses it, and remove it in a run of its own.`,
  );
}

function describe({ moves, keepsName }: Rename): string {
  const [{ deleted, created }] = moves;
  const noun = NOUNS[deleted.type];
  const what = noun ? `${noun} "${deleted.label}"` : deleted.address;
  const firewall = moves.slice(1).find((move) => move.deleted.type === FIREWALL)?.deleted;
  const others = moves.length - 1;
  const rest = `, as it does ${plural(others, "other resource")}${firewall ? `, such as firewall "${firewall.label}"` : ""}`;
  const again = keepsName ? "creates it again" : `creates "${created.label}" in its place`;
  return `The plan deletes ${what} and ${again} at ${created.address}${others > 0 ? rest : ""}.`;
}

function effectOf({ moves }: Rename, isHub: boolean): string {
  if (isHub) return "The hub's spokes lose what they reach through it, such as egress and DNS.";
  return moves.some(({ deleted }) => deleted.type in NOUNS)
    ? "Azure refuses to delete a subnet in use, and the apply stops after whatever came before, such as detaching its route table or NSG."
    : "Terraform does not order the two, so the apply may stop with the old resources gone and the new ones missing.";
}
