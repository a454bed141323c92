import type { DataFiles } from "./data-files";
import { type Instance, isRecord, type Origin, type PlannedChange, type Term } from "./instance";

export type Body = Readonly<Record<string, unknown>>;

/** One top-level block of Terraform JSON, or a fact that a construct declares in the same shape. */
export interface WrittenBlock {
  readonly mode: Instance["mode"] | "local" | "output" | "backend";
  readonly type: string;
  /**
   * The address as an expression would write it, such as `data.TYPE.NAME` or `var.NAME`. An output has `output.NAME`.
   */
  readonly address: string;
  /**
   * The body of a local is `{ value }`. A variable's `default` is a plain value, not a template. `type`, `depends_on`,
   * `provider`, `providers`, `iterator` and `ignore_changes` may be bare or wrapped in `${}`.
   */
  readonly body: Body;
}

export interface Block extends WrittenBlock {
  /**
   * For a block read from a file, the origin's path is the block's address. Each instance adds its module and its key.
   */
  readonly origin: Origin;
  /** What a `module` block calls. Without it, the module is out of view. */
  readonly called?: ModuleConfiguration | OutOfView;
  readonly ignores?: readonly Ignore[];
}

/** A comment that switches a rule off for a block. */
export interface Ignore {
  readonly rule: string;
  readonly reason: string;
  /** Where the comment is, from the working directory. */
  readonly file: string;
  readonly line: number;
  /** Set when the comment was written for a block that is now commented out. The comment then suppresses nothing. */
  readonly blockIsCommentedOut?: boolean;
}

/** The blocks of one folder, with its override files applied. Every call of the folder may share one object. */
export interface ModuleConfiguration {
  readonly blocks: readonly Block[];
  /** What `path.module` gives: the folder, relative to the root module's. Unknown when left out. */
  readonly directory?: string;
}

/** Why a module's contents cannot be read. */
export interface OutOfView {
  /** A local folder is `missing` or `unreadable`; a module from anywhere else is `not installed`. */
  readonly reason: "missing" | "unreadable" | "not installed";
}

/** What a root module's variable is set to. */
export type VariableValue = { readonly position?: Origin["position"] } & (
  | { readonly value: unknown }
  /** From `--var` or `TF_VAR_`. The variable's type decides whether it is a string or an expression. */
  | { readonly text: string }
);

/**
 * What a saved plan holds for the instance at an address, such as `module.net.data.azurerm_subnet.this["a"]`. It is
 * called only for an attribute that the source leaves unknown, and returns nothing that is unknown or sensitive.
 */
export type PlannedAttribute = (address: string, attribute: string) => Term | undefined;

/** What another root module holds for a data source. */
export interface Answer {
  /** The paths of the root modules that could answer. With more than one, none does. */
  readonly roots: readonly string[];
  /** The resource that is looked up. Left out for a remote state, which reads the root's outputs. */
  readonly address?: string;
}

/** A root module: a cdktf stack, or the folder that Terraform runs in. */
export interface StackConfiguration extends ModuleConfiguration {
  /** A stack's construct path. For a folder it is empty, or the `rootPath` if several folders are read. */
  readonly path: string;
  /** The value that won for each variable, by name. A `value` is plain data, not a template. */
  readonly variables?: ReadonlyMap<string, VariableValue>;
  /**
   * Whether a root variable that is not set is sure to take its default. At synth it is not, since a deploy can still
   * set it.
   */
  readonly defaults?: "known" | "tentative";
  /** What `terraform.workspace` gives. Unknown when left out. */
  readonly workspace?: string;
  /** What `file` and its kin read. Their results are unknown when it is left out. */
  readonly files?: DataFiles;
  /** By the address of the data source's instance. */
  readonly answers?: ReadonlyMap<string, Answer>;
  readonly planned?: PlannedAttribute;
  /** What the saved plan does to each resource. */
  readonly changes?: readonly PlannedChange[];
}

/** The stacks of an app. An expression reaches into stack number N through the prefix `stack__N.`. */
export type Configuration = readonly StackConfiguration[];

export function stackPrefix(index: number): string {
  return `stack__${index}`;
}

export function stackIndex(identifier: string): number | undefined {
  const digits = /^stack__(\d+)$/.exec(identifier)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The blocks of a document in Terraform's JSON syntax. */
export function blocksIn(document: unknown): WrittenBlock[] {
  const { resource, data, module, locals, provider, variable, output } = asBody(document);
  const blocks: WrittenBlock[] = [];
  const each = (section: unknown, visit: (name: string, value: unknown) => void): void => {
    if (isRecord(section)) for (const name in section) visit(name, section[name]);
  };
  const add = (mode: Block["mode"], type: string, address: string, body: unknown): void => {
    blocks.push({ mode, type, address, body: asBody(body) });
  };
  each(resource, (type, named) => each(named, (name, body) => add("resource", type, `${type}.${name}`, body)));
  each(data, (type, named) => each(named, (name, body) => add("data", type, `data.${type}.${name}`, body)));
  each(module, (name, body) => add("module", "module", `module.${name}`, body));
  each(locals, (name, value) => add("local", "local", `local.${name}`, { value }));
  each(variable, (name, body) => add("variable", "variable", `var.${name}`, body));
  each(output, (name, body) => add("output", "output", `output.${name}`, body));
  each(provider, (name, bodies) => {
    for (const body of [bodies].flat()) {
      const { alias } = asBody(body);
      add("provider", "provider", typeof alias === "string" ? `provider.${name}.${alias}` : `provider.${name}`, body);
    }
  });
  return blocks;
}

export function asBody(value: unknown): Body {
  return isRecord(value) ? value : {};
}

/** A name that Terraform reads as written, without the `${}` that a converter or a token puts around it. */
export function bare(written: unknown): string {
  return typeof written === "string" ? written.replace(/^\$\{(.*)\}$/s, "$1").trim() : "";
}

export function variableName({ address }: WrittenBlock): string {
  return address.slice("var.".length);
}
