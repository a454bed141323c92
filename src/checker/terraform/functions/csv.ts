import type { Traced } from "../traced";
import { reserveElements } from "../values/limits";
import { refuse, refused, undecidedBecause } from "../values/outcomes";
import { listOf, type Type } from "../values/type";
import { csvLibrary } from "./libraries";

export function csvdecode(text: string): Traced {
  // The library takes a NUL after a closing quote for the end of the text.
  if (text.includes("\0")) undecidedBecause("CSV with NUL characters, as UTF-16 has");
  const [names, ...rows] = recordsIn(text);
  if (!names) return refuseCsv("no header line");
  if (new Set(names).size < names.length) refuseCsv("two columns of one name, or of none, in its first line");
  reserveElements(rows.length);
  const attributes = new Map<string, Type>(names.map((name) => [name, "string"]));
  return listOf(
    { kind: "object", attributes },
    rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]!]))),
  );
}

/** As in Go's encoding/csv, CRLF becomes LF even between quotes, and a lone CR is data unless it ends the text. */
function recordsIn(text: string): string[][] {
  const { parse, CsvError } = csvLibrary();
  try {
    return parse(text.replace(/\r(?=\n|$)/g, ""), { record_delimiter: "\n", skip_empty_lines: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The library's message quotes the field, which could be a secret.
    const isUneven = error.code === "CSV_RECORD_INCONSISTENT_FIELDS_LENGTH";
    const fault = isUneven ? "another number of fields than its first line" : "a misplaced quote";
    return refuseCsv(faultOfSaving(text) ?? `${fault} at line ${Number(error.lines)}`);
  }
}

/** How a spreadsheet saved the text, where that is what makes it fail. */
function faultOfSaving(text: string): string | undefined {
  if (text.startsWith('\uFEFF"')) return "a byte order mark before its first quote";
  const header = text.split("\n", 1)[0]!;
  if (/\r./.test(header)) return "carriage returns alone as line endings";
  return /[;\t|]/.test(header) && !header.includes(",") ? "semicolons, tabs or bars in place of commas" : undefined;
}

function refuseCsv(fault: string): never {
  return refuse(refused(`CSV with ${fault}`));
}
