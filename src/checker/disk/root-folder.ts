import { join } from "node:path";
import { NO_POLICY, type Policy } from "../pipeline/inspection";
import type { Configuration, StackConfiguration } from "../terraform/configuration";
import { dataFilesOf } from "./data-files";
import { isFile, readText } from "./disk";
import { MAX_FILE_SIZE } from "./limits";
import { type ModuleReader, within } from "./module-reader";
import { lacksTerragruntInputs, RUN_FROM_TERRAGRUNT } from "./terragrunt";
import {
  automaticVariables,
  type Environment,
  optionVariables,
  type VariableEntries,
  type VariableOption,
} from "./variables";

/** What Terraform would be run with. */
export interface Invocation {
  /** In the order of the command line. */
  readonly variables: readonly VariableOption[];
  readonly environment: Environment;
  readonly workspace?: string | undefined;
  /** The file that holds a saved plan as JSON. */
  readonly plan?: string | undefined;
}

/** All that the checks need from the disk. Positions are relative to `baseOf` the paths that were asked for. */
export interface Project {
  readonly configuration: Configuration;
  readonly policy: Policy;
  /** The paths of the stacks to report on. */
  readonly scopes: readonly string[];
  /** What the user should know about how it was read. */
  readonly notes: readonly string[];
  /** For a folder that is read alone. It searches the folders below, so call it only when needed. */
  readonly noteOnRootsBelow?: () => string[];
  /** Set when there are several paths, or roots were found under one. */
  readonly repository?: Repository;
}

export interface Repository {
  /** Whether the roots are one estate. Otherwise each is judged on its own. */
  readonly isOneEstate: boolean;
  /** By `rootPath`, the variable files in each root's folders that it was not given, from the working directory. */
  readonly unreadVarFiles: ReadonlyMap<string, readonly string[]>;
  readonly skipped: readonly SkippedFolder[];
}

export interface SkippedFolder {
  /** Relative, as positions are. */
  readonly folder: string;
  readonly kind: "unreadable" | "terragrunt" | "cdktf";
  /** Why it is not judged, and what to do. */
  readonly reason: string;
}

/** What the roots of one run share. */
export interface RootReading extends Pick<Invocation, "environment" | "workspace"> {
  /** The folder that positions are relative to. */
  readonly base: string;
  readonly modules: ModuleReader;
}

export function baseOf(paths: readonly string[]): string {
  return paths.length === 1 ? paths[0]! : ".";
}

/** Reads the one root module that a PATH names. */
export function readRootFolder(folder: string, invocation: Invocation, reading: RootReading): Project {
  const root = readRoot(folder, folder, optionVariables(invocation.variables, folder), reading);
  const project = { configuration: [root], policy: NO_POLICY, scopes: [""], notes: [] };
  if (!lacksTerragruntInputs(folder, invocation)) return project;
  const note = `${folder} is a Terragrunt unit, and its inputs are not read, so a variable's default does not count as certain. ${RUN_FROM_TERRAGRUNT}`;
  return { ...project, configuration: [{ ...root, defaults: "tentative" }], notes: [note] };
}

/**
 * Reads what Terraform would see in a folder.
 * @param named The PATH that is the folder, or that it was found under.
 * @param given The values of `--var` and `--var-file`.
 */
export function readRoot(
  folder: string,
  named: string,
  given: VariableEntries,
  reading: RootReading,
): StackConfiguration {
  const { base, modules, environment, workspace } = reading;
  const dataFolder = environment.TF_DATA_DIR || ".terraform";
  return {
    path: "",
    directory: ".",
    blocks: modules.withModules(modules.blocksIn(folder), folder, dataFolder),
    variables: new Map([...automaticVariables(folder, base, environment), ...given]),
    defaults: "known",
    files: dataFilesOf(folder, named),
    workspace: workspace ?? (environment.TF_WORKSPACE || selectedWorkspace(within(folder, dataFolder))),
  };
}

/** When no workspace is selected, its name stays unknown, because a pipeline may select one later. */
function selectedWorkspace(dataFolder: string): string | undefined {
  const file = join(dataFolder, "environment");
  return isFile(file) ? readText(file, MAX_FILE_SIZE.hcl).trim() : undefined;
}
