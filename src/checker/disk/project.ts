import { join } from "node:path";
import { listed } from "../rules/wording";
import { type Configuration, variableName } from "../terraform/configuration";
import { readCdktfOut } from "./cdktf-out";
import { isFile } from "./disk";
import { findRoots, isRoot } from "./find-roots";
import { notesOnIgnores } from "./ignore-comments";
import { InputError } from "./input-error";
import { ModuleReader } from "./module-reader";
import { withPlan } from "./planned-project";
import { type Progress, readRepository, rootNamed } from "./repository";
import { baseOf, type Invocation, type Project, readRootFolder, type RootReading } from "./root-folder";

/** Reads a cdktf.out, the folder of one of its stacks, any other Terraform root folder, or several roots. */
export function readProject(paths: readonly string[], invocation: Invocation, progress?: Progress): Project {
  const file = paths.find(isFile);
  if (file) throw InputError.at(file, undefined, "This is a file. Name the folder that Terraform runs in.");
  const base = baseOf(paths);
  const reading = { ...invocation, base, modules: new ModuleReader({ base }) };
  const alone = paths.length === 1 ? readAlone(base, invocation, reading) : undefined;
  const project = alone ?? readRepository(paths, invocation, reading, progress);

  const declared = declaredVariables(project.configuration);
  // A root that was not read may declare any variable.
  const isUnused = (name: string): boolean => !declared.has(name) && !project.repository?.skipped.length;
  const typo = invocation.variables.find((option) => "name" in option && isUnused(option.name));
  if (typo && "name" in typo) {
    throw new InputError(`--var sets "${typo.name}", but no variable has that name. Check its spelling.`);
  }
  const strays = project.configuration
    .flatMap(({ variables = [] }) => [...variables])
    .flatMap(([name, { position }]) => (position && isUnused(name) ? { name, ...position } : []))
    .map(({ name, file, line }) => `${join(base, file)}:${line}: No variable is named "${name}", so it is not used.`);
  const read = { ...project, notes: [...project.notes, ...new Set(strays), ...notesOnIgnores(project.configuration)] };
  return invocation.plan === undefined ? read : withPlan(read, invocation.plan);
}

/** Undefined when the folder is neither a root nor cdktf's output, so that roots are looked for under it. */
function readAlone(folder: string, invocation: Invocation, reading: RootReading): Project | undefined {
  const asRoot = (): Project => ({
    ...readRootFolder(folder, invocation, reading),
    noteOnRootsBelow: () => noteOnRootsBelow(folder, reading.modules),
  });
  const project = readCdktfOut(folder, invocation) ?? (isRoot(folder, reading.modules) ? asRoot() : undefined);
  for (const option of project ? invocation.variables : []) {
    if ("root" in option && option.root !== undefined) rootNamed(option.root, [{ folder }], folder);
  }
  return project;
}

/** For a root with no cluster that could be judged: the roots below it, such as a module's examples, were not read. */
function noteOnRootsBelow(folder: string, modules: ModuleReader): string[] {
  const { roots } = findRoots(folder, { base: folder, environment: {}, modules });
  const below = roots.filter((root) => root.folder !== folder && !root.isSharedModule).map((root) => root.folder);
  if (below.length === 0) return [];
  return [`${folder} is a root, so the roots below it were not read: ${listed(below)}. Name them as PATHs.`];
}

function declaredVariables(configuration: Configuration): Set<string> {
  const variables = configuration.flatMap(({ blocks }) => blocks.filter(({ mode }) => mode === "variable"));
  return new Set(variables.map(variableName));
}
