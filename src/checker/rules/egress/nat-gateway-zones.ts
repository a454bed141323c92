import { groupsOf } from "../../../core/common/group";
import { distinct } from "../../../core/common/lists";
import type { AksCluster } from "../../../core/model/cluster";
import type { NatGateway } from "../../../core/model/network";
import { ifKnown, knownItems } from "../../../core/model/value";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { listed, quoted } from "../wording";

export const natGatewayZones = defineRule({
  id: "nat-gateway-zones",
  summary: "A NAT gateway whose zones do not fit its SKU or its pools",
  severities: ["error", "note"],
  why: "A Standard NAT gateway lives in one zone, whether it names one or not, and StandardV2 spans them all and names none. Under pools that span zones, a Standard one is a note: an outage of its zone ends every node's egress. The gateway of `Egress.natGateway()` is left out of that note.",
  fix: "Use StandardV2 with no zones, which needs azurerm 4.67, or name one zone at most.",
  sources: ["aks-nat-gateway", "provider-nat-gateway"],
  example: ({ natEgress, resource }) => ({
    given: natEgress,
    wrong: resource("nat_gateway", "nat", { zones: ["1", "2", "3"] }),
    right: resource("nat_gateway", "nat", { zones: ["1"] }),
  }),
  check(model, judge) {
    if (model.natGateways.length === 0) return;
    for (const gateway of model.natGateways.filter(({ managed, zones }) => managed && zones.length > 0)) {
      const sku = judge.known(gateway.sku);
      const zones = distinct(judge.each(gateway.zones));
      const has = `NAT gateway "${gateway.label}" has zones ${listed(zones)}`;
      if (sku === "standard" && zones.length > 1) {
        const fix = "name one zone, or remove zones and make the gateway and its addresses StandardV2.";
        judge.error(gateway, `${has}, but a Standard gateway lives in one.`, fix);
      } else if (sku === "standardv2" && zones.length > 0) {
        judge.error(gateway, `${has}, but a StandardV2 gateway spans every zone and takes none.`, "remove zones.");
      }
    }
    for (const cluster of model.aksClusters) checkPools(cluster, judge);
  },
});

function checkPools(cluster: AksCluster, judge: Judge<"note">): void {
  if (cluster.network.outboundType !== "userassignednatgateway") return;
  const served = cluster.pools.flatMap((pool) => {
    const gateway = ifKnown(pool.subnet?.natGateway);
    return gateway && isJudged(gateway) ? { pool, gateway } : [];
  });
  for (const group of groupsOf(served, ({ gateway }) => gateway)) {
    const [{ gateway }] = group;
    const pools = group.map(({ pool }) => pool).filter(({ zones }) => zones.length > 0);
    const zones = distinct(pools.flatMap((pool) => judge.each(pool.zones))).toSorted();
    if (zones.length < 2 || judge.known(gateway.sku) !== "standard") continue;
    judge.note(
      [gateway, cluster],
      `Pool ${quoted(pools)} spans zones ${listed(zones)}, but all its egress goes through the one zone of the Standard NAT gateway "${gateway.label}".`,
      "make the gateway and its addresses StandardV2 with no zones, which replaces them, or give each zone its own pool, subnet and gateway.",
    );
  }
}

/** Whether the note about pools applies to the gateway. A gateway that names several zones already has an error. */
function isJudged({ managed, fromConstruct, zones }: NatGateway): boolean {
  return managed && !fromConstruct && knownItems(zones).length < 2;
}
