// The VNet that gets a new cluster's subnets.
import { type Cidr, outermost } from "../../core/address/cidr";
import { countBlocks, freeBlocks } from "../../core/address/free-blocks";
import type { Model } from "../../core/model/model";
import type { Vnet } from "../../core/model/network";
import { knownItems } from "../../core/model/value";
import { coveredNetworks, type InScope } from "../pipeline/coverage";

/** The smallest VNet whose space holds `within`. Without that, the only VNet, or the only one that has clusters. */
export function chooseHost(model: Model, inScope: InScope, within: Cidr | undefined): Vnet | undefined {
  const networks = coveredNetworks(model, inScope);
  if (within) {
    const size = (vnet: Vnet): number => countBlocks(ipv4Spaces(vnet), 32);
    const holders = [...networks.map(({ vnet }) => vnet), ...model.vnets].filter((vnet) => holds(vnet, within));
    return holders.toSorted((a, b) => size(a) - size(b))[0];
  }
  const candidates = networks.length > 1 ? networks.filter(({ clusters }) => clusters.length > 0) : networks;
  return candidates.length === 1 ? candidates[0]!.vnet : undefined;
}

export function holds(vnet: Vnet, range: Cidr): boolean {
  return freeBlocks(range, ipv4Spaces(vnet)).length === 0;
}

export function ipv4Spaces(vnet: Vnet | undefined): Cidr[] {
  return outermost(knownItems(vnet?.addressSpace ?? []).filter(({ family }) => family === 4));
}
