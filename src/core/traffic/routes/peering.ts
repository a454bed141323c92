import { distinct } from "../../common/lists";
import type { Model } from "../../model/model";
import type { Peering, Vnet } from "../../model/network";
import { worded } from "../../model/terms";
import { firstUnknown, isKnown } from "../../model/value";
import { gatewayHome, halfOf, lacksHalf, loneHalf } from "../../topology/peerings";
import { isGatewaySubnet } from "../../topology/subnets";
import type { Step } from "../hop";
import { type Packet, replyTo } from "../packet";
import type { Place } from "../party";
import type { Walk } from "../walk";

/** Takes a packet over the peering between two VNets, if they are two. */
export function crossPeering(walk: Walk, packet: Packet, from: Place, to: Vnet): void {
  const sender = from.vnet!;
  if (sender === to) return;
  const [leaving, arriving] = [halfOf(sender, to), halfOf(to, sender)];
  const halves = distinct([leaving, arriving]);
  const step = (text: () => string): Step => ({ kind: "peering", elements: halves, vnet: to, text });

  const [unseen, other] = leaving ? [to, sender] : [sender, to];
  if (halves.length < 2) {
    const cause = firstUnknown([lacksHalf(walk.model, unseen, other)]);
    const text = (): string =>
      `The configuration does not hold the peering of VNet "${unseen.label}" with "${other.label}"`;
    walk.doubt(packet, step(text), { cause, leaning: "passed" });
  }
  const unsure = firstUnknown(halves.map(({ doubt }) => doubt));
  if (unsure && !packet.isReply) walk.unknown(packet, "peering", unsure);
  const closed = halves.find(({ allowsAccess }) => allowsAccess !== true);
  if (closed && !packet.isReply) {
    const text = (): string =>
      `Peering "${closed.label}" may not allow virtual network access, and Microsoft's pages differ on whether that alone stops traffic`;
    walk.doubt(packet, step(text), { cause: firstUnknown([closed.allowsAccess]) });
  }

  const source = packet.source.party;
  const isTransit = from.subnet && isGatewaySubnet(from.subnet) && gatewayHome(walk.model, to) === sender;
  const accepts = source.vnet === sender || isTransit || (arriving?.acceptsForwarded ?? true);
  if (!isKnown(accepts)) walk.unknown(packet, "forwarding", accepts);
  else if (!accepts) refuseForwarded(walk, packet, from, arriving!, to);
  else if (halves.length === 2 && !closed && !packet.isReply) {
    walk.pass(
      packet,
      step(() => `It crosses the peering from VNet "${sender.label}" to "${to.label}"`),
    );
  }
}

/** Takes the reply to a request from an appliance back into the sender's VNet, which it enters as forwarded traffic. */
export function answerAcrossPeering(walk: Walk, request: Packet, appliance: Place, sender: Vnet): void {
  if (appliance.vnet && sender.peers.has(appliance.vnet)) crossPeering(walk, replyTo(request), appliance, sender);
}

/** One of Microsoft's pages says that the traffic is dropped, and a later one that only the VirtualNetwork tag changes. */
function refuseForwarded(walk: Walk, packet: Packet, from: Place, half: Peering, vnet: Vnet): void {
  const step: Step = {
    kind: "forwarding",
    elements: [half],
    vnet,
    seemsHarmless: packet.isReply === true && from.firewall !== undefined,
    text: () =>
      `Peering "${half.label}" of VNet "${vnet.label}" has allow_forwarded_traffic off, so it may drop the ${packet.isReply ? "replies" : "requests"} that "${half.remote.label}" forwards from elsewhere`,
    fix: () => `set allow_forwarded_traffic to true on "${half.label}"`,
  };
  walk.doubt(packet, step, { leaning: "blocked" });
}

/** What a packet meets between two VNets whose peering has only one half. Undefined for any other two. */
export function halfPeeringStep(model: Model, a: Vnet, b: Vnet | undefined): Step | undefined {
  const half = b && a !== b ? loneHalf(model, a, b) : undefined;
  if (!half) return undefined;
  const [local, { remote }] = [half.remote === a ? b! : a, half];
  return {
    kind: "half-peering",
    isLack: true,
    elements: [half, remote],
    vnet: a,
    text: () =>
      `Peering "${half.label}" of VNet "${local.label}" never connects, since VNet "${remote.label}" has no peering back`,
    fix: () =>
      worded(half, {
        terraform: `add an azurerm_virtual_network_peering from "${remote.label}" to "${local.label}"`,
        props: "give hub a provider, so that the network creates the hub's half too",
      }),
  };
}
