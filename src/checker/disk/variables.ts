import { join } from "node:path";
import type { VariableValue } from "../terraform/configuration";
import { isFile, namesIn } from "./disk";
import { portablePath } from "./folder";
import { hclAssignments } from "./hcl-file";
import { jsonAssignments } from "./json-file";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A `--var-file` or a `--var`. */
export type VariableOption =
  | { readonly file: string; /** The folder of the one root that gets it, as typed. */ readonly root?: string }
  | { readonly name: string; readonly text: string };

const AUTOMATIC_FILE = /^terraform\.tfvars(\.json)?$|\.auto\.tfvars(\.json)?$/;

/** When two entries have the same name, the later one wins. */
export type VariableEntries = [name: string, value: VariableValue][];

/** Reads `FILE` or `ROOT=FILE`. A file's own name may hold an "=" too. */
export function varFileOption(written: string): VariableOption {
  const [, root, file] = /^([^=]+)=(.+)$/s.exec(written) ?? [];
  return file === undefined || isFile(written) ? { file: written } : { root, file };
}

/** Whether Terraform reads a variable file of this name only when it is told to. */
export function isOptionalVarFile(name: string): boolean {
  return /\.tfvars(\.json)?$/.test(name) && !AUTOMATIC_FILE.test(name);
}

/** @param base The folder that positions are relative to. */
export function readVariableFile(path: string, base: string): VariableEntries {
  const file = portablePath(base, path);
  const assignments = path.endsWith(".json") ? jsonAssignments(path) : hclAssignments(path);
  return assignments.map(({ name, value, line }) => [name, { value, position: { file, line } }]);
}

/** The variables that Terraform reads with no option, from the lowest precedence to the highest. */
export function automaticVariables(folder: string, base: string, environment: Environment): VariableEntries {
  const fromEnvironment = Object.entries(environment).flatMap(([key, text]): VariableEntries => {
    return key.startsWith("TF_VAR_") && text !== undefined ? [[key.slice("TF_VAR_".length), { text }]] : [];
  });
  const automatic = namesIn(folder).filter((name) => /\.auto\.tfvars(\.json)?$/.test(name));
  const files = ["terraform.tfvars", "terraform.tfvars.json", ...automatic].map((name) => join(folder, name));
  return [...fromEnvironment, ...files.filter(isFile).flatMap((file) => readVariableFile(file, base))];
}

export function optionVariables(options: readonly VariableOption[], base: string): VariableEntries {
  const entries = options.flatMap((option): VariableEntries => {
    return "file" in option ? readVariableFile(option.file, base) : [[option.name, { text: option.text }]];
  });
  return entries.map(([name, value]) => [name, { ...value, fromOption: true }]);
}

/** Whether `--var` or `--var-file` gave the value. */
export function isFromOption(value: VariableValue | undefined): boolean {
  return value !== undefined && "fromOption" in value;
}
