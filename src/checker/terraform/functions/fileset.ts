import { posix } from "node:path";
import { type DataFiles, pathInCause } from "../data-files";
import type { Traced } from "../traced";
import { convertTo } from "../values/conversion";
import { deeper, spend } from "../values/limits";
import { undecidedBecause } from "../values/outcomes";
import { hasWildcard, type Segment, segmentsOf } from "./glob";
import { cleanPath } from "./paths";

const MAX_ENTRIES = 50_000;
const STEPS_PER_ENTRY = 50;

export function fileset(files: DataFiles, folder: string, pattern: string): Traced {
  // Terraform reads the folder as part of the pattern.
  if (hasWildcard(folder)) undecidedBecause("a fileset() whose folder has a wildcard or a backslash");
  const base = cleanPath(folder);
  const whole = cleanPath(`${base}/${pattern}`);
  const segments = segmentsOf(whole);
  const found: string[] = [];
  let entries = 0;

  const childrenOf = (path: string): readonly string[] => {
    const names = files.kindAt(path) === "folder" ? files.namesIn(path) : [];
    entries += names.length;
    if (entries > MAX_ENTRIES) {
      undecidedBecause(`a fileset() of ${pathInCause(base)} past the limit of ${MAX_ENTRIES} files and folders`);
    }
    spend(names.length * STEPS_PER_ENTRY);
    return names;
  };
  const walk = (path: string, rest: readonly Segment[]): void => {
    const [segment, ...after] = rest;
    const enter = (name: string, next: readonly Segment[]): void => deeper(() => walk(posix.join(path, name), next));
    if (segment === undefined) {
      if (files.kindAt(path) === "file") found.push(relativeTo(base, path).normalize());
    } else if (segment === "**") {
      if (after.length > 0 && files.kindAt(path) === "folder") walk(path, after);
      for (const name of childrenOf(path)) {
        if (after.length === 0) enter(name, []);
        enter(name, rest);
      }
    } else if ("name" in segment) {
      enter(segment.name, after);
    } else {
      for (const name of childrenOf(path).filter(segment.matches)) {
        if (after.length === 0 || files.kindAt(posix.join(path, name)) === "folder") enter(name, after);
      }
    }
  };

  walk(whole.startsWith("/") ? "/" : ".", segments);
  return convertTo(found, { kind: "set", element: "string" });
}

/** Unlike Node's `relative`, it does not consult the working directory. */
function relativeTo(base: string, path: string): string {
  const namesOf = (text: string): string[] => text.split("/").filter((name) => name !== "" && name !== ".");
  const [from, to] = [namesOf(base), namesOf(path)];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).fill(".."), ...to.slice(shared)].join("/") || ".";
}
