import { groupBy } from "../../../core/common/group";
import { distinct } from "../../../core/common/lists";
import type { Change, Changes } from "../../../core/model/change";
import { keyOf } from "../../../core/model/resource-key";
import { Unknown } from "../../../core/model/value";
import { poolsIn } from "../../../core/topology/subnets";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { listed, quoted } from "../wording";
import { readableDifference } from "./differences";
import { describeDifferences, replacement, settingName } from "./phrases";
import { deployedIdOf, isRemoved, occupantsDuring, unplacedPools, vnetOf } from "./planned";
import { networkRenameOf } from "./renames";

const EFFECT =
  "Azure refuses that, and the apply stops after whatever came before, such as detaching its route table or NSG.";

export const changeSubnetInUse = defineRule({
  id: "change-subnet-in-use",
  summary: "A plan that resizes, renames or deletes a subnet that holds nodes",
  severities: ["error", "warning"],
  why: "Azure changes or removes a prefix only while nothing uses it, and deletes only an empty subnet. Terraform plans a new prefix as an update, and for a new name it replaces the subnet while it merely updates the pools. A subnet that is replaced together with all that uses it is fine. When the pools are in another stack, which may not be deployed, it is a warning.",
  fix: "Keep the subnet. Add another with a pool in it, drain and remove the old pools, and change the subnet in a later run.",
  azureCodes: ["InUsePrefixCannotBeDeleted", "InUseSubnetCannotBeUpdated", "InUseSubnetCannotBeDeleted"],
  sources: ["azure-vnet-faq", "aks-pool-subnets"],
  example: ({ nodeSubnet, pool, ref, subnet }) => ({
    planned: nodeSubnet("10.40.0.0/21"),
    instead: [subnet("more", "10.40.8.0/21"), pool("more", { vnet_subnet_id: ref("subnet", "more") })],
  }),
  check({ changes, subnets }, judge) {
    const byPath = groupBy(subnets, ({ path }) => path);
    const unplaced = unplacedPools(changes);
    for (const subnet of changes.subnets.filter(({ action }) => action !== "create")) {
      // change-renames reports the rename once, for all its subnets.
      if (networkRenameOf(changes, subnet)) continue;
      const occupants = occupantsDuring(changes, subnet);
      const elsewhere = (byPath.get(subnet.path) ?? [])
        .filter(({ key }) => !subnet.within || key.text === keyOf(deployedIdOf(subnet) ?? "").text)
        .flatMap(poolsIn)
        .filter(({ path }) => changes.unplanned.has(path));
      const disruption =
        occupants.length + elsewhere.length + unplaced.length > 0 && disruptiveChangeTo(changes, subnet, judge);
      if (!disruption) continue;

      const [occupant] = occupants;
      // A subnet that only has a new address has no need to be left.
      const fix = subnet.formerAddress ? `${disruption.undo}.` : `${disruption.undo}. ${migrationAdvice(occupants)}`;
      if (occupant) {
        const names = listed(distinct(occupants.map(({ label }) => `"${label}"`)));
        // A deleted subnet is no longer in the configuration, so the finding points at a pool or cluster that still
        // uses it.
        const isGone = subnet.action === "delete" && !subnet.within;
        const message = `Subnet "${subnet.label}" is in use by ${names}, but ${disruption.what}. ${EFFECT}`;
        judge.error(isGone ? [occupant, subnet] : [subnet, ...occupants], message, fix);
      } else if (elsewhere.length > 0) {
        const message = `Subnet "${subnet.label}" is in use once ${quoted(elsewhere)} of another stack is deployed, but ${disruption.what}.`;
        judge.warn([subnet, ...elsewhere], `${message} ${EFFECT}`, fix);
      } else {
        judge.unchecked(
          new Unknown(subnet.path, `Subnet "${subnet.label}" changes, and which subnet a pool is in is sensitive`),
        );
      }
    }
  },
});

function migrationAdvice(occupants: readonly Change[]): string {
  if (occupants.some(({ automatic }) => automatic)) return "Only a new Automatic cluster can leave this subnet.";
  return occupants.some((occupant) => occupant.within ?? occupant.before("default_node_pool").length > 0)
    ? "For more room, add a subnet with a pool in it, and move workloads there. Only a new cluster can leave this subnet altogether."
    : "Then add a subnet with a pool in it, drain and remove the old pools, and change this subnet in a later run.";
}

function disruptiveChangeTo(
  changes: Changes,
  subnet: Change,
  judge: Judge,
): { what: string; undo: string } | undefined {
  const vnet = vnetOf(changes, deployedIdOf(subnet));
  const [removed, noun] = vnet && isRemoved(vnet) ? [vnet, `its VNet "${vnet.label}"`] : [subnet, "it"];
  if (removed.action === "delete") return { what: `the plan deletes ${noun}`, undo: "keep it" };
  if (removed.action === "replace") {
    const { cause, undo } = replacement(removed);
    return { what: `the plan replaces ${noun}: ${cause}`, undo };
  }
  const prefixes = subnet.action === "update" ? readableDifference(subnet, "address_prefixes", judge) : undefined;
  if (!prefixes || prefixes.from.every((prefix) => prefixes.to.includes(prefix))) return undefined;
  return { what: describeDifferences(subnet, [prefixes]), undo: `put ${settingName(subnet, "address_prefixes")} back` };
}
