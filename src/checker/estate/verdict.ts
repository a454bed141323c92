// Makes one verdict of the inspections of several roots.
import { groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { rootName, rootOf } from "../../core/common/root-path";
import type { Finding, Suppression } from "../../core/model/finding";
import type { Element } from "../../core/model/resource";
import { clusterStatuses } from "../pipeline/cluster-status";
import { below } from "../pipeline/coverage";
import { findingsOf, type Inspection, type Reading } from "../pipeline/inspection";
import type { ICustomRule } from "../rules/custom/api";
import type { Judgement } from "../rules/judge";
import type { Estate } from "./estate";
import type { View } from "./surroundings";

export interface Verdict {
  readonly inspection: Inspection;
  readonly clusters: readonly { readonly cluster: Element; readonly undecided: readonly Judgement[] }[];
}

/** What is kept of one root's inspection. */
interface Part
  extends Pick<Inspection, "reported" | "undecided" | "suppressions" | "brokenPaths">, Pick<Verdict, "clusters"> {
  readonly root: string;
}

/**
 * Keeps what concerns the root. That includes a fault which its cluster brings out in a root that it finds, but not a
 * clash between two other roots.
 */
export function partOf(inspection: Inspection, root: string, { found }: View, hasNodes: boolean): Part {
  const isOwn = below([root]);
  const clusters = clusterStatuses({ ...inspection, inScope: isOwn });
  const needed = new Set(clusters.flatMap(({ undecided }) => undecided));
  const concerns = (judgement: Judgement): boolean => {
    const roots = distinct([...judgement.paths].map(rootOf));
    if (roots.includes(root) || needed.has(judgement)) return true;
    return hasNodes && judgement.severity !== "unchecked" && roots.length === 1 && found.has(roots[0]!);
  };
  const reported = inspection.reported.filter(concerns);
  const hops = new Set(reported.map(({ hop }) => hop?.key));
  return {
    root,
    reported,
    // A cluster leads to its whole model, and there is a model for each root.
    clusters: clusters.map(({ cluster: { path }, undecided }) => ({ cluster: { path }, undecided })),
    undecided: inspection.undecided.filter(concerns),
    suppressions: inspection.suppressions,
    brokenPaths: inspection.brokenPaths.filter(({ key }) => hops.has(key)),
  };
}

export function joined(
  parts: readonly Part[],
  more: readonly Judgement[],
  rules: readonly ICustomRule[],
  estate: Estate,
): Verdict {
  const reported = withoutRepeats([...namingTheirRoots(parts), ...more]);
  const instances = estate.instancesOf(parts.map(({ root }) => root));
  let whole: Reading | undefined;
  const inspection: Inspection = {
    instances,
    // Only a report reads a model of all the roots.
    get model() {
      return (whole ??= estate.read(instances)).model;
    },
    get brokenPaths() {
      const vnets = new Map(this.model.vnets.map((vnet) => [`${vnet.path} ${vnet.label}`, vnet]));
      return parts
        .flatMap(({ brokenPaths }) => brokenPaths)
        .map((broken) => ({
          ...broken,
          through: distinct(broken.through.map(({ path, label }) => vnets.get(`${path} ${label}`))),
        }));
    },
    inScope: () => true,
    reported,
    findings: findingsOf(reported),
    undecided: withoutRepeats(parts.flatMap(({ undecided }) => undecided)),
    suppressions: joinSuppressions(parts.flatMap(({ suppressions }) => suppressions)),
    customRules: rules,
  };
  const clusters = groupsOf(
    parts.flatMap((part) => part.clusters),
    ({ cluster }) => cluster.path,
  ).map((same) => ({
    cluster: same[0].cluster,
    undecided: withoutRepeats(same.flatMap(({ undecided }) => undecided)),
  }));
  return { inspection, clusters };
}

/** Several roots may each overflow one subnet, and the findings at that subnet would not tell them apart. */
function namingTheirRoots(parts: readonly Part[]): Judgement[] {
  const ofOwners = new Set(
    parts.flatMap(({ root, reported }) => reported.filter(({ path }) => rootOf(path) === root).map(keyOf)),
  );
  return parts.flatMap(({ root, reported }) =>
    reported.map((one) => {
      const isBroughtOut =
        one.severity !== "unchecked" && !ofOwners.has(keyOf(one)) && [...one.paths].map(rootOf).includes(root);
      return isBroughtOut ? { ...one, message: `${one.message} This concerns the root ${rootName(root)}.` } : one;
    }),
  );
}

function keyOf({ rule, path, message }: Finding): string {
  return `${rule} ${path} ${message}`;
}

function withoutRepeats<T extends Finding>(findings: readonly T[]): T[] {
  return groupsOf(findings, keyOf).map(([first]) => first);
}

function joinSuppressions(suppressions: readonly Suppression[]): Suppression[] {
  return groupsOf(suppressions, ({ rule, path, reason }) => `${rule} ${path} ${reason}`).map((same) => ({
    ...same[0],
    findings: withoutRepeats(same.flatMap(({ findings }) => findings)),
  }));
}
