/** The disk as `file` and its kin see it. A relative path starts at the root module's folder. */
export interface DataFiles {
  /** Undefined for a path that the checks do not look at. */
  exists(path: string): boolean | undefined;
}
