import type { Finding, Suppression } from "../../../core/model/finding";
import { count, plural } from "../../rules/wording";
import { capped } from "../cap";
import type {
  ControlPlaneSummary,
  EndpointPath,
  EstateMap,
  Figure,
  MapEntry,
  NetworkSummary,
  ReportData,
  UncheckedValue,
} from "../data";
import {
  describeEffect,
  describeFigure,
  describeFreedom,
  describeUsable,
  ENDPOINT_HEADINGS,
  ESTATE_HEADINGS,
  fullestSubnet,
  KIND_NAMES,
  MOST_ESTATE_ROWS_UNFOLDED,
  MOST_NETWORKS_UNFOLDED,
  overflows,
  tallies,
  UNCHECKED_NOTE,
} from "../phrases";
import { formatRequest } from "../requests/wording";
import type { Topology } from "../topology/data";
import { mermaidKey, renderMermaid } from "../topology/mermaid";
import { summaryNote } from "../topology/wording";
import { blocks, code, codeBlock, folded, markdownTable, markdownText } from "./syntax";

export function renderMarkdown(report: ReportData): string {
  const counts = tallies(report).map((tally) => (tally.total > 0 ? `**${tally.text}**` : tally.text));
  return `${blocks(
    "# Network report",
    counts.join(" · "),
    section("Topology", drawing(report.topology)),
    section("Findings", findings(report.problems)),
    section("Notes", findings(report.notes)),
    section(
      "Requests for the hub's owners",
      blocks(...report.requests.map((request) => codeBlock(formatRequest(request)))),
    ),
    section("Address space", estate(report.estate)),
    section("Networks", networks(report.networks)),
    section("Self-managed control planes", controlPlanes(report.controlPlanes)),
    section("Suppressions", suppressions(report.suppressions)),
    section("Unchecked", unchecked(report.unchecked)),
  )}\n`;
}

function section(title: string, content: string): string {
  return content && blocks(`## ${title}`, content);
}

function drawing(topology: Topology): string {
  if (topology.places.length === 0) return "";
  return blocks(codeBlock(renderMermaid(topology), "mermaid"), mermaidKey(topology), summaryNote(topology));
}

function findings(all: readonly Finding[]): string {
  const { shown, more = "" } = capped(all);
  return blocks(shown.map(finding).join("\n"), more);
}

function finding({ severity, rule, path, message, fix }: Finding): string {
  return `- **${severity}** ${code(rule)} at ${code(path)}: ${markdownText(message)}\n  - Fix: ${markdownText(fix)}`;
}

function estate(map: EstateMap): string {
  const rows = [
    ...map.blocks.flatMap(({ range, free, entries }) => [
      [`**${range}**`, "", "", `${count(free)} addresses free`],
      ...entries.map((entry) => mapRow(entry, "↳ ", false)),
    ]),
    ...map.elsewhere.map((entry) => mapRow(entry, "", false)),
  ];
  if (rows.length === 0) return "";
  const table = markdownTable(ESTATE_HEADINGS, rows);
  return blocks(describeFreedom(map), rows.length > MOST_ESTATE_ROWS_UNFOLDED ? folded("All ranges", table) : table);
}

function networks(all: readonly NetworkSummary[]): string {
  const details = all.map(network).join("\n\n");
  if (all.length <= MOST_NETWORKS_UNFOLDED) return details;
  const overview = all.map((summary) => {
    const fullest = fullestSubnet(summary);
    const use = fullest ? `${code(fullest.subnet)} ${figure(fullest.duringUpgrade, fullest.usable)}` : "";
    return [code(summary.name), code(summary.path), summary.spaces.map(({ range }) => range).join(", "), use];
  });
  return blocks(
    markdownTable(["Network", "Path", "Address space", "Fullest subnet during an upgrade"], overview),
    folded(`All ${all.length} networks in detail`, details),
  );
}

function network({ name, path, facts, spaces, elsewhere, uses, paths, endpoints }: NetworkSummary): string {
  return blocks(
    `### ${code(name)}`,
    `At ${code(path)}, ${markdownText(facts)}.`,
    markdownTable(
      ["Range", "Use", "Name", "Note"],
      [
        ...spaces.flatMap(({ range, entries }) => [
          [`**${range}**`, "**VNet**", code(name), ""],
          ...entries.map((entry) => mapRow(entry, "↳ ", entry.clashes)),
        ]),
        ...elsewhere.map((entry) => mapRow(entry, "", false)),
      ],
    ),
    markdownTable(
      ["Subnet", "Usable", "At full scale", "During an upgrade", "Made up of"],
      uses.map((use) => [
        code(use.subnet),
        describeUsable(use),
        figure(use.atFullScale, use.usable),
        figure(use.duringUpgrade, use.usable),
        markdownText(use.breakdown),
      ]),
    ),
    markdownTable(
      ["From", "To", "Winning route", "Then"],
      paths.map(({ subnets, destination, route, via, deadEnd }) => [
        subnets.map(code).join(", "),
        destination,
        markdownText(route),
        deadEnd ? `**${markdownText(via)}**` : markdownText(via),
      ]),
    ),
    markdownTable(ENDPOINT_HEADINGS, endpoints.map(endpointRow)),
  );
}

function endpointRow({ endpoint, subnet, zone, resolver, link, broken }: EndpointPath): string[] {
  return [
    code(endpoint),
    code(subnet),
    markdownText(zone),
    markdownText(resolver),
    broken ? `**${markdownText(link)}**` : markdownText(link),
  ];
}

function mapRow({ kind, name, ranges, note }: MapEntry, indent: string, clashes: boolean): string[] {
  const notes = [markdownText(note), clashes ? "**overlap**" : ""].filter(Boolean);
  return [`${indent}${ranges.join(", ")}`, KIND_NAMES[kind], code(name), notes.join(", ")];
}

function figure(value: Figure, usable: number | undefined): string {
  const described = describeFigure(value, usable);
  return overflows(value, usable) ? `**${described}, does not fit**` : described;
}

function controlPlanes(planes: readonly ControlPlaneSummary[]): string {
  return markdownTable(
    ["Control plane", "Path", "Subnet", "Node addresses", "API server"],
    planes.map(({ name, path, subnet, addresses, apiServer }) => [
      code(name),
      code(path),
      markdownText(subnet),
      addresses.join(", "),
      apiServer,
    ]),
  );
}

function suppressions(all: readonly Suppression[]): string {
  return markdownTable(
    ["Rule", "At and below", "Reason", "Effect"],
    all.map((suppression) => [
      code(suppression.rule),
      code(suppression.path) || "the app",
      markdownText(suppression.reason),
      suppression.findings.length > 0 ? describeEffect(suppression) : `**${describeEffect(suppression)}**`,
    ]),
  );
}

function unchecked(values: readonly UncheckedValue[]): string {
  if (values.length === 0) return "";
  const rows = values.map(({ path, message, rules }) => [
    code(path),
    markdownText(message),
    rules.map(code).join(", "),
  ]);
  return blocks(
    UNCHECKED_NOTE,
    folded(plural(values.length, "value"), markdownTable(["Path", "Unknown", "Rules"], rows)),
  );
}
