import { AKS_RESERVED_RANGES, RFC_1918 } from "../../core/address/azure-ranges";
import { type Cidr, contains, hostRange, overlaps } from "../../core/address/cidr";
import { countBlocks, freeBlocks } from "../../core/address/free-blocks";
import { type Claim, claimsOf, isAround, rangesOf } from "../../core/capacity/claims";
import { subnetDemand } from "../../core/capacity/demand";
import { distinct, sum } from "../../core/common/lists";
import type { Model } from "../../core/model/model";
import type { Vnet } from "../../core/model/network";
import { isKnown, knownItems } from "../../core/model/value";
import { type ClusterRange, clusterVnet } from "../../core/topology/topology";
import { copiesOf, passedOver, unknownRanges } from "./doubts";
import { ipv4Spaces } from "./host";
import { blocksLeft, type Pooled, pooledOf } from "./pooled";

/** Where a new cluster goes, and what is in its way. */
export interface Site {
  /** The VNet that gets the subnets. Undefined when they go into a new one. */
  readonly host: Vnet | undefined;
  /** Set when Azure picks the subnets' ranges, so that only their sizes are proposed. */
  readonly pooled: Pooled | undefined;
  /** Empty when the host's own space comes from a pool. */
  readonly spaces: readonly Cidr[];
  /** The blocks of `spaces` that a subnet may take. With `pooled`, only their sizes mean anything. */
  readonly free: readonly Cidr[];
  /** The claims that keep subnets out of parts of `spaces`. */
  readonly inTheWay: readonly Claim[];
  /** What the cluster's service and pod ranges must stay clear of. */
  readonly avoided: Readonly<Record<ClusterRange["kind"], readonly Cidr[]>>;
  /** What the host already counts towards Azure's limit. */
  readonly addressesInUse: number;
  /** A name for the new resources that nothing has yet. */
  readonly name: string;
  /** Why a free block may be taken after all, as sentences. */
  readonly unknowns: readonly string[];
}

export function siteOf(model: Model, host: Vnet | undefined, within: Cidr | undefined): Site {
  const claims = claimsOf(model);
  const pooled = host && pooledOf(host);
  const occupied = [
    ...knownItems(model.subnets.flatMap(({ prefixes }) => prefixes)),
    ...model.vnets.flatMap(({ dnsServers }) => knownItems(dnsServers).map(hostRange)),
  ];
  const blocks = (claim: Claim): boolean =>
    host ? blocksHost(claim, host) && !(pooled && claim.kind === "ipam-pool") : blocksNewVnet(claim, within);
  const blocking = claims.filter(blocks);
  const taken = [...rangesOf(blocking), ...occupied, ...AKS_RESERVED_RANGES];
  const spaces = within && !pooled ? [within] : host ? ipv4Spaces(host) : [emptiestPrivateRange(taken)];
  const free = spaces.flatMap((space) => freeBlocks(space, taken));
  const avoided = (kind: ClusterRange["kind"]): Cidr[] => [
    ...rangesOf(claims.filter((claim) => !mayBeShared(claim, kind))),
    ...occupied,
    ...spaces,
  ];
  return {
    host,
    pooled,
    spaces,
    free: pooled ? blocksLeft(host, free) : free,
    inTheWay: blocking.filter(({ range }) => isKnown(range) && spaces.some((space) => overlaps(space, range))),
    avoided: { service: avoided("service"), pod: avoided("pod") },
    addressesInUse: sum(host?.subnets.map((subnet) => subnetDemand(subnet).atFullScale) ?? []),
    name: unusedName(model),
    unknowns: distinct([
      ...unknownRanges(model, claims, host),
      ...(host
        ? copiesOf(model, host, spaces)
        : passedOver(
            claims.filter((claim) => !blocks(claim)),
            spaces,
          )),
    ]),
  };
}

/** To name a block in a pool, or in a wider route to an appliance, is to say that the block is for a spoke. */
function blocksNewVnet({ kind, range, isSummary, mayLeadToSpokes }: Claim, within: Cidr | undefined): boolean {
  if (isSummary || !isKnown(range)) return false;
  if (!within) return true;
  return kind === "ipam-pool" ? !contains(range, within) : !(mayLeadToSpokes && isAround(range, within));
}

/**
 * A range around the whole of the host's space is the host itself, or belongs to a network that it can never meet, such
 * as its copy in another environment. Only the host's own clusters can take all of it.
 */
function blocksHost({ range, cluster, isSummary }: Claim, host: Vnet): boolean {
  if (isSummary || !isKnown(range)) return false;
  const isOwn = cluster !== undefined && clusterVnet(cluster) === host;
  return isOwn || !ipv4Spaces(host).some((space) => contains(range, space));
}

/** Service and overlay ranges never leave their cluster. Kubenet's pod ranges are routed in the VNet. */
function mayBeShared({ kind, cluster }: Claim, wanted: ClusterRange["kind"]): boolean {
  return kind === wanted && (kind === "service" || cluster?.mode === "overlay");
}

function emptiestPrivateRange(taken: readonly Cidr[]): Cidr {
  const room = (space: Cidr): number => countBlocks(freeBlocks(space, taken), 32);
  return RFC_1918.reduce((best, space) => (room(space) > room(best) ? space : best));
}

function unusedName({ names, tracing }: Model): string {
  const used = [...names.map(({ label }) => label), ...tracing.declarations().map(({ path }) => path)];
  const words = new Set(used.flatMap((text) => text.toLowerCase().split(/[^a-z\d]+/)));
  let name = "aks";
  for (let number = 2; words.has(name); number++) name = `aks${number}`;
  return name;
}
