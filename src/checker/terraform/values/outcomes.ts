// The three ways in which an operation gives no value.
import type { Opaque } from "../instance";

/** Terraform fails here, whatever the unknown values turn out to be. `try` and `can` catch only this error. */
export class Refusal extends Error {}

/**
 * Terraform may have a value, but the checks cannot tell it. Either an operand is `unknown`, or this evaluator does not
 * reproduce what Terraform does with these operands.
 */
export class Undecided extends Error {
  constructor(
    readonly unknown?: Opaque,
    cause?: string,
  ) {
    super(cause);
  }
}

/** Ends the whole evaluation. Its message is a noun phrase that names the limit. */
export class OverLimit extends Error {}

export function refuse(cause?: string): never {
  throw new Refusal(cause);
}

/** A finding advises correcting the configuration, and not saving a plan, when its cause ends in these words. */
export function refused(fault: string): string {
  return `${fault}, which Terraform will refuse`;
}

export function undecided(unknown?: Opaque): never {
  throw new Undecided(unknown);
}

/** @param cause A noun phrase that names what the checks cannot tell, and why. */
export function undecidedBecause(cause: string): never {
  throw new Undecided(undefined, cause);
}

/** Turns a `Refusal` into `Undecided`, for a step that can fail in Terraform without failing the whole expression. */
export function orUndecided<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) undecided();
    throw error;
  }
}
