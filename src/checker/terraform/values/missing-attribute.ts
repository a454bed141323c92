import type { TracedRecord } from "../traced";
import { spend } from "./limits";
import { keysOf } from "./order";
import { refused } from "./outcomes";

/** Only the first keys are searched, since `try` may miss in a large map many times over. */
const KEYS_SEARCHED = 100;

/**
 * Why a row lacks a column that its CSV file seems to have. `csvdecode` takes a header as it is, however a spreadsheet
 * saved it. Undefined when no key is the name in disguise.
 */
export function whyMissing(record: TracedRecord, name: string): string | undefined {
  if (Object.hasOwn(record, `\uFEFF${name}`)) {
    return refused("a CSV column whose name starts with the file's byte order mark (save it as UTF-8 without one)");
  }
  const keys = keysOf(record).slice(0, KEYS_SEARCHED);
  const similar = keys.filter((key) => key.includes(name));
  spend(keys.length / 10);
  if (keys.some((key) => key.length === name.length && key.toLowerCase() === name.toLowerCase())) {
    return refused("a key or CSV column whose name is in another letter case");
  }
  if (similar.some((key) => key.trim() === name)) {
    return refused("a key or CSV column that has white space around its name");
  }
  return similar.some((key) => key.split(/[;\t|]/).some((column) => column.trim() === name))
    ? refused("a column of a CSV file that has semicolons, tabs or bars in place of commas")
    : undefined;
}
