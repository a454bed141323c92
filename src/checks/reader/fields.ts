import { type Cidr, parseCidr, parseLooseCidr } from "../../address/cidr";
import { type Ip, parseIp } from "../../address/ip";
import { Malformed, type Parsed, valid } from "../../address/parsed";
import { normalizeRegion } from "../../address/region";
import { looksLikeResourceId } from "../../address/resource-id";
import type { MalformedValue } from "../../model/model";
import type { ServiceTag } from "../../model/network";
import { isKnown, Unknown, type Value } from "../../model/value";
import { type Block, type Body, isRecord } from "../terraform/configuration";
import type { Evaluator } from "../terraform/evaluator";
import { toNumber } from "../terraform/functions";
import { isList, Opaque, type Reference, type Term, textOf } from "../terraform/term";

export interface FieldContext {
  readonly evaluator: Evaluator;
  /** Keyed so that a value that two attributes repeat is reported once. */
  readonly malformed: Map<string, MalformedValue>;
}

/** Turns one term of the attribute `name` into a model value. */
export type Format<T> = (term: Exclude<Term, null>, fields: Fields, name: string) => Value<T>;

/** Typed access to the attributes of a block, or of a block nested in it. */
export class Fields {
  /** Set when `count` or `for_each` leaves it open how many of the block there are. */
  readonly repetition: Unknown | undefined;

  constructor(
    readonly context: FieldContext,
    readonly block: Block,
    private readonly body: Body | Opaque = block.body,
    private readonly prefix = "",
  ) {
    this.repetition =
      context.evaluator.instances(block) === "many"
        ? new Unknown(block.path, `The instances of ${block.address} come from count or for_each`)
        : undefined;
  }

  get path(): string {
    return this.block.path;
  }

  /** The evaluated attribute; undefined when it is left out or null. */
  term(name: string): Exclude<Term, null> | undefined {
    if (this.body instanceof Opaque) return this.body.derive(`${this.body.text} ${name}`);
    const written = this.body[name];
    return written === undefined
      ? undefined
      : (this.context.evaluator.evaluate(written, this.block.stack) ?? undefined);
  }

  referent(name: string): Reference | undefined {
    return this.body instanceof Opaque ? undefined : this.context.evaluator.referent(this.body[name], this.block.stack);
  }

  optional<T>(name: string, format: Format<T>): Value<T> | undefined {
    const term = this.term(name);
    return term === undefined ? undefined : (this.repetition ?? format(term, this, name));
  }

  /** Terraform reports a missing required attribute itself. */
  required<T>(name: string, format: Format<T>): Value<T> {
    return this.optional(name, format) ?? new Unknown(this.path, `${this.prefix}${name} is not set`);
  }

  list<T>(name: string, format: Format<T>): Value<T>[] {
    const term = this.term(name);
    if (term === undefined) return [];
    if (this.repetition) return [this.repetition];
    if (isList(term)) return term.filter((item) => item !== null).map((item) => format(item, this, name));
    if (term instanceof Opaque) return [this.unknown(name, term)];
    const items = typeof term === "string" ? term.split(/[,;\s]+/).filter(Boolean) : [term];
    return [this.refuse("kind", name, term, new Malformed("is not a list", `write ${JSON.stringify(items)}`))];
  }

  /** Nested blocks, whether written as a list, as one object or as a `dynamic` block. */
  blocks(name: string): Fields[] {
    const nested = (body: Body | Opaque): Fields =>
      new Fields(this.context, this.block, body, `${this.prefix}${name}.`);
    if (this.body instanceof Opaque) return [nested(this.body)];
    if (this.body[name] === undefined && this.body.dynamic === undefined) return [];
    const written = typeof this.body[name] === "string" ? this.term(name) : this.body[name];
    const items = (Array.isArray(written) ? (written as unknown[]) : [written]).filter(
      (item) => isRecord(item) || item instanceof Opaque,
    );
    if (isRecord(written) && "0" in written) {
      const fix = `override ${name}.<attribute>, with no index`;
      this.refuse("kind", name, undefined, new Malformed('has a stray key "0", which an override added', fix));
    }
    const { dynamic } = this.body;
    if (isRecord(dynamic) && name in dynamic) items.push(new Opaque("a dynamic block", `⟨${name}⟩`));
    return items.map(nested);
  }

  nested(name: string): Fields | undefined {
    return this.blocks(name)[0];
  }

  /** Whether the attribute or block is written at all, even as an empty list. */
  has(name: string): boolean {
    return this.term(name) !== undefined || this.blocks(name).length > 0;
  }

  /** Whether each apply resets a list of inline children to what is written here. */
  owns(name: string): boolean {
    const ignored = this.nested("lifecycle")?.term("ignore_changes");
    return this.has(name) && ![ignored].flat().some((item) => item === name || item === "all");
  }

  unknown(name: string, term: Opaque): Unknown {
    return new Unknown(this.path, `${this.prefix}${name} depends on ${term.cause}`);
  }

  /** Records a malformed value. Pass no term where it could be a secret. */
  refuse(problem: MalformedValue["problem"], name: string, term: Term | undefined, { cause, fix }: Malformed): Unknown {
    const shown = term === undefined ? "" : ` ${show(term)}`;
    const message = `${this.prefix}${name}${shown} ${cause}.`;
    const key = `${this.path} ${shown || name} ${cause}`;
    if (!this.context.malformed.has(key)) {
      this.context.malformed.set(key, { path: this.path, problem, message, fix: `${fix}.` });
    }
    return new Unknown(this.path, message, true);
  }
}

const LONGEST_SHOWN = 300;

function show(term: Term): string {
  if (term instanceof Opaque) return `(${term.cause})`;
  if (typeof term === "object") return isList(term) ? "(a list)" : "(an object)";
  const json = JSON.stringify(term);
  return json.length > LONGEST_SHOWN ? `${json.slice(0, LONGEST_SHOWN)}...` : json;
}

export const text: Format<string> = (term, fields, name) => {
  if (term instanceof Opaque) return fields.unknown(name, term);
  return textOf(term) ?? fields.refuse("kind", name, term, new Malformed("is not a string", "give one string"));
};

function mapText<T>(convert: (value: string) => T): Format<T> {
  return (term, fields, name) => {
    const value = text(term, fields, name);
    return isKnown(value) ? convert(value) : value;
  };
}

export const keyword = mapText((value) => value.trim().toLowerCase());
export const region = mapText(normalizeRegion);

/** Whether a keyword is the given one. */
export function is(expected: string): Format<boolean> {
  return mapText((value) => value.trim().toLowerCase() === expected.toLowerCase());
}

export function oneOf<T extends string>(...choices: T[]): Format<T> {
  return (term, fields, name) => {
    const value = keyword(term, fields, name);
    if (!isKnown(value)) return value;
    const choice = choices.find((candidate) => candidate.toLowerCase() === value);
    return (
      choice ?? fields.refuse("kind", name, term, new Malformed("is not a legal value", `use ${choices.join(", ")}`))
    );
  };
}

export const wholeNumber: Format<number> = (term, fields, name) => {
  if (term instanceof Opaque) return fields.unknown(name, term);
  const number = toNumber(term);
  if (number !== undefined && Number.isSafeInteger(number) && number >= 0) return number;
  return fields.refuse(
    "kind",
    name,
    term,
    new Malformed("is not a whole number", "write a number from 0 up, such as 3"),
  );
};

export const flag: Format<boolean> = (term, fields, name) => {
  if (term instanceof Opaque) return fields.unknown(name, term);
  const spelled = textOf(term);
  if (spelled === "true" || spelled === "false") return spelled === "true";
  return fields.refuse("kind", name, term, new Malformed("is not a boolean", "write true or false"));
};

/** A bare name, where people sometimes pass a resource's ID. */
export const bareName: Format<string> = (term, fields, name) => {
  const spelled = textOf(term) ?? "";
  if (looksLikeResourceId(spelled)) {
    const last = term instanceof Opaque ? "" : `, here "${spelled.trim().split("/").at(-1)}"`;
    const problem = new Malformed(
      "is a resource ID where a name belongs",
      `use the resource's name${last}, not its id`,
    );
    return fields.refuse("kind", name, term, problem);
  }
  if (spelled.includes("/") && valid(parseCidr(spelled))) {
    return fields.refuse("kind", name, term, new Malformed("is a CIDR range where a name belongs", "use the name"));
  }
  return text(term, fields, name);
};

function address<T>(what: string, example: string, parse: (text: string) => Parsed<T>): Format<T> {
  return (term, fields, name) => {
    const wrongKind = (found: string): Unknown =>
      fields.refuse(
        "kind",
        name,
        term,
        new Malformed(`is ${found} where ${what} belongs`, `write ${what}, such as ${example}`),
      );
    if (looksLikeResourceId(textOf(term) ?? "")) return wrongKind("a resource ID");
    if (term instanceof Opaque) return fields.unknown(name, term);
    if (typeof term !== "string") return wrongKind(isList(term) ? "a list" : `of type ${typeof term}`);
    if (/^\s*[a-z][\w-]*\s*$/i.test(term)) return wrongKind("a name");
    const parsed = parse(term);
    return parsed instanceof Malformed ? fields.refuse("syntax", name, term, parsed) : parsed;
  };
}

export const range: Format<Cidr> = address("a CIDR range", '"10.1.0.0/22"', parseCidr);
export const looseRange: Format<Cidr> = address("a CIDR range", '"10.1.0.0/22"', parseLooseCidr);
export const ip: Format<Ip> = address("an IP address", '"10.1.0.4"', parseIp);

export function orServiceTag(format: Format<Cidr>): Format<Cidr | ServiceTag> {
  return (term, fields, name) =>
    typeof term === "string" && /^(\*|[a-z][\w.-]*)$/i.test(term.trim())
      ? { tag: term.trim() }
      : format(term, fields, name);
}

/** The provider treats an empty string as an omitted value. */
export function unlessEmpty<T>(fields: Fields, name: string, format: Format<T>): Value<T> | undefined {
  return fields.term(name) === "" ? undefined : fields.optional(name, format);
}
