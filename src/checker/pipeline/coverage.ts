import { groupBy } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { rootOf } from "../../core/common/root-path";
import type { Cluster } from "../../core/model/cluster";
import type { Model } from "../../core/model/model";
import type { Subnet, Vnet } from "../../core/model/network";
import { isKnown } from "../../core/model/value";
import { poolsIn } from "../../core/topology/subnets";
import { clusterSubnets } from "../../core/topology/topology";

export type InScope = (path: string) => boolean;

/** Whether a path is one of the scopes or lies below one. The scope "" is the whole app. */
export function below(scopes: readonly string[]): InScope {
  const roots = new Set(scopes);
  if (roots.size === 0 || roots.has("")) return () => roots.size > 0;
  return (path) => {
    if (roots.has(path) || roots.has(rootOf(path))) return true;
    // An instance's key follows its block's path, as in `stack/subnet["a"]`.
    for (let end = path.length - 1; end > 0; end--) {
      if ((path[end] === "/" || path[end] === "[") && roots.has(path.slice(0, end))) return true;
    }
    return false;
  };
}

/** One cluster's use of one subnet, for nodes or pods. */
export interface ClusterInSubnet {
  readonly cluster: Cluster;
  readonly subnet: Subnet;
}

export interface CoveredNetwork {
  readonly vnet: Vnet;
  /** Every cluster in the VNet. Clusters that are out of scope are included, since they take its addresses too. */
  readonly clusters: readonly Cluster[];
  /** The clusters and subnets whose traffic the report follows. */
  readonly clusterSubnets: readonly ClusterInSubnet[];
}

export function isCovered(cluster: Cluster, inScope: InScope): boolean {
  return [cluster, ...cluster.pools].some(({ path }) => inScope(path));
}

/** The networks in scope, and those that a cluster or pool in scope uses. */
export function coveredNetworks(model: Model, inScope: InScope): CoveredNetwork[] {
  const covered = new Set(model.clusters.filter((cluster) => isCovered(cluster, inScope)));
  const clusterSubnetsByVnet = groupBy(
    model.clusters.flatMap((cluster) => clusterSubnets(cluster).map((subnet) => ({ cluster, subnet }))),
    ({ subnet }) => subnet.vnet,
  );
  // A subnet that the app only refers to has the path of whichever construct mentioned it first. Its path therefore
  // counts only if the app creates the subnet or declares its range.
  const owns = (subnet: Subnet): boolean => (subnet.managed || subnet.prefixes.some(isKnown)) && inScope(subnet.path);
  const hostsPool = (subnet: Subnet): boolean => poolsIn(subnet).some(({ path }) => inScope(path));

  return model.vnets.flatMap((vnet) => {
    const all = clusterSubnetsByVnet.get(vnet) ?? [];
    const ownsVnet = vnet.managed && inScope(vnet.path);
    const followed = all.filter(({ cluster, subnet }) => ownsVnet || covered.has(cluster) || owns(subnet));
    const isShown = ownsVnet || followed.length > 0 || vnet.subnets.some((subnet) => owns(subnet) || hostsPool(subnet));
    return isShown ? [{ vnet, clusterSubnets: followed, clusters: distinct(all.map(({ cluster }) => cluster)) }] : [];
  });
}
