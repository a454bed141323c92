import { join } from "node:path";
import { InputError } from "../checker/disk/input-error";
import { RefusedInput } from "../checker/terraform/refused-input";

/**
 * A `RefusedInput` has a path relative to the checked folder. This rethrows it with a path from the working directory.
 */
export function withInputErrors<T>(folder: string, evaluate: () => T): T {
  try {
    return evaluate();
  } catch (error) {
    throw error instanceof RefusedInput ? asInputError(folder, error) : error;
  }
}

export function asInputError(folder: string, { message, position }: RefusedInput): InputError {
  return position ? InputError.at(join(folder, position.file), position.line, message) : new InputError(message);
}
