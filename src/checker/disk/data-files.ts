import { relative, resolve } from "node:path";
import type { DataFiles } from "../terraform/data-files";
import { isFile } from "./disk";

/**
 * @param root The folder that Terraform runs in.
 * @param checked The folder that the user named.
 */
export function dataFilesOf(root: string, checked: string): DataFiles {
  const isInside = (path: string): boolean => !relative(checked, path).startsWith("..");
  return { exists: (path) => (isInside(resolve(root, path)) ? isFile(resolve(root, path)) : undefined) };
}
