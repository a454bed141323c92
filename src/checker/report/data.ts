import type { ClaimKind } from "../../core/capacity/claims";
import type { Finding, Suppression } from "../../core/model/finding";
import type { Topology } from "./topology/data";

/** Everything that a report says, as JSON that each renderer lays out in its own way. */
export interface ReportData {
  readonly topology: Topology;
  /** The errors and warnings. */
  readonly problems: readonly Finding[];
  readonly notes: readonly Finding[];
  readonly unchecked: readonly UncheckedValue[];
  readonly suppressions: readonly Suppression[];
  readonly requests: readonly HubRequest[];
  readonly estate: EstateMap;
  readonly networks: readonly NetworkSummary[];
  readonly controlPlanes: readonly ControlPlaneSummary[];
}

/** One unknown value, with every rule that it left unchecked. */
export interface UncheckedValue {
  readonly path: string;
  readonly message: string;
  readonly rules: readonly string[];
}

export interface HubRequest {
  readonly title: string;
  readonly details: readonly string[];
}

/** The address space of all the networks together. */
export interface EstateMap {
  /** One for each private range that anything is in. */
  readonly blocks: readonly EstateBlock[];
  /** The private ranges that nothing known is in. */
  readonly untouched: readonly string[];
  /** What lies in no one private range, or is unknown. */
  readonly elsewhere: readonly MapEntry[];
  readonly unknowns: number;
}

export interface EstateBlock {
  readonly range: string;
  /** The addresses that are free. */
  readonly free: number;
  /** In address order. A free stretch of several blocks is given by its ends. */
  readonly entries: readonly MapEntry[];
  /** The smallest block around all that is in use, with that to scale. */
  readonly inUse: AddressSpace;
}

export interface NetworkSummary {
  readonly name: string;
  readonly path: string;
  /** Its region, who creates it, and its Virtual WAN hub. */
  readonly facts: string;
  readonly spaces: readonly AddressSpace[];
  /** The ranges that lie in none of the known spaces, or are unknown. */
  readonly elsewhere: readonly MapEntry[];
  readonly uses: readonly SubnetUsage[];
  readonly paths: readonly TrafficPath[];
  readonly endpoints: readonly EndpointPath[];
}

export interface AddressSpace {
  readonly range: string;
  /** In address order. Empty when the range is unknown. */
  readonly entries: readonly PlacedEntry[];
}

export type RangeKind = ClaimKind | "cluster-subnet" | "free" | "reserved";

export interface MapEntry {
  readonly kind: RangeKind;
  /** The subnet, clusters or peer that it belongs to; empty when it has no name. */
  readonly name: string;
  /** One range, or the blocks of one free stretch, largest first. */
  readonly ranges: readonly string[];
  readonly note: string;
}

export interface PlacedEntry extends MapEntry {
  /** Where it starts and how much it covers, as shares of its address space. */
  readonly start: number;
  readonly share: number;
  /** Whether it overlaps a subnet, or is a subnet that something overlaps. */
  readonly clashes: boolean;
}

export interface SubnetUsage {
  readonly subnet: string;
  /** Undefined when the subnet's range is unknown. */
  readonly usable: number | undefined;
  readonly atFullScale: Figure;
  readonly duringUpgrade: Figure;
  readonly breakdown: string;
}

export interface Figure {
  readonly addresses: number;
  /** False for a lower bound. A lower bound of zero is simply unknown. */
  readonly exact: boolean;
}

export interface TrafficPath {
  readonly subnets: readonly string[];
  readonly destination: string;
  readonly route: string;
  /** What carries the traffic once the route has won. */
  readonly via: string;
  readonly deadEnd: boolean;
}

/** How a private endpoint's name is resolved. */
export interface EndpointPath {
  readonly endpoint: string;
  readonly subnet: string;
  readonly zone: string;
  readonly resolver: string;
  /** Whether the zone is linked to the resolver's VNet, in words. */
  readonly link: string;
  readonly broken: boolean;
}

export interface ControlPlaneSummary {
  readonly name: string;
  readonly path: string;
  readonly subnet: string;
  readonly addresses: readonly string[];
  readonly apiServer: string;
}
