import { symbolFor } from "../../core/address/symbol";
import { cached } from "../../core/common/memoize";
import type { BlockInstance } from "./block-instance";
import { bare, type StackConfiguration, variableName, type VariableValue } from "./configuration";
import { isSensitive, Opaque, type Term, textOf } from "./instance";
import { RefusedInput } from "./refused-input";
import { peel, plain, type Traced } from "./traced";
import { convert, parseType, type Type } from "./types";

/** @throws RefusedInput for a given value that Terraform would refuse. The message never quotes the value. */
export function rootVariable(variable: BlockInstance, { variables, defaults }: StackConfiguration): Traced {
  const given = variables?.get(variableName(variable.block));
  const value = given && read(variable, given);
  if (value === undefined || takesDefaultForNull(variable, value)) {
    return defaults === "known" && !hasPlaceholder(variable) ? defaultOf(variable) : unknown(variable);
  }
  const converted = typed(variable, value);
  if (converted !== undefined) return hideSecret(variable, converted);
  const message = `The value of ${variable.address} does not fit its type, ${typeText(variable)}. Correct the value.`;
  throw new RefusedInput(message, given?.position);
}

/** @param argument Undefined when the call leaves it out. */
export function moduleVariable(variable: BlockInstance, argument: Traced | undefined): Traced {
  return argument === undefined || takesDefaultForNull(variable, argument)
    ? defaultOf(variable)
    : accept(variable, argument);
}

function read(variable: BlockInstance, given: VariableValue): Traced {
  if ("value" in given) return given.value as Term;
  // As in Terraform, the text is a string unless the variable asks for a collection or for `any`.
  const type = typeOf(variable);
  if (type === undefined || (typeof type === "string" && type !== "any")) return given.text;

  const { evaluator } = variable;
  const value = evaluator.evaluate(`\${${given.text}\n}`, { lookUp: () => evaluator.failure("a reference") });
  if (!(plain(value) instanceof Opaque)) return value;
  throw new RefusedInput(
    `The value of ${variable.address} is not a literal of its type, ${typeText(variable)}. Write it as in a .tfvars file, such as ["a"] or { a = "b" }, and keep the shell from removing the quotes.`,
    given.position,
  );
}

function takesDefaultForNull({ block }: BlockInstance, value: Traced): boolean {
  return peel(value) === null && textOf(block.body.nullable as Term) === "false";
}

/** A default such as "<resource group>" only shows what to give, and nobody deploys it. */
function hasPlaceholder({ block: { body } }: BlockInstance): boolean {
  return typeof body.default === "string" && /^<[^<>]+>$/.test(body.default);
}

function defaultOf(variable: BlockInstance): Traced {
  const value = variable.block.body.default as Term | undefined;
  return value === undefined ? unknown(variable) : accept(variable, value);
}

function accept(variable: BlockInstance, value: Traced): Traced {
  const converted = typed(variable, value);
  return converted === undefined
    ? variable.evaluator.anonymous(`${variable.address}, whose value does not fit its type`)
    : hideSecret(variable, converted);
}

function typed(variable: BlockInstance, value: Traced): Traced | undefined {
  const type = typeOf(variable);
  return type === undefined ? value : convert(value, type);
}

function hideSecret(variable: BlockInstance, value: Traced): Traced {
  return isSensitive(variable) && revealsSecret(value) ? unknown(variable) : value;
}

/**
 * Whether a sensitive value must be hidden. An empty value reveals nothing, and nor does a reference to an attribute
 * that only an apply fills in.
 */
export function revealsSecret(value: Traced): boolean {
  const secret = peel(value);
  const isReference = secret instanceof Opaque && secret.provenance.pending !== undefined;
  return secret !== null && secret !== "" && !isReference;
}

function unknown(variable: BlockInstance): Opaque {
  const { address, stack } = variable;
  const cause = `the ${isSensitive(variable) ? "sensitive " : ""}variable ${address}`;
  return new Opaque(cause, symbolFor(`${stack} ${address}`), { sources: [{ instance: variable, attribute: "" }] });
}

// Each type is parsed once, because all the instances of a module share its variable blocks.
const types = new WeakMap<object, Type | undefined>();

function typeOf({ block }: BlockInstance): Type | undefined {
  const { type } = block.body;
  return cached(types, block, () => (typeof type === "string" ? parseType(type) : undefined));
}

const LONGEST_TYPE = 200;

function typeText({ block }: BlockInstance): string {
  const text = bare(block.body.type).replace(/\s+/g, " ");
  return text.length > LONGEST_TYPE ? `${text.slice(0, LONGEST_TYPE)}...` : text;
}
