import { Opaque, type Term } from "../instance";
import {
  attributesOf,
  descend,
  Failure,
  identityOf,
  itemsOf,
  OpenObject,
  peel,
  Referenced,
  SPLAT,
  type Traced,
} from "../traced";
import { convertTo, unwritten } from "./conversion";
import { deeper, spend } from "./limits";
import { whyMissing } from "./missing-attribute";
import { asInteger, asItems, asRecord, asText } from "./operands";
import { keysOf } from "./order";
import { refuse, undecided } from "./outcomes";
import { kindOf, listOf, partsOf, type Type, typeOf, withUnsureType } from "./type";

/** The part of a value that the keys lead to. */
export function select(whole: Traced, keys: readonly Term[]): Traced {
  let traced = whole;
  for (const [at, key] of keys.entries()) {
    if (key === SPLAT) return deeper(() => splat(traced, keys.slice(at + 1)));
    if (peel(traced) instanceof Opaque || key instanceof Opaque) {
      const part = descend(traced, keys.slice(at))!;
      return part instanceof Failure ? refuse(part.cause) : part;
    }
    traced = traced instanceof Referenced ? partOfArgument(traced, key) : element(traced, key);
  }
  return traced;
}

function element(traced: Traced, key: Term): Traced {
  const items = itemsOf(traced);
  const record = attributesOf(traced);
  let found: Traced | undefined;
  if (items && kindOf(traced) !== "set") found = items[asInteger(key)];
  if (record && Object.hasOwn(record, asText(key))) found = record[asText(key)];
  return found === undefined ? refuse(record && whyMissing(record, asText(key))) : found;
}

function partOfArgument(argument: Referenced, key: Term): Traced {
  const found = descend(argument, [key]);
  if (found === undefined) return unwritten(argument, identityOf(key));
  const value = peel(found);
  if (found instanceof Referenced || !(itemsOf(value) ?? attributesOf(value))) return found;
  const { instance, attribute } = argument.reference;
  return new Referenced(value, { instance, attribute: typeof key === "string" ? `${attribute}.${key}` : attribute });
}

function splat(traced: Traced, keys: readonly Term[]): Traced {
  const [value, kind] = [peel(traced), kindOf(traced)];
  if (value === null) return ["list", "set", "tuple"].includes(kind) ? refuse() : [];
  const isSingle = kind === "string" || value instanceof OpenObject;
  if (value instanceof Opaque && !isSingle) return descend(value, [SPLAT, ...keys]) ?? undecided(value);
  if (!itemsOf(value)) return [select(traced, keys)];
  spend(asItems(traced).length * (keys.length + 1));
  const results = asItems(traced).map((item) => select(item, keys));
  if (kind === "tuple") return results;
  if (kind === "unsure") return withUnsureType(results);
  if (results.length > 0) return convertTo(results, { kind: "list", element: "any" });
  return listOf(keys.reduce<Type>(typeUnder, partsOf(typeOf(traced))[0]!), []);
}

/**
 * The type that a key leads to. Terraform refuses a splat that does not fit the element type, even for an empty list.
 */
function typeUnder(type: Type, key: Term): Type {
  if (type === "any" || type === "unsure") return type;
  if (key === SPLAT || key instanceof Opaque) return "unsure";
  if (typeof type === "string" || type.kind === "set") return refuse();
  if (type.kind === "object") return type.attributes.get(asText(key)) ?? refuse();
  if (type.kind === "map") return type.element;
  const index = asInteger(key);
  return type.kind === "tuple" ? (type.elements[index] ?? refuse()) : type.element;
}

/** A collection's keys and values in Terraform's order. A set's elements are their own keys. */
export function pairsOf(collection: Traced): (readonly [key: Traced, value: Traced])[] {
  if (itemsOf(collection)) {
    const isSet = kindOf(collection) === "set";
    return asItems(collection).map((item, at) => [isSet ? item : at, item]);
  }
  const record = asRecord(collection);
  return keysOf(record).map((key) => [key, record[key]!]);
}
