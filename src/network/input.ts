import { Fn, type TerraformProvider, TerraformStack, Token } from "cdktf";
import type { Construct } from "constructs";
import { type Cidr, outermost, parseCidr, parseLooseCidr } from "../address/cidr";
import { type Family, type Ip, parseIp } from "../address/ip";
import { Malformed, valid } from "../address/parsed";
import { normalizeRegion } from "../address/region";
import { formatResourceId, parseResourceId, type ResourceKind } from "../address/resource-id";

// Props are tidied here, and refused only when their type leaves nothing to build. A misspelled value goes into its
// resource as it is, so that the checks report it together with every other fault.

/** Whether Terraform works the value out: a token, or a handwritten `${...}`. */
export function isDeferred(value: string): boolean {
  return value.includes("${");
}

export function wrongType(what: string, value: unknown, expected: string): Error {
  const plain = ["string", "number", "boolean"].includes(typeof value) && !Token.isUnresolved(value);
  const found =
    value === undefined || value === null
      ? "missing"
      : plain
        ? JSON.stringify(value)
        : `of type ${Array.isArray(value) ? "array" : typeof value}`;
  return new TypeError(`${what} is ${found}, but must be ${expected}.`);
}

export function cleanText(what: string, value: unknown, example: string): string {
  if (typeof value !== "string") throw wrongType(what, value, `a string, such as "${example}"`);
  return value.trim();
}

/** For a flag that decides what is built, where the string "false" would count as true. */
export function cleanFlag(what: string, value: unknown): boolean | undefined {
  if (value === undefined || typeof value === "boolean") return value;
  throw wrongType(what, value, "true or false");
}

/** Drops nulls, which is how JSON and YAML spell an omitted value. */
export function cleanOptions<T extends object>(what: string, value: T, example: string): T {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw wrongType(what, value, `an object, such as ${example}`);
  }
  const hasNull = Object.values(value).includes(null);
  return hasNull ? (Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null)) as T) : value;
}

/** Terraform would take the alias for one of this stack's own providers. */
export function providerIn(
  scope: Construct,
  what: string,
  provider: TerraformProvider | undefined,
): TerraformProvider | undefined {
  if (provider === undefined) return undefined;
  const stack = TerraformStack.of(scope);
  if (requireKind(what, provider, "cdktfStack", "an AzurermProvider").cdktfStack === stack) return provider;
  throw new Error(
    `${what} is ${provider.node.path}, outside stack ${stack.node.path}. Create a provider in that stack.`,
  );
}

/** Two lists as one, even where Terraform works one of them out. */
export function union(first: string[], second: string[]): string[] {
  const deferred = Token.isUnresolved(first) || Token.isUnresolved(second);
  return deferred ? Token.asList(Fn.distinct(Fn.concat([first, second]))) : [...new Set([...first, ...second])];
}

/** For a name that also identifies a construct. */
export function literalName(what: string, value: unknown): string {
  const name = cleanText(what, value, "apps");
  if (name === "" || isDeferred(name))
    throw new Error(`${what} must be a literal, non-empty string: it names a construct.`);
  return name;
}

export function cleanRange(what: string, value: unknown): string {
  const text = cleanText(what, value, "10.1.0.0/22");
  return knownRange(text)?.text ?? text;
}

export function cleanAddress(what: string, value: unknown): string {
  const text = cleanText(what, value, "10.1.0.4");
  return knownAddress(text)?.text ?? text;
}

/** For lists that take single addresses too, which Azure stores as /32. */
export function cleanHostOrRange(what: string, value: unknown): string {
  const text = cleanRange(what, value);
  const address = knownAddress(text);
  return address ? `${address.text}/${address.family === 4 ? 32 : 128}` : text;
}

export function cleanLocation(what: string, value: unknown): string {
  const text = cleanText(what, value, "westeurope");
  return isDeferred(text) ? text : normalizeRegion(text);
}

export function cleanList<T, U>(
  what: string,
  values: readonly T[] | undefined,
  clean: (what: string, value: T) => U,
): U[] {
  if (values === undefined) return [];
  if (!Array.isArray(values)) {
    const typed: unknown = values;
    const items = typeof typed === "string" && !isDeferred(typed) ? typed.split(/[,;\s]+/).filter(Boolean) : [];
    throw wrongType(what, values, `an array${items.length > 0 ? `: ${JSON.stringify(items)}` : ""}`);
  }
  return (values as T[]).map((value, index) => clean(`${what}[${index}]`, value));
}

export function cleanChoice<T extends string>(
  what: string,
  value: T | undefined,
  name: string,
  choices: Record<string, T>,
): T | undefined {
  if (value === undefined || Object.values(choices).includes(value)) return value;
  throw wrongType(
    what,
    value,
    `one of ${Object.keys(choices)
      .map((choice) => `${name}.${choice}`)
      .join(", ")}`,
  );
}

/** For a prop that comes from a static factory. `marker` is a property that every such object has. */
export function requireKind<T extends object>(what: string, value: T, marker: keyof T, expected: string): T {
  if (typeof value !== "object" || value === null || !(marker in value)) throw wrongType(what, value, expected);
  return value;
}

export function knownRange(text: string): Cidr | undefined {
  return isDeferred(text) ? undefined : valid(parseCidr(text));
}

/** Forgives host bits, so that what is derived from a misspelled range adds no findings of its own. */
export function intendedRange(text: string): Cidr | undefined {
  return isDeferred(text) || !text.includes("/") ? undefined : valid(parseLooseCidr(text));
}

export function knownAddress(text: string): Ip | undefined {
  return isDeferred(text) ? undefined : valid(parseIp(text));
}

export function knownRanges(texts: readonly string[]): Cidr[] {
  return texts.flatMap((text) => intendedRange(text) ?? []);
}

/** Ranges of one family in a stable order, as NSG and firewall rules want them: none inside another. */
export function ruleRanges(texts: Iterable<string>, family: Family): string[] {
  const all = [...new Set(texts)];
  const known = outermost(knownRanges(all)).filter((range) => range.family === family);
  return [...known.map(({ text }) => text), ...(family === 4 ? all.filter(isDeferred) : [])];
}

/** A resource that the app does not create. */
export interface ExistingResource {
  readonly id: string;
  readonly subscription: string;
  readonly resourceGroupName: string;
  readonly name: string;
}

export function existingResource(what: string, kind: ResourceKind, value: unknown): ExistingResource {
  const text = cleanText(what, value, "/subscriptions/...");
  const parsed = parseResourceId(kind, text);
  if (!(parsed instanceof Malformed)) {
    const { subscription, resourceGroup, names } = parsed;
    return { id: formatResourceId(kind, parsed), subscription, resourceGroupName: resourceGroup, name: names.at(-1)! };
  }
  if (!isDeferred(text)) throw new Error(`${what} "${text}" ${parsed.cause}. Fix: ${parsed.fix}.`);
  const segments = Fn.split("/", text);
  const segment = (index: number): string => Token.asString(Fn.element(segments, index));
  return { id: text, subscription: segment(2), resourceGroupName: segment(4), name: segment(8) };
}
