// When several root modules are read, a path starts with its root's folder: `envs/dev/network:azurerm_subnet.nodes`.
// A slash would not do, because one root's folder may lie inside another's.

/** What the paths of a root's resources start with. It takes the place of a stack's construct path. */
export function rootPath(folder: string): string {
  return `${folder.replaceAll(":", "%3A")}:`;
}

export function isRootPath(stack: string): boolean {
  return stack.endsWith(":");
}

/** The path of a resource that no construct names, in a stack, in one of several roots, or in the only one. */
export function pathIn(stack: string, address: string): string {
  return stack === "" || isRootPath(stack) ? stack + address : `${stack}/${address}`;
}

/** The `rootPath` that a resource's path starts with. */
export function rootOf(path: string): string {
  return path.slice(0, path.indexOf(":") + 1);
}

export function rootFolder(root: string): string {
  return root.slice(0, -1).replaceAll("%3A", ":");
}

/** A `rootPath` as a sentence shows it. */
export function rootName(root: string): string {
  return `"${rootFolder(root)}"`;
}
