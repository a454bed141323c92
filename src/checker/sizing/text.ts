import { usableAddresses } from "../../core/address/azure-ranges";
import { blockAround, type Cidr } from "../../core/address/cidr";
import { VNET_ADDRESS_LIMIT } from "../../core/capacity/demand";
import { distinct } from "../../core/common/lists";
import { shownPath } from "../../core/model/resource";
import { presentable } from "../report/shown";
import { count, listed, plural, texts } from "../rules/wording";
import { hclOf } from "./hcl";
import { type Need, type Needs, subnetPrefixes } from "./needs";
import { type Obstacle, type Ranges, subnetsInTurn } from "./placement";
import { PLACEHOLDERS, type Proposal } from "./proposal";
import type { Site } from "./site";
import { alternativesTo, type Candidate, type Sizing } from "./sizing";
import { typeScriptOf } from "./typescript";
import { maxPodsOf, poolsOf, SURGE_PERCENT, type Workload } from "./workload";

const MOST_CLUSTERS_LISTED = 16;

type Paragraph = readonly string[];

export function sizingText(sizing: Sizing): string {
  const { site, chosen, candidates } = sizing;
  const { workload, needs, placement } = chosen;
  const reasoning = [doubts(site), assumptions(workload), ...arithmetic(needs), comparison(candidates)];
  const paragraphs = placement.fits
    ? [
        answer(workload, site, placement.ranges),
        ...reasoning,
        furtherClusters(needs, site, placement.room),
        ...code({ workload, site, ranges: placement.ranges }),
      ]
    : [refusal(sizing, placement.obstacle), whatWouldFit(sizing), ...reasoning];
  return presentable(paragraphs)
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function subject(workload: Workload, { host, spaces }: Site): string {
  const where = host
    ? `${texts(spaces)} of VNet "${host.label}" (${shownPath(host.path)})`
    : `a new VNet within ${texts(spaces)}`;
  return `${plural(workload.nodes, "node")} of ${maxPodsOf(workload)} pods, ${workload.podNetwork}, in ${where}`;
}

function answer(workload: Workload, site: Site, ranges: Ranges): Paragraph {
  const rows: [string, Cidr | undefined][] = [
    ["Node subnet", ranges.nodeSubnet],
    ["Pod subnet", ranges.podSubnet],
    ["Pod CIDR", ranges.podCidr],
    ["Service CIDR", ranges.serviceCidr],
  ];
  return [
    `For ${subject(workload, site)}:`,
    ...table(rows.flatMap(([use, range]) => (range ? [[use, range.text]] : []))),
  ];
}

function refusal({ site, chosen: { workload, needs } }: Sizing, obstacle: Obstacle): Paragraph {
  const [largest] = site.free.toSorted((a, b) => a.prefix - b.prefix);
  const subnets = subnetPrefixes(needs).map((prefix) => `a /${prefix}`);
  const reasons: Record<Obstacle, string> = {
    subnets: `It needs ${subnets.join(" and ")}, and ${largest ? `the largest free block is ${largest.text}` : "nothing there is free"}.`,
    "VNet limit": `The VNet would have ${count(site.addressesInUse + needs.addressesInUse)} addresses in use, and Azure's limit is ${count(VNET_ADDRESS_LIMIT)}.`,
    "service range": "The networks leave no private block for a service CIDR.",
    "pod range": `The networks leave no private /${needs.podCidr?.prefix} for a pod CIDR.`,
  };
  return [`No room for ${subject(workload, site)}.`, reasons[obstacle]];
}

function whatWouldFit(sizing: Sizing): Paragraph {
  const { podNetworks, maxPods, nodes, withinPrefix } = alternativesTo(sizing);
  const orMoreSpace = sizing.site.host ? ", for a new VNet or to add to this one's address space" : "";
  const ways = [
    ...podNetworks.map((podNetwork) => `--pod-network ${podNetwork}`),
    maxPods && `--max-pods ${maxPods}`,
    nodes && `--nodes ${nodes}`,
    withinPrefix && `--within a free /${withinPrefix}${orMoreSpace}`,
  ].filter(Boolean);
  return ways.length > 0 ? ["Any one of these would fit:", ...ways.map((way) => `  ${way}`)] : [];
}

function doubts({ unknowns }: Site): Paragraph {
  if (unknowns.length === 0) return [];
  return ["These are unknown, so what looks free may be taken:", ...unknowns.map((unknown) => `  ${unknown}`)];
}

function assumptions(workload: Workload): Paragraph {
  const sizes = poolsOf(workload).map(({ maxNodes }) => count(maxNodes));
  const pools = sizes.length === 1 ? "one pool, the system pool" : `pools of ${listed(sizes)}, on the Standard tier`;
  return [
    `Sized as ${pools}, with a surge of ${SURGE_PERCENT}% and a rotation, which builds a second copy of a pool.`,
    workload.nodes === 1
      ? "With one node, cluster DNS stops whenever it restarts. The checks note that, whatever the ranges."
      : `The same ${count(workload.nodes)} nodes fit in more pools too. Internal load balancers and private endpoints are not counted.`,
  ];
}

function arithmetic({ nodeSubnet, podSubnet, podCidr, rotatingPodPrefix }: Needs): Paragraph[] {
  const usable = (prefix: number): string => `${count(usableAddresses(blockAround(4, 0n, prefix)))} usable addresses`;
  const blocks = (prefix: number): string => `a /24 for ${plural(2 ** (24 - prefix), "node")}`;
  const sums = (title: string, need: Need | undefined, supply: (prefix: number) => string): Paragraph =>
    need
      ? [
          `${title}: a /${need.prefix} has ${supply(need.prefix)}`,
          ...table(need.moments.map(({ when, arithmetic, takes }) => [when, arithmetic, `= ${count(takes)}`])),
        ]
      : [];
  const rotation =
    rotatingPodPrefix === podCidr?.prefix
      ? []
      : [`  To rotate a pool at full scale, use a /${rotatingPodPrefix}. The checks do not ask for that.`];
  return [
    sums("Node subnet", nodeSubnet, usable),
    sums("Pod subnet", podSubnet, usable),
    [...sums("Pod CIDR", podCidr, blocks), ...rotation],
  ];
}

function comparison(candidates: readonly Candidate[]): Paragraph {
  const size = (need: Need | undefined): string => (need ? `/${need.prefix}` : "-");
  const row = (title: string, cell: (candidate: Candidate) => string): string[] => [title, ...candidates.map(cell)];
  return [
    "The pod networks side by side:",
    ...table([
      row("", ({ workload }) => workload.podNetwork),
      row("Max pods", ({ workload }) => count(maxPodsOf(workload))),
      row("Node subnet", ({ needs }) => size(needs.nodeSubnet)),
      row("Pod subnet", ({ needs }) => size(needs.podSubnet)),
      row("Pod CIDR, outside the VNet", ({ needs }) => size(needs.podCidr)),
      row("Clusters that fit", ({ placement }) => (placement.fits ? count(placement.room) : "none")),
    ]),
  ];
}

function furtherClusters(needs: Needs, { spaces, free }: Site, room: number): Paragraph {
  if (room === 1) return [`${texts(spaces)} has no room for a second such cluster.`];
  const clusters = subnetsInTurn(needs, free, Math.min(room, MOST_CLUSTERS_LISTED));
  const shared = needs.podCidr ? "service and pod CIDRs" : "service CIDR";
  const which = room > clusters.length ? `The subnets of the first ${clusters.length}` : "Their subnets";
  const subnets = clusters.map(({ nodeSubnet, podSubnet }) => texts(distinct([nodeSubnet, podSubnet])));
  const perLine = needs.podSubnet ? 2 : 4;
  const lines = Array.from({ length: Math.ceil(subnets.length / perLine) }, (_, line) =>
    subnets.slice(line * perLine, (line + 1) * perLine),
  );
  return [
    `${texts(spaces)} has room for ${count(room)} such clusters, which may share the ${shared}. ${which}:`,
    ...table(lines),
  ];
}

function code(proposal: Proposal): Paragraph[] {
  const { host } = proposal.site;
  const hcl = hclOf(proposal);
  const placeholders = Object.values(PLACEHOLDERS).filter((value) => hcl.includes(`"${value}"`));
  const hasBlanks = placeholders.some((value) => value !== host?.location);
  return [
    host
      ? []
      : [
          "The new VNet below holds only these subnets. Widen it if it needs others.",
          "To use a VNet that exists, name its PATH, and give its address space as --within.",
        ],
    hasBlanks ? [`Put your own names in place of ${listed(placeholders.map((value) => `"${value}"`))}.`] : [],
    [
      `// TypeScript${host ? `, where \`network\` is VNet "${host.label}"` : ""}`,
      ...typeScriptOf(proposal).split("\n"),
    ],
    ["# HCL", ...hcl.split("\n")],
  ];
}

function table(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join("   ")}`.trimEnd());
}
