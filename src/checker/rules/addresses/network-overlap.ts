import { type Cidr, overlaps } from "../../../core/address/cidr";
import { type Ranged, RangeIndex } from "../../../core/address/range-index";
import { comparePaths } from "../../../core/common/path-order";
import type { VirtualHub, Vnet } from "../../../core/model/network";
import { knownItems } from "../../../core/model/value";
import type { Judge } from "../judge";
import { defineRule } from "../rule";

const RENUMBER = "give one of them an address space that the other does not use.";

export const networkOverlap = defineRule({
  id: "network-overlap",
  summary: "A VNet that shares addresses with a peer or an on-premises range",
  severities: ["error", "note"],
  why: "A VNet cannot be peered with a network that shares its addresses, nor with two that share each other's, and it cannot reach on-premises hosts that do. The same holds for a Virtual WAN hub and its spokes. An on-premises range that is only a broader summary is a note.",
  fix: "Renumber one side, or narrow the declared on-premises range.",
  azureCodes: ["VnetAddressSpacesOverlap", "VnetAddressSpaceOverlapsWithAlreadyPeeredVnet"],
  sources: ["azure-vnet-faq", "aks-legacy-cni"],
  example: ({ peer }) => ({
    wrong: peer("hub", "10.40.128.0/20"),
    right: peer("hub", "10.50.0.0/20"),
    show: ["address_space", "to_hub.virtual_network_name", "remote_virtual_network_id"],
  }),
  check(model, judge) {
    for (const hub of model.virtualHubs) checkSpokes(hub, judge);
    for (const vnet of model.vnets) {
      checkPeers(vnet, judge);
      const spaces = knownItems(vnet.addressSpace);
      const clashes = (ranges: Cidr[]): [Cidr, Cidr][] =>
        spaces.flatMap((own) => ranges.filter((far) => overlaps(own, far)).map((far): [Cidr, Cidr] => [own, far]));

      for (const [own, far] of clashes(judge.eachOwn(vnet, vnet.otherPeerRanges))) {
        judge.error(vnet, `VNet "${vnet.label}" (${own.text}) overlaps the peered range ${far.text}.`, RENUMBER);
      }
      for (const [own, far] of clashes(judge.eachOwn(vnet, vnet.onPremisesRanges))) {
        const message = `VNet "${vnet.label}" (${own.text}) overlaps the on-premises range ${far.text}`;
        if (far.prefix >= own.prefix) judge.error(vnet, `${message}, so those hosts cannot be reached.`, RENUMBER);
        else
          judge.note(
            vnet,
            `${message}, which may be just a summary.`,
            `make sure that no on-premises host uses ${own.text}.`,
          );
      }
    }
  },
});

function checkPeers(vnet: Vnet, judge: Judge<"error">): void {
  const spaces = [vnet, ...vnet.peers].flatMap((owner) => {
    const ranges = vnet.peers.size > 0 ? judge.each(owner.addressSpace) : knownItems(owner.addressSpace);
    return ranges.map((range) => ({ range, owner }));
  });
  for (const { inner, outer } of new RangeIndex(spaces).nested()) {
    if (inner.owner === outer.owner) {
      const message = `VNet "${inner.owner.label}" lists ${inner.range.text} and ${outer.range.text}, which overlap.`;
      judge.error(inner.owner, message, `remove ${inner.range.text}.`);
      continue;
    }
    // The pair is met once from each VNet. Sorting it makes the two findings equal, so that only one is kept.
    const [a, b] = [inner, outer].sort(ownFirst) as [Ranged<Vnet>, Ranged<Vnet>];
    const link = a.owner.peers.has(b.owner) ? "its peer" : `another peer of "${vnet.label}",`;
    const message = `VNet "${a.owner.label}" (${a.range.text}) overlaps ${link} "${b.owner.label}" (${b.range.text}).`;
    judge.error([a.owner, b.owner], message, RENUMBER);
  }
}

function checkSpokes(hub: VirtualHub, judge: Judge<"error">): void {
  const spaces = [...hub.spokes].flatMap((owner) => judge.each(owner.addressSpace).map((range) => ({ range, owner })));
  const index = new RangeIndex(spaces);
  const prefix = spaces.length > 0 ? judge.known(hub.prefix) : undefined;
  for (const { owner, range } of prefix ? index.overlapping(prefix) : []) {
    const message = `VNet "${owner.label}" (${range.text}) overlaps its Virtual WAN hub "${hub.label}" (${prefix!.text}).`;
    judge.error([owner, hub], message, RENUMBER);
  }
  for (const { inner, outer } of index.nested()) {
    const [a, b] = [inner, outer].sort(ownFirst) as [Ranged<Vnet>, Ranged<Vnet>];
    const seenAsPeers = [a.owner, ...a.owner.peers].some((vnet) => vnet === b.owner || vnet.peers.has(b.owner));
    if (seenAsPeers) continue;
    const message = `VNet "${a.owner.label}" (${a.range.text}) overlaps another spoke of hub "${hub.label}", "${b.owner.label}" (${b.range.text}).`;
    judge.error([a.owner, b.owner], message, RENUMBER);
  }
}

function ownFirst({ owner: a }: Ranged<Vnet>, { owner: b }: Ranged<Vnet>): number {
  return Number(b.managed) - Number(a.managed) || comparePaths(a, b);
}
