import { presentable } from "../../checker/report/shown";
import { count, plural, someOf } from "../../checker/rules/wording";
import { groupsOf } from "../../core/common/group";
import type { RootStatus } from "../root-status";

const MOST_NAMED = 4;
const WIDEST_COLUMN = 48;
const SKIPPED = {
  unreadable: "not read",
  terragrunt: "not judged: Terragrunt gives its values",
  cdktf: "not judged: a cdktf.out",
};

/** One line for each root. Those that need no attention come first, so that the others end the output. */
export function rootLines(roots: readonly RootStatus[]): string[] {
  const width = Math.min(WIDEST_COLUMN, Math.max(0, ...roots.map(({ root }) => root.length)));
  const rank = ({ clusters, needs, skipped }: RootStatus): number =>
    skipped?.kind === "unreadable" ? 4 : skipped ? 1 : needs.length > 0 ? (clusters > 0 ? 3 : 1) : clusters > 0 ? 2 : 0;
  const ranked = groupsOf(roots, rank).sort(([a], [b]) => rank(a) - rank(b));
  // A line starts with a word of ours, so that no folder's name can pass for a command of a CI service.
  return ranked.flat().map((status) => presentable(`root ${status.root.padEnd(width)}  ${describe(status)}`));
}

function describe({ clusters, judged, needs, varFiles, skipped }: RootStatus): string {
  if (skipped)
    return skipped.kind === "unreadable" ? `${SKIPPED.unreadable}: ${skipped.reason}` : SKIPPED[skipped.kind];
  const outcome =
    clusters === 0
      ? "no cluster"
      : `${judged < clusters ? `${count(judged)} of ` : ""}${plural(clusters, "cluster")} judged`;
  return [
    outcome,
    ...(needs.length > 0 ? [`${clusters === 0 ? "" : "still "}needs ${someOf(needs, MOST_NAMED)}`] : []),
    ...(varFiles.length > 0 ? [`was not given ${someOf(varFiles, MOST_NAMED)}`] : []),
  ].join("; ");
}
