import { join } from "node:path";
import { portablePath } from "../checker/disk/folder";
import { readProject } from "../checker/disk/project";
import { baseOf } from "../checker/disk/root-folder";
import { below } from "../checker/pipeline/coverage";
import { presentable } from "../checker/report/shown";
import { accountOf } from "../checker/trace/account";
import { inquire } from "../checker/trace/inquiry";
import { formatTrace } from "../checker/trace/text";
import { withInputErrors } from "./input-errors";
import { modelOf } from "./model-of";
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
