import { Malformed } from "../../core/address/parsed";
import type { MalformedValue } from "../../core/model/model";
import { Unknown, type Value } from "../../core/model/value";
import { type Arguments, type Instance, isList, Opaque, type Reference, type Term } from "../terraform/instance";
import { automaticName } from "./automatic";
import { asAzurerm, isAzapi } from "./azapi/adapter";
import { UpdatedArguments } from "./azapi/updated-arguments";
import { gapsIn } from "./gaps";
import { argumentOf, writtenName } from "./spellings";

export interface FieldContext {
  /** Keyed so that a value that two attributes repeat is reported once. */
  readonly malformed: Map<string, MalformedValue>;
  /** An instance's arguments, after every azapi update of the instance has been applied. */
  argumentsOf(instance: Instance): Arguments;
}

/** One long list can be given to any number of resources, so the items of all long lists count against one limit. */
const LONG_LIST = 20;
const MAX_LONG_LIST_ITEMS = 50_000;
const longListItems = new WeakMap<FieldContext, number>();
/** Reading a long list stops after this many malformed items, because more findings would say nothing new. */
const MOST_MALFORMED = 3;

/** Turns one term of the attribute `name` into a model value. */
export type Format<T> = (term: Exclude<Term, null>, fields: Fields, name: string) => Value<T>;

/** Typed access to the arguments of an instance, or of a block nested in it. */
export class Fields {
  /** Set when `count` or `for_each` leaves it open how many instances there are. */
  readonly repetition: Unknown | undefined;

  constructor(
    readonly context: FieldContext,
    readonly instance: Instance,
    private readonly args: Arguments = context.argumentsOf(instance),
    private readonly prefix = "",
  ) {
    const { address, unknownCount } = instance;
    this.repetition = unknownCount && this.waitingOn(`The count or for_each of ${address}`, unknownCount);
  }

  get path(): string {
    return this.instance.origin.path;
  }

  /** Whether azapi writes this block, or changes one of its arguments, so that azurerm's own refusals do not apply. */
  get viaAzapi(): boolean {
    return isAzapi(this.instance) || this.args instanceof UpdatedArguments;
  }

  /** The azapi resource whose update gives the argument its value, if one does. */
  updaterOf(name: string): Instance | undefined {
    return this.args instanceof UpdatedArguments ? this.args.updaterOf(name) : undefined;
  }

  /** What messages call an argument. */
  shown(name: string): string {
    return automaticName(this.args, name) ?? `${this.prefix}${writtenName(this.args, name)}`;
  }

  /** Undefined when the argument is left out or null. */
  term(name: string): Exclude<Term, null> | undefined {
    return argumentOf(this.args, name)?.term;
  }

  /** The attribute that the argument refers to, when the argument is a plain reference. */
  referent(name: string): Reference | undefined {
    const reference = argumentOf(this.args, name)?.reference;
    return reference && { ...reference, instance: asAzurerm(reference.instance) };
  }

  optional<T>(name: string, format: Format<T>): Value<T> | undefined {
    const term = this.term(name);
    if (term === undefined) return undefined;
    // NaN and Infinity are reported even when the number of instances is unknown, because no argument accepts them.
    return this.repetition && !isNonFinite(term) ? this.repetition : format(term, this, name);
  }

  /** Terraform reports a missing required attribute itself. */
  required<T>(name: string, format: Format<T>): Value<T> {
    return this.optional(name, format) ?? new Unknown(this.path, `${this.shown(name)} is not set`);
  }

  list<T>(name: string, format: Format<T>): Value<T>[] {
    const term = this.term(name);
    if (term === undefined) return [];
    return this.repetition ? [this.repetition] : this.listIn(term, name, format);
  }

  /** Reads a term as the list that the argument is, or as a part of it. */
  listIn<T>(term: Exclude<Term, null>, name: string, format: Format<T>): Value<T>[] {
    if (isList(term)) return this.items(term, name, format);
    if (term instanceof Opaque) return [this.unknown(name, term)];
    if (isNonFinite(term)) return [this.refuse("kind", name, term, NOT_FINITE)];
    const items = typeof term === "string" ? term.split(/[,;\s]+/).filter(Boolean) : [term];
    return [this.refuse("kind", name, term, new Malformed("is not a list", `write ${JSON.stringify(items)}`))];
  }

  /** Reads the items of a list. If it stops early, one unknown item at the end stands for the rest. */
  private items<T>(list: readonly Term[], name: string, format: Format<T>): Value<T>[] {
    const isLong = list.length > LONG_LIST;
    const spent = isLong ? (longListItems.get(this.context) ?? 0) : 0;
    const values: Value<T>[] = [];
    let malformed = 0;
    for (const item of list) {
      if (item === null) continue;
      const isTooMalformed = isLong && malformed === MOST_MALFORMED;
      if (isTooMalformed || spent + values.length >= MAX_LONG_LIST_ITEMS) {
        const reason = isTooMalformed ? "its first are malformed" : "the limit on long lists is reached";
        values.push(new Unknown(this.path, `${this.shown(name)} has items that are not read, since ${reason}`));
        break;
      }
      const value = format(item, this, name);
      if (value instanceof Unknown && value.malformed) malformed++;
      values.push(value);
    }
    if (isLong) longListItems.set(this.context, spent + values.length);
    return values;
  }

  blocks(name: string): Fields[] {
    return this.args.blocks(name).map((block) => {
      if (block.known && block.get("0")) {
        const fix = `override ${name}.<attribute>, with no index`;
        this.refuse("kind", name, undefined, new Malformed('has a stray key "0", which an override added', fix));
      }
      return new Fields(this.context, this.instance, block, `${this.prefix}${name}.`);
    });
  }

  nested(name: string): Fields | undefined {
    return this.blocks(name)[0];
  }

  /** Whether the attribute or block is written at all, even as an empty list. */
  has(name: string): boolean {
    return this.term(name) !== undefined || this.blocks(name).length > 0;
  }

  /** Whether it is sure to be there: a dynamic block may produce nothing, and an unknown value may be null. */
  certainlyHas(name: string): Value<boolean> {
    const term = this.term(name);
    if (term !== undefined) return term instanceof Opaque ? this.unknown(name, term) : true;
    return this.has(name) && new Unknown(this.path, `${this.shown(name)} depends on a dynamic block`);
  }

  /** Whether there is such a block. A dynamic one that cannot be expanded may produce none. */
  hasBlock(name: string): Value<boolean> {
    const blocks = this.args.blocks(name);
    if (blocks.length === 0) return false;
    return blocks.some(({ known }) => known) || this.unknown(name, blocks[0]!.get(name)!.term as Opaque);
  }

  /** Whether each apply resets a list of inline children to what is written here. */
  owns(name: string): Value<boolean> {
    const { context, instance } = this;
    const written = this.args === instance.arguments ? this : new Fields(context, instance, instance.arguments);
    return !instance.ignoresChanges(name) && written.certainlyHas(name);
  }

  unknown(name: string, term: Opaque): Unknown {
    return this.waitingOn(this.shown(name), term);
  }

  private waitingOn(subject: string, term: Opaque): Unknown {
    return new Unknown(this.path, `${subject} depends on ${term.cause}`, false, gapsIn(term, this.instance));
  }

  /** Records a malformed value. Pass no term where it could be a secret. */
  refuse(problem: MalformedValue["problem"], name: string, term: Term | undefined, { cause, fix }: Malformed): Unknown {
    const shown = term === undefined ? "" : ` ${show(term)}`;
    const message = `${this.shown(name)}${shown} ${cause}.`;
    const key = `${this.path} ${shown || name} ${cause}`;
    if (!this.context.malformed.has(key)) {
      this.context.malformed.set(key, { path: this.path, problem, message, fix: `${fix}.` });
    }
    return new Unknown(this.path, message, true);
  }
}

/** Synth writes NaN and Infinity as null, which Terraform takes for an omitted value. */
export function isNonFinite(term: Term | undefined): boolean {
  return typeof term === "number" && !Number.isFinite(term);
}

export const NOT_FINITE = new Malformed(
  "is not a finite number",
  "correct the calculation or conversion that gives it",
);

const LONGEST_SHOWN = 300;

function show(term: Term): string {
  if (term instanceof Opaque) return `(${term.cause})`;
  if (typeof term === "object") return isList(term) ? "(a list)" : "(an object)";
  // JSON would spell NaN and Infinity as null.
  if (typeof term === "number") return String(term);
  const json = JSON.stringify(term);
  return json.length > LONGEST_SHOWN ? `${json.slice(0, LONGEST_SHOWN)}...` : json;
}
