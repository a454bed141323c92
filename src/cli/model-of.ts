import { AZURE_PROVIDERS } from "../checker/azure/azure-providers";
import { readModel } from "../checker/azure/read-model";
import { InputError } from "../checker/disk/input-error";
import type { Project, SkippedFolder } from "../checker/disk/root-folder";
import { Estate } from "../checker/estate/estate";
import { Surroundings } from "../checker/estate/surroundings";
import { instancesOf } from "../checker/terraform/root-module";
import type { Model } from "../core/model/model";
import { refusedRoots, unreadRoots } from "./judge";
import { notesOnSkipped } from "./skipped-folders";

/**
 * One model of the project, for the commands that run no rule.
 * @param ends The ends of a trace. Of roots that are not one estate, only those around them are then read.
 */
export function modelOf(
  project: Project,
  base: string,
  ends?: readonly string[],
): { model: Model; skipped: SkippedFolder[] } {
  const { configuration, repository } = project;
  if (!repository) return { model: readModel(instancesOf(configuration, AZURE_PROVIDERS)), skipped: [] };
  const estate = new Estate(configuration, unreadRoots(repository.skipped));
  const roots = ends && !repository.isOneEstate ? new Surroundings(estate).rootsAround(ends) : undefined;
  const skipped = [...repository.skipped, ...refusedRoots(estate, base)];
  // The answer may lie in a root that was not read.
  const unreadable = skipped.filter(({ kind }) => kind === "unreadable");
  if (estate.roots.size === 0 || (repository.isOneEstate && unreadable.length > 0)) {
    throw new InputError(notesOnSkipped(unreadable.length > 0 ? unreadable : skipped).join(" "));
  }
  return { model: estate.read(estate.instancesOf(roots)).model, skipped };
}
