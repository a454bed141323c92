import type { Finding, Suppression } from "../../../core/model/finding";
import { capped } from "../cap";
import type { ControlPlaneSummary, HubRequest, NetworkSummary, ReportData, UncheckedValue } from "../data";
import { describeEffect, MOST_NETWORKS_UNFOLDED, tallies, UNCHECKED_NOTE } from "../phrases";
import { topologyFigure } from "../topology/svg";
import { estateCard } from "./estate";
import { type Content, htmlTable, Markup, markup } from "./markup";
import { networkCard } from "./network";
import { STYLE } from "./style";

export function renderHtml(report: ReportData): string {
  const counts = tallies(report).map(
    ({ kind, total, text }) => markup`<span class="badge ${total > 0 ? kind : "none"}">${text}</span>`,
  );
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <title>Network report</title>
    <style>${new Markup(STYLE)}</style>
    </head>
    <body>
    <header><h1>Network report</h1>${counts}</header>
    <main>
    ${section("Topology", report.topology.places, () => topologyFigure(report.topology))}
    ${section("Findings", report.problems, findings)}
    ${section("Notes", report.notes, findings)}
    ${section("Requests for the hub's owners", report.requests, requests)}
    ${section("Address space", [...report.estate.blocks, ...report.estate.elsewhere], () => estateCard(report.estate))}
    ${section("Networks", report.networks, networks)}
    ${section("Self-managed control planes", report.controlPlanes, controlPlanes)}
    ${section("Suppressions", report.suppressions, suppressions)}
    ${section("Unchecked", report.unchecked, unchecked)}
    </main>
    </body>
    </html>\n`.source;
}

function section<T>(title: string, items: readonly T[], render: (items: readonly T[]) => Content): Content {
  return items.length > 0 && markup`<section><h2>${title}</h2>\n${render(items)}</section>`;
}

function findings(all: readonly Finding[]): Content {
  const { shown, more } = capped(all);
  return [shown.map(finding), more !== undefined && markup`<p class="muted">${more}</p>`];
}

function finding({ severity, rule, path, message, fix }: Finding): Markup {
  return markup`<article class="card finding ${severity}">
    <p><span class="badge ${severity}">${severity}</span> <b>${rule}</b> <code class="muted">${path}</code></p>
    <p>${message}</p>
    <p><b>Fix:</b> ${fix}</p>
  </article>\n`;
}

const MOST_REQUESTS_UNFOLDED = 6;

function requests(all: readonly HubRequest[]): Content {
  const open = all.length <= MOST_REQUESTS_UNFOLDED && markup` open`;
  return all.map(
    ({ title, details }) => markup`<details class="card ticket"${open}>
      <summary>${title}</summary>
      <ul>${details.map((detail) => markup`<li>${detail}</li>`)}</ul>
    </details>\n`,
  );
}

function networks(all: readonly NetworkSummary[]): Content {
  const unfolded = all.length <= MOST_NETWORKS_UNFOLDED;
  const legend = markup`<div class="legend">
    <span>Network</span><span>Address space</span><span>Subnets, to scale</span><span>Fullest in an upgrade</span>
  </div>`;
  return [!unfolded && legend, all.map((network) => networkCard(network, unfolded))];
}

function controlPlanes(planes: readonly ControlPlaneSummary[]): Markup {
  const rows = planes.map(({ name, path, subnet, addresses, apiServer }) => [
    markup`<b>${name}</b> <span class="muted">${path}</span>`,
    subnet,
    markup`<code>${addresses.join(", ")}</code>`,
    markup`<code>${apiServer}</code>`,
  ]);
  return card(htmlTable("planes", ["Control plane", "Subnet", "Node addresses", "API server"], rows));
}

function suppressions(all: readonly Suppression[]): Markup {
  const rows = all.map((suppression) => {
    const { rule, path, reason } = suppression;
    const effect = describeEffect(suppression);
    const hidden = capped(suppression.findings).shown.map(({ message }) => markup`<p class="muted">${message}</p>`);
    return [
      markup`<b>${rule}</b>`,
      path ? markup`<code>${path}</code>` : "the app",
      reason,
      hidden.length > 0
        ? markup`<details><summary>${effect}</summary>${hidden}</details>`
        : markup`<span class="badge warning">${effect}</span>`,
    ];
  });
  return card(htmlTable("suppressions", ["Rule", "At and below", "Reason", "Effect"], rows));
}

function unchecked(values: readonly UncheckedValue[]): Content {
  const rows = values.map(({ path, message, rules }) => [
    markup`<code>${path}</code>`,
    message,
    markup`<span class="muted">${rules.join(", ")}</span>`,
  ]);
  return [
    markup`<p class="muted">${UNCHECKED_NOTE}</p>`,
    card(htmlTable("unknowns", ["Path", "Unknown", "Rules"], rows)),
  ];
}

function card(content: Content): Markup {
  return markup`<div class="card">${content}</div>`;
}
