import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { STANDARD_INPUT } from "../checker/disk/standard-input";
import { varFileOption, type VariableOption } from "../checker/disk/variables";
import { type Service, serviceOf } from "../checker/trace/service";
import type { Severity } from "../core/model/finding";
import { type FormatName, FORMATS } from "./formats";
import { type SizeQuestion, sizeQuestion } from "./size-question";
import { oneOf, usageError } from "./usage";

/** The severities that can fail a run, worst first. */
export const FAILING_SEVERITIES: readonly Severity[] = ["error", "warning", "unchecked"];

interface InputOptions {
  /** At least one, except for "size". */
  readonly paths: readonly string[];
  /** In the order of the command line, which decides their precedence. */
  readonly variables: readonly VariableOption[];
  readonly workspace: string | undefined;
  readonly plan: string | undefined;
}

export interface TraceOptions extends InputOptions {
  readonly question: Service & { readonly from: string; readonly to: string };
  readonly format: "text" | "json";
}

export interface SizeOptions extends InputOptions {
  readonly question: SizeQuestion;
  readonly format: "text" | "json";
}

export interface CheckOptions extends InputOptions {
  /** The addresses of the clusters and pools that the plan is meant to replace. */
  readonly allowReplace: readonly string[];
  /** The addresses of those that it is meant to delete. */
  readonly allowDestroy: readonly string[];
  readonly ruleFiles: readonly string[];
  readonly format: FormatName;
  readonly output: string | undefined;
  readonly listNotes: boolean;
  readonly failOn: Severity;
}

export type Command =
  | { readonly name: "help" }
  | { readonly name: "version" }
  | { readonly name: "explain"; readonly rule: string; readonly ruleFiles: readonly string[] }
  | ({ readonly name: "check" } & CheckOptions)
  | ({ readonly name: "trace" } & TraceOptions)
  | ({ readonly name: "size" } & SizeOptions);

const GRAMMAR = {
  options: {
    "var-file": { type: "string", multiple: true },
    var: { type: "string", multiple: true },
    workspace: { type: "string" },
    plan: { type: "string" },
    "allow-replace": { type: "string", multiple: true },
    "allow-destroy": { type: "string", multiple: true },
    rules: { type: "string", multiple: true },
    format: { type: "string", default: "text" },
    output: { type: "string" },
    notes: { type: "boolean", default: false },
    "fail-on": { type: "string", default: "error" },
    from: { type: "string", multiple: true },
    to: { type: "string", multiple: true },
    port: { type: "string", multiple: true },
    protocol: { type: "string", multiple: true },
    nodes: { type: "string", multiple: true },
    "pod-network": { type: "string", multiple: true },
    "max-pods": { type: "string", multiple: true },
    within: { type: "string", multiple: true },
    help: { type: "boolean", short: "h" },
    version: { type: "boolean" },
  },
  allowPositionals: true,
  tokens: true,
} as const;

type Parsed = ReturnType<typeof parseArgs<typeof GRAMMAR>>;

const OWN_OPTIONS = {
  check: ["allow-replace", "allow-destroy", "rules", "output", "notes", "fail-on"],
  trace: ["from", "to", "port", "protocol"],
  size: ["nodes", "pod-network", "max-pods", "within"],
} as const;

export function parseCommandLine(args: readonly string[]): Command {
  const { values, positionals, tokens } = parse(args);
  const [name, ...operands] = positionals;
  if (values.help || name === "help") return { name: "help" };
  if (values.version) return { name: "version" };
  if (name !== "check" && name !== "trace" && name !== "size" && name !== "explain") {
    throw usageError('Start with a command: "check", "trace", "size" or "explain".');
  }
  refuseForeignOptions(name, tokens);
  if (name === "explain") {
    if (operands.length !== 1) throw usageError('Name one rule, as in "explain subnet-capacity".');
    return { name, rule: operands[0]!, ruleFiles: values.rules ?? [] };
  }
  refuseSplitValue(tokens);
  const input = inputOptions(operands, values, tokens);
  if (name === "size") {
    if (operands.length === 0) refuseInputWithoutPath(values);
    const [nodes, podNetwork, maxPods, within] = singleValues(name, values);
    const question = sizeQuestion({ nodes, podNetwork, maxPods, within });
    return { name, ...input, paths: operands, question, format: oneOf("--format", values.format, ["text", "json"]) };
  }
  if (name === "trace") {
    return { name, ...input, question: questionOf(values), format: oneOf("--format", values.format, ["text", "json"]) };
  }
  for (const option of ["allow-replace", "allow-destroy"] as const) {
    if (values[option] && values.plan === undefined) throw usageError(`--${option} needs a --plan.`);
  }
  return {
    name,
    ...input,
    allowReplace: values["allow-replace"] ?? [],
    allowDestroy: values["allow-destroy"] ?? [],
    ruleFiles: values.rules ?? [],
    format: oneOf("--format", values.format, Object.keys(FORMATS) as FormatName[]),
    output: values.output,
    listNotes: values.notes,
    failOn: failingSeverity(values["fail-on"]),
  };
}

function refuseForeignOptions(command: string, tokens: Parsed["tokens"]): void {
  // "explain" takes --rules, which is otherwise an option of "check".
  const taker = command === "explain" ? "check" : command;
  for (const { name } of tokens.filter((token) => token.kind === "option")) {
    const [owner = taker] = Object.entries<readonly string[]>(OWN_OPTIONS).find(([, own]) => own.includes(name)) ?? [];
    if (owner !== taker) throw usageError(`--${name} is an option of "${owner}", not of "${command}".`);
  }
}

/** What follows a --var may be the rest of a password, so it is not quoted as a missing folder would be. */
function refuseSplitValue(tokens: Parsed["tokens"]): void {
  const firstVar = tokens.findIndex((token) => token.kind === "option" && token.name === "var");
  const [, ...paths] = tokens.flatMap((token, at) => (token.kind === "positional" ? { ...token, at } : []));
  if (firstVar >= 0 && paths.some(({ at, value }) => at > firstVar && !existsSync(value))) {
    throw usageError("A PATH after --var does not exist. Put a value that has spaces in quotes.");
  }
}

function inputOptions(paths: readonly string[], values: Parsed["values"], tokens: Parsed["tokens"]): InputOptions {
  if (values.workspace?.trim() === "") throw usageError("--workspace is empty. Give it a name, or leave it out.");
  return {
    paths: paths.length > 0 ? paths : ["."],
    workspace: values.workspace,
    variables: tokens.flatMap((token): VariableOption | [] => {
      if (token.kind !== "option") return [];
      if (token.name === "var") return assignment(token.value);
      return token.name === "var-file" ? varFileOption(token.value) : [];
    }),
    plan: values.plan === "-" ? STANDARD_INPUT : values.plan,
  };
}

function refuseInputWithoutPath(values: Parsed["values"]): void {
  const given = (["var-file", "var", "workspace", "plan"] as const).find((option) => values[option] !== undefined);
  if (given) throw usageError(`--${given} needs a PATH, since "size" reads nothing without one.`);
}

/** The command's own options, in the order of `OWN_OPTIONS`. */
function singleValues(command: "trace" | "size", values: Parsed["values"]): (string | undefined)[] {
  return OWN_OPTIONS[command].map((option) => {
    const [value, ...more] = values[option] ?? [];
    if (more.length > 0) throw usageError(`--${option} is given more than once. Run one ${command} for each.`);
    return value;
  });
}

function questionOf(values: Parsed["values"]): TraceOptions["question"] {
  const [from, to, port, protocol] = singleValues("trace", values);
  if (from === undefined || to === undefined || port === undefined) {
    const missing = from === undefined ? "from" : to === undefined ? "to" : "port";
    throw usageError(`"trace" needs --${missing}, as in "trace --from internet --to azurerm_subnet.db --port 5432".`);
  }
  return { from, to, ...serviceOf(/^\d+$/.test(port) ? Number(port) : port, protocol) };
}

function parse(args: readonly string[]): Parsed {
  const terraformStyle = args.map((arg) => /^-(var-file|var)(=|$)/.exec(arg)?.[1]).find(Boolean);
  if (terraformStyle) throw usageError(`Write --${terraformStyle} with two dashes.`);
  try {
    return parseArgs({ ...GRAMMAR, args: [...args] });
  } catch (error) {
    throw usageError(`${(error as Error).message.split(/\.\s/)[0]}.`);
  }
}

function assignment(written: string): VariableOption {
  const [, name, text = ""] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(written) ?? [];
  if (name === undefined) throw usageError('A --var has no name or no "=". Write --var NAME=VALUE.');
  return { name, text };
}

function failingSeverity(written: string): Severity {
  if (/^notes?$/i.test(written)) {
    const advice = `Use one of ${FAILING_SEVERITIES.join(", ")}, and --notes to list the notes.`;
    throw usageError(`--fail-on cannot be "${written}", since a note never fails a run. ${advice}`);
  }
  return oneOf("--fail-on", written, FAILING_SEVERITIES);
}
