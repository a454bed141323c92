// Which rename a planned change is part of, and how to tell Terraform of it.
import { memoize } from "../../../core/common/memoize";
import type { Change, Changes, Move, Rename } from "../../../core/model/change";
import { shownPath } from "../../../core/model/resource";
import { keyOf } from "../../../core/model/resource-key";
import { worded } from "../../../core/model/terms";
import { listed } from "../wording";
import { deployedIdOf, vnetOf } from "./planned";

/** By the address and by the ID of each resource that a rename deletes. */
const indexOf = memoize((renames: readonly Rename[]): ReadonlyMap<string, Rename> => {
  const keysOf = ({ deleted }: Move): string[] => [
    deleted.address,
    ...deleted.before("id").map((id) => keyOf(id).text),
  ];
  return new Map(renames.flatMap((rename) => rename.moves.flatMap(keysOf).map((key) => [key, rename] as const)));
});

export function renameDeleting({ renames }: Changes, id: string | undefined): Rename | undefined {
  return id === undefined ? undefined : indexOf(renames).get(keyOf(id).text);
}

/** The rename that deletes a deployed subnet, or its VNet. */
export function networkRenameOf(changes: Changes, subnet: Change): Rename | undefined {
  const index = indexOf(changes.renames);
  const vnet = vnetOf(changes, deployedIdOf(subnet));
  return index.get(subnet.formerAddress ?? subnet.address) ?? (vnet && index.get(vnet.address));
}

/** The cluster's own rename, or that of a resource whose ID forces its replacement, such as a hub's private zone. */
export function renameReplacing(changes: Changes, cluster: Change): Rename | undefined {
  const ids = cluster.formerAddress ? cluster.before("id") : cluster.forcedBy.flatMap(cluster.before);
  return ids.map((id) => renameDeleting(changes, id)).find(Boolean);
}

export function asMovedFrom(rename: Rename | undefined): string {
  const path = rename?.formerPath;
  return `its earlier path as movedFrom${path === undefined ? "" : `: ${JSON.stringify(path)}`}`;
}

export function undoRename(rename: Rename): string {
  const blocks = rename.module
    ? [rename.module]
    : rename.moves.map(({ deleted, created }) => ({ from: deleted.address, to: created.address }));
  const ends = listed(blocks.map(({ from, to }) => `from ${from} to ${to}`));
  return worded(rename, {
    terraform: `add ${blocks.length > 1 ? "moved blocks" : "a moved block"} ${ends}`,
    props: `give ${shownPath(rename.path)} ${asMovedFrom(rename)}`,
  });
}
