import { join } from "node:path";
import { typesMentionedIn } from "../checker/disk/glance";
import { refuseStrayIgnores } from "../checker/disk/ignore-comments";
import { InputError, orInputError } from "../checker/disk/input-error";
import type { Progress } from "../checker/disk/repository";
import type { Project, SkippedFolder } from "../checker/disk/root-folder";
import { Estate } from "../checker/estate/estate";
import { judgeApart, judgeTogether } from "../checker/estate/judging";
import type { Verdict } from "../checker/estate/verdict";
import { clusterStatuses } from "../checker/pipeline/cluster-status";
import { inspectConfiguration } from "../checker/pipeline/inspection";
import type { ICustomRule } from "../checker/rules/custom/api";
import { distinct } from "../core/common/lists";
import { rootFolder, rootPath } from "../core/common/root-path";
import { asInputError } from "./input-errors";
import { type RootStatus, rootStatuses } from "./root-status";

export interface Judged extends Verdict {
  readonly roots?: readonly RootStatus[];
}

/** @param base The folder that positions are relative to. */
export function judge(project: Project, base: string, rules: readonly ICustomRule[], progress?: Progress): Judged {
  const { configuration, policy, scopes, repository } = project;
  const customIds = distinct([...rules, ...(policy.attachedRules ?? [])].map(({ id }) => id));
  if (!repository) {
    refuseStrayIgnores(configuration, customIds);
    const inspection = inspectConfiguration(configuration, policy, scopes, rules);
    return { inspection, clusters: clusterStatuses(inspection) };
  }

  const skipped = [...repository.skipped];
  const readable = configuration.filter((root) => {
    const refusal = orInputError(() => refuseStrayIgnores([root], customIds));
    if (refusal instanceof InputError) skipped.push(unreadable(root.path, refusal));
    return !refusal;
  });
  progress?.("Joining the roots");
  const estate = new Estate(readable, unreadRoots(skipped));
  const unread = unreadRoots([...skipped, ...refusedRoots(estate, base)]).map((root) => {
    return { root, types: typesMentionedIn(join(base, rootFolder(root))), gaps: [] };
  });
  let started = 0;
  const onRoot = (root: string): void =>
    progress?.(`Judging ${++started} of ${estate.roots.size}: ${rootFolder(root)}`);
  const verdict = (repository.isOneEstate ? judgeTogether : judgeApart)(estate, { policy, rules, unread, onRoot });
  skipped.push(...refusedRoots(estate, base));
  return { ...verdict, roots: rootStatuses(verdict, { ...repository, skipped }) };
}

export function unreadRoots(skipped: readonly SkippedFolder[]): string[] {
  return skipped.flatMap(({ folder, kind }) => (kind === "unreadable" ? rootPath(folder) : []));
}

export function refusedRoots({ refusals }: Estate, base: string): SkippedFolder[] {
  return Array.from(refusals, ([root, refusal]) => unreadable(root, asInputError(base, refusal)));
}

function unreadable(root: string, { message }: InputError): SkippedFolder {
  return { folder: rootFolder(root), kind: "unreadable", reason: message };
}
