import { symbolFor } from "../../core/address/symbol";
import { type Arguments, type Instance, isList, Opaque, type Term, textOf } from "../terraform/instance";
import { idText } from "./resource-ids";

/** The arguments that read back as they were written. azurerm 3 has the singular. */
const KEPT = ["name", "address_prefix", "address_prefixes", "security_group", "route_table_id"];

/** A VNet's `subnet` attribute, from its plain and dynamic blocks. Undefined when it has none. */
export function inlineSubnets(vnet: Instance): Term | undefined {
  const blocks = vnet.arguments.blocks("subnet");
  if (blocks.length === 0) return undefined;
  const ordered = inSetOrder(blocks);
  if (ordered) return ordered.map((block) => withId(vnet, block));
  const [unknown] = blocks.map(firstRange).filter((range) => range instanceof Opaque);
  const description = `${vnet.origin.path} subnet`;
  return unknown?.derive(description) ?? new Opaque(`the inline subnets of ${vnet.address}`, symbolFor(description));
}

/**
 * The blocks are a set. Terraform orders a set of objects by the text of their attributes, taken by name, and a subnet's
 * range comes first. Undefined when the ranges do not decide the order.
 */
function inSetOrder(blocks: readonly Arguments[]): readonly Arguments[] | undefined {
  if (blocks.length === 1 && blocks[0]!.known) return blocks;
  const byRange = new Map(blocks.map((block) => [firstRange(block), block]));
  const ranges = [...byRange.keys()].filter((range) => typeof range === "string");
  return ranges.length === blocks.length ? ranges.sort().map((range) => byRange.get(range)!) : undefined;
}

function firstRange(block: Arguments): Term | undefined {
  const ranges = (block.get("address_prefixes") ?? block.get("address_prefix"))?.term;
  return isList(ranges) ? ranges[0] : ranges;
}

function withId(vnet: Instance, block: Arguments): Term {
  const kept = Object.fromEntries(KEPT.map((name) => [name, block.get(name)?.term ?? null]));
  const id = new Opaque(`the inline subnets of ${vnet.address}`, `${idText(vnet)}/subnets/${textOf(kept.name)}`);
  return { ...kept, id };
}
