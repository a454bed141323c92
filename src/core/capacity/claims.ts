import { type Cidr, contains } from "../address/cidr";
import type { Cluster } from "../model/cluster";
import type { Model } from "../model/model";
import type { Vnet } from "../model/network";
import { isKnown, knownItems, Unknown, type Value, type Values } from "../model/value";
import { clusterRanges } from "../topology/topology";

export type ClaimKind = "vnet" | "virtual-hub" | "peer" | "on-premises" | "vpn-clients" | "service" | "pod";

/** A range that something in the estate uses. */
export interface Claim {
  readonly kind: ClaimKind;
  readonly range: Value<Cidr>;
  /** The VNet, hub or cluster that has it. Empty for a range that is only declared as connected. */
  readonly owner: string;
  /** The path of its owner, or of the VNet that it is connected to. */
  readonly path: string;
  readonly cluster?: Cluster;
  /** Set for an on-premises range such as 10.0.0.0/8 that has a VNet in it, and so cannot be all in use. */
  readonly isSummary?: boolean;
}

/** Every range of the estate above the level of subnets. One that several VNets are connected to comes once for each. */
export function claimsOf({ vnets, virtualHubs, clusters }: Model): Claim[] {
  const spaces = vnets.flatMap(({ addressSpace }) => knownItems(addressSpace));
  const isSummary = (range: Value<Cidr>): boolean =>
    isKnown(range) && spaces.some((space) => range.prefix < space.prefix && contains(range, space));
  const connected = (kind: ClaimKind, { path }: Vnet, ranges: Values<Cidr>): Claim[] =>
    ranges.map((range) => ({ kind, range, owner: "", path, isSummary: kind === "on-premises" && isSummary(range) }));
  return [
    ...vnets.flatMap((vnet) => [
      ...vnet.addressSpace.map((range): Claim => ({ kind: "vnet", range, owner: vnet.label, path: vnet.path })),
      ...connected("peer", vnet, vnet.otherPeerRanges),
      ...connected("on-premises", vnet, vnet.onPremisesRanges),
      ...connected("vpn-clients", vnet, vnet.vpnClientRanges),
    ]),
    ...virtualHubs.map(({ prefix, label, path }): Claim => {
      const range = prefix ?? new Unknown(path, `The range of Virtual WAN hub "${label}" is not declared`);
      return { kind: "virtual-hub", range, owner: label, path };
    }),
    ...clusters.flatMap((cluster) =>
      clusterRanges(cluster).map((range) => ({ ...range, owner: cluster.label, path: cluster.path, cluster })),
    ),
  ];
}
