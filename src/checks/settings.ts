import type { IConstruct } from "constructs";

export interface SuppressionRequest {
  readonly construct: IConstruct;
  readonly rule: string;
  readonly reason: string;
}

/** What the user has asked of the checks, for one app. */
export interface Settings {
  readonly attached: Set<IConstruct>;
  /** Where warnings are errors, by rule id; `EVERY_RULE` stands for all of them. */
  readonly strict: Map<string, Set<IConstruct>>;
  readonly suppressions: SuppressionRequest[];
  /** The app and the stacks whose synthesis already runs the checks. */
  readonly hooked: Set<IConstruct>;
}

// Registered, so that two copies of the library in one app check it once.
const SETTINGS = Symbol.for("cdktf-aks-vnet/settings");

export function settingsOf(construct: IConstruct): Settings {
  const root: IConstruct & { [SETTINGS]?: Settings } = construct.node.root;
  return (root[SETTINGS] ??= { attached: new Set(), strict: new Map(), suppressions: [], hooked: new Set() });
}

export const EVERY_RULE = "*";

export function refuseWarnings(scope: IConstruct, rule: string): void {
  const { strict } = settingsOf(scope);
  strict.set(rule, (strict.get(rule) ?? new Set<IConstruct>()).add(scope));
}
