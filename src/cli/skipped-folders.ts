import type { SkippedFolder } from "../checker/disk/root-folder";
import { listed } from "../checker/rules/wording";
import { groupsOf } from "../core/common/group";

/** What standard error says of the folders that were not judged, whatever the format. */
export function notesOnSkipped(skipped: readonly SkippedFolder[]): string[] {
  return groupsOf(skipped, ({ reason }) => reason).map((same) => {
    const [{ kind, reason }] = same;
    const folders = listed(same.map(({ folder }) => folder));
    if (kind === "unreadable") return `Could not read ${folders}. ${reason}`;
    return `Did not judge ${folders}, which ${kind === "terragrunt" ? "Terragrunt deploys" : "cdktf wrote"}. ${reason}`;
  });
}
