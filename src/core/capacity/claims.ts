import { PRIVATE_RANGES } from "../address/azure-ranges";
import { type Cidr, contains } from "../address/cidr";
import { RangeIndex } from "../address/range-index";
import type { Cluster } from "../model/cluster";
import type { DeclaredRange } from "../model/declared-range";
import type { Model } from "../model/model";
import { isServiceTag, type Subnet, type Vnet } from "../model/network";
import { AddressOf, isKnown, knownItems, Unknown, type Value, type Values } from "../model/value";
import { clusterRanges } from "../topology/topology";

export type ClaimKind = DeclaredRange["kind"] | "vnet" | "subnet" | "virtual-hub" | "peer" | "service" | "pod";

/** A range that something in the estate uses. */
export interface Claim {
  readonly kind: ClaimKind;
  readonly range: Value<Cidr>;
  /** The name of what has it. Empty for a range that is only declared as connected. */
  readonly owner: string;
  /** The path of its owner, or of the VNet that it is connected to. */
  readonly path: string;
  readonly cluster?: Cluster;
  /** Set for an on-premises range or a route, such as 10.0.0.0/8, that has a VNet in it, and so cannot be all in use. */
  readonly isSummary?: boolean;
  /** Set for a route that may be meant for spokes as well as for what lies beyond a gateway. */
  readonly mayLeadToSpokes?: boolean;
}

const NETWORKS: readonly ClaimKind[] = ["vnet", "virtual-hub", "peer"];

/** Every range of the estate but the subnets in a known VNet. One that several VNets are connected to comes once for each. */
export function claimsOf(model: Model): Claim[] {
  const ofNetworks = networkClaims(model);
  const networks = indexOf(ofNetworks.filter(({ kind }) => NETWORKS.includes(kind)));
  const marked = (claim: Claim): Claim => {
    const { kind, range } = claim;
    if (!isKnown(range) || (kind !== "on-premises" && kind !== "route")) return claim;
    return { ...claim, isSummary: networks.overlapping(range).some((one) => one.range.prefix > range.prefix) };
  };
  const all = [...declaredClaims(model, ofNetworks), ...ofNetworks, ...routeClaims(model)]
    .filter((claim) => !isDefaultRoute(claim))
    .map(marked);
  const places = indexOf(all.filter(({ kind, isSummary }) => !isSummary && kind !== "route" && kind !== "ipam-pool"));
  // A route shows that something is there. That adds nothing for a whole private block, or for a place that is known.
  const isNews = (range: Cidr): boolean =>
    PRIVATE_RANGES.some((block) => isAround(block, range)) &&
    !places.overlapping(range).some((place) => contains(place.range, range));
  return [
    ...all.filter(({ kind, range }) => kind !== "route" || !isKnown(range) || isNews(range)),
    ...model.clusters.flatMap((cluster) =>
      clusterRanges(cluster).map((range) => ({ ...range, owner: cluster.label, path: cluster.path, cluster })),
    ),
  ];
}

export function rangesOf(claims: readonly Claim[]): Cidr[] {
  return knownItems(claims.map(({ range }) => range));
}

/** Whether `outer` holds `inner` and more. */
export function isAround(outer: Cidr, inner: Cidr): boolean {
  return outer.prefix < inner.prefix && contains(outer, inner);
}

/** A site's 0.0.0.0/0 says nothing of where hosts are. */
function isDefaultRoute({ kind, range }: Claim): boolean {
  return kind === "on-premises" && isKnown(range) && PRIVATE_RANGES.some((block) => isAround(range, block));
}

function indexOf(claims: readonly Claim[]): RangeIndex<undefined> {
  return new RangeIndex(rangesOf(claims).map((range) => ({ range, owner: undefined })));
}

function networkClaims({ vnets, virtualHubs }: Model): Claim[] {
  const connected = (kind: ClaimKind, { path }: Vnet, ranges: Values<Cidr>): Claim[] =>
    ranges.map((range) => ({ kind, range, owner: "", path }));
  return [
    ...vnets.flatMap((vnet) => [
      ...vnet.addressSpace.map((range): Claim => ({ kind: "vnet", range, owner: vnet.label, path: vnet.path })),
      ...vnet.subnets.flatMap(outsideKnownSpace),
      ...connected("peer", vnet, vnet.otherPeerRanges),
      ...connected("on-premises", vnet, vnet.onPremisesRanges),
      ...connected("vpn-clients", vnet, vnet.vpnClientRanges),
    ]),
    ...virtualHubs.map(({ prefix, label, path }): Claim => {
      const range = prefix ?? new Unknown(path, `The range of Virtual WAN hub "${label}" is not declared`);
      return { kind: "virtual-hub", range, owner: label, path };
    }),
  ];
}

/** Where a VNet's own space is unknown or comes from a pool, its subnets are all that shows where it is. */
function outsideKnownSpace({ prefixes, vnet, label, path }: Subnet): Claim[] {
  return knownItems(prefixes)
    .filter((range) => !knownItems(vnet.addressSpace).some((space) => contains(space, range)))
    .map((range) => ({ kind: "subnet", range, owner: `${vnet.label}/${label}`, path }));
}

function declaredClaims({ declaredRanges }: Model, ofNetworks: readonly Claim[]): Claim[] {
  // A connected site's unknown range is in its VNet's claims already.
  const told = ofNetworks.map(({ range }) => range).filter((range) => range instanceof Unknown);
  const isNews = ({ range }: DeclaredRange): boolean =>
    isKnown(range) || !told.some(({ path, explanation }) => path === range.path && explanation === range.explanation);
  return declaredRanges
    .filter(isNews)
    .map(({ kind, range, label, path }) => ({ kind, range, owner: label, path, mayLeadToSpokes: kind === "route" }));
}

function routeClaims({ routeTables }: Model): Claim[] {
  return routeTables.flatMap((table) =>
    table.routes.flatMap(({ prefix, hop, name, label, path }): Claim[] => {
      if (prefix instanceof AddressOf || (isKnown(prefix) && isServiceTag(prefix))) return [];
      const owner = isKnown(name) ? label : table.label;
      return [{ kind: "route", range: prefix, owner, path, mayLeadToSpokes: hop !== "VirtualNetworkGateway" }];
    }),
  );
}
