import { InputError } from "../checker/disk/input-error";
import { loadRules } from "../checker/disk/rule-files";
import { presentable } from "../checker/report/shown";
import type { ICustomRule } from "../checker/rules/custom/api";
import { BadQuestion } from "../checker/trace/bad-question";
import { HELP, version } from "./about";
import { check } from "./check";
import { explain } from "./explain";
import { parseCommandLine } from "./options";
import type { ExitCode, Outcome, ProcessContext } from "./outcome";
import { size } from "./size";
import { trace } from "./trace";

export interface Result {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: ExitCode;
}

/** Runs the whole command, but returns its output and exit code in place of touching the process. It never rejects. */
export async function loadAndRun(args: readonly string[], context: ProcessContext): Promise<Result> {
  try {
    const command = parseCommandLine(args);
    return run(args, context, "ruleFiles" in command ? await loadRules(command.ruleFiles) : []);
  } catch (error) {
    return failure(error);
  }
}

/** The command, once the files of `--rules` are loaded. It never throws. */
export function run(args: readonly string[], context: ProcessContext, rules: readonly ICustomRule[] = []): Result {
  try {
    const { output, notes = [], exitCode = 0 } = dispatch(args, context, rules);
    return { stdout: output, stderr: notes.map(noteLine).join(""), exitCode };
  } catch (error) {
    return failure(error);
  } finally {
    context.progress?.("");
  }
}

function failure(error: unknown): Result {
  const isUsers = error instanceof InputError || error instanceof BadQuestion;
  const message = isUsers ? error.message : `The check could not finish. ${String(error)}`;
  return { stdout: "", stderr: noteLine(message), exitCode: 2 };
}

function dispatch(args: readonly string[], context: ProcessContext, rules: readonly ICustomRule[]): Outcome {
  const command = parseCommandLine(args);
  switch (command.name) {
    case "help":
      return { output: HELP };
    case "version":
      return { output: `${version()}\n` };
    case "explain":
      return { output: explain(command.rule, rules) };
    case "check":
      return check(command, context, rules);
    case "trace":
      return trace(command, context);
    case "size":
      return size(command, context);
  }
}

function noteLine(note: string): string {
  return `cdktf-aks-vnet: ${presentable(note)}\n`;
}
