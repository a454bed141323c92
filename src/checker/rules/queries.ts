// Questions about the model that several rules, the pipeline and the report ask.
import { usableAddresses } from "../../core/address/azure-ranges";
import { type Cidr, contains } from "../../core/address/cidr";
import { OTHER_CLOUDS, PUBLIC_CLOUD } from "../../core/address/cloud";
import { pooledBlock } from "../../core/capacity/demand";
import { sum } from "../../core/common/lists";
import type { AksCluster, AksPool, Cluster } from "../../core/model/cluster";
import type { Model } from "../../core/model/model";
import type { Route, Subnet, Vnet } from "../../core/model/network";
import type { Resource } from "../../core/model/resource";
import { isWithin } from "../../core/model/resource-key";
import { ifKnown, isKnown, knownItems, type Value } from "../../core/model/value";
import { clusterSubnets, ifSureToExist, ipv4Prefix } from "../../core/topology/topology";
import { defaultRoute } from "../../core/traffic/routes/tables";
import type { Judge } from "./judge";

/** The domain of AKS's API servers in each Azure cloud. */
export const API_SUFFIXES = [PUBLIC_CLOUD, ...OTHER_CLOUDS.values()].map(({ apiSuffix }) => apiSuffix);

/** The known prefixes of the cluster's node and pod subnets. */
export function clusterPrefixes(cluster: Cluster): Cidr[] {
  return knownItems(clusterSubnets(cluster).flatMap(({ prefixes }) => prefixes));
}

/** The known ranges that the cluster's nodes and pods take their addresses from. */
export function nodeAndPodRanges(cluster: Cluster): Cidr[] {
  return [...clusterPrefixes(cluster), ...knownItems(cluster.podCidrs)];
}

export function knownIpv4Prefixes({ prefixes }: Subnet): Cidr[] {
  return knownItems(prefixes).filter(({ family }) => family === 4);
}

/** The subnet's IPv4 range, for a rule about its size alone. An IPAM pool leaves its place open, but not its size. */
export function sizedRange(subnet: Subnet): Value<Cidr> | undefined {
  const pooled = pooledBlock(subnet);
  if (!pooled) return ipv4Prefix(subnet);
  return isKnown(pooled) ? { ...pooled, text: `a /${pooled.prefix} from an IPAM pool` } : pooled;
}

/** Counts only the prefixes that are known. */
export function usableIpv4Addresses(subnet: Subnet): number {
  return sum(knownIpv4Prefixes(subnet).map(usableAddresses));
}

/** Whether one of the VNet's known prefixes holds the whole range. */
export function isInAddressSpace({ addressSpace }: Vnet, range: Cidr): boolean {
  return knownItems(addressSpace).some((space) => contains(space, range));
}

/** Whether two resources of the model may be one resource in Azure, because part of an ID is unknown. */
export function mayBeSameResource(a: Resource, b: Resource): boolean {
  return !(a.managed && b.managed) && isWithin(a.key, b.key) !== false;
}

/** Whether a pool is known to run Windows. Unlike `windowsPools`, it reports nothing as unchecked. */
export function runsWindows({ pools }: AksCluster): boolean {
  return pools.some(({ windows }) => windows === true);
}

export function windowsPools({ pools }: AksCluster, judge: Judge): AksPool[] {
  return pools.filter(({ windows }) => judge.known(windows));
}

/** A pool's two names, each with what a finding calls it. */
export function poolNames({ name, rotationName }: AksPool): [what: string, name: Value<string> | undefined][] {
  return [
    ["name", name],
    ["rotation name", rotationName],
  ];
}

/** Whether an outbound type, in lower case, leaves the nodes with no way to the internet. */
export function isIsolatedOutbound(type: string | undefined): boolean {
  return type === "none" || type === "block";
}

/** The default route of the subnet's route table, if both are known. */
export function knownDefaultRoute({ routeTable }: Subnet): Route | undefined {
  const table = ifKnown(routeTable);
  return table && ifKnown(defaultRoute(table));
}

/** Whether an Automatic cluster has a `hosted_system` block. One whose subnet is wholly unknown may be a dynamic one. */
export function hasHostedSystem({ pools }: AksCluster): Value<boolean> {
  const subnet = pools.find(({ placedBy }) => placedBy)?.subnet;
  if (!subnet) return false;
  const sure = ifSureToExist(subnet);
  return isKnown(sure) || sure;
}

/** Whether a saved plan shows that the cluster exists and stays, so that what is checked only at creation is past. */
export function isDeployed({ changes }: Model, cluster: AksCluster): boolean {
  return changes.clusters.some(({ path, action }) => path === cluster.path && ["keep", "update"].includes(action));
}
