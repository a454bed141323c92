import type {
  AddressSpace,
  EndpointPath,
  Figure,
  MapEntry,
  NetworkSummary,
  PlacedEntry,
  SubnetUsage,
  TrafficPath,
} from "../data";
import { describeFigure, describeUsable, ENDPOINT_HEADINGS, fullestSubnet, KIND_NAMES, overflows } from "../phrases";
import { type Content, htmlTable, type Markup, markup } from "./markup";

const FREE_BLOCKS_SHOWN = 2;

/** One line that sums the network up, and unfolds into its map and tables. */
export function networkCard(network: NetworkSummary, unfolded: boolean): Markup {
  const { name, path, facts, spaces, elsewhere, uses, paths, endpoints } = network;
  const fullest = fullestSubnet(network);
  return markup`<details class="card network"${(unfolded || hasProblem(network)) && markup` open`}>
    <summary>
      <span class="title"><b>${name}</b> <span class="muted">${path} · ${facts}</span></span>
      <span class="glance"><code>${spaces.map(({ range }) => range).join(", ")}</code></span>
      <span class="glance">${spaces[0] && strip(spaces[0])}</span>
      <span class="glance">${fullest && figure(fullest.duringUpgrade, fullest.usable)}</span>
    </summary>
    ${spaces.map(addressSpace)}
    ${elsewhere.length > 0 && markup`<h3>Other ranges</h3><ul class="tiles">${elsewhere.map((entry) => tile(entry))}</ul>`}
    ${htmlTable("uses", ["Subnet", "Usable", "At full scale", "During an upgrade", "Use", "Made up of"], uses.map(useRow))}
    ${htmlTable("paths", ["From", "To", "Winning route", "Then"], paths.map(pathRow))}
    ${htmlTable("paths", ENDPOINT_HEADINGS, endpoints.map(endpointRow))}
  </details>\n`;
}

function hasProblem({ spaces, uses, paths, endpoints }: NetworkSummary): boolean {
  return (
    spaces.some(({ entries }) => entries.some(({ clashes }) => clashes)) ||
    uses.some(({ duringUpgrade, usable }) => overflows(duringUpgrade, usable)) ||
    endpoints.some(({ broken }) => broken) ||
    paths.some(({ deadEnd }) => deadEnd)
  );
}

/** The strip is to scale. The tiles are not, so that a /28 in a /16 still has room for its name. */
function addressSpace(space: AddressSpace): Markup {
  return markup`<h3>Address space <code>${space.range}</code></h3>
    ${strip(space)}
    <ul class="tiles">${space.entries.map((entry) => tile(entry, entry.share, entry.clashes))}</ul>`;
}

export function strip({ entries }: AddressSpace): Content {
  if (entries.length === 0) return undefined;
  const taken = entries.filter(({ kind }) => kind !== "free");
  // Smallest last, so that it is drawn on top.
  return markup`<span class="strip">${taken.toSorted((a, b) => b.share - a.share).map(segment)}</span>`;
}

function segment({ kind, name, ranges, start, share }: PlacedEntry): Markup {
  const position = `left:min(${percent(start)},100% - 4px);width:${percent(share)}`;
  return markup`<i class="${kind}" style="${position}" title="${name} ${ranges}"><b>${name}</b></i>`;
}

function tile({ kind, name, ranges, note }: MapEntry, share = 0, clashes = false): Markup {
  const blocks = ranges.map((range) => markup`<code>${range}</code>`);
  const rest = blocks.length > FREE_BLOCKS_SHOWN ? blocks.splice(1) : [];
  return markup`<li class="${kind}${clashes && " clash"}" style="flex-grow:${(0.1 + share).toFixed(2)}">
    <small>${KIND_NAMES[kind]}${clashes && markup` · <span class="bad">overlap</span>`}</small>
    ${name && markup`<b>${name}</b>`}${blocks}
    ${rest.length > 0 && markup`<details><summary>${rest.length} more blocks</summary>${rest}</details>`}
    ${note && markup`<span class="muted">${note}</span>`}
  </li>`;
}

function useRow(use: SubnetUsage): Content[] {
  return [
    markup`<b>${use.subnet}</b>`,
    describeUsable(use),
    figure(use.atFullScale, use.usable),
    figure(use.duringUpgrade, use.usable),
    meter(use),
    markup`<span class="muted">${use.breakdown}</span>`,
  ];
}

function figure(value: Figure, usable: number | undefined): Content {
  const described = describeFigure(value, usable);
  return overflows(value, usable) ? markup`<span class="bad">${described}</span>` : described;
}

function meter({ usable, atFullScale, duringUpgrade }: SubnetUsage): Content {
  if (!usable) return undefined;
  const bar = (className: string, { addresses }: Figure): Markup =>
    markup`<i class="${className}" style="width:${percent(Math.min(1, addresses / usable))}"></i>`;
  const state = overflows(duringUpgrade, usable) && " over";
  return markup`<span class="meter${state}">${bar("surge", duringUpgrade)}${bar("steady", atFullScale)}</span>`;
}

function pathRow({ subnets, destination, route, via, deadEnd }: TrafficPath): Content[] {
  return [
    markup`<b>${subnets.join(", ")}</b>`,
    destination,
    route,
    deadEnd ? markup`<span class="bad">${via}</span>` : via,
  ];
}

function endpointRow({ endpoint, subnet, zone, resolver, link, broken }: EndpointPath): Content[] {
  return [markup`<b>${endpoint}</b>`, subnet, zone, resolver, broken ? markup`<span class="bad">${link}</span>` : link];
}

function percent(share: number): string {
  return `${Number((share * 100).toFixed(3))}%`;
}
