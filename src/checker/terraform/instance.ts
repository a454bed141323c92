// The only part of the Terraform language that the Azure reader may import: instances and their values, with no
// expressions.
import { symbolFor } from "../../core/address/symbol";

/** The value of an expression. Any part of it may be unknown. */
export type Term = null | string | number | boolean | Opaque | readonly Term[] | { readonly [key: string]: Term };

/** An attribute of an instance. */
export interface Reference {
  readonly instance: Instance;
  /** The attribute's path without its indexes, such as `identity.principal_id`. */
  readonly attribute: string;
}

export interface Provenance {
  /** Set when the value is exactly this attribute, which only an apply will fill in. */
  readonly pending?: Reference;
  /** Every variable and apply-time attribute that the value was computed from. */
  readonly sources?: readonly Reference[];
  /**
   * Set when the value was computed from a secret. A sensitive variable does not set this, but is listed in `sources`.
   */
  readonly secret?: boolean;
  /** Set when the value is a piece of this unknown text, split at its slashes. */
  readonly partOf?: Opaque;
  /** Set when the value is `jsonencode` of this term. The term's known parts can still be read. */
  readonly jsonOf?: Term;
  /** Set when the value, if it is a list, has just the items of these lists. Those that are known can still be read. */
  readonly itemsFrom?: readonly Term[];
  /** Set when the value is an object with these attributes, except that those with unknown values may be absent. */
  readonly atMost?: Readonly<Record<string, Term>>;
}

/** A value that only Terraform will know. */
export class Opaque {
  constructor(
    /** What it waits on, as a noun phrase. Never quotes a literal, which could be a secret. */
    readonly cause: string,
    /** Its text, with a symbol for each unknown part. Equal text means an equal value. */
    readonly text: string,
    readonly provenance: Provenance = {},
  ) {}

  /** A value computed from this one. */
  derive(description: string, provenance: Provenance = {}): Opaque {
    const { sources, secret } = this.provenance;
    return new Opaque(this.cause, symbolFor(description), { sources, secret, ...provenance });
  }
}

/** A value that a plan holds, and marks as sensitive. */
export class Secret extends Opaque {}

/** The value of an argument, and what is known of where it came from. */
export interface Argument {
  readonly term: Exclude<Term, null>;
  /** The attribute that the value was taken from unchanged, whether or not the value is known. */
  readonly reference: Reference | undefined;
}

/** The arguments of an instance, or of a block or object inside it. Each is evaluated when it is asked for. */
export interface Arguments {
  /** False for a stand-in for blocks that cannot be expanded. Every argument of such a stand-in is unknown. */
  readonly known: boolean;
  /** Undefined when it is left out or null. */
  get(name: string): Argument | undefined;
  /** Nested blocks or objects, whether written as a list, as one object or as a `dynamic` block. */
  blocks(name: string): Arguments[];
}

/** Where an instance is declared. */
export interface Origin {
  /** What findings call it: its construct path or its address. No two resource instances share one. */
  readonly path: string;
  /** Set for an instance that a construct of this library made or declared. */
  readonly fromConstruct?: boolean;
  /** Set for an instance that was read from a file. */
  readonly position?: { readonly file: string; readonly line: number };
}

/** One object that Terraform will manage or look up. Every reference to it holds this same object. */
export interface Instance {
  /**
   * A `module` is a call whose contents are out of view. A `fact` is something that a construct declares, such as an
   * existing subnet's range, in the shape of a resource. A `variable` appears only as the source of an unknown.
   */
  readonly mode: "resource" | "data" | "module" | "provider" | "fact" | "variable";
  readonly type: string;
  /** As Terraform writes it, such as `module.net.azurerm_subnet.this["nodes"]`. */
  readonly address: string;
  readonly origin: Origin;
  /** The path of its stack. */
  readonly stack: string;
  /** Whether a saved plan was given for its stack. */
  readonly hasPlan: boolean;
  /** True when it stands for an unknown number of instances, perhaps none. */
  readonly uncounted: boolean;
  /** The `count` or `for_each` that leaves it uncounted: its own, or that of a module around it. */
  readonly unknownCount: Opaque | undefined;
  /** Why a `module` is out of view. */
  readonly outOfView: "missing" | "unreadable" | "not installed" | undefined;
  readonly arguments: Arguments;
  /** What a reference to the attribute gives: the argument, or what the provider makes of it. */
  attribute(name: string): Term | undefined;
  /** What a saved plan holds for the attribute, if that is known and not sensitive. */
  planned(name: string): Term | undefined;
  /** The configuration of its provider, when the stack has one. */
  provider(): Instance | undefined;
  ignoresChanges(argument: string): boolean;
  /** Whether it is created after the other, directly or not. An instance of another stack always counts. */
  waitsFor(other: Instance): boolean;
  /**
   * A module out of view, or a resource that the checks cannot read, that receives one of this instance's attributes.
   */
  unreadableReceiver(): Instance | undefined;
  /** The resources of another root module that a data source gives access to. */
  lookedUp(): readonly Instance[];
}

export type Action = "create" | "keep" | "update" | "replace" | "delete";

/** What a saved plan does to one object. */
export interface PlannedChange {
  readonly mode: "resource" | "data";
  readonly type: string;
  readonly address: string;
  readonly action: Action;
  /** Terraform's code for why, such as `replace_because_tainted`. */
  readonly reason: string | undefined;
  /** The arguments that force a replacement, as paths without their indexes. */
  readonly forcedBy: readonly string[];
  /** An attribute's value before the apply, and after it. Null on the side where the object does not exist. */
  readonly before: (name: string) => Term;
  readonly after: (name: string) => Term;
}

/** What the language has to be told about providers. */
export interface ProviderKnowledge {
  /** The value that the provider gives an attribute. Undefined when the provider leaves it as written. */
  computed(instance: Instance, name: string, written: Term | undefined): Term | undefined;
  /** Whether the resource may change anything that it is given, in ways that are not read. */
  isUnreadable(resource: Instance): boolean;
}

/** Stands for any number of blocks, of which nothing is known. */
export function unknownBlock(unknown: Opaque): Arguments {
  const part = (name: string): Opaque => unknown.derive(`${unknown.text} ${name}`);
  return {
    known: false,
    get: (name) => ({ term: part(name), reference: undefined }),
    blocks: (name) => [unknownBlock(part(name))],
  };
}

/** The attribute that a term is exactly, if only an apply will fill that attribute in. */
export function pendingOf(term: Term | undefined): Reference | undefined {
  return term instanceof Opaque ? term.provenance.pending : undefined;
}

/** The attributes and variables that an unknown term waits on. A known term has none. */
export function sourcesOf(term: Term | undefined): readonly Reference[] {
  return term instanceof Opaque ? (term.provenance.sources ?? []) : [];
}

/** The lists, known or not, that a list is joined from. Each comes once, and their order is lost. */
export function joinedLists(list: Term): Term[] {
  const lists = new Set([list]);
  const partsOf = (term: Term): readonly Term[] | undefined =>
    term instanceof Opaque ? term.provenance.itemsFrom : undefined;
  for (const one of lists) partsOf(one)?.forEach((part) => lists.add(part));
  return [...lists].filter((one) => !partsOf(one));
}

export function isList(term: unknown): term is readonly Term[] {
  return Array.isArray(term);
}

/** Whether it is a plain object, even one from another realm such as a test runner's. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === "object" && value !== null && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? {}) === null
  );
}

/** A scalar as Terraform would put it into a string. */
export function textOf(term: Term | undefined): string | undefined {
  if (term instanceof Opaque) return term.text;
  return typeof term === "object" || term === undefined ? undefined : String(term);
}

/** A scalar as Terraform would convert it to a number. */
export function toNumber(term: Term | undefined): number | undefined {
  if (typeof term === "number") return term;
  return typeof term === "string" && /^\s*-?\d+(\.\d+)?\s*$/.test(term) ? Number(term) : undefined;
}

export function isSensitive(variable: Instance): boolean {
  return ["sensitive", "ephemeral"].some((mark) => textOf(variable.attribute(mark)) === "true");
}

/** The address of an instance's block: `module.a["x"].b.c[0]` gives `module.a.b.c`. */
export function withoutInstanceKeys(address: string): string {
  return address.replace(/\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\]/g, "");
}

/** What JSON text stands for, also where `jsonencode` made it of unknown parts. Undefined when it is not JSON. */
export function decodedJson(json: string | Opaque): Term | undefined {
  if (json instanceof Opaque) return json.provenance.jsonOf ?? json;
  try {
    return JSON.parse(json) as Term;
  } catch {
    return undefined;
  }
}

/** How the symbol starts that stands for a text while synth works out what to record. See withheld.ts. */
export const TEXT_PROBE = "⟨probe of text ";

/** Whether such a text went into the value, as its first unknown part or a later one. */
export function holdsProbedText({ cause, text }: Opaque): boolean {
  return [cause, text].some((part) => part.includes(TEXT_PROBE));
}
