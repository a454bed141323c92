import { groupBy, groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { rootName, rootOf } from "../../core/common/root-path";
import type { Model } from "../../core/model/model";
import { poolsIn } from "../../core/topology/subnets";
import { podSubnetCapacity } from "../rules/capacity/pod-subnet-capacity";
import { subnetCapacity } from "../rules/capacity/subnet-capacity";
import { surgeCapacity } from "../rules/capacity/surge-capacity";
import type { Judgement } from "../rules/judge";
import { listed } from "../rules/wording";

const OVERFLOW_RULES = [subnetCapacity.id, podSubnetCapacity.id, surgeCapacity.id];

/** Names the subnets that hold a root's own pools. Inline subnets share their VNet's path. */
export function subnetsUsedBy(root: string, { subnets }: Model): string[] {
  return subnets
    .filter((subnet) => subnet.managed && poolsIn(subnet).some(({ path }) => rootOf(path) === root))
    .map(({ path, label }) => `${path} ${label}`);
}

/** Each set of roots that put pools into one subnet. */
export function rootsSharingSubnets(used: ReadonlyMap<string, readonly string[]>): string[][] {
  const uses = [...used].flatMap(([root, subnets]) => subnets.map((subnet) => ({ root, subnet })));
  const sets = groupsOf(uses, ({ subnet }) => subnet).map((same) => same.map(({ root }) => root));
  return groupsOf(
    sets.filter(({ length }) => length > 1),
    String,
  ).map(([roots]) => roots);
}

/**
 * A warning for each subnet that these roots overflow only together, since they may be alternatives.
 * @param together What judging them as one estate reports.
 * @param apart What judging each on its own reports.
 */
export function crowdedSubnets(
  roots: readonly string[],
  together: readonly Judgement[],
  apart: readonly Judgement[],
): Judgement[] {
  const isOverflow = ({ rule, severity }: Judgement): boolean => severity === "error" && OVERFLOW_RULES.includes(rule);
  const refused = groupBy(apart.filter(isOverflow), ({ path }) => path);
  return together.filter(isOverflow).flatMap((overflow) => {
    const sharing = distinct([...overflow.paths].slice(1).map(rootOf)).filter((root) => roots.includes(root));
    const isTold = refused
      .get(overflow.path)
      ?.some(({ paths }) => [...paths].every((path) => overflow.paths.has(path)));
    if (sharing.length < 2 || isTold) return [];
    const condition = `That holds only if the roots ${listed(sharing.map(rootName))} are deployed together.`;
    return { ...overflow, severity: "warning", message: `${overflow.message} ${condition}` };
  });
}
