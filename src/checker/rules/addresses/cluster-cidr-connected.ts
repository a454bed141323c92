import { PRIVATE_RANGES } from "../../../core/address/azure-ranges";
import { type Cidr, contains, holds, overlaps } from "../../../core/address/cidr";
import type { Vnet } from "../../../core/model/network";
import { knownItems } from "../../../core/model/value";
import { clusterRanges, clusterVnet, peerRanges, subnetIndex } from "../../../core/topology/topology";
import { otherSpokes } from "../../../core/topology/virtual-wan";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { clashSeverity, clusterRange, moveClusterRange } from "../wording";

export const clusterCidrConnected = defineRule({
  id: "cluster-cidr-connected",
  summary: "A service or pod range that hides a peer, an on-premises range or a DNS server",
  severities: ["error", "warning", "note"],
  why: "Traffic to the service and pod ranges never leaves the cluster, so pods cannot reach a peered network, a Virtual WAN hub or spoke, an on-premises range or a DNS server at those addresses. Lying inside a broad summary such as 10.0.0.0/8 is a note, since no host need be there. For an Automatic cluster, whose range is presumed to be Azure's default, any other overlap is a warning.",
  fix: "Move the range to space that no connected network uses.",
  sources: ["aks-overlay", "aks-ip-planning"],
  example: ({ peer, services }) => ({
    given: peer("hub", "172.20.8.0/22"),
    right: services("172.21.0.0/16"),
    show: ["hub.address_space", "to_hub.virtual_network_name", "remote_virtual_network_id"],
  }),
  check(model, judge) {
    for (const cluster of model.clusters) {
      const vnet = clusterVnet(cluster);
      if (!vnet) continue;
      for (const { kind, range } of clusterRanges(cluster)) {
        if (!judge.knows(range)) continue;
        const hidden = findHidden(vnet, range, judge);
        if (!hidden) continue;
        judge.report(
          hidden.summary ? "note" : clashSeverity(cluster, kind),
          cluster,
          `${clusterRange(cluster, kind, range)} overlaps ${hidden.what}, so pods cannot reach ${hidden.summary ? "any host that is" : "what is"} there.`,
          moveClusterRange(cluster, kind, range),
        );
      }
    }
  },
});

function findHidden(vnet: Vnet, range: Cidr, judge: Judge): { what: string; summary?: boolean } | undefined {
  const peered = judge.each(peerRanges(vnet)).find((far) => overlaps(far, range));
  if (peered) return { what: `the peered range ${peered.text}` };
  for (const { label, addressSpace } of otherSpokes(vnet)) {
    const far = judge.each(addressSpace).find((space) => overlaps(space, range));
    if (far) return { what: `VNet "${label}" (${far.text}), a spoke of the same hub` };
  }
  const server = judge.each(vnet.dnsServers).find((ip) => holds(range, ip));
  const onSubnet = subnetIndex(vnet).ranges.overlapping(range).length > 0;
  if (server && !onSubnet) return { what: `the DNS server ${server.text}` };

  const isSummary = (far: Cidr): boolean =>
    far.prefix < range.prefix &&
    (far.prefix <= 12 || [...PRIVATE_RANGES, ...knownItems(vnet.addressSpace)].some((block) => contains(far, block)));
  const onPremises = judge.each(vnet.onPremisesRanges).filter((far) => overlaps(far, range));
  const far = onPremises.find((candidate) => !isSummary(candidate)) ?? onPremises[0];
  return far && { what: `the on-premises range ${far.text}`, summary: isSummary(far) };
}
