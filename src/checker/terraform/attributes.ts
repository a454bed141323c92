// The value of a reference to an instance, or to one of its attributes.
import { symbolFor } from "../../core/address/symbol";
import { rootName } from "../../core/common/root-path";
import { dynamicBlocks, isOpenToPlan } from "./arguments";
import type { BlockInstance } from "./block-instance";
import { type Arguments, isRecord, Opaque, type Term, textOf } from "./instance";
import { type Bare, descend, itemsOf, OpenObject, peel, Referenced, SPLAT, type Traced } from "./traced";

/** The instance as an object, or the nested block of it that `within` leads to. */
export function objectOf(instance: BlockInstance, within: readonly Term[] = []): OpenObject {
  const { cause, text, provenance } = unknownPart(instance, within);
  return new OpenObject(cause, text, (keys) => attributeOf(instance, [...within, ...keys]), provenance);
}

function attributeOf(instance: BlockInstance, keys: readonly Term[]): Traced {
  const [name, ...inner] = keys as [string, ...Term[]];
  if (instance.mode === "module") return referenced(instance, keys, undefined);
  const answered = instance.answer && answerTo(instance, keys);
  if (answered !== undefined) return answered;
  const value = instance.traced(name);

  // A nested block has attributes that only the provider fills in, so what is written is not all of it.
  const isDynamic = dynamicBlocks(instance.block.body, name).length > 0;
  const generated = isDynamic && value === undefined ? generatedBlocks(instance, name) : undefined;
  const written = instance.block.body[name];
  const isBlock = isDynamic || (Array.isArray(written) && written.length > 0 && written.every(isRecord));
  const blocks = generated ?? (isBlock ? itemsOf(value) : undefined);
  if (blocks && (inner.length < 2 || inner[0] === SPLAT)) {
    const objects = blocks.map((_, index) => objectOf(instance, [name, index]));
    return descend(objects, inner) ?? unknownPart(instance, keys);
  }
  if (!generated) return referenced(instance, keys, value === undefined ? undefined : descend(value, inner));
  const [index, argument, ...rest] = inner;
  const term = typeof argument === "string" ? generated[Number(textOf(index))]?.get(argument)?.term : undefined;
  return referenced(instance, keys, term === undefined ? undefined : descend(term, rest));
}

/** What another root module holds for a data source's attribute. Undefined when it does not tell. */
function answerTo(lookUp: BlockInstance, keys: readonly Term[]): Traced | undefined {
  const [name, output, ...inner] = keys as [string, ...Term[]];
  const { found, remoteState } = lookUp;
  if (found) {
    const isId = /(^|_)id$/.test(name);
    // A plan shows what the data source read. Only an ID says more as a reference.
    if (!isId && lookUp.planned(name) !== undefined) return undefined;
    return name === "id" || found.type === lookUp.type ? attributeOf(found, keys) : undefined;
  }
  if (!remoteState || name !== "outputs") return undefined;
  if (output === undefined) return objectOf(lookUp, keys);
  const value = typeof output === "string" ? remoteState.output(output) : undefined;
  // A state leaves out an output that is null.
  if (value !== undefined && peel(value) !== null) return lookUp.evaluator.index(value, inner);
  const isOpen = typeof output !== "string" || lookUp.hasPlan;
  const root = rootName(lookUp.answer!.roots[0]!);
  return isOpen
    ? undefined
    : lookUp.evaluator.anonymous(`the output "${output}", which the root ${root} does not give`);
}

/**
 * The blocks that a `dynamic` block makes, but only if there is exactly one. Several blocks may be a set with another
 * order, and where there is none the provider may add a default.
 */
function generatedBlocks(instance: BlockInstance, name: string): Arguments[] | undefined {
  const blocks = instance.arguments.blocks(name);
  return blocks.length === 1 && blocks[0]!.known ? blocks : undefined;
}

function referenced(instance: BlockInstance, keys: readonly Term[], value: Traced | undefined): Traced {
  const found = peel(value ?? null) ?? computedPart(instance, keys);
  return new Referenced(found, { instance, attribute: attributeName(keys) });
}

/**
 * An attribute that only the provider fills in, taken from the plan if there is one. A resource's nested blocks stay
 * unknown, because they may hold IDs, which are better followed as references.
 */
function computedPart(instance: BlockInstance, keys: readonly Term[]): Bare {
  const [name, ...inner] = keys as [string, ...Term[]];
  const unknown = unknownPart(instance, keys);
  const whole = instance.planned(name);
  const planned = whole !== undefined && isOpenToPlan(unknown) ? peel(descend(whole, inner) ?? null) : null;
  return planned === null || (instance.mode === "resource" && [planned].flat().some(isRecord)) ? unknown : planned;
}

function unknownPart(instance: BlockInstance, keys: readonly Term[]): Opaque {
  const { address, mode, stack } = instance;
  const reference = { instance, attribute: attributeName(keys) };
  const cause = mode === "data" ? asCause(instance) : `${address}${reference.attribute && "."}${reference.attribute}`;
  const text = symbolFor(`${stack} ${address} ${keys.map(textOf).join(" ")}`);
  return new Opaque(cause, text, { pending: reference, sources: [reference] });
}

function asCause({ address, answer }: BlockInstance): string {
  const rivals = answer && answer.roots.length > 1 ? answer.roots.map(rootName).join(" or ") : undefined;
  return `the data source ${address}${rivals ? `, which the root ${rivals} could answer` : ""}`;
}

function attributeName(keys: readonly Term[]): string {
  return keys.filter((key) => typeof key === "string").join(".");
}
