import type { Finding, Severity } from "../../core/model/finding";
import type { Gap } from "../../core/model/gap";
import type { Vnet } from "../../core/model/network";
import type { Element, Resource } from "../../core/model/resource";
import { firstUnknown, isKnown, knownItems, type Unknown, type Value, type Values } from "../../core/model/value";
import { howToSettle } from "../trace/settling";

/** A finding, with every construct that takes part in it. Scopes and suppressions match on any of them. */
export interface Judgement extends Finding {
  readonly paths: Set<string>;
  /** The variables, data sources and modules that an unchecked finding needs a value from. */
  readonly gaps: readonly Gap[];
  readonly hop?: BrokenHop | undefined;
  /** The severity that the rule gave, when an option has made it an error. */
  readonly promotedFrom?: Severity;
}

/** The hop that a finding is about, so that all findings about it can be told as one. */
export interface BrokenHop {
  /** Equal for one hop. */
  readonly key: string;
  /** The traffic that it stops, and who needs that. */
  readonly traffic: string;
  /** False when the hop is only likely to stop it. */
  readonly isCertain: boolean;
  /** The sender: a cluster, pool or subnet. Undefined for the internet. */
  readonly from: Element | undefined;
  /** The VNets that the traffic crosses, in order, up to the one where it stops. */
  readonly through: readonly Vnet[];
  readonly stoppedBy: readonly Element[];
}

/** The construct that a finding points at, followed by any others that take part. */
export type Subject = Element | readonly [Element, ...Element[]];

export type DecidedSeverity = Exclude<Severity, "unchecked">;

/** A note is no fault: nothing has to change for it. */
export function isFault({ severity }: Finding): boolean {
  return severity === "error" || severity === "warning";
}

export function isNote({ severity }: Finding): boolean {
  return severity === "note";
}

/**
 * Collects one rule's findings, which may have only the `Given` severities. A `Judge` with no type argument can read
 * values but give no verdict. Reading an unknown value through it records an unchecked finding.
 */
export class Judge<in Given extends DecidedSeverity = never> {
  private readonly judgements = new Map<string, Judgement>();

  constructor(private readonly rule: string) {}

  get results(): Judgement[] {
    return [...this.judgements.values()];
  }

  error(this: Judge<"error">, subject: Subject, message: string, fix: string): void {
    this.report("error", subject, message, fix);
  }

  warn(this: Judge<"warning">, subject: Subject, message: string, fix: string): void {
    this.report("warning", subject, message, fix);
  }

  note(this: Judge<"note">, subject: Subject, message: string, fix: string): void {
    this.report("note", subject, message, fix);
  }

  report(severity: Given, subject: Subject, message: string, fix: string, hop?: BrokenHop): void {
    this.record(severity, subject, message, fix, [], hop);
  }

  /** The same finding reached from several clusters or subnets is kept once. */
  private record(
    severity: Severity,
    subject: Subject,
    message: string,
    fix: string,
    gaps: readonly Gap[],
    hop?: BrokenHop,
  ): void {
    const paths = [subject].flat().map(({ path }) => path);
    const key = `${severity} ${paths[0]} ${message}`;
    const earlier = this.judgements.get(key);
    if (earlier) paths.forEach((path) => earlier.paths.add(path));
    else
      this.judgements.set(key, {
        rule: this.rule,
        severity,
        path: paths[0]!,
        message,
        fix,
        paths: new Set(paths),
        gaps,
        hop,
      });
  }

  unchecked(unknown: Unknown | undefined, ...others: Element[]): void {
    if (!unknown || unknown.malformed) return;
    this.record("unchecked", [unknown, ...others], `${unknown.explanation}.`, howToSettle(unknown.gaps), unknown.gaps);
  }

  /** An unchecked finding about what a resource may have been given elsewhere, which no value here would settle. */
  outOfView(subject: Subject, message: string, fix: string): void {
    this.record("unchecked", subject, message, fix, []);
  }

  knows<T>(value: T): value is Exclude<T, Unknown> {
    if (!isKnown(value)) this.unchecked(value as Unknown);
    return isKnown(value);
  }

  /** Whether every item is known. Only the first unknown item is recorded. */
  knowsAll(values: readonly unknown[]): boolean {
    return this.knows(firstUnknown(values));
  }

  known<T>(value: Value<T>): T | undefined {
    return this.knows(value) ? value : undefined;
  }

  /** The known items of a list. */
  each<T>(values: Values<T>): T[] {
    return values.filter((value): value is T => this.knows(value));
  }

  /**
   * Like `each`, for a rule about the resource's own settings. Unknown values are recorded only if the app creates the
   * resource, since it is not responsible for the others.
   */
  eachOwn<T>(resource: Resource, values: Values<T>): T[] {
    return resource.managed ? this.each(values) : knownItems(values);
  }
}
