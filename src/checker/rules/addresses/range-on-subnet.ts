import { serviceSubnetPrefix } from "../../../core/address/azure-ranges";
import { type Cidr, overlaps } from "../../../core/address/cidr";
import type { Cluster } from "../../../core/model/cluster";
import type { Subnet, Vnet } from "../../../core/model/network";
import { isPooled } from "../../../core/model/network-settings";
import { isKnown, knownItems } from "../../../core/model/value";
import { poolsIn } from "../../../core/topology/subnets";
import { clusterVnet, subnetIndex } from "../../../core/topology/topology";
import type { Judge } from "../judge";
import { clashSeverity, clusterRange, listedSubnets, moveClusterRange, rangeSetting } from "../wording";

/** Shared by the rules for service and for pod ranges. */
export function checkRangesOffSubnets(
  cluster: Cluster,
  kind: "service" | "pod",
  judge: Judge<"error" | "warning">,
): void {
  const vnet = clusterVnet(cluster);
  if (!vnet) return;
  const { ranges, unknownRange: gap } = subnetIndex(vnet);
  for (const range of judge.each(kind === "service" ? cluster.serviceCidrs : cluster.podCidrs)) {
    const mayBeReserved = kind === "pod" && cluster.kind === "self-managed";
    const hits = ranges
      .overlapping(range)
      .filter((hit) => !(mayBeReserved && onlyReserves(hit.owner, hit.range, range)));
    if (hits.length === 0) {
      if (vnet.subnets.some(isPooled)) leaveToPool(cluster, vnet, kind, range, judge);
      else if (gap) judge.unchecked(gap);
      else checkOtherSubnets(cluster, vnet, kind, range, judge);
      continue;
    }
    const subnets = listedSubnets(hits);
    const message = `${clusterRange(cluster, kind, range)} overlaps subnet ${subnets} of VNet "${vnet.label}".`;
    judge.report(
      clashSeverity(cluster, kind),
      [cluster, ...hits.map((hit) => hit.owner)],
      message,
      moveClusterRange(cluster, kind, range),
    );
  }
}

/** A pool assigns subnets from the VNet's address space, so only a range that is known to be outside that is clear. */
function leaveToPool(cluster: Cluster, vnet: Vnet, kind: "service" | "pod", range: Cidr, judge: Judge): void {
  if (vnet.addressSpace.every((space) => isKnown(space) && !overlaps(space, range))) return;
  judge.outOfView(
    [cluster, vnet],
    `${clusterRange(cluster, kind, range)} may overlap the subnets that an IPAM pool assigns in VNet "${vnet.label}".`,
    `ask the pool's owner for its ranges, and keep ${rangeSetting(cluster, kind, range)} outside them.`,
  );
}

/** A VNet that is made elsewhere has subnets out of view, of which only a range outside its address space is sure to be clear. */
function checkOtherSubnets(cluster: Cluster, vnet: Vnet, kind: "service" | "pod", range: Cidr, judge: Judge): void {
  if (vnet.managed && !vnet.otherParts) return;
  if (!knownItems(vnet.addressSpace).some((space) => overlaps(space, range))) {
    judge.knowsAll(vnet.addressSpace);
  } else if (vnet.otherParts) {
    judge.unchecked(vnet.otherParts);
  } else {
    judge.outOfView(
      [cluster, vnet],
      `${clusterRange(cluster, kind, range)} is in the address space of VNet "${vnet.label}", whose other subnets are not known.`,
      "compare it with `az network vnet subnet list`, or move it out of that space.",
    );
  }
}

/** An empty subnet of exactly the pod range gives out no addresses, and keeps others from taking them. */
function onlyReserves(subnet: Subnet, prefix: Cidr, pods: Cidr): boolean {
  const contents = [poolsIn(subnet), subnet.occupants, subnet.delegations].flat();
  return prefix.text === pods.text && contents.length === 0 && serviceSubnetPrefix(subnet.label) === undefined;
}
