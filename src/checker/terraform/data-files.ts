import { posix } from "node:path";

/**
 * The disk as `file` and its kin see it. A relative path starts at the root module's folder. Each method throws
 * `Undecided`, with a cause, for a path that the checks do not or cannot look at.
 */
export interface DataFiles {
  /** What is at the path, after following links. */
  kindAt(path: string): "file" | "folder" | "special" | "nothing";
  bytesOf(file: string): Buffer;
  namesIn(folder: string): readonly string[];
}

/** A path as a cause shows it. A key or a document that was passed in place of a path is not shown. */
export function pathInCause(path: string): string {
  return /^[^\p{Cc}]{0,200}$/u.test(path) ? posix.normalize(path) : "(name not shown)";
}
