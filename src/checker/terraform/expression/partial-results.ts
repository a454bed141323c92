import { Opaque, type Provenance } from "../instance";
import { itemsOf, peel, plain, type Traced } from "../traced";

/** The unknown result of a call, with those operands from which a reader can still tell something of it. */
export function withOperands(result: Opaque, name: string, operands: readonly Traced[]): Opaque {
  const kept = keptOperands(name, operands);
  return kept ? new Opaque(result.cause, result.text, { ...result.provenance, ...kept }) : result;
}

function keptOperands(name: string, operands: readonly Traced[]): Provenance | undefined {
  const [first = null, second = null] = operands;
  if (name === "jsonencode") return { jsonOf: plain(first) };
  if (name === "concat") return { itemsFrom: operands.map(plain) };
  // The index wraps around, so in a list of one it does not matter.
  const items = name === "element" && peel(second) instanceof Opaque ? itemsOf(first) : undefined;
  return items?.length === 1 ? { itemsFrom: items.map(plain) } : undefined;
}
