import { AssignedTo } from "../../core/model/security";
import { Unknown, type Value } from "../../core/model/value";
import { type Instance, isList, joinedLists, Opaque, pendingOf, type Term } from "../terraform/instance";
import type { Fields, Format } from "./fields";
import { gapAt } from "./gaps";

/** The addresses that a rule lists. One of them is enough to match, so the parts of an unknown list are read one by one. */
export function ruleAddresses<T>(fields: Fields, name: string, format: Format<T>): Value<T>[] {
  const term = fields.term(name);
  if (!(term instanceof Opaque) || fields.repetition) return fields.list(name, format);
  return joinedLists(term).flatMap((part): Value<T>[] => {
    const owner = pooledOwner(part);
    if (owner) return [new AssignedTo(owner.origin.path, fromPool(fields, name, owner))];
    return fields.listIn(isList(part) || part instanceof Opaque ? part : term, name, format);
  });
}

/** A saved plan does not settle it: one that raises a count still shows the old ranges. */
export function fromPool(fields: Fields, name: string, owner: Instance): Unknown {
  const gap = { ...gapAt(owner), despitePlan: true };
  return new Unknown(fields.path, `${fields.shown(name)} comes from an IPAM pool during apply`, false, [gap]);
}

/** The subnet or VNet, if the list is all the ranges that its one pool assigns. */
function pooledOwner(list: Term): Instance | undefined {
  const { instance, attribute } = pendingOf(list) ?? {};
  if (attribute !== "ip_address_pool.allocated_ip_address_prefixes" || instance?.mode !== "resource") return undefined;
  const [pool, another] = instance.arguments.blocks("ip_address_pool");
  return pool?.known && !another && !instance.uncounted ? instance : undefined;
}
