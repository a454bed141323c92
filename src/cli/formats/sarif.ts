import { MAX_PRINTED } from "../../checker/report/cap";
import { findRule, RULES } from "../../checker/rules/catalogue";
import { summaryOfRule } from "../../checker/rules/custom/definition";
import { explainRule } from "../../checker/rules/explanation";
import type { Rule } from "../../checker/rules/rule";
import { SOURCES } from "../../checker/rules/sources";
import { version } from "../about";
import { type CheckResult, type Located, type LocatedFinding, printable, workingPath } from "../check-result";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/** GitHub rejects a result with more than 1,000 locations. */
const MOST_RELATED = 1000;
const LEVELS = { error: "error", warning: "warning", note: "note", unchecked: "note" };

export function sarifLog(result: CheckResult): object {
  const { shown, more } = printable(result.findings, MAX_PRINTED.forPrograms);
  const reported = new Set(shown.map(({ rule }) => rule));
  const custom = [...reported].filter((id) => !findRule(id)).map((id) => customDescriptor(id, result));
  const rules = [...RULES.filter(({ id }) => reported.has(id)).map(descriptor), ...custom];
  // GitHub rejects a SARIF file in which a result has no location. A finding about a deleted resource has none of its
  // own.
  const fallback = { file: result.inspection.instances[0]?.origin.position?.file ?? ".", line: 1 };
  const results = shown
    .map((finding) => (finding.file === undefined ? { ...finding, ...fallback } : finding))
    .map((finding) => sarifResult(finding, result));
  const invocations = more && [
    { executionSuccessful: true, toolExecutionNotifications: [{ message: { text: more } }] },
  ];
  const driver = { name: "cdktf-aks-vnet", version: version(), rules };
  return { $schema: SCHEMA, version: "2.1.0", runs: [{ tool: { driver }, invocations, results }] };
}

function descriptor(rule: Rule): object {
  return {
    id: rule.id,
    shortDescription: { text: rule.summary },
    fullDescription: { text: rule.why },
    help: { text: rule.fix, markdown: explainRule(rule) },
    helpUri: SOURCES[rule.sources[0]].url,
    defaultConfiguration: { level: LEVELS[rule.severities[0]] },
  };
}

function customDescriptor(id: string, { inspection }: CheckResult): object {
  const text = summaryOfRule(inspection.customRules.find((rule) => rule.id === id));
  return { id, shortDescription: { text }, fullDescription: { text }, help: { text } };
}

function sarifResult(finding: LocatedFinding, result: CheckResult): object {
  const { rule, severity, path, message, fix, places } = finding;
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: literal(`${path}: ${message} Fix: ${fix}`) },
    locations: [locationOf(finding, result)],
    relatedLocations: places?.slice(1, MOST_RELATED).map((place, id) => ({ id, ...locationOf(place, result) })),
    // The level cannot tell a note from an unchecked finding.
    properties: { severity },
  };
}

function locationOf(place: Located, result: CheckResult): object {
  const file = workingPath(result, place);
  const physicalLocation = file && {
    artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/") },
    region: { startLine: place.line },
  };
  return { physicalLocation, logicalLocations: [{ fullyQualifiedName: place.path, kind: "resource" }] };
}

/** SARIF shows "[text](target)" as a link, so this breaks that pattern up to keep users' text as text. */
function literal(text: string): string {
  return text.replaceAll("](", "] (");
}
