// cdktf makes a resource's name in Terraform from its construct path: a readable part, and a hash of the path. A plan
// holds no path for what it deletes, so these functions work back from the name.
import { createHash } from "node:crypto";
import { withoutInstanceKeys } from "../terraform/instance";

/** Each underscore doubles the paths to try. */
const MOST_WORDS = 10;

export interface LogicalId {
  readonly readable: string;
  /** A resource directly in its stack has none. */
  readonly hash: string | undefined;
}

export function logicalIdAt(address: string): LogicalId {
  const name = withoutInstanceKeys(address).split(".").at(-1)!;
  const [, readable = name, hash] = /^(.+)_([0-9A-F]{8})$/.exec(name) ?? [];
  return { readable, hash };
}

export function readablePartOf(ids: readonly string[]): string {
  const kept: string[] = [];
  for (const id of counted(ids)) if (!kept.at(-1)?.endsWith(id)) kept.push(id);
  return kept
    .filter((id) => id !== "Resource")
    .map((id) => id.replace(/[^\w-]/g, ""))
    .join("_");
}

/** The readable part of the construct that had the resource at `address` as its descendant `below`, if any could. */
export function readableScopeOf(address: string, below: readonly string[]): string | undefined {
  const { readable } = logicalIdAt(address);
  const words = readable.split("_");
  return words
    .map((_, at) => words.slice(0, at + 1).join("_"))
    .find((scope) => readablePartOf([scope, ...below]) === readable);
}

/**
 * The ids of that construct, if the address's hash confirms a guess. The readable part loses punctuation and repeats,
 * and does not tell a slash from an underscore.
 * @param presentId The construct's id today, which a mere wrapping leaves as it was.
 */
export function provenScopeOf(address: string, below: readonly string[], presentId: string): string[] | undefined {
  const { hash } = logicalIdAt(address);
  const words = readableScopeOf(address, below)?.split("_");
  if (!hash || !words || words.length > MOST_WORDS) return undefined;
  return pathsOf(words)
    .flatMap((ids) => [ids, [...ids.slice(0, -1), presentId], [...ids, presentId]])
    .find((ids) => hashOf([...ids, ...below]) === hash);
}

function pathsOf([first = "", ...rest]: readonly string[]): string[][] {
  if (rest.length === 0) return [[first]];
  return pathsOf(rest).flatMap(([next, ...others]) => [
    [first, next!, ...others],
    [`${first}_${next}`, ...others],
  ]);
}

function hashOf(ids: readonly string[]): string {
  return createHash("md5").update(counted(ids).join("/")).digest("hex").slice(0, 8).toUpperCase();
}

function counted(ids: readonly string[]): string[] {
  return ids.filter((id) => id !== "Default");
}
