import { join } from "node:path";
import { portablePath } from "../checker/disk/folder";
import type { Verdict } from "../checker/estate/verdict";
import type { Inspection } from "../checker/pipeline/inspection";
import { type Capped, capped } from "../checker/report/cap";
import { presentable } from "../checker/report/shown";
import { isJudged } from "../checker/report/unjudged-line";
import { distinct } from "../core/common/lists";
import type { Finding, FindingPlace } from "../core/model/finding";
import { shownPath } from "../core/model/resource";
import type { RootStatus } from "./root-status";

export interface Located {
  readonly path: string;
  /** Relative to the checked folder. */
  readonly file?: string;
  readonly line?: number;
}

export interface LocatedFinding extends Finding, Located {
  readonly places?: (FindingPlace & Located)[];
}

/**
 * The input of every output format. The clusters are safe to print. The findings must pass through `printable` first.
 */
export interface CheckResult {
  /** The checked folder, as the user typed it. With several, it is the working directory. */
  readonly folder: string;
  readonly findings: readonly LocatedFinding[];
  /** Each cluster, with the rules that could not be decided for it. */
  readonly clusters: readonly { readonly path: string; readonly unchecked: readonly string[] }[];
  /** How many of them have neither their capacity nor their service range unchecked. */
  readonly judgedClusters: number;
  /** Set when several roots were read. */
  readonly roots?: readonly RootStatus[] | undefined;
  readonly inspection: Inspection;
  /** Whether the notes among the findings are only counted. */
  readonly hidesNotes: boolean;
}

export function checkResultOf(folder: string, verdict: Verdict, hidesNotes: boolean): CheckResult {
  const { inspection } = verdict;
  const positions = new Map(inspection.instances.map(({ origin }) => [shownPath(origin.path), origin.position]));
  const located = <T extends Located>(place: T): T => ({ ...place, ...positions.get(place.path) });
  const findings = inspection.findings.map(({ places, ...finding }) => ({
    ...located(finding),
    ...(places && { places: places.map(located) }),
  }));
  const clusters = verdict.clusters.map(({ cluster, undecided }) => ({
    path: shownPath(cluster.path),
    unchecked: distinct(undecided.map(({ rule }) => rule)).sort(),
  }));
  const judgedClusters = verdict.clusters.filter(isJudged).length;
  return { folder, inspection, findings, clusters: presentable(clusters), judgedClusters, hidesNotes };
}

/** The findings that fit under the cap, with text that is safe to print. */
export function printable(findings: readonly LocatedFinding[], most?: number): Capped<LocatedFinding> {
  return presentable(capped(findings, most));
}

/** The finding's file from the working directory, which is how terminals and CI services look for it. */
export function workingPath({ folder }: CheckResult, { file }: Located): string | undefined {
  return file && presentable(portablePath(".", join(folder, file)));
}
