import { join } from "node:path";
import { AZURE_PROVIDERS } from "../checker/azure/azure-providers";
import { readModel } from "../checker/azure/read-model";
import { portablePath } from "../checker/disk/folder";
import { InputError } from "../checker/disk/input-error";
import { readProject } from "../checker/disk/project";
import { baseOf, type Project, type SkippedFolder } from "../checker/disk/root-folder";
import { Estate } from "../checker/estate/estate";
import { Surroundings } from "../checker/estate/surroundings";
import { below } from "../checker/pipeline/coverage";
import { presentable } from "../checker/report/shown";
import { instancesOf } from "../checker/terraform/root-module";
import { accountOf } from "../checker/trace/account";
import { inquire } from "../checker/trace/inquiry";
import { formatTrace } from "../checker/trace/text";
import type { Model } from "../core/model/model";
import { withInputErrors } from "./input-errors";
import { refusedRoots, unreadRoots } from "./judge";
import type { TraceOptions } from "./options";
import type { Outcome, ProcessContext } from "./outcome";
import { notesOnSkipped } from "./skipped-folders";

const EXIT_CODES = { reachable: 0, blocked: 1, partial: 3, unknown: 3 } as const;

/** Reads the model and runs no rule, so a fault elsewhere in the configuration neither shows nor costs time. */
export function trace(options: TraceOptions, { environment, progress }: ProcessContext): Outcome {
  const { paths, question, format } = options;
  const base = baseOf(paths);
  return withInputErrors(base, () => {
    const project = readProject(paths, { ...options, environment }, progress);
    const { model, skipped } = modelOf(project, base, [question.from, question.to]);
    const account = presentable(accountOf(model, inquire(model, { ...question, isNear: below(project.scopes) })));
    const { verdict, hops } = account;
    const output =
      format === "json"
        ? JSON.stringify({ verdict, hops }, undefined, 2)
        : formatTrace(account, (file) => presentable(portablePath(".", join(base, file))));
    const unread = model.modulesOutOfView.map(({ explanation }) => `${explanation}.`);
    const notes = [...project.notes, ...notesOnSkipped(skipped), ...unread];
    return { output: `${output}\n`, notes, exitCode: EXIT_CODES[verdict] };
  });
}

function modelOf(project: Project, base: string, ends: readonly string[]): { model: Model; skipped: SkippedFolder[] } {
  const { configuration, repository } = project;
  if (!repository) return { model: readModel(instancesOf(configuration, AZURE_PROVIDERS)), skipped: [] };
  const estate = new Estate(configuration, unreadRoots(repository.skipped));
  const roots = repository.isOneEstate ? undefined : new Surroundings(estate).rootsAround(ends);
  const skipped = [...repository.skipped, ...refusedRoots(estate, base)];
  // An end may be in a root that was not read, and so may what stops the traffic.
  const unreadable = skipped.filter(({ kind }) => kind === "unreadable");
  if (estate.roots.size === 0 || (repository.isOneEstate && unreadable.length > 0)) {
    throw new InputError(notesOnSkipped(unreadable.length > 0 ? unreadable : skipped).join(" "));
  }
  return { model: estate.read(estate.instancesOf(roots)).model, skipped };
}
