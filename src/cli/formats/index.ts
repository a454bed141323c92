import { buildReport } from "../../checker/report/build";
import { MAX_PRINTED } from "../../checker/report/cap";
import type { ReportData } from "../../checker/report/data";
import { renderHtml } from "../../checker/report/html/page";
import { renderMarkdown } from "../../checker/report/markdown/document";
import { presentable } from "../../checker/report/shown";
import { type CheckResult, printable } from "../check-result";
import { formatGithub } from "./github";
import { sarifLog } from "./sarif";
import { formatText } from "./text";

export type FormatName = "text" | "json" | "sarif" | "github" | "markdown" | "html";

export const FORMATS: Record<FormatName, (result: CheckResult, colour: boolean) => string> = {
  text: formatText,
  json: formatJson,
  sarif: (result) => json(sarifLog(result)),
  github: formatGithub,
  markdown: (result) => renderMarkdown(reportOf(result)),
  html: (result) => renderHtml(reportOf(result)),
};

/** The formats that list notes only with `--notes`, so that advice does not bury what needs action. */
export const NOTES_ON_REQUEST: readonly FormatName[] = ["text", "github"];

/** A report is often read far from the run's other output, so it lists the folders that were not judged too. */
function reportOf({ inspection, roots = [] }: CheckResult): ReportData {
  const report = buildReport(inspection);
  const skipped = roots.flatMap(({ root, skipped }) =>
    skipped ? { path: root, message: `This folder was not read. ${skipped.reason}`, rules: ["every rule"] } : [],
  );
  return { ...report, unchecked: [...presentable(skipped), ...report.unchecked] };
}

function formatJson({ findings, clusters, roots }: CheckResult): string {
  const { shown, omitted, more } = printable(findings, MAX_PRINTED.forPrograms);
  return json({ findings: shown, ...(more && { omitted }), clusters, roots: presentable(roots) });
}

function json(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
