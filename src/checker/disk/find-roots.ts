// Tells the root modules under a folder from the modules that they call.
import { realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { Block } from "../terraform/configuration";
import { isFile, isFolder } from "./disk";
import { configurationFiles, portablePath } from "./folder";
import { foldersUnder, type Listing } from "./folder-tree";
import { InputError, orInputError } from "./input-error";
import type { ModuleReader } from "./module-reader";
import type { RootReading, SkippedFolder } from "./root-folder";
import { hasTerraform, orNone, sourcesIn } from "./glance";
import { RUN_FROM_TERRAGRUNT, sourceTest, terragruntUnits } from "./terragrunt";
import { isOptionalVarFile } from "./variables";

const LOCAL_SOURCE = /^\.\.?([\\/]|$)/;

export interface FoundRoot {
  readonly folder: string;
  /** Whether it looks like a module that only other repositories call, with values that are not in view. */
  readonly isSharedModule: boolean;
  /** The variable files in and below its folder that Terraform reads only when told to. */
  readonly varFiles: readonly string[];
}

export interface Found {
  readonly roots: readonly FoundRoot[];
  readonly skipped: readonly SkippedFolder[];
}

export function findRoots(top: string, reading: RootReading, onFolder?: (folder: string) => void): Found {
  const listings = foldersUnder(top);
  if (listings[0]!.problem) throw listings[0]!.problem;
  const units = terragruntUnits(listings);
  const mayBeSource = sourceTest(units.length > 0 ? listings : []);
  const isOfUnit = (folder: string): boolean =>
    mayBeSource(folder, () => declares("provider", folder, reading.modules));
  const candidates = listings.filter(hasTerraform).map(({ folder }) => {
    onFolder?.(folder);
    return {
      folder,
      real: realpathSync(folder),
      calls: foldersCalledBy(folder, reading).filter((called) => !isOwnTest(folder, called, reading)),
    };
  });
  const folders = uncalled(candidates)
    .map(({ folder }) => folder)
    .filter((folder) => !units.includes(folder));
  const roots = folders.filter((folder) => !isOfUnit(folder));

  const varFiles = varFilesOf(roots, listings);
  const skipped = (folder: string, kind: SkippedFolder["kind"], reason: string): SkippedFolder => {
    return { folder: portablePath(reading.base, folder), kind, reason };
  };
  return {
    roots: roots.map((folder) => ({
      folder,
      isSharedModule: isSharedModule(folder, top, reading),
      varFiles: varFiles.get(folder)!,
    })),
    skipped: [
      ...listings.flatMap(({ folder, problem }) => (problem ? skipped(folder, "unreadable", problem.message) : [])),
      ...listings.flatMap(({ folder, isSynthesized }) =>
        isSynthesized ? skipped(folder, "cdktf", `Run \`cdktf-aks-vnet check ${folder}\` on its own.`) : [],
      ),
      ...[...units, ...folders.filter(isOfUnit)].map((folder) => skipped(folder, "terragrunt", RUN_FROM_TERRAGRUNT)),
    ],
  };
}

/**
 * Whether a PATH is a root, rather than a folder to search. The top of a repository may hold a file that only pins
 * versions.
 */
export function isRoot(folder: string, modules: ModuleReader): boolean {
  if (configurationFiles(folder).length === 0) return false;
  const blocks = orInputError(() => modules.blocksIn(folder));
  const deploys = blocks instanceof InputError || blocks.some(({ mode }) => mode === "resource" || mode === "module");
  return deploys || !foldersUnder(folder).slice(1).some(hasTerraform);
}

interface Candidate {
  readonly folder: string;
  readonly real: string;
  /** By their real paths. */
  readonly calls: readonly string[];
}

/** Modules that call only each other are kept too, so that the mistake is reported. */
function uncalled(candidates: readonly Candidate[]): Candidate[] {
  const callsOf = new Map(candidates.map(({ real, calls }) => [real, calls]));
  const called = new Set(candidates.flatMap(({ calls }) => calls));
  const reached = new Set(candidates.map(({ real }) => real).filter((real) => !called.has(real)));
  for (const real of reached) for (const next of callsOf.get(real) ?? []) reached.add(next);
  return candidates.filter(({ real }) => !called.has(real) || !reached.has(real));
}

/** A root's test may call the root as a module, which leaves it a root. */
function isOwnTest(caller: string, called: string, { modules }: RootReading): boolean {
  if (!realpathSync(caller).startsWith(called + sep)) return false;
  return isFile(join(called, "terraform.tfvars")) || declares("backend", called, modules);
}

function declares(mode: Block["mode"], folder: string, modules: ModuleReader): boolean {
  return orNone(() => modules.blocksIn(folder)).some((block) => block.mode === mode);
}

/** A folder with a syntax error still shows most of its sources, so its modules are not taken for roots. */
function foldersCalledBy(folder: string, { modules }: RootReading): string[] {
  const calls = orInputError(() => modules.callsIn(folder));
  const sources =
    calls instanceof InputError
      ? orNone(() => configurationFiles(folder).flatMap((name) => sourcesIn(join(folder, name))))
      : calls.map(({ body }) => String(body.source));
  const called = sources
    .filter((source) => LOCAL_SOURCE.test(source))
    .map((source) => join(folder, source.replaceAll("\\", "/")));
  return called.flatMap((path) => orNone(() => (isFolder(path) ? [realpathSync(path)] : [])));
}

function isSharedModule(folder: string, top: string, { modules }: RootReading): boolean {
  if (!/(^|[/_-])modules?(\/|$)/i.test(portablePath(top, folder))) return false;
  return !declares("provider", folder, modules) && !declares("backend", folder, modules);
}

/** Each variable file goes to the nearest root at or above its folder. */
function varFilesOf(roots: readonly string[], listings: readonly Listing[]): Map<string, string[]> {
  const varFiles = new Map(roots.map((root): [string, string[]] => [root, []]));
  for (const { folder, files } of listings) {
    let root = folder;
    while (!varFiles.has(root) && root.includes(sep) && dirname(root) !== root) root = dirname(root);
    const optional = files.filter((name) =>
      root === folder ? isOptionalVarFile(name) : /\.tfvars(\.json)?$/.test(name),
    );
    varFiles.get(root)?.push(...optional.map((name) => join(folder, name)));
  }
  return varFiles;
}
