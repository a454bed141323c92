import { createHash } from "node:crypto";
import { attributesOf, itemsOf, peel, Referenced, type Traced } from "../traced";
import { deeper, joinWithinLimit, spend } from "../values/limits";
import { asText, known } from "../values/operands";
import { keysOf } from "../values/order";
import { refuse, refused, undecided } from "../values/outcomes";
import { kindOf } from "../values/type";
import type { FunctionTable, TerraformFunction } from "./signature";

function quote(text: string): string {
  // How Go escapes a backspace and a form feed depends on its version.
  if (/[\b\f]/.test(text)) undecided();
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, escape);
}

export function jsonencode(traced: Traced): string {
  const value = peel(known(traced));
  const [items, record] = [itemsOf(value), attributesOf(value)];
  const enclose = (open: string, parts: () => string[], close: string): string =>
    open + joinWithinLimit(deeper(parts), ",") + close;
  if (value === null) return "null";
  if (items) return enclose("[", () => items.map(jsonencode), "]");
  // A resource's block has more attributes than are written.
  if (record && traced instanceof Referenced) undecided();
  if (record) return enclose("{", () => keysOf(record).map((key) => `${quote(key)}:${jsonencode(record[key]!)}`), "}");
  spend(1);
  if (kindOf(traced) === "unsure") undecided();
  return typeof value === "string" ? quote(asText(value)) : asText(traced);
}

export function jsondecode(text: string): Traced {
  if (text.startsWith("\uFEFF")) refuse(refused("JSON that starts with a byte order mark"));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // Terraform reads some texts that only begin as JSON.
    return /^\s*([[{"\d-]|true|false|null)/.test(text) ? undecided() : refuse();
  }
  const outsideStrings = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, "");
  // JavaScript rounds long numbers, keeps half a surrogate pair, and lets a repeated key replace the first.
  if (/[\d.]{16}|\d[eE]/.test(outsideStrings) || /\\ud[89a-f]/i.test(text)) undecided();
  const tally = { keys: 0 };
  const result = decoded(value, tally);
  return tally.keys === outsideStrings.split(":").length - 1 ? result : undecided();
}

function decoded(value: unknown, tally: { keys: number }): Traced {
  if (typeof value === "string") return value.normalize();
  if (typeof value !== "object" || value === null) return value as Traced;
  return deeper(() => {
    if (Array.isArray(value)) return value.map((item) => decoded(item, tally));
    const entries = Object.entries(value).map(([key, item]) => [key.normalize(), decoded(item, tally)] as const);
    tally.keys += entries.length;
    return Object.fromEntries(entries);
  });
}

function base64decode(source: Traced): string {
  const encoded = asText(source);
  const text = Buffer.from(encoded, "base64").toString();
  // Node skips what is not Base64 or UTF-8, where Terraform may fail.
  return Buffer.from(text).toString("base64") === encoded ? text : undecided();
}

function digest(algorithm: string): TerraformFunction {
  return (text) => createHash(algorithm).update(asText(text)).digest("hex");
}

export const ENCODING_FUNCTIONS: FunctionTable = {
  base64decode,
  base64encode: (text) => Buffer.from(asText(text)).toString("base64"),
  jsonencode,
  md5: digest("md5"),
  sha1: digest("sha1"),
  sha256: digest("sha256"),
};
