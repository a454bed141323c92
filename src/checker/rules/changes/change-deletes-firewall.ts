import { type Cidr, holds, parseCidr } from "../../../core/address/cidr";
import type { Ip } from "../../../core/address/ip";
import { valid } from "../../../core/address/parsed";
import type { Change, Changes } from "../../../core/model/change";
import type { Cluster } from "../../../core/model/cluster";
import type { Model } from "../../../core/model/model";
import { isServiceTag, type Route } from "../../../core/model/network";
import { isWithin, keyOf } from "../../../core/model/resource-key";
import { ifKnown, isKnown, knownItems, Unknown } from "../../../core/model/value";
import { clusterRouteTables, clusterVnet } from "../../../core/topology/topology";
import { defineRule } from "../rule";
import { dependentsAmong, namedClusters } from "./dependents";
import { deployedIdOf, withId } from "./planned";
import { renameDeleting } from "./renames";

const SUBNET = "ip_configuration.subnet_id";
const CENTRAL_POLICY = "/subscriptions/ID/resourceGroups/hub/providers/Microsoft.Network/firewallPolicies/central";

export const changeDeletesFirewall = defineRule({
  id: "change-deletes-firewall",
  summary: "A plan that deletes the firewall that a cluster's default route still leads to",
  severities: ["error", "warning"],
  why: "Azure deletes a firewall whatever routes lead to it, and the nodes then reach neither the internet nor a public API server. A firewall whose address another takes over, or whose clusters go with it, gets no finding. When the cluster is self-managed or in another stack, and so may not be deployed, it is a warning.",
  fix: "Keep the firewall. Give the cluster another way out first, and remove the firewall in a later run.",
  sources: ["aks-firewall"],
  example: ({ APPLIANCE, behindFirewall, resource }) => ({
    given: [
      behindFirewall,
      resource("firewall", "hub", { firewall_policy_id: CENTRAL_POLICY }),
      resource("route", "default", { next_hop_in_ip_address: APPLIANCE, depends_on: ["azurerm_firewall.hub"] }),
    ],
    planned: [resource("firewall", "hub", undefined), resource("route", "default", { depends_on: undefined })],
  }),
  check(model, judge) {
    const { changes } = model;
    if (changes.destroysEverything) return;
    for (const firewall of changes.firewalls) {
      if (firewall.action !== "delete" || renameDeleting(changes, deployedIdOf(firewall))) continue;
      const ranges = rangesOf(changes, firewall);
      if (ranges.length === 0 && model.clusters.length > 0) {
        const explanation = `The plan deletes ${firewall.address}, and does not show which routes lead to it`;
        judge.unchecked(new Unknown(firewall.path, explanation));
      }
      const stranded = model.clusters.filter((cluster) =>
        defaultHopsOf(cluster).some(
          (hop) => ranges.some((range) => holds(range, hop)) && !hasSuccessor(model, cluster, firewall, hop),
        ),
      );
      const { running, unseen } = dependentsAmong(changes, stranded);
      const [first, ...others] = running.length > 0 ? running : unseen;
      if (!first) continue;
      judge.report(
        running.length > 0 ? "error" : "warning",
        [first, ...others, firewall],
        `The plan deletes firewall "${firewall.label}", while the default route of ${namedClusters([first, ...others])} still leads to it. Running nodes lose their egress.`,
        `keep ${firewall.address} until the route leads elsewhere, and remove it in a later run.`,
      );
    }
  },
});

/** Its address and its subnet, which holds nothing else. A plan may hide either. */
function rangesOf({ subnets }: Changes, firewall: Change): Cidr[] {
  const subnet = withId(subnets, firewall.before(SUBNET)[0]);
  const addresses = firewall.before("ip_configuration.private_ip_address").map((address) => `${address}/32`);
  return [...addresses, ...(subnet?.before("address_prefixes") ?? [])].flatMap((text) => valid(parseCidr(text)) ?? []);
}

function defaultHopsOf(cluster: Cluster): Ip[] {
  const isDefault = ({ prefix }: Route): boolean => isKnown(prefix) && !isServiceTag(prefix) && prefix.prefix === 0;
  return knownItems(clusterRouteTables(cluster))
    .flatMap(({ routes }) => routes.filter(isDefault))
    .flatMap(({ appliance }) => ifKnown(appliance) ?? []);
}

/** Whether something else may answer at the address: a firewall in its subnet, or anything in another VNet there. */
function hasSuccessor({ firewalls }: Model, cluster: Cluster, firewall: Change, address: Ip): boolean {
  const formerSubnet = keyOf(firewall.before(SUBNET)[0] ?? "");
  const own = clusterVnet(cluster);
  return (own ? [own, ...own.peers] : []).some((vnet) =>
    isWithin(formerSubnet, vnet.key)
      ? firewalls.some(({ subnet }) => subnet?.vnet === vnet)
      : vnet.addressSpace.some((range) => !isKnown(range) || holds(range, address)),
  );
}
