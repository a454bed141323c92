import { InputError } from "./input-error";

/**
 * In megabytes. HCL has a low limit because it is slow to parse. JSON is quick to parse, and generated files can be
 * large.
 */
export const MAX_FILE_SIZE = { hcl: 1, json: 64, plan: 256 };

/** How many folders the search for roots looks into, and how many roots are read. */
export const MAX_FOLDERS = 200_000;
export const MAX_ROOTS = 5_000;

/** How deeply blocks, brackets and templates may be nested in one file. */
export const MAX_NESTING = 100;

/**
 * The most lines and `$` or `%` signs that one HCL string may have. The parser splits a string at each of them, and the
 * time that it takes to join the pieces grows with the square of their number. For the same reason, the squares for all
 * the strings of a file may not add up to more than the square of this limit.
 */
export const MAX_STRING_PIECES = 10_000;

export function tooManyPieces(file: string, line: number): InputError {
  const limit = `${MAX_STRING_PIECES.toLocaleString("en-US")} in one string, and fewer when a file has several so long`;
  const problem = `This string has too many lines and "$" or "%" signs to parse. The limit is ${limit}.`;
  return InputError.at(file, line, `${problem} Move the text to a file of its own, and read it with file().`);
}

export function nestedTooDeeply(file: string, line: number): InputError {
  return InputError.at(file, line, `This is nested more than ${MAX_NESTING} levels deep. Split it up.`);
}

export function exponentTooLarge(file: string, line: number): InputError {
  return InputError.at(file, line, "A number's exponent has more than four digits. Put it in quotes, if it is text.");
}
