// What go-cty-yaml makes of an unquoted scalar: YAML 1.1's booleans and timestamps, with YAML 1.2's numbers.
import { symbolFor } from "../../../../core/address/symbol";
import { Opaque } from "../../instance";
import type { Traced } from "../../traced";
import { parseNumber } from "../../values/numbers";
import { Undecided, undecidedBecause } from "../../values/outcomes";

const WORDS = new Map<string, boolean | null>([
  ...spellings(["y", "yes", "on", "true"], true),
  ...spellings(["n", "no", "off", "false"], false),
  ...spellings(["", "~", "null"], null),
]);
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
const OTHER_BASE = /^(0o[0-7]+|0x[\da-fA-F]+)$/;
const INFINITE_OR_BINARY_EXPONENT = /^([-+]?\.(inf|Inf|INF)|\.\d+[pP][-+]?\d+)$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[-+]\d\d:\d\d)?)?$/;

let oddNumbers = 0;

function spellings<T>(words: readonly string[], value: T): [string, T][] {
  const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
  return words.flatMap((word) => [word, capitalized(word), word.toUpperCase()]).map((word) => [word, value]);
}

export function isNotANumber(text: string): boolean {
  return /^\.(nan|NaN|NAN)$/.test(text);
}

export function plainScalar(text: string): Traced {
  if (WORDS.has(text)) return WORDS.get(text)!;
  if (DECIMAL.test(text)) return numberFrom(text);
  if (OTHER_BASE.test(text)) return Number.isSafeInteger(Number(text)) ? Number(text) : oddNumber();
  return INFINITE_OR_BINARY_EXPONENT.test(text) ? oddNumber() : (timestampFrom(text) ?? text);
}

function numberFrom(text: string): Traced {
  try {
    return parseNumber(text);
  } catch (error) {
    if (error instanceof Undecided) return oddNumber();
    throw error;
  }
}

/** Only this value is unknown, so that a long ID does not hide the rest of its file. */
function oddNumber(): Opaque {
  return new Opaque("a number in YAML that is too large or too small", symbolFor(`YAML number ${oddNumbers++}`));
}

/** The time in RFC 3339's form, to the second. Undefined for a text that is not a valid time. */
function timestampFrom(text: string): string | undefined {
  const match = TIMESTAMP.exec(text);
  if (!match) return undefined;
  const [, year, month, day, separator = " ", hour, minute, second, zone] = match;
  if (separator.startsWith(" ") !== (zone === undefined)) return undefined;
  const two = (digits = "0"): string => digits.padStart(2, "0");
  const time = `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}:${two(second)}`;
  // JavaScript rolls 30 February over into March.
  if (!(new Date(`${time}Z`).toJSON() as string | null)?.startsWith(time)) return undefined;
  if (zone === undefined || /^(Z|.00:00)$/.test(zone)) return `${time}Z`;
  if (zone.endsWith(":60")) undecidedBecause("YAML with a time zone of 60 minutes");
  return /^.([01]\d|2[0-4]):[0-5]\d$/.test(zone) ? time + zone : undefined;
}
