import { AKS_RESERVED_RANGES, DOCKER_BRIDGE, FORBIDDEN_RANGES } from "../address/azure-ranges";
import { type Cidr, cidr, hostRange } from "../address/cidr";
import { findFreeBlock } from "../address/free-blocks";
import type { Family } from "../address/ip";
import type { Cluster } from "../model/cluster";
import type { Model } from "../model/model";
import type { Subnet, Vnet } from "../model/network";
import { knownItems } from "../model/value";
import { type ClusterRange, clusterVnet, peerRanges } from "../topology/topology";
import { otherSpokes } from "../topology/virtual-wan";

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

// 10.0.0.0/8 comes late, as the likeliest to meet a network that the app does not show. The two orders differ so that
// a cluster's service and pod ranges are not both sent to one block.
const SEARCH_ORDER = {
  service: ["172.16.0.0/12", "192.168.0.0/16", "10.0.0.0/8", "100.64.0.0/10"].map(cidr),
  pod: ["100.64.0.0/10", "192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"].map(cidr),
};

/** A private IPv4 block that could replace one of the cluster's service or pod ranges. */
export function freeClusterBlock(
  cluster: Cluster,
  kind: ClusterRange["kind"],
  replacing: Cidr,
  prefix: number,
): Cidr | undefined {
  const vnet = clusterVnet(cluster);
  const taken = knownItems([
    ...[...cluster.serviceCidrs, ...cluster.podCidrs].filter((range) => range !== replacing),
    ...(vnet ? rangesInView(vnet) : []),
    ...(cluster.kind === "self-managed" ? [DOCKER_BRIDGE] : []),
  ]);
  return freeClusterRange(kind, taken, prefix);
}

/** A private IPv4 block for services or pods, clear of what is taken and of what Azure reserves. */
export function freeClusterRange(kind: ClusterRange["kind"], taken: readonly Cidr[], prefix: number): Cidr | undefined {
  return findFreeBlock(SEARCH_ORDER[kind], [...taken, ...AKS_RESERVED_RANGES, ...FORBIDDEN_RANGES], prefix);
}

function rangesInView(vnet: Vnet): Cidr[] {
  return knownItems([
    ...vnet.addressSpace,
    ...vnet.subnets.flatMap((subnet) => subnet.prefixes),
    ...peerRanges(vnet),
    ...otherSpokes(vnet).flatMap(({ addressSpace }) => addressSpace),
    ...vnet.onPremisesRanges,
    ...knownItems(vnet.dnsServers).map(hostRange),
  ]);
}
