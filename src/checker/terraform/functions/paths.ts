import { posix } from "node:path";
import type { Traced } from "../traced";
import { asText } from "../values/operands";
import { undecidedBecause } from "../values/outcomes";
import type { FunctionTable } from "./signature";

/** As Go's `filepath.Clean`. */
export function cleanPath(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/s, "");
}

export function outsideHome(path: string): string {
  return path.startsWith("~") ? undecidedBecause("a path in the home folder of whoever runs Terraform") : path;
}

function withSlashes(path: Traced): string {
  const text = asText(path);
  return text.includes("\\") ? undecidedBecause("a path with a backslash, which only Windows splits at") : text;
}

export const PATH_FUNCTIONS: FunctionTable = {
  // A plan or an apply may run in another checkout than the checks do.
  abspath: (path) => {
    const text = withSlashes(path);
    return text.startsWith("/") ? cleanPath(text) : undecidedBecause("the absolute path that Terraform will run in");
  },
  basename: (path) => {
    const text = withSlashes(path);
    return posix.basename(text) || (text ? "/" : ".");
  },
  dirname: (path) => {
    const text = withSlashes(path);
    return cleanPath(text.slice(0, text.lastIndexOf("/") + 1));
  },
  pathexpand: (path) => outsideHome(asText(path)),
};
