import { buildReport } from "../../checker/report/build";
import { MAX_PRINTED } from "../../checker/report/cap";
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
  markdown: ({ inspection }) => renderMarkdown(buildReport(inspection)),
  html: ({ inspection }) => renderHtml(buildReport(inspection)),
};

/** The formats that list notes only with `--notes`, so that advice does not bury what needs action. */
export const NOTES_ON_REQUEST: readonly FormatName[] = ["text", "github"];

function formatJson({ findings, clusters, roots }: CheckResult): string {
  const { shown, omitted, more } = printable(findings, MAX_PRINTED.forPrograms);
  return json({ findings: shown, ...(more && { omitted }), clusters, roots: presentable(roots) });
}

function json(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
