import { isKnown, type Value } from "../model/value";

export const UNKNOWN = "unknown";

/** The symbols of resource keys, and cdktf's tokens. */
const PLACEHOLDER = /⟨[^\s⟩]*⟩?|⟩|[$#]\{TfToken\[[^\]]*\]\}/g;

/** Line breaks, and the controls that hide or reorder the text around them. */
const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu;

export function shown(value: Value<{ readonly text: string }>): string {
  return isKnown(value) ? value.text : UNKNOWN;
}

/** A copy of plain data in which every string is one line, with nothing internal in it. */
export function presentable<T>(data: T): T {
  if (typeof data === "string") return data.replace(PLACEHOLDER, `(${UNKNOWN})`).replace(CONTROLS, " ") as T;
  if (Array.isArray(data)) return data.map(presentable) as T;
  if (typeof data !== "object" || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, presentable(value)])) as T;
}
