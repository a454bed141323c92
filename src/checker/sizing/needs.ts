import { prefixFor } from "../../core/address/azure-ranges";
import {
  costliestRotation,
  duringRotation,
  nodeDemand,
  podRangePrefix,
  subnetDemand,
  subnetDemandWithFullNodes,
} from "../../core/capacity/demand";
import { sum } from "../../core/common/lists";
import type { Pool } from "../../core/model/cluster";
import { count, plural } from "../rules/wording";
import { poolsOf, type Workload } from "./workload";

/** A moment in the cluster's life that a capacity rule judges. */
export interface Moment {
  readonly when: string;
  /** Addresses of a subnet, or /24 blocks of a pod range. */
  readonly takes: number;
  readonly arithmetic: string;
}

/** The smallest range that holds every moment. */
export interface Need {
  readonly prefix: number;
  readonly moments: readonly Moment[];
}

export interface Needs {
  readonly nodeSubnet: Need;
  readonly podSubnet?: Need;
  readonly podCidr?: Need;
  /** The pod range that would hold a rotation too, which no rule asks for. */
  readonly rotatingPodPrefix?: number;
  /** What counts towards a VNet's limit. */
  readonly addressesInUse: number;
}

export function needsOf(workload: Workload): Needs {
  const pools = poolsOf(workload);
  const nodes = subnetDemand({ nodePools: pools, podPools: [], occupants: [] });
  const copy = costliestRotation(nodes)!;
  const surge = sum(nodes.pools.map(({ surgeNodes }) => surgeNodes));
  const moment = momentsOf(workload.nodes);
  const nodeSubnet = subnetFor([
    moment("at full scale", nodes.atFullScale, copy.perNode),
    moment("in an upgrade", nodes.duringAllUpgrades, copy.perNode, `${count(surge)} of surge`),
    moment("in a rotation", duringRotation(nodes), copy.perNode, `a copy of ${count(copy.nodes)}`),
  ]);
  const needs = { nodeSubnet, addressesInUse: nodes.atFullScale };
  switch (workload.podNetwork) {
    case "node-subnet":
      return needs;
    case "overlay":
      return {
        ...needs,
        podCidr: podRangeFor(pools, moment),
        rotatingPodPrefix: podRangePrefix(duringRotation(nodeDemand(pools))),
      };
    case "pod-subnet": {
      const tenants = { nodePools: [], podPools: pools, occupants: [] };
      const [booting, full] = [subnetDemand(tenants), subnetDemandWithFullNodes(tenants)];
      const { surgeNodes, perNode } = booting.costliestSurge!;
      const podSubnet = subnetFor([
        moment("booting in an upgrade", booting.duringUpgrade, perNode, `${count(surgeNodes)} of surge`),
        moment("full of pods", full.atFullScale, full.pools[0]!.perNode),
      ]);
      return { nodeSubnet, podSubnet, addressesInUse: nodes.atFullScale + booting.atFullScale };
    }
  }
}

/** The prefix lengths of the subnets, the node subnet's first. */
export function subnetPrefixes({ nodeSubnet, podSubnet }: Needs): number[] {
  return [nodeSubnet.prefix, ...(podSubnet ? [podSubnet.prefix] : [])];
}

type MomentOf = (when: string, takes: number, perNode: number, more?: string) => Moment;

function momentsOf(nodes: number): MomentOf {
  return (when, takes, perNode, more) => {
    const all = `${plural(nodes, "node")}${more ? ` + ${more}` : ""}`;
    return { when, takes, arithmetic: perNode > 1 ? `${more ? `(${all})` : all} x ${perNode}` : all };
  };
}

function subnetFor(moments: readonly Moment[]): Need {
  return { moments, prefix: prefixFor(Math.max(...moments.map(({ takes }) => takes))) };
}

function podRangeFor(pools: readonly Pool[], moment: MomentOf): Need {
  const { atFullScale, duringUpgrade } = nodeDemand(pools);
  return {
    prefix: podRangePrefix(duringUpgrade),
    moments: [
      moment("at full scale", atFullScale, 1),
      moment("in an upgrade", duringUpgrade, 1, `${count(duringUpgrade - atFullScale)} of surge`),
    ],
  };
}
