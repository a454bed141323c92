export type Severity = "error" | "warning" | "note" | "unchecked";

/** One thing that the checks found. */
export interface Finding {
  /** The id of the rule, such as `subnet-capacity`. */
  readonly rule: string;
  /**
   * `error` when Azure refuses it or the cluster cannot run, scale or upgrade; `warning` when the owner of a running
   * system would act on it; `note` when it is advice, or rests on an intent that is only implied; `unchecked` when a
   * value is out of view, or unknown until plan or apply.
   */
  readonly severity: "error" | "warning" | "note" | "unchecked";
  /** The path of the construct that it is about. */
  readonly path: string;
  /** What is wrong, with the values in conflict. */
  readonly message: string;
  /** What to change. */
  readonly fix: string;
  /**
   * Every place that has this fault, starting with `path`. The message names only the first few.
   * @default - the fault is at `path` alone
   */
  readonly places?: FindingPlace[];
}

/** One of the places of a finding that has several. */
export interface FindingPlace {
  /** The path of the construct. */
  readonly path: string;
  /** What is wrong there, with its own names and values. */
  readonly message: string;
  /** What to change there. */
  readonly fix: string;
}

/** A rule that was switched off for part of an app. */
export interface Suppression {
  /** The id of the rule. */
  readonly rule: string;
  /** The path of the construct at and below which it is off. */
  readonly path: string;
  /** Why it is off. */
  readonly reason: string;
  /** The findings that it hid. Empty when the suppression is unused. */
  readonly findings: Finding[];
}
