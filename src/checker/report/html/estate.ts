import { count } from "../../rules/wording";
import type { EstateBlock, EstateMap, MapEntry } from "../data";
import { describeFreedom, ESTATE_HEADINGS, KIND_NAMES, MOST_ESTATE_ROWS_UNFOLDED } from "../phrases";
import { type Content, htmlTable, type Markup, markup } from "./markup";
import { strip } from "./network";

export function estateCard(map: EstateMap): Markup {
  return markup`<div class="card estate">
    <p class="muted">${describeFreedom(map)}</p>
    ${map.blocks.map(block)}
    ${map.elsewhere.length > 0 && markup`<h3>Elsewhere, or unknown</h3>${table(map.elsewhere)}`}
  </div>`;
}

/** A /22 would be a hairline in a /8, so the strip shows only the part in use. One range alone needs no picture. */
function block({ range, free, entries, inUse }: EstateBlock): Markup {
  const isDrawn = inUse.entries.length > 1;
  return markup`<h3><code>${range}</code> · ${count(free)} addresses free${isDrawn && ` · the bar is ${inUse.range}`}</h3>
    ${isDrawn && strip(inUse)}
    ${table(entries)}`;
}

function table(entries: readonly MapEntry[]): Content {
  const rows = htmlTable("ranges", ESTATE_HEADINGS, entries.map(row));
  return entries.length > MOST_ESTATE_ROWS_UNFOLDED
    ? markup`<details><summary>All ranges</summary>${rows}</details>`
    : rows;
}

function row({ kind, name, ranges, note }: MapEntry): Content[] {
  return [
    markup`<code${kind === "free" && markup` class="muted"`}>${ranges.join(", ")}</code>`,
    markup`<span class="key ${kind}">${KIND_NAMES[kind]}</span>`,
    name && markup`<b>${name}</b>`,
    note && markup`<span class="muted">${note}</span>`,
  ];
}
