import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { groupsOf } from "../../core/common/group";
import { nearest } from "../../core/common/near-miss";
import { rootPath } from "../../core/common/root-path";
import { NO_POLICY } from "../pipeline/inspection";
import { count, listed } from "../rules/wording";
import type { StackConfiguration } from "../terraform/configuration";
import { parsedInFull } from "./deferred-module";
import { isFolder } from "./disk";
import { findRoots, type Found, type FoundRoot, isRoot } from "./find-roots";
import { portablePath } from "./folder";
import { InputError, orInputError } from "./input-error";
import { MAX_ROOTS } from "./limits";
import { type Invocation, type Project, readRoot, type RootReading, type SkippedFolder } from "./root-folder";
import { lacksTerragruntInputs, RUN_FROM_TERRAGRUNT } from "./terragrunt";
import { optionVariables, type VariableEntries } from "./variables";

export type Progress = (text: string) => void;

/** Reads several root folders, or the roots under one folder. */
export function readRepository(
  paths: readonly string[],
  invocation: Invocation,
  reading: RootReading,
  progress?: Progress,
): Project {
  const { base } = reading;
  const found = paths.map((path) => rootsAt(path, invocation, reading, progress));
  const all = found.flatMap(({ roots }, at) => roots.map((root) => ({ ...root, named: paths[at]! })));
  const roots = groupsOf(all, ({ folder }) => realpathSync(folder)).map(([first]) => first);
  if (roots.length > MAX_ROOTS) {
    throw new InputError(`There are ${count(roots.length)} roots, and the limit is ${count(MAX_ROOTS)}. Name fewer.`);
  }

  const options = invocation.variables.map((option) => {
    const onlyFor = "root" in option && option.root !== undefined ? rootNamed(option.root, roots, base) : undefined;
    // One root's file is read with that root, so that a fault in it does not hide the others.
    const forAll = onlyFor ? undefined : optionVariables([option], base);
    const entries = (): VariableEntries => forAll ?? optionVariables([option], base);
    return { onlyFor, file: "file" in option ? resolve(option.file) : undefined, entries };
  });
  const configuration: StackConfiguration[] = [];
  const skipped = found.flatMap((one) => one.skipped);
  const unreadVarFiles = new Map<string, string[]>();
  for (const root of roots) {
    const folder = portablePath(base, root.folder);
    const own = options.filter(({ onlyFor = root }) => onlyFor === root);
    const given = (): VariableEntries => own.flatMap(({ entries }) => entries());
    const read = orInputError(() => parsedInFull(readRoot(root.folder, root.named, given(), reading)));
    if (read instanceof InputError) {
      skipped.push({ folder, kind: "unreadable", reason: read.message });
      continue;
    }
    configuration.push({ ...read, path: rootPath(folder), defaults: root.isSharedModule ? "tentative" : "known" });
    const isGivenOne = root.varFiles.some((file) => own.some((option) => option.file === resolve(file)));
    unreadVarFiles.set(rootPath(folder), isGivenOne ? [] : [...root.varFiles]);
  }
  const repository = { isOneEstate: paths.length > 1, unreadVarFiles, skipped };
  return { configuration, policy: NO_POLICY, scopes: [""], notes: [], repository };
}

function rootsAt(path: string, invocation: Invocation, reading: RootReading, progress?: Progress): Found {
  if (isRoot(path, reading.modules)) {
    if (!lacksTerragruntInputs(path, invocation)) {
      return { roots: [{ folder: path, isSharedModule: false, varFiles: [] }], skipped: [] };
    }
    const unit: SkippedFolder = {
      folder: portablePath(reading.base, path),
      kind: "terragrunt",
      reason: RUN_FROM_TERRAGRUNT,
    };
    return { roots: [], skipped: [unit] };
  }
  const found = findRoots(path, reading, (folder) => progress?.(`Reading ${folder}`));
  if (found.roots.length + found.skipped.length > 0) return found;
  const problem = "There is no .tf or .tf.json file in or below this folder. Name a Terraform folder or a cdktf.out.";
  throw InputError.at(path, undefined, problem);
}

/** The root of `--var-file ROOT=FILE`, which is named from the working directory, or as findings name it. */
export function rootNamed<Root extends Pick<FoundRoot, "folder">>(
  typed: string,
  roots: readonly Root[],
  base: string,
): Root {
  const meant = [typed, join(base, typed)].filter(isFolder).map((folder) => realpathSync(folder));
  const [root] = meant.flatMap((real) => roots.filter(({ folder }) => realpathSync(folder) === real));
  if (root) return root;
  const names = roots.map(({ folder }) => portablePath(".", folder));
  const near = nearest(typed, names);
  const advice = near ? `Did you mean ${near}?` : `Name one of these: ${listed(names)}.`;
  throw new InputError(`--var-file gives a file to "${typed}", which is no root that is checked. ${advice}`);
}
