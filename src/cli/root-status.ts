import type { Repository, SkippedFolder } from "../checker/disk/root-folder";
import type { Verdict } from "../checker/estate/verdict";
import { isJudged } from "../checker/report/unjudged-line";
import { moduleOutOfView } from "../checker/rules/visibility/module-out-of-view";
import { groupBy } from "../core/common/group";
import { distinct } from "../core/common/lists";
import { rootFolder, rootName, rootOf } from "../core/common/root-path";
import { canBeKnownBeforePlan, type Gap, gapName } from "../core/model/gap";

/** What became of one root, or of a folder that was not judged. */
export interface RootStatus {
  /** Relative, as a finding's file is. */
  readonly root: string;
  readonly clusters: number;
  /** How many of them have neither their capacity nor their service range unchecked. */
  readonly judged: number;
  /** The variables, modules and data sources that its unchecked findings wait on. */
  readonly needs: readonly string[];
  /** The variable files in its folders, from the working directory, when it was given none of them. */
  readonly varFiles: readonly string[];
  readonly skipped?: Omit<SkippedFolder, "folder">;
}

const FIRST_NEEDED: readonly Gap["kind"][] = [
  "variable",
  "module",
  "rival roots",
  "data source",
  "declaration",
  "expression",
];

export function rootStatuses({ inspection, clusters }: Verdict, { unreadVarFiles, skipped }: Repository): RootStatus[] {
  const clustersOf = groupBy(clusters, ({ cluster }) => rootOf(cluster.path));
  const unreadModules = inspection.undecided.filter(({ rule }) => rule === moduleOutOfView.id);
  const gapsOf = groupBy(
    gapsIn([...clusters.flatMap(({ undecided }) => undecided), ...unreadModules]),
    ({ root }) => root,
  );

  const skippedFolders = new Set(skipped.map(({ folder }) => folder));
  const read = [...unreadVarFiles].map(([root, varFiles]): RootStatus => {
    const own = clustersOf.get(root) ?? [];
    const awaited = distinct(gapsIn(own.flatMap(({ undecided }) => undecided)).map((gap) => gap.root));
    const needs = [
      ...FIRST_NEEDED.flatMap((kind) => (gapsOf.get(root) ?? []).filter((gap) => gap.kind === kind).map(need)),
      ...awaited.filter((other) => other !== root).map((other) => `what ${rootName(other)} needs`),
    ];
    return {
      root: rootFolder(root),
      clusters: own.length,
      judged: own.filter(isJudged).length,
      needs: distinct(needs),
      varFiles,
    };
  });
  return [
    ...read.filter(({ root }) => !skippedFolders.has(root)),
    ...skipped.map(({ folder, ...why }) => ({
      root: folder,
      clusters: 0,
      judged: 0,
      needs: [],
      varFiles: [],
      skipped: why,
    })),
  ];
}

function gapsIn(findings: readonly { readonly gaps: readonly Gap[] }[]): Gap[] {
  return findings.flatMap(({ gaps }) => gaps).filter((gap) => canBeKnownBeforePlan([gap]));
}

function need(gap: Gap): string {
  return gap.kind === "rival roots" ? "a choice between roots that make the same resource" : gapName(gap);
}
