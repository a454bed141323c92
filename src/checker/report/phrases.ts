import type { Suppression } from "../../core/model/finding";
import { count, plural } from "../rules/wording";
import { totalsOf } from "./cap";
import type { EstateMap, Figure, NetworkSummary, RangeKind, ReportData, SubnetUsage } from "./data";
import { UNKNOWN } from "./shown";

/** With more networks than this, each is summed up in a line and its detail is folded away. */
export const MOST_NETWORKS_UNFOLDED = 3;

export const UNCHECKED_NOTE =
  "These values are unknown until plan or apply, so the rules beside them neither passed nor failed. Check each in the plan, or make it a literal or a declared value.";

export const KIND_NAMES: Record<RangeKind, string> = {
  "cluster-subnet": "Cluster subnet",
  subnet: "Subnet",
  free: "Free",
  service: "Services",
  pod: "Pods",
  peer: "Hub or peer",
  "on-premises": "On-premises",
  vnet: "VNet",
  "virtual-hub": "Virtual WAN hub",
  "vpn-clients": "VPN clients",
  "ipam-pool": "IPAM pool",
  allocated: "Allocated",
  route: "Routed",
  reserved: "Reserved",
};

/** With more rows than this, a table of the estate's map is folded away. */
export const MOST_ESTATE_ROWS_UNFOLDED = 24;

export const ESTATE_HEADINGS = ["Addresses", "Use", "Name", "Note"];

/** What "free" is worth on the estate's map. */
export function describeFreedom({ untouched, unknowns }: EstateMap): string {
  return [
    "Free means that nothing in this configuration uses it.",
    unknowns > 0 &&
      `${plural(unknowns, "range")} ${unknowns === 1 ? "is" : "are"} unknown, and may lie in what looks free.`,
    untouched.length > 0 && `Nothing known is in ${untouched.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const ENDPOINT_HEADINGS = ["Private endpoint", "In", "Zone", "Resolver", "Zone link"];

export interface Tally {
  readonly kind: "error" | "warning" | "note" | "unchecked" | "request";
  readonly total: number;
  /** "2 errors" */
  readonly text: string;
}

export function tallies({ problems, notes, unchecked, requests }: ReportData): Tally[] {
  const { error, warning } = totalsOf(problems);
  const tally = (kind: Tally["kind"], total: number, noun: string = kind): Tally => ({
    kind,
    total,
    text: plural(total, noun),
  });
  return [
    tally("error", error),
    tally("warning", warning),
    ...(notes.length > 0 ? [tally("note", notes.length)] : []),
    tally("unchecked", unchecked.length, "unchecked value"),
    tally("request", requests.length, "hub request"),
  ];
}

export function describeUsable({ usable }: SubnetUsage): string {
  return usable === undefined ? UNKNOWN : count(usable);
}

/** "at least 775 (38%)" */
export function describeFigure({ addresses, exact }: Figure, usable: number | undefined): string {
  if (!exact && addresses === 0) return UNKNOWN;
  // Rounded up, so that one address too many never reads as 100%.
  const share = usable ? ` (${count(Math.ceil((addresses * 100) / usable))}%)` : "";
  return `${exact ? "" : "at least "}${count(addresses)}${share}`;
}

export function overflows({ addresses }: Figure, usable: number | undefined): boolean {
  return usable !== undefined && addresses > usable;
}

/** The subnet that is fullest during an upgrade. */
export function fullestSubnet({ uses }: NetworkSummary): SubnetUsage | undefined {
  const load = ({ duringUpgrade, usable }: SubnetUsage): number => (usable ? duringUpgrade.addresses / usable : 0);
  return uses.toSorted((a, b) => load(b) - load(a))[0];
}

export function describeEffect({ findings }: Suppression): string {
  return findings.length === 0 ? "unused" : `hides ${plural(findings.length, "finding")}`;
}
