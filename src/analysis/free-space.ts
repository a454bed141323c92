import { AKS_RESERVED_RANGES, FORBIDDEN_RANGES, PRIVATE_RANGES } from "../address/azure-ranges";
import { type Cidr, hostRange } from "../address/cidr";
import { findFreeBlock } from "../address/free-blocks";
import type { Family } from "../address/ip";
import type { Cluster } from "../model/cluster";
import type { Model } from "../model/model";
import type { Subnet, Vnet } from "../model/network";
import { knownItems } from "../model/value";
import { clusterVnet, peerRanges } from "./topology";

/** A block of the VNet that the subnet could move to. Its present range is used only when nothing else is free. */
export function freeSubnetBlock(model: Model, subnet: Subnet, prefix: number, family: Family = 4): Cidr | undefined {
  const { vnet } = subnet;
  const spaces = knownItems(vnet.addressSpace).filter((space) => space.family === family);
  const taken = knownItems([
    ...vnet.subnets.flatMap((other) => (other === subnet ? [] : other.prefixes)),
    ...model.clusters
      .filter((cluster) => clusterVnet(cluster) === vnet)
      .flatMap((cluster) => [...cluster.serviceCidrs, ...cluster.podCidrs]),
    ...AKS_RESERVED_RANGES,
  ]);
  return (
    findFreeBlock(spaces, [...taken, ...knownItems(subnet.prefixes)], prefix) ?? findFreeBlock(spaces, taken, prefix)
  );
}

/** A private IPv4 block that could replace one of the cluster's service or pod ranges. */
export function freeClusterBlock(cluster: Cluster, replacing: Cidr, prefix: number): Cidr | undefined {
  const vnet = clusterVnet(cluster);
  const taken = knownItems([
    ...[...cluster.serviceCidrs, ...cluster.podCidrs].filter((range) => range !== replacing),
    ...(vnet ? rangesInView(vnet) : []),
    ...AKS_RESERVED_RANGES,
    ...FORBIDDEN_RANGES,
  ]);
  // Least likely first to meet a network that the app does not show.
  return findFreeBlock(PRIVATE_RANGES.toReversed(), taken, prefix);
}

function rangesInView(vnet: Vnet): Cidr[] {
  return knownItems([
    ...vnet.addressSpace,
    ...vnet.subnets.flatMap((subnet) => subnet.prefixes),
    ...peerRanges(vnet),
    ...vnet.onPremisesRanges,
    ...knownItems(vnet.dnsServers).map(hostRange),
  ]);
}
