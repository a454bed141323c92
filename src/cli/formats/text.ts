import { plural } from "../../checker/rules/wording";
import { groupsOf } from "../../core/common/group";
import { type CheckResult, type LocatedFinding, printable, workingPath } from "../check-result";
import { rootLines } from "./root-lines";
import { listedFindings, totalsLine } from "./summary";

/** ANSI codes, because `util.styleText` is missing from the early releases of Node 20 that the package supports. */
const STYLES = { error: "1;31", warning: "1;33", note: "1;34", unchecked: "1;36", strong: "1", faint: "2" };

export function formatText(result: CheckResult, colour: boolean): string {
  const styled = (style: keyof typeof STYLES, text: string): string =>
    colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const paragraph = (finding: LocatedFinding): string => {
    const { severity, rule, path, message, fix, line } = finding;
    const file = workingPath(result, finding);
    return [
      `${styled(severity, severity)} ${styled("strong", rule)}  ${path}`,
      ...(file ? [styled("faint", `${file}:${line}`)] : []),
      message,
      `Fix: ${fix}`,
    ].join("\n  ");
  };
  const digest = (findings: readonly [LocatedFinding, ...LocatedFinding[]]): string =>
    [
      `${styled("unchecked", "unchecked")} ${styled("strong", plural(findings.length, "value"))}`,
      ...findings.map((finding) => {
        const file = workingPath(result, finding);
        const place = file ? `${file}:${finding.line} ${finding.path}` : finding.path;
        return `${styled("faint", place)}: ${finding.message} ${styled("faint", `(${finding.rule})`)}`;
      }),
      `Fix: ${findings[0].fix}`,
    ].join("\n  ");
  const { shown, more } = printable(listedFindings(result));
  // Unchecked findings are grouped by their fix, because one missing variable can leave dozens of values unknown.
  const groups = groupsOf(shown, (finding) => (finding.severity === "unchecked" ? finding.fix : finding));
  const paragraphs = groups.map((group) => (group.length > 1 ? digest(group) : paragraph(group[0])));
  const summary = [...rootLines(result.roots ?? []), styled("strong", totalsLine(result))].join("\n");
  return `${[...paragraphs, ...(more ? [more] : []), summary].join("\n\n")}\n`;
}
