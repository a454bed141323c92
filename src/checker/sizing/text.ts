import { addressCount, usableAddresses } from "../../core/address/azure-ranges";
import { blockAround, type Cidr } from "../../core/address/cidr";
import { countBlocks } from "../../core/address/free-blocks";
import { VNET_ADDRESS_LIMIT } from "../../core/capacity/demand";
import { distinct } from "../../core/common/lists";
import { shownPath } from "../../core/model/resource";
import { isKnown } from "../../core/model/value";
import { KIND_NAMES } from "../report/phrases";
import { presentable } from "../report/shown";
import { count, listed, plural, texts, vnetCount } from "../rules/wording";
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

function subject(workload: Workload, { host, pooled, spaces }: Site): string {
  const where = host
    ? `${pooled ? "" : `${texts(spaces)} of `}VNet "${host.label}" (${shownPath(host.path)})`
    : `a new VNet within ${texts(spaces)}`;
  return `${plural(workload.nodes, "node")} of ${maxPodsOf(workload)} pods, ${workload.podNetwork}, in ${where}`;
}

function answer(workload: Workload, site: Site, ranges: Ranges): Paragraph {
  const subnet = (range: Cidr): string => (site.pooled ? `${count(addressCount(range.prefix))} addresses` : range.text);
  const rows: [string, string | undefined][] = [
    ["Node subnet", subnet(ranges.nodeSubnet)],
    ["Pod subnet", ranges.podSubnet && subnet(ranges.podSubnet)],
    ["Pod CIDR", ranges.podCidr?.text],
    ["Service CIDR", ranges.serviceCidr.text],
  ];
  return [
    `For ${subject(workload, site)}:`,
    ...table(rows.flatMap(([use, range]) => (range ? [[use, range]] : []))),
    ...(site.pooled
      ? [`Azure picks each subnet's range from an IPAM pool, anywhere in the VNet. ${addressesLeft(site)}.`]
      : []),
  ];
}

function addressesLeft({ free }: Site): string {
  return `The VNet has ${count(countBlocks(free, 32))} addresses left`;
}

function lackOfSpace(needs: Needs, site: Site): string {
  const [largest] = site.free.toSorted((a, b) => a.prefix - b.prefix);
  const prefixes = subnetPrefixes(needs);
  if (site.pooled) {
    const counts = prefixes.map((prefix) => count(addressCount(prefix))).join(" and ");
    const inOne =
      largest && site.free.length > 1 ? `, and at most ${count(addressCount(largest.prefix))} in one block` : "";
    return `It needs ${counts} addresses from the IPAM pool. ${addressesLeft(site)}${inOne}.`;
  }
  const subnets = prefixes.map((prefix) => `a /${prefix}`).join(" and ");
  return `It needs ${subnets}, and ${largest ? `the largest free block is ${largest.text}` : "nothing there is free"}.`;
}

function whatIsInTheWay({ inTheWay }: Site): Paragraph {
  const ranges = inTheWay.flatMap(({ kind, owner, range }) =>
    isKnown(range) ? `${range.text} (${KIND_NAMES[kind]}${owner && ` "${owner}"`})` : [],
  );
  return ranges.length > 0 ? [`In the way: ${listed(distinct(ranges))}.`] : [];
}

function refusal({ site, chosen: { workload, needs } }: Sizing, obstacle: Obstacle): Paragraph {
  const reasons: Record<Obstacle, string> = {
    subnets: lackOfSpace(needs, site),
    "VNet limit": `The VNet would have ${count(site.addressesInUse + needs.addressesInUse)} addresses in use, and Azure's limit is ${count(VNET_ADDRESS_LIMIT)}.`,
    "service range": "The networks leave no private block for a service CIDR.",
    "pod range": `The networks leave no private /${needs.podCidr?.prefix} for a pod CIDR.`,
  };
  return [
    `No room for ${subject(workload, site)}.`,
    reasons[obstacle],
    ...(obstacle === "subnets" ? whatIsInTheWay(site) : []),
  ];
}

function whatWouldFit(sizing: Sizing): Paragraph {
  const { podNetworks, maxPods, nodes, withinPrefix, vnetAddressCount } = alternativesTo(sizing);
  const { host } = sizing.site;
  const orMoreSpace = host ? `, for a new VNet${vnetAddressCount ? "" : " or to add to this one's address space"}` : "";
  const ways = [
    ...podNetworks.map((podNetwork) => `--pod-network ${podNetwork}`),
    maxPods && `--max-pods ${maxPods}`,
    nodes && `--nodes ${nodes}`,
    host && vnetAddressCount && `raising ${vnetCount(host, vnetAddressCount)}`,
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

function furtherClusters(needs: Needs, { pooled, spaces, free }: Site, room: number): Paragraph {
  const where = pooled ? "The VNet" : texts(spaces);
  if (room === 1) return [`${where} has no room for a second such cluster.`];
  const shared = needs.podCidr ? "service and pod CIDRs" : "service CIDR";
  const howMany = `${where} has room for ${count(room)} such clusters, which may share the ${shared}.`;
  if (pooled) return [howMany];
  const clusters = subnetsInTurn(needs, free, Math.min(room, MOST_CLUSTERS_LISTED));
  const which = room > clusters.length ? `The subnets of the first ${clusters.length}` : "Their subnets";
  const subnets = clusters.map(({ nodeSubnet, podSubnet }) => texts(distinct([nodeSubnet, podSubnet])));
  const perLine = needs.podSubnet ? 2 : 4;
  const lines = Array.from({ length: Math.ceil(subnets.length / perLine) }, (_, line) =>
    subnets.slice(line * perLine, (line + 1) * perLine),
  );
  return [`${howMany} ${which}:`, ...table(lines)];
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
