import { join } from "node:path";
import { NO_POLICY, type Policy } from "../pipeline/inspection";
import type { Configuration, StackConfiguration } from "../terraform/configuration";
import { dataFilesOf } from "./data-files";
import { isFile, readText } from "./disk";
import { configurationFiles, readFolder } from "./folder";
import { InputError } from "./input-error";
import { MAX_FILE_SIZE } from "./limits";
import { ModuleReader, within } from "./module-reader";
import { automaticVariables, type Environment, optionVariables, type VariableOption } from "./variables";

/** What Terraform would be run with. */
export interface Invocation {
  /** In the order of the command line. */
  readonly variables: readonly VariableOption[];
  readonly environment: Environment;
  /** The file that holds a saved plan as JSON. */
  readonly plan?: string | undefined;
}

/** All that the checks need from the disk. Positions are relative to the folder that was asked for. */
export interface Project {
  readonly configuration: Configuration;
  readonly policy: Policy;
  /** The paths of the stacks to report on. */
  readonly scopes: readonly string[];
  /** What the user should know about how it was read. */
  readonly notes: readonly string[];
}

/** Reads what Terraform would see in a folder. */
export function readRootFolder(folder: string, { variables, environment }: Invocation): Project {
  if (configurationFiles(folder).length === 0) {
    const problem = "The folder has no .tf or .tf.json file. Name a Terraform root folder or a cdktf.out.";
    throw InputError.at(folder, undefined, problem);
  }
  const dataFolder = environment.TF_DATA_DIR || ".terraform";
  const root: StackConfiguration = {
    path: "",
    directory: ".",
    blocks: new ModuleReader({ base: folder }).withModules(readFolder(folder, folder), folder, dataFolder),
    variables: new Map([...automaticVariables(folder, folder, environment), ...optionVariables(variables, folder)]),
    defaults: "known",
    files: dataFilesOf(folder, folder),
    workspace: environment.TF_WORKSPACE || selectedWorkspace(within(folder, dataFolder)),
  };
  return { configuration: [root], policy: NO_POLICY, scopes: [""], notes: [] };
}

/** When no workspace is selected, its name stays unknown, because a pipeline may select one later. */
function selectedWorkspace(dataFolder: string): string | undefined {
  const file = join(dataFolder, "environment");
  return isFile(file) ? readText(file, MAX_FILE_SIZE.hcl).trim() : undefined;
}
