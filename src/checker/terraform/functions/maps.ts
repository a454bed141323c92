import { cached } from "../../../core/common/memoize";
import { Opaque } from "../instance";
import { atMost, identityOf, OpenObject, peel, Referenced, type Traced } from "../traced";
import { pairsOf } from "../values/access";
import { asTexts, convertTo } from "../values/conversion";
import { equals } from "../values/equality";
import { reserveElements, spend } from "../values/limits";
import { whyMissing } from "../values/missing-attribute";
import { asItems, asRecord, asText, isNull } from "../values/operands";
import { keysOf } from "../values/order";
import { refuse, undecided } from "../values/outcomes";
import { declare, kindOf, listOf, mentions, sameType, type Type, typeOf, withUnsureType } from "../values/type";
import { asList, elementTypeOf, indexable, some } from "./lists";
import { type FunctionTable, variadic } from "./signature";

/** A list for a map, and a tuple for an object. */
function listed(source: Traced, element: () => Type, items: Traced[]): Traced {
  const kind = kindOf(source);
  return kind === "map" ? listOf(element(), items) : kind === "object" ? items : withUnsureType(items);
}

function keys(map: Traced): Traced {
  const names = keysOf(asRecord(map));
  spend(names.length / 8);
  return listed(map, () => "string", [...names]);
}

function values(map: Traced): Traced {
  spend(keysOf(asRecord(map)).length);
  return listed(
    map,
    () => elementTypeOf(map),
    pairsOf(map).map(([, value]) => value),
  );
}

function lookup(map: Traced, key: Traced, ...fallbacks: Traced[]): Traced {
  const name = asText(key);
  const bare = peel(map);
  const record = bare instanceof OpenObject ? {} : asRecord(map);
  const kind = bare instanceof OpenObject ? "object" : kindOf(map);
  const [fallback] = fallbacks.map((one) =>
    kind === "map" ? convertTo(one, elementTypeOf(map)) : kind === "unsure" ? withUnsureType(one) : one,
  );
  const found =
    bare instanceof OpenObject ? bare.attribute(name) : Object.hasOwn(record, name) ? record[name] : undefined;
  if (found !== undefined) return found;
  return map instanceof Referenced ? undecided() : fallback === undefined ? refuse(whyMissing(record, name)) : fallback;
}

function merge(...maps: Traced[]): Traced {
  const outlines = maps.map(peel).map((map) => (map instanceof Opaque ? map.provenance.atMost : undefined));
  const merged = mergeKnown(maps.map((map, at) => outlines[at] ?? map));
  const unknown = maps.map(peel).find((map) => map instanceof Opaque);
  if (!unknown) return merged;
  return atMost(asRecord(merged), unknown.derive(`merge ${maps.map((map) => identityOf(map)).join(" ")}`));
}

function mergeKnown(maps: readonly Traced[]): Traced {
  const nulls = maps.filter(isNull).map(kindOf);
  if (nulls.some((kind) => !["any", "unsure", "map", "object"].includes(kind))) undecided();
  const records = maps.filter((map) => !isNull(map)).map(asRecord);
  if (records.length === 0 && maps.length > 0 && nulls.every((kind) => kind === "object")) undecided();
  reserveElements(records.reduce((sum, record) => sum + keysOf(record).length, 0));
  const merged = Object.fromEntries(records.flatMap((record) => Object.entries(record)));
  const kinds = maps.map(kindOf);
  if (maps.length === 0 || kinds.includes("object") || kinds.includes("any")) return merged;
  const types = maps.map(typeOf);
  if (types.some((type) => mentions(type, "unsure"))) return declare(merged, "unsure");
  const areAlike = types.every((type) => sameType(type, types[0]!));
  return areAlike ? declare(merged, { kind: "map", element: elementTypeOf(maps[0]!) }) : merged;
}

function zipmap(names: Traced, list: Traced): Traced {
  const [texts, items] = [asTexts(names), indexable(list)];
  if (texts.length !== items.length) refuse();
  const record = Object.fromEntries(texts.map((name, at) => [name, items[at]!]));
  if (kindOf(list) === "tuple") return record;
  return declare(record, kindOf(list) === "list" ? { kind: "map", element: elementTypeOf(list) } : "unsure");
}

function transpose(map: Traced): Traced {
  const holders = new Map<string, Traced[]>();
  for (const key of keysOf(asRecord(map))) {
    for (const name of asTexts(asRecord(map)[key]!)) {
      cached(holders, name, () => listOf("string", [])).push(key);
    }
  }
  return declare(Object.fromEntries(holders), { kind: "map", element: { kind: "list", element: "string" } });
}

function matchkeys(list: Traced, keyList: Traced, searchList: Traced): Traced {
  const [items, names, wanted] = [asList(list), asList(keyList), asList(searchList)];
  if (!sameType(typeOf(names), typeOf(wanted))) undecided();
  if (asItems(items).length !== asItems(names).length) refuse();
  const isWanted = asItems(names).map((name) => some(asItems(wanted), (other) => equals(name, other)));
  return listOf(
    elementTypeOf(items),
    asItems(items).filter((_, at) => isWanted[at]),
  );
}

export const MAP_FUNCTIONS: FunctionTable = {
  keys,
  lookup: variadic(lookup, 3),
  matchkeys,
  merge: variadic(merge),
  transpose,
  values,
  zipmap,
};
