import { distinct } from "../../core/common/lists";
import { gapName } from "../../core/model/gap";
import { type ClusterStatus, clusterStatuses } from "../pipeline/cluster-status";
import type { Inspection } from "../pipeline/inspection";
import { addressesRules } from "../rules/addresses";
import { capacityRules } from "../rules/capacity";
import type { Judgement } from "../rules/judge";
import { moduleOutOfView } from "../rules/visibility/module-out-of-view";
import { plural } from "../rules/wording";

const ADDRESS_OR_CAPACITY = new Set([...addressesRules.rules, ...capacityRules.rules].map(({ id }) => id));
/**
 * A cluster counts as unjudged when one of these rules is unchecked, even if the user has no way to supply the unknown
 * value.
 */
const DECISIVE = new Set(["service-cidr-subnet-overlap", "subnet-capacity"]);
const MOST_NAMED = 5;

export function isJudged({ undecided }: Pick<ClusterStatus, "undecided">): boolean {
  return !undecided.some(({ rule }) => DECISIVE.has(rule));
}

/** The line that synth ends with; undefined when every cluster's addresses and capacity were judged. */
export function unjudgedLine(inspection: Inspection): string | undefined {
  const matters = ({ rule, gaps }: Judgement): boolean =>
    DECISIVE.has(rule) || (ADDRESS_OR_CAPACITY.has(rule) && gaps.length > 0);
  if (inspection.undecided.length === 0) return undefined;
  const perCluster = clusterStatuses(inspection)
    .map(({ undecided }) => undecided.filter(matters))
    .filter((judgements) => judgements.length > 0);
  const modules = inspection.undecided.filter(({ rule }) => rule === moduleOutOfView.id);
  if (perCluster.length + modules.length === 0) return undefined;

  const subjects = [
    ...(perCluster.length > 0 ? [`some address or capacity rules of ${plural(perCluster.length, "cluster")}`] : []),
    ...(modules.length > 0 ? [`${plural(modules.length, "module")} out of view`] : []),
  ];
  const gaps = [...perCluster.flat(), ...modules].flatMap(({ gaps }) => gaps);
  const names = distinct(gaps.map(gapName));
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const needs = names.length > 0 ? `, for want of ${names.slice(0, MOST_NAMED).join(", ")}${more}` : "";
  const advice = gaps.some(({ kind }) => kind === "variable")
    ? "Give NetworkChecks.attach the variables or varFiles; NetworkReport has the details."
    : "NetworkReport says how to settle each.";
  return `The network checks left ${subjects.join(" and ")} unchecked${needs}. ${advice}`;
}
