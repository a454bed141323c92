/** Input that cannot be read. Its message is for the user, and never quotes a value, which could be a secret. */
export class InputError extends Error {
  static at(file: string, line: number | undefined, problem: string): InputError {
    return new InputError(`${file}${line === undefined ? "" : `:${line}`}: ${problem}`);
  }
}

/** Gives the error in place of throwing it, for where one faulty folder must not hide the others. */
export function orInputError<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
