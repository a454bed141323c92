import { groupsOf } from "../../../core/common/group";
import type { RoleAssignment } from "../../../core/model/cluster";
import type { AzureName, Model } from "../../../core/model/model";
import type { PrivateZone, Vnet } from "../../../core/model/network";
import { type Named, shownPath } from "../../../core/model/resource";
import { worded } from "../../../core/model/terms";
import { ifKnown } from "../../../core/model/value";
import type { Judge } from "../judge";
import { API_SUFFIXES } from "../queries";
import { defineRule } from "../rule";

export const duplicateName = defineRule({
  id: "duplicate-name",
  summary: "Two resources that are one and the same to Azure",
  severities: ["error", "warning"],
  why: "Two resources with one name under one parent are the same thing to Azure, in any letter case and from any stack. A VNet also cannot link to two private zones of one name, nor an identity get the same role twice at one scope. Two blocks for one resource group are a warning, since they work once both are in the state. A rotation name that is also a pool's name is a warning: it does no harm until the first rotation.",
  fix: "Rename one of them, or remove the repeat.",
  azureCodes: ["RoleAssignmentExists"],
  sources: ["azure-names"],
  example: ({ subnet }) => ({
    wrong: subnet("apps", "10.40.4.0/22", { name: "nodes" }),
    right: subnet("apps", "10.40.4.0/22"),
    show: ["nodes.name", "virtual_network_name"],
  }),
  check(model, judge) {
    for (const siblings of groupsOf(model.names, ({ kind, parent }) => `${kind} ${parent}`)) {
      if (siblings.length > 1) checkSiblings(siblings, judge);
    }
    checkZoneLinks(model, judge);
    checkRoleAssignments(model, judge);
    checkRotationNames(model, judge);
  },
});

function checkSiblings(names: readonly AzureName[], judge: Judge<"error" | "warning">): void {
  const seen = new Map<string, AzureName>();
  for (const entry of names) {
    const name = judge.known(entry.name)?.toLowerCase();
    if (name === undefined) continue;
    const duplicate = seen.get(name);
    if (!duplicate) seen.set(name, entry);
    else {
      const message = `The ${entry.kind} name "${entry.label}" is also used by ${shownPath(duplicate.path)}, under the same parent.`;
      if (entry.kind === "resource group") {
        const risk = "Destroying either would delete the group with all that is in it.";
        judge.warn(
          [entry, duplicate],
          `${message} ${risk}`,
          "keep one, and look the group up with a data source in place of the other.",
        );
        continue;
      }
      const fix =
        entry.kind === "private DNS zone" ? duplicateZoneFix(entry, duplicate) : "give one of them another name.";
      judge.error([entry, duplicate], message, fix);
    }
  }
}

/**
 * The fix for two zones of one name. Neither can simply be renamed, since each service looks for a zone of a fixed
 * name.
 */
function duplicateZoneFix(zone: Named, duplicate: Named): string {
  const target = zone.fromConstruct ? zone : duplicate;
  if (isForEndpoints(zone.label.toLowerCase())) {
    return worded(target, {
      terraform: "share one zone and one link.",
      props: "share one zone, by giving the endpoints its ID as privateDnsZoneId.",
    });
  }
  return worded(target, {
    terraform: `share one zone and one link or, for AKS, put a subzone in front of one name, as in "shop.${zone.label}".`,
    props: "give each cluster's API server its own subzone, or share one zone through privateDnsZoneId.",
    existing: "share one zone through privateDnsZoneId, or omit that and give the API server a subzone.",
  });
}

function isForEndpoints(zone: string): boolean {
  return zone.startsWith("privatelink.") && !API_SUFFIXES.some((suffix) => zone.endsWith(suffix));
}

function checkZoneLinks({ privateZones }: Model, judge: Judge<"error">): void {
  const linked = new Map<Vnet, Map<string, PrivateZone>>();
  for (const zone of privateZones) {
    const name = ifKnown(zone.name)?.toLowerCase();
    for (const link of name ? zone.links : []) {
      if (!linked.has(link.vnet)) linked.set(link.vnet, new Map());
      const duplicate = linked.get(link.vnet)!.get(name!);
      linked.get(link.vnet)!.set(name!, zone);
      if (!duplicate) continue;
      judge.error(
        [link, duplicate],
        `VNet "${link.vnet.label}" is already linked to a zone named "${name}" (${shownPath(duplicate.path)}).`,
        zone === duplicate ? "keep one of the two links." : duplicateZoneFix(zone, duplicate),
      );
    }
  }
}

function checkRoleAssignments({ roleAssignments }: Model, judge: Judge<"error">): void {
  const seen = new Map<string, RoleAssignment>();
  for (const assignment of roleAssignments) {
    if (assignment.signature === undefined) continue;
    const duplicate = seen.get(assignment.signature);
    seen.set(assignment.signature, duplicate ?? assignment);
    if (!duplicate) continue;
    judge.error(
      [assignment, duplicate],
      `The same principal already gets this role at this scope from ${shownPath(duplicate.path)}.`,
      worded(
        { fromConstruct: assignment.fromConstruct && duplicate.fromConstruct },
        {
          terraform: "remove one of them.",
          props:
            "give each cluster its own identity, or set assignRoles to false on the second and assign its other roles yourself.",
        },
      ),
    );
  }
}

function checkRotationNames({ aksClusters }: Model, judge: Judge<"warning">): void {
  for (const { pools } of aksClusters) {
    const names = new Set(pools.map((pool) => pool.name));
    for (const pool of pools) {
      const name = judge.known(pool.rotationName);
      if (name === undefined || !names.has(name)) continue;
      const message = `The rotation name "${name}" of pool "${pool.label}" is the name of a pool, which a rotation would delete.`;
      judge.warn(
        pool,
        message,
        worded(pool, {
          terraform: "set another temporary_name_for_rotation.",
          props: "rename one of the two pools, as the rotation name comes from the pool's own.",
        }),
      );
    }
  }
}
