import type { Body, Ignore } from "../terraform/configuration";

/** The blocks that matter to the checks, and how many labels each takes. */
export const LABEL_COUNTS: ReadonlyMap<string, number> = new Map([
  ["resource", 2],
  ["data", 2],
  ["module", 1],
  ["provider", 1],
  ["variable", 1],
  ["output", 1],
  ["locals", 0],
]);

/**
 * A top-level block in Terraform's JSON form, whichever syntax it was written in. Each local is a separate declaration.
 * So is the `backend` or `cloud` block inside a `terraform` block: its kind is "backend", and its label is its type or
 * "cloud".
 */
export interface Declaration {
  readonly kind: string;
  readonly labels: readonly string[];
  readonly body: Body;
  readonly line: number;
  readonly ignores?: readonly Ignore[];
}

/** One entry of a variable file. */
export interface Assignment {
  readonly name: string;
  readonly value: unknown;
  readonly line: number;
}
