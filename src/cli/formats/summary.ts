import { describeTotals, totalsOf } from "../../checker/report/cap";
import { isNote } from "../../checker/rules/judge";
import { count, listed, plural } from "../../checker/rules/wording";
import { groupsOf } from "../../core/common/group";
import type { CheckResult, LocatedFinding } from "../check-result";
import { rootLines } from "./root-lines";

/** What the formats that people read list. */
export function listedFindings(result: CheckResult): LocatedFinding[] {
  return withUnknownsMerged(result).filter((finding) => !(result.hidesNotes && isNote(finding)));
}

/**
 * Merges the unchecked findings about one unknown value into a single finding that lists all the rules that needed the
 * value.
 */
function withUnknownsMerged({ findings }: CheckResult): LocatedFinding[] {
  const keyOf = (finding: LocatedFinding): unknown =>
    finding.severity === "unchecked" ? `${finding.path}\n${finding.message}` : finding;
  return groupsOf(findings, keyOf).map((group) => ({ ...group[0], rule: listed(group.map(({ rule }) => rule)) }));
}

/** The last lines: one for each root, if there are several, and then the totals. */
export function summaryOf(result: CheckResult): string {
  return [...rootLines(result.roots ?? []), totalsLine(result)].join("\n");
}

/** "Checked 2 clusters: 1 error, 0 warnings, 3 unchecked." */
export function totalsLine(result: CheckResult): string {
  const { clusters, judgedClusters, findings, inspection, hidesNotes, roots } = result;
  const suppressed = inspection.suppressions.flatMap((suppression) => suppression.findings).length;
  const totals = [
    describeTotals(totalsOf(withUnknownsMerged(result))),
    ...(suppressed > 0 ? [`${count(suppressed)} suppressed`] : []),
  ];
  const judged = clusters.length > 0 ? `Checked ${plural(clusters.length, "cluster")}` : "Found no cluster to check";
  const hint = hidesNotes && findings.some(isNote) ? " Add --notes to list the notes." : "";
  const skipped = roots?.filter((root) => root.skipped).length ?? 0;
  const where = roots ? ` in ${plural(roots.length - skipped, "root")}` : "";
  const left = skipped > 0 ? ` ${plural(skipped, "more folder")} ${skipped === 1 ? "was" : "were"} not judged.` : "";
  // With several roots, each one's line says this.
  const open = roots ? 0 : clusters.length - judgedClusters;
  const unjudged = open > 0 ? ` The capacity or service range of ${plural(open, "cluster")} is unchecked.` : "";
  return `${judged}${where}: ${totals.join(", ")}.${unjudged}${left}${hint}`;
}
