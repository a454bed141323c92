import type { Finding, Suppression } from "../../core/model/finding";
import { canBeKnownBeforePlan } from "../../core/model/gap";
import type { Model } from "../../core/model/model";
import { shownPath } from "../../core/model/resource";
import { AZURE_PROVIDERS } from "../azure/azure-providers";
import { readModel } from "../azure/read-model";
import { applyRules, compareFindings } from "../rules/apply-rules";
import type { ICustomRule } from "../rules/custom/api";
import { type BrokenHop, isFault, type Judgement } from "../rules/judge";
import { expectation } from "../rules/paths/expectation";
import type { Configuration } from "../terraform/configuration";
import type { Instance } from "../terraform/instance";
import { instancesOf } from "../terraform/root-module";
import { below, type InScope } from "./coverage";
import { type AttachedRule, CustomRun } from "./custom-run";
import { ignoredInstances } from "./ignores";
import { oneForEachCause, toFinding } from "./one-for-each-cause";
import { oneForEachHop } from "./one-for-each-hop";
import { findingsOfDefaults } from "./variable-defaults";

/** What the user has asked of the checks. It is plain data, so that synth can leave it for the command. */
export interface Policy {
  /** The paths at and below which warnings are errors. */
  readonly warningsAsErrors: readonly string[];
  /**
   * The paths at and below which an unchecked finding is an error, provided that the user could supply the unknown
   * value.
   */
  readonly uncheckedAsErrors?: readonly string[];
  readonly suppressions: readonly Omit<Suppression, "findings">[];
  /** Where each custom rule applies. A rule that is not listed applies everywhere. */
  readonly attachedRules?: readonly AttachedRule[];
}

export const NO_POLICY: Policy = { warningsAsErrors: [], suppressions: [] };

export interface Reading {
  readonly instances: readonly Instance[];
  /** The whole app, since a network and its clusters may be in different stacks. */
  readonly model: Model;
}

export function readingOf(configuration: Configuration): Reading {
  const instances = instancesOf(configuration, AZURE_PROVIDERS);
  const planned = configuration.find(({ changes }) => changes);
  return { instances, model: readModel(instances, planned) };
}

export interface Inspection extends Reading {
  /** Whether a path is one of the inspected scopes or lies below one. */
  readonly inScope: InScope;
  /** What no suppression hides, before any of it is merged. */
  readonly reported: readonly Judgement[];
  readonly findings: Finding[];
  /** The hops that errors and warnings are about. */
  readonly brokenPaths: readonly (BrokenHop & { readonly rule: string })[];
  readonly suppressions: Suppression[];
  /** The unchecked findings that no suppression hides. */
  readonly undecided: readonly Judgement[];
  readonly customRules: readonly ICustomRule[];
}

/**
 * Judges a configuration, for synth and for the command alike.
 * @param scopes Only findings that involve something at or below one of these paths are kept. "" is the whole app.
 */
export function inspectConfiguration(
  configuration: Configuration,
  policy: Policy,
  scopes: readonly string[],
  customRules: readonly ICustomRule[] = [],
  { instances, model }: Reading = readingOf(configuration),
): Inspection {
  const inScope = below(scopes);
  const warningsAsErrors = below(policy.warningsAsErrors);
  const uncheckedAsErrors = below(policy.uncheckedAsErrors ?? []);
  const suppressions = [
    ...policy.suppressions.map((one) => ({ ...one, covers: below([one.path]) })),
    ...ignoredInstances(configuration, instances).map((one) => ({ ...one, covers: below(one.instancePaths) })),
  ].map((suppression) => ({ ...suppression, findings: [] as Finding[] }));

  const reported: Judgement[] = [];
  const undecided: Judgement[] = [];
  const promotedUnknowns = new Set<string>();
  const custom = new CustomRun(configuration, customRules, policy.attachedRules ?? [], scopes);
  const judge = (judged: Model): Judgement[] => [...applyRules(judged), ...custom.judge(judged)];
  const certain = judge(model);
  const fromDefaults = new Set(
    findingsOfDefaults(configuration, certain, (assumed) => judge(readModel(instancesOf(assumed, AZURE_PROVIDERS)))),
  );
  const isPromoted = (judgement: Judgement, paths: readonly string[]): boolean => {
    const { severity, path, gaps } = judgement;
    if (severity === "note") return false;
    if (severity === "warning") return paths.some(warningsAsErrors) && !fromDefaults.has(judgement);
    // The user asked for this very answer, so it is promoted whether or not a value could settle it.
    if (judgement.rule === expectation.id) return paths.some(uncheckedAsErrors);
    if (!canBeKnownBeforePlan(gaps) || !paths.some(uncheckedAsErrors)) return false;
    // One unknown value can leave many rules unchecked. Only its first finding becomes an error.
    const value = `${path} ${gaps.map(({ name }) => name).join()}`;
    if (promotedUnknowns.has(value)) return false;
    promotedUnknowns.add(value);
    return true;
  };
  for (const judgement of [...certain, ...fromDefaults]) {
    const paths = [...judgement.paths];
    if (!paths.some(inScope)) continue;
    const hiding = suppressions.filter(({ rule, covers }) => rule === judgement.rule && paths.some(covers));
    hiding.forEach(({ findings }) => findings.push(toFinding(judgement)));
    if (hiding.length > 0) continue;
    if (judgement.severity === "unchecked") undecided.push(judgement);
    reported.push(
      isPromoted(judgement, paths) ? { ...judgement, severity: "error", promotedFrom: judgement.severity } : judgement,
    );
  }
  // A custom rule that failed is always reported. Suppressing the rule's findings does not hide that it never ran.
  reported.push(...custom.failures);
  const ownHops = new Set(certain.map(({ hop }) => hop));
  reported.sort(compareFindings);
  return {
    instances,
    model,
    inScope,
    reported,
    findings: findingsOf(reported),
    // What only the variables' defaults show is about another model.
    brokenPaths: oneForEachHop(reported).flatMap((one) =>
      one.hop && isFault(one) && ownHops.has(one.hop) ? { ...one.hop, rule: one.rule } : [],
    ),
    suppressions: suppressions
      .filter(({ path, findings }) => inScope(path) || findings.length > 0)
      .map(({ rule, path, reason, findings }) => ({ rule, path: shownPath(path), reason, findings })),
    undecided: [...undecided, ...custom.undecidedIn(model)],
    customRules,
  };
}

/** Tells what one inspection reported, or several did, as users read it: the worst first, and each fault once. */
export function findingsOf(reported: readonly Judgement[]): Finding[] {
  return oneForEachCause(oneForEachHop(reported.toSorted(compareFindings)));
}
