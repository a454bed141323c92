import { groupBy } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import type { Cluster } from "../../core/model/cluster";
import type { Element } from "../../core/model/resource";
import { poolsIn } from "../../core/topology/subnets";
import { clusterSubnets, clusterVnet, subnetIndex } from "../../core/topology/topology";
import type { Judgement } from "../rules/judge";
import { isCovered } from "./coverage";
import type { Inspection } from "./inspection";

export interface ClusterStatus {
  readonly cluster: Cluster;
  /** The unchecked findings about the cluster, its pools, its subnets and what else it uses. */
  readonly undecided: readonly Judgement[];
}

/** The rules that compare a cluster's ranges with every subnet of its VNet, including those that it does not use. */
const ACROSS_THE_VNET = ["service-cidr-subnet-overlap", "pod-cidr-subnet-overlap"];

/**
 * The unchecked findings of each cluster in scope. Such a finding points at the resource that holds the unknown value,
 * so they are gathered from everything that the cluster uses.
 */
export function clusterStatuses({ model, inScope, undecided }: Inspection): ClusterStatus[] {
  const byPath = groupBy(undecided, ({ path }) => path);
  const at = (element: Element | undefined): Judgement[] => (element && byPath.get(element.path)) ?? [];
  // A finding about an identity or a zone, which many clusters may share, has those clusters among its paths.
  const byParticipant = groupBy(
    undecided.flatMap((judgement) => [...judgement.paths].map((path) => ({ path, judgement }))),
    ({ path }) => path,
  );
  // A subnet may hold the pools of many clusters. Keeping only the first capacity finding of each rule stops every
  // cluster from listing those of all the others.
  const bySubnet = new Map(
    model.subnets.map((subnet) => {
      const judgements = [subnet, subnet.vnet, subnet.routeTable, subnet.securityGroup].flatMap(at);
      return [subnet, [...judgements, ...firstOfEachRule(poolsIn(subnet).flatMap(at).filter(isAboutCapacity))]];
    }),
  );

  return model.clusters
    .filter((cluster) => isCovered(cluster, inScope))
    .map((cluster) => {
      const vnet = clusterVnet(cluster);
      const neighbour = at(vnet && subnetIndex(vnet).unknownRange).filter(({ rule }) => ACROSS_THE_VNET.includes(rule));
      const subnets = clusterSubnets(cluster).flatMap((subnet) => bySubnet.get(subnet) ?? []);
      const own = [cluster, ...cluster.pools].flatMap(at);
      const shared = (byParticipant.get(cluster.path) ?? []).map(({ judgement }) => judgement);
      return { cluster, undecided: distinct([...own, ...shared, ...subnets, ...neighbour]) };
    });
}

/**
 * Pools share their subnet's addresses, so one pool of unknown size leaves the capacity unchecked for every cluster
 * there.
 */
function isAboutCapacity({ rule }: Judgement): boolean {
  return rule.endsWith("subnet-capacity");
}

function firstOfEachRule(judgements: readonly Judgement[]): Judgement[] {
  return [...groupBy(judgements, ({ rule }) => rule).values()].map(([first]) => first);
}
