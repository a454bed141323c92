import { USUAL_SERVICE_CIDR } from "../../core/address/azure-ranges";
import { type Cidr, overlaps } from "../../core/address/cidr";
import { countBlocks, cutBlock } from "../../core/address/free-blocks";
import { VNET_ADDRESS_LIMIT } from "../../core/capacity/demand";
import { freeClusterRange } from "../../core/capacity/free-space";
import { type Needs, subnetPrefixes } from "./needs";
import type { Site } from "./site";

/** Nodes do not decide a service range's size, so it is made smaller only when no /16 is free. */
const SERVICE_PREFIXES = [16, 18, 20, 22];

export interface Subnets {
  readonly nodeSubnet: Cidr;
  readonly podSubnet?: Cidr | undefined;
}

export interface Ranges extends Subnets {
  readonly serviceCidr: Cidr;
  readonly podCidr?: Cidr | undefined;
}

export type Obstacle = "subnets" | "VNet limit" | "service range" | "pod range";

export type Placement =
  | {
      readonly fits: true;
      readonly ranges: Ranges;
      /** How many such clusters the site has room for, this one included. */
      readonly room: number;
    }
  | { readonly fits: false; readonly obstacle: Obstacle };

export function place(needs: Needs, site: Site): Placement {
  const underLimit = Math.floor((VNET_ADDRESS_LIMIT - site.addressesInUse) / needs.addressesInUse);
  if (underLimit < 1) return { fits: false, obstacle: "VNet limit" };
  const [subnets] = subnetsInTurn(needs, site.free, 1);
  if (!subnets) return { fits: false, obstacle: "subnets" };
  const serviceCidr = serviceRange(site.avoided.service);
  if (!serviceCidr) return { fits: false, obstacle: "service range" };
  const podCidr = needs.podCidr && freeClusterRange("pod", [...site.avoided.pod, serviceCidr], needs.podCidr.prefix);
  if (needs.podCidr && !podCidr) return { fits: false, obstacle: "pod range" };
  // Without a host, each cluster may have a VNet of its own.
  const room = Math.min(roomFor(needs, site.free), site.host ? underLimit : Infinity);
  return { fits: true, ranges: { ...subnets, serviceCidr, podCidr }, room };
}

/** The subnets of one cluster after another, until there are `most` or the space is used up. */
export function subnetsInTurn(needs: Needs, space: readonly Cidr[], most: number): Subnets[] {
  const clusters: Subnets[] = [];
  for (let free = space; clusters.length < most;) {
    const nodes = cutBlock(free, needs.nodeSubnet.prefix);
    const pods = nodes && needs.podSubnet && cutBlock(nodes.rest, needs.podSubnet.prefix);
    if (!nodes || (needs.podSubnet && !pods)) break;
    clusters.push({ nodeSubnet: nodes.block, podSubnet: pods?.block });
    free = (pods ?? nodes).rest;
  }
  return clusters;
}

/** Blocks nest, so the only bounds are the number of places for the larger subnet, and the space for both. */
function roomFor(needs: Needs, free: readonly Cidr[]): number {
  const prefixes = subnetPrefixes(needs);
  const [larger, smaller] = [Math.min(...prefixes), Math.max(...prefixes)];
  const smallBlocksEach = prefixes.length === 1 ? 1 : 2 ** (smaller - larger) + 1;
  return Math.min(countBlocks(free, larger), Math.floor(countBlocks(free, smaller) / smallBlocksEach));
}

function serviceRange(avoided: readonly Cidr[]): Cidr | undefined {
  if (!avoided.some((range) => overlaps(range, USUAL_SERVICE_CIDR))) return USUAL_SERVICE_CIDR;
  return SERVICE_PREFIXES.map((prefix) => freeClusterRange("service", avoided, prefix)).find(Boolean);
}
