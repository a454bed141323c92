import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { type DataFiles, pathInCause } from "../terraform/data-files";
import { undecidedBecause } from "../terraform/values/outcomes";
import { logInput } from "./input-log";
import { isLink } from "./links";

/** No longer text fits in a string of the evaluator. */
const MAX_BYTES = 1_000_000;

/** A file or folder that will be copied before Terraform runs, and is read where it comes from. */
export interface PendingCopy {
  /** Relative to the root. */
  readonly path: string;
  /** Undefined when it is no plain copy, as for an archive. */
  readonly original: string | undefined;
}

/**
 * The files that a root module may read: those in the working directory, in `checked` or in its repository. A
 * configuration under review could otherwise have the checks print any file of the machine.
 * @param root The folder that Terraform runs in. It need not exist yet.
 * @param checked The folder that the user named.
 */
export function dataFilesOf(root: string, checked: string, copies = (): readonly PendingCopy[] => []): DataFiles {
  // Most roots read no file, and should not pay for finding the bounds.
  let locator: Locator | undefined;
  const at = <T>(path: string, action: (real: string) => T): T => {
    try {
      return action((locator ??= new Locator(root, checked, copies())).locate(path));
    } catch (error) {
      const { code, errno = 0 } = error as NodeJS.ErrnoException;
      if (code === undefined) throw error;
      const reason = getSystemErrorMap().get(errno)?.[1] ?? "not a valid path";
      return undecidedBecause(`${pathInCause(path)}, which cannot be opened (${reason})`);
    }
  };
  return {
    kindAt: (path) => at(path, kindAt),
    namesIn: (folder) => at(folder, (real) => readdirSync(real).sort()),
    bytesOf: (file) =>
      at(file, (real) =>
        statSync(real).size > MAX_BYTES
          ? undecidedBecause(`the file ${pathInCause(file)}, which is past the limit of 1 MB`)
          : readFileSync(real),
      ),
  };
}

function kindAt(real: string): ReturnType<DataFiles["kindAt"]> {
  const stats = statSync(real, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return "folder";
  logInput(real);
  return !stats ? "nothing" : stats.isFile() ? "file" : "special";
}

/** Finds where a path of the configuration really is. */
class Locator {
  private readonly root: string;
  private readonly bounds: readonly string[];

  constructor(
    root: string,
    checked: string,
    private readonly copies: readonly PendingCopy[],
  ) {
    this.root = realLocation(root).real;
    const folders = [checked, ".", ...copies.flatMap(({ original }) => original ?? [])];
    const bounds = folders.map((folder) => realLocation(folder).real);
    this.bounds = bounds.concat(repositoryOf(bounds[0]!) ?? []);
  }

  locate(path: string): string {
    const { real, isBroken } = realLocation(this.beforeCopying(path));
    if (!this.bounds.some((folder) => isWithin(folder, real))) {
      undecidedBecause(
        `${pathInCause(path)}, which is not read because it is outside the working directory, the checked folder and its repository`,
      );
    }
    return isBroken ? undecidedBecause(`${pathInCause(path)}, which is behind a broken symbolic link`) : real;
  }

  /** As in Terraform, ".." undoes the name before it even if that is a link. */
  private beforeCopying(path: string): string {
    const location = resolve(this.root, path);
    const copy = this.copies.find((one) => isWithin(join(this.root, one.path), location));
    if (!copy) return location;
    const original = copy.original ?? undecidedBecause(`${pathInCause(path)}, which only synth makes`);
    return join(original, relative(join(this.root, copy.path), location));
  }
}

/** The real path of the part that exists, with the rest appended. */
function realLocation(path: string): { real: string; isBroken: boolean } {
  const missing: string[] = [];
  let existing = resolve(path);
  for (; !existsSync(existing) && dirname(existing) !== existing; existing = dirname(existing)) {
    missing.push(basename(existing));
  }
  const real = realpathSync.native(existing);
  const first = missing.at(-1);
  return { real: join(real, missing.reverse().join(sep)), isBroken: first !== undefined && isLink(join(real, first)) };
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep, 1)[0] !== ".." && !isAbsolute(way);
}
