import { distinct } from "../../../core/common/lists";
import type { Change, Changes } from "../../../core/model/change";
import { keyOf } from "../../../core/model/resource-key";
import { worded } from "../../../core/model/terms";
import { ifKnown } from "../../../core/model/value";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { listed } from "../wording";
import { differences, readableDifference } from "./differences";
import { ARTIFACT_SOURCE, OUTBOUND_TYPE, toCache, toIsolation } from "./moves";
import { describeUpdate, settingName } from "./phrases";
import { type Difference, differenceIn, isRemoved, poolsOf, referringTo, survives, withId } from "./planned";
import { unlessRefused } from "./refusals";
import { renameDeleting } from "./renames";

const EFFECT = "Open outbound connections drop, and allow-lists that hold the old address go stale.";
const ADDRESS_ARGUMENTS = ["public_ip_address_id", "public_ip_prefix_id"];
const BALANCER_ADDRESSES = ["address", "prefix"].map(
  (kind) => `network_profile.load_balancer_profile.outbound_ip_${kind}_ids`,
);

export const changeEgressAddress = defineRule({
  id: "change-egress-address",
  summary: "A plan that changes the address that a cluster calls out from",
  severities: ["warning"],
  why: "A new outbound type, or a NAT gateway or load balancer that loses a public address, drops open connections. Partners' allow-lists and the API server's authorized ranges still hold the old address. A new outbound type also needs the nodes reimaged: afterwards as a rule, but beforehand for a move to no egress, and by then the artifact source must be Cache. Adding an address is no fault.",
  fix: "Add the new address to every allow-list first, and apply the change in a maintenance window.",
  sources: ["aks-outbound-types", "aks-isolated-setup"],
  example: ({ natEgress }) => ({ planned: natEgress }),
  check({ changes }, judge) {
    for (const cluster of changes.clusters.filter((one) => survives(one) && !one.unread)) {
      const fix = `add the new address to allow-lists and to any ${settingName(cluster, "authorized_ip_ranges")} first, and apply it in a maintenance window.`;
      if (differenceIn(cluster, OUTBOUND_TYPE)) {
        const type = unlessRefused(changes, cluster, judge)(readableDifference(cluster, OUTBOUND_TYPE, judge));
        if (!type) continue;
        if (toIsolation(cluster, judge)) {
          warnOfIsolation(cluster, type, judge);
          continue;
        }
        judge.warn(
          cluster,
          `${describeUpdate("cluster", cluster, [type])}. ${EFFECT} The nodes need a reimage, which restarts every pod.`,
          `${fix} Then run \`az aks upgrade --node-image-only\`, unless AKS has reimaged the nodes.`,
        );
        continue;
      }
      // An address that goes with a renamed network is part of that finding.
      const lost = [...lostByBalancer(changes, cluster, judge), ...lostByNatGateway(changes, cluster, judge)].filter(
        (id) => !renameDeleting(changes, id),
      );
      if (lost.length === 0) continue;
      const names = distinct(lost).map((id) => addressName(changes, id));
      judge.warn(cluster, `Cluster "${cluster.label}" stops calling out from ${listed(names)}. ${EFFECT}`, fix);
    }
  },
});

/** Microsoft's order is the cache, then a reimage while egress still works, and only then the outbound type. */
function warnOfIsolation(cluster: Change, type: Difference, judge: Judge<"warning">): void {
  const source = toCache(cluster, judge);
  const setCache = worded(cluster, {
    terraform: `set ${ARTIFACT_SOURCE} to "Cache"`,
    props: `call resource.addOverride("${ARTIFACT_SOURCE}", "Cache") on the cluster`,
  });
  const reimage = "run `az aks upgrade --node-image-only` while egress still works";
  const outbound = settingName(cluster, OUTBOUND_TYPE);
  judge.warn(
    cluster,
    `${describeUpdate("cluster", cluster, source ? [source, type] : [type])}. Open outbound connections drop, and nodes that have not been reimaged since the artifact source became Cache lose the source of their images.`,
    source
      ? `put ${outbound} back, ${setCache}, and apply that alone. Then ${reimage}, and change ${outbound} in a second run.`
      : `unless every node has been reimaged since then, first ${reimage}. Apply this in a maintenance window.`,
  );
}

function lostByBalancer(changes: Changes, cluster: Change, judge: Judge): string[] {
  const replaced = BALANCER_ADDRESSES.flatMap(cluster.before).filter((id) => isReleased(changes, id));
  if (replaced.length > 0) return replaced;
  return differences(cluster, BALANCER_ADDRESSES, judge).flatMap(({ from, to }) => missingFrom(to, from));
}

function lostByNatGateway(changes: Changes, cluster: Change, judge: Judge): string[] {
  const { natAssociations, addressAssociations } = changes;
  const subnets = new Set(
    poolsOf(changes, cluster)
      .filter(survives)
      .flatMap((pool) => pool.before("vnet_subnet_id")),
  );
  return [...subnets].flatMap((subnet) => {
    const addressesOn = (side: "before" | "after"): string[] =>
      referringTo(natAssociations, "subnet_id", subnet, side)
        .flatMap((link) =>
          referringTo(addressAssociations, "nat_gateway_id", ifKnown(link[side]("nat_gateway_id"))?.[0], side),
        )
        .flatMap((link) => ADDRESS_ARGUMENTS.flatMap((argument) => ifKnown(link[side](argument)) ?? []));
    const old = addressesOn("before");
    const released = old.filter((id) => isReleased(changes, id));
    const detached = missingFrom(addressesOn("after"), old);
    if (released.length > 0 || detached.length === 0) return released;

    // An association with an unknown ID may be the one that keeps the address attached.
    const ends = [...natAssociations, ...addressAssociations].flatMap((link) =>
      ["subnet_id", "nat_gateway_id", ...ADDRESS_ARGUMENTS].map(link.after),
    );
    return judge.knowsAll(ends) ? detached : [];
  });
}

function isReleased({ publicAddresses }: Changes, id: string): boolean {
  const address = withId(publicAddresses, id);
  return address !== undefined && isRemoved(address);
}

function missingFrom(kept: readonly string[], ids: readonly string[]): string[] {
  return ids.filter((id) => !kept.some((other) => keyOf(other).text === keyOf(id).text));
}

function addressName({ publicAddresses }: Changes, id: string): string {
  const address = withId(publicAddresses, id);
  const [value] = address ? ["ip_address", "ip_prefix"].flatMap(address.before) : [];
  const fate = address && isRemoved(address) ? `${address.action}s` : "detaches";
  return `"${id.split("/").at(-1)}"${value ? ` (${value})` : ""}, which the plan ${fate}`;
}
