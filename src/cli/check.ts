import { withInputLog } from "../checker/disk/input-log";
import { readProject } from "../checker/disk/project";
import { baseOf } from "../checker/disk/root-folder";
import type { ICustomRule } from "../checker/rules/custom/api";
import { withAcceptedChanges } from "./acceptance";
import { type CheckResult, checkResultOf } from "./check-result";
import { FORMATS, NOTES_ON_REQUEST } from "./formats";
import { summaryOf } from "./formats/summary";
import { withInputErrors } from "./input-errors";
import { judge } from "./judge";
import { type CheckOptions, FAILING_SEVERITIES } from "./options";
import type { Outcome, ProcessContext } from "./outcome";
import { refuseInputAsOutput, writeOutput } from "./output-file";
import { notesOnSkipped } from "./skipped-folders";
import { unreadModulesNote } from "./unread-modules";

export function check(options: CheckOptions, context: ProcessContext, rules: readonly ICustomRule[]): Outcome {
  const { paths, ruleFiles, format, output, listNotes, failOn } = options;
  const { environment, colour, progress } = context;
  const base = baseOf(paths);
  const {
    result: { project, judged },
    inputs,
  } = withInputLog(() =>
    withInputErrors(base, () => {
      const project = readProject(paths, { ...options, environment }, progress);
      return { project, judged: judge(withAcceptedChanges(project, options), base, rules, progress) };
    }),
  );
  if (output !== undefined) refuseInputAsOutput(output, inputs, ruleFiles);
  const result = {
    ...checkResultOf(base, judged, !listNotes && NOTES_ON_REQUEST.includes(format)),
    roots: judged.roots,
  };

  const unread = unreadModulesNote(result);
  const skipped = (judged.roots ?? []).flatMap(({ root, skipped }) => (skipped ? { folder: root, ...skipped } : []));
  const below = result.judgedClusters === 0 ? (project.noteOnRootsBelow?.() ?? []) : [];
  const outcome = {
    notes: [...project.notes, ...notesOnSkipped(skipped), ...below, ...(unread ? [unread] : [])],
    exitCode: exitCodeOf(result, failOn, unread !== undefined, below.length > 0),
  };
  if (output === undefined) return { ...outcome, output: FORMATS[format](result, colour) };
  writeOutput(output, FORMATS[format](result, false));
  return { ...outcome, output: `${summaryOf(result)}\n` };
}

/** An error gives exit code 1 even when a module or a root could not be read. */
function exitCodeOf(
  result: CheckResult,
  failOn: CheckOptions["failOn"],
  hasUnreadModule: boolean,
  hasRootsBelow: boolean,
): 0 | 1 | 2 {
  const { findings, clusters, roots = [] } = result;
  const skipped = roots.flatMap((root) => root.skipped?.kind ?? []);
  const isUnread = hasUnreadModule || skipped.includes("unreadable") || (skipped.length > 0 && clusters.length === 0);
  if (isUnread) return findings.some(({ severity }) => severity === "error") ? 1 : 2;
  if (failOn === "unchecked" && (skipped.length > 0 || hasRootsBelow)) return 1;
  const failing = FAILING_SEVERITIES.slice(0, FAILING_SEVERITIES.indexOf(failOn) + 1);
  return findings.some(({ severity }) => failing.includes(severity)) ? 1 : 0;
}
