// What a folder shows without being parsed, for files that are broken or are not Terraform's.
import { join } from "node:path";
import { readText } from "./disk";
import { configurationFiles } from "./folder";
import type { Listing } from "./folder-tree";
import { InputError, orInputError } from "./input-error";
import { MAX_FILE_SIZE } from "./limits";

const SOURCE_LINE = /^[ \t]*"?\w*source\w*"?[ \t]*[=:][ \t]*"(.*)"/gm;

/** Override files alone are no module. A script copies them into one. */
export function hasTerraform({ folder, files }: Listing): boolean {
  if (!files.some((name) => /(?<!(^|_)override)\.(tf|tofu)(\.json)?$/.test(name))) return false;
  const names = orInputError(() => configurationFiles(folder));
  return names instanceof InputError || names.length > 0;
}

/** The types of resource that a folder's files seem to declare, for one that cannot be parsed. */
export function typesMentionedIn(folder: string): readonly string[] {
  const texts = orNone(() => configurationFiles(folder).map((name) => readText(join(folder, name), MAX_FILE_SIZE.hcl)));
  return texts.flatMap((text) => Array.from(text.matchAll(/^[ \t]*resource[ \t]+"(\w+)"/gm), ([, type]) => type!));
}

export function sourcesIn(file: string): readonly string[] {
  return orNone(() => Array.from(readText(file, MAX_FILE_SIZE.hcl).matchAll(SOURCE_LINE), ([, source]) => source!));
}

/** The root that holds the fault reports it when it is read. */
export function orNone<T>(read: () => readonly T[]): readonly T[] {
  const result = orInputError(read);
  return result instanceof InputError ? [] : result;
}
