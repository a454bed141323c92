/** Something that the checks lack, and that leaves a value unknown. */
export type Gap = {
  /** Its Terraform address, or a description if it has no address. */
  readonly name: string;
  /** Whether it is in a cdktf app, rather than in a folder of Terraform. */
  readonly inApp: boolean;
  /** The `rootPath` of its root module, when several are read. */
  readonly root?: string | undefined;
  /** Whether a saved plan was given and did not supply the value either. */
  readonly despitePlan?: boolean;
} & (
  | { readonly kind: "variable" | "secret" | "data source" | "apply" | "expression" | "declaration" | "rival roots" }
  | { readonly kind: "module"; readonly reason: "missing" | "unreadable" | "not installed" }
);

/** Whether a user could make the value known before a plan. */
export function canBeKnownBeforePlan(gaps: readonly Gap[]): boolean {
  return gaps.length > 0 && gaps.every(({ kind }) => kind !== "secret" && kind !== "apply");
}

/** As a sentence lists it among what is needed. */
export function gapName({ kind, name }: Gap): string {
  return kind === "declaration" ? `the ${name}` : name;
}
