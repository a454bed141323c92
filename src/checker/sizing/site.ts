import { AKS_RESERVED_RANGES, PRIVATE_RANGES, RFC_1918 } from "../../core/address/azure-ranges";
import { type Cidr, contains, hostRange, outermost, overlaps } from "../../core/address/cidr";
import { countBlocks, freeBlocks } from "../../core/address/free-blocks";
import { type Claim, claimsOf } from "../../core/capacity/claims";
import { subnetDemand } from "../../core/capacity/demand";
import { distinct, sum } from "../../core/common/lists";
import type { Model } from "../../core/model/model";
import type { Vnet } from "../../core/model/network";
import { shownPath } from "../../core/model/resource";
import { isKnown, knownItems, Unknown, type Values } from "../../core/model/value";
import { type ClusterRange, clusterVnet } from "../../core/topology/topology";
import { coveredNetworks, type InScope } from "../pipeline/coverage";
import { listed, texts } from "../rules/wording";

/** Where a new cluster goes, and what is in its way. */
export interface Site {
  /** The VNet that gets the subnets. Undefined when they go into a new one. */
  readonly host: Vnet | undefined;
  readonly spaces: readonly Cidr[];
  /** The blocks of `spaces` that a subnet may take. */
  readonly free: readonly Cidr[];
  /** What the cluster's service and pod ranges must stay clear of. */
  readonly avoided: Readonly<Record<ClusterRange["kind"], readonly Cidr[]>>;
  /** What the host already counts towards Azure's limit. */
  readonly addressesInUse: number;
  /** A name for the new resources that nothing has yet. */
  readonly name: string;
  /** Why a free block may be taken after all, as sentences. */
  readonly unknowns: readonly string[];
}

/** The smallest VNet whose space holds `within`. Without that, the only VNet, or the only one that has clusters. */
export function chooseHost(model: Model, inScope: InScope, within: Cidr | undefined): Vnet | undefined {
  const networks = coveredNetworks(model, inScope);
  if (within) {
    const size = ({ addressSpace }: Vnet): number => countBlocks(ipv4Ranges(addressSpace), 32);
    const holders = [...networks.map(({ vnet }) => vnet), ...model.vnets].filter((vnet) => holds(vnet, within));
    return holders.toSorted((a, b) => size(a) - size(b))[0];
  }
  const candidates = networks.length > 1 ? networks.filter(({ clusters }) => clusters.length > 0) : networks;
  return candidates.length === 1 ? candidates[0]!.vnet : undefined;
}

function holds({ addressSpace }: Vnet, range: Cidr): boolean {
  return freeBlocks(range, ipv4Ranges(addressSpace)).length === 0;
}

function ipv4Ranges(ranges: Values<Cidr>): Cidr[] {
  return outermost(knownItems(ranges).filter(({ family }) => family === 4));
}

export function siteOf(model: Model, host: Vnet | undefined, within: Cidr | undefined): Site {
  const claims = claimsOf(model);
  const hostSpaces = ipv4Ranges(host?.addressSpace ?? []);
  const occupied = [
    ...knownItems(model.subnets.flatMap(({ prefixes }) => prefixes)),
    ...model.vnets.flatMap(({ dnsServers }) => knownItems(dnsServers).map(hostRange)),
  ];
  const blocking = claims.filter((claim) => blocksSubnets(claim, host, hostSpaces));
  const taken = [...rangesOf(blocking), ...occupied, ...AKS_RESERVED_RANGES];
  const spaces = within ? [within] : host ? hostSpaces : [emptiestPrivateRange(taken)];
  const avoided = (kind: ClusterRange["kind"]): Cidr[] => [
    ...rangesOf(claims.filter((claim) => !mayBeShared(claim, kind))),
    ...occupied,
    ...routedAway(model),
    ...spaces,
  ];
  return {
    host,
    spaces,
    free: spaces.flatMap((space) => freeBlocks(space, taken)),
    avoided: { service: avoided("service"), pod: avoided("pod") },
    addressesInUse: sum(host?.subnets.map((subnet) => subnetDemand(subnet).atFullScale) ?? []),
    name: unusedName(model),
    unknowns: distinct([
      ...unknownRanges(model, claims, host, hostSpaces),
      ...summaries(claims, host, spaces),
      ...copiesOf(model, host, spaces),
    ]),
  };
}

/** A route for a private range shows that something is there, unless it takes in a whole private block. */
function routedAway({ routeTables }: Model): Cidr[] {
  const prefixes = knownItems(routeTables.flatMap(({ routes }) => routes.map(({ prefix }) => prefix)));
  return prefixes
    .filter((prefix) => typeof prefix !== "string" && "family" in prefix)
    .filter((prefix) => !PRIVATE_RANGES.some((block) => contains(prefix, block)));
}

function copiesOf({ vnets }: Model, host: Vnet | undefined, spaces: readonly Cidr[]): string[] {
  const copies = host ? vnets.filter((vnet) => vnet !== host && spaces.some((space) => holds(vnet, space))) : [];
  if (copies.length === 0) return [];
  const paths = listed(copies.map(({ path }) => shownPath(path)));
  return [
    `${paths} has these addresses too, so its subnets count as taken. To leave it out, name only the root that you mean.`,
  ];
}

function rangesOf(claims: readonly Claim[]): Cidr[] {
  return knownItems(claims.map(({ range }) => range));
}

/**
 * A range around the whole of the host's space is the host itself, or belongs to a network that it can never meet, such
 * as its copy in another environment. Only the host's own clusters can take all of it.
 */
function blocksSubnets({ range, cluster, isSummary }: Claim, host: Vnet | undefined, hostSpaces: Cidr[]): boolean {
  if (isSummary || !isKnown(range)) return false;
  return (
    !hostSpaces.some((space) => contains(range, space)) || (cluster !== undefined && clusterVnet(cluster) === host)
  );
}

/** Service and overlay ranges never leave their cluster. Kubenet's pod ranges are routed in the VNet. */
function mayBeShared({ kind, cluster }: Claim, wanted: ClusterRange["kind"]): boolean {
  return kind === wanted && (kind === "service" || cluster?.mode === "overlay");
}

function emptiestPrivateRange(taken: readonly Cidr[]): Cidr {
  const room = (space: Cidr): number => countBlocks(freeBlocks(space, taken), 32);
  return RFC_1918.reduce((best, space) => (room(space) > room(best) ? space : best));
}

function unknownRanges(model: Model, claims: readonly Claim[], host: Vnet | undefined, hostSpaces: Cidr[]): string[] {
  // Any other subnet lies in a VNet that is avoided whole.
  const subnets = model.subnets.filter(({ vnet }) =>
    vnet.addressSpace.some((space) => !isKnown(space) || hostSpaces.some((own) => overlaps(own, space))),
  );
  const values = [
    ...claims.map(({ range }) => range),
    ...subnets.flatMap(({ prefixes }) => prefixes),
    ...model.modulesOutOfView,
    host?.otherParts,
  ];
  return [
    ...values.filter((value) => value instanceof Unknown).map((one) => `${shownPath(one.path)}: ${one.explanation}.`),
    ...(host?.managed === false ? [`VNet "${host.label}" is made elsewhere, so it may have more subnets.`] : []),
  ];
}

function summaries(claims: readonly Claim[], host: Vnet | undefined, spaces: readonly Cidr[]): string[] {
  const ranges = outermost(rangesOf(claims.filter(({ isSummary }) => isSummary)));
  const around = host ? [] : ranges.filter((range) => spaces.some((space) => overlaps(space, range)));
  if (around.length === 0) return [];
  return [
    `The on-premises range ${texts(around)} has VNets in it, so it is taken for a summary. Hosts may be anywhere in it.`,
  ];
}

function unusedName({ names, tracing }: Model): string {
  const used = [...names.map(({ label }) => label), ...tracing.declarations().map(({ path }) => path)];
  const words = new Set(used.flatMap((text) => text.toLowerCase().split(/[^a-z\d]+/)));
  let name = "aks";
  for (let number = 2; words.has(name); number++) name = `aks${number}`;
  return name;
}
