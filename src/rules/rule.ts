import type { Model } from "../model/model";
import type { Judge } from "./judge";

export interface Rule {
  /** Users suppress rules by id, so an id never changes. */
  readonly id: string;
  /** What it refuses or warns about, and why that matters. The rule reference is generated from these three. */
  readonly why: string;
  readonly fix: string;
  /** What Azure answers when the fault reaches it. */
  readonly azureCodes?: readonly string[];
  check(model: Model, judge: Judge): void;
}

export interface RuleArea {
  readonly title: string;
  readonly rules: readonly Rule[];
}
