import type { Traced } from "../traced";
import { reserveCharacters, reserveElements } from "../values/limits";
import { OverLimit, refuse } from "../values/outcomes";
import { CIDR_FUNCTIONS } from "./cidr";
import { ENCODING_FUNCTIONS } from "./encoding";
import { FORMAT_FUNCTIONS } from "./format";
import { LIST_FUNCTIONS } from "./lists";
import { MAP_FUNCTIONS } from "./maps";
import { NUMERIC_FUNCTIONS } from "./numeric";
import { PATH_FUNCTIONS } from "./paths";
import { REGEX_FUNCTIONS } from "./regex";
import { SET_FUNCTIONS } from "./sets";
import type { TerraformFunction } from "./signature";
import { STRING_FUNCTIONS } from "./strings";
import { TYPE_FUNCTIONS } from "./types";

/** The functions that depend on their arguments alone. See files.ts for those that concern files. */
export const FUNCTIONS: ReadonlyMap<string, TerraformFunction> = new Map(
  Object.entries({
    ...CIDR_FUNCTIONS,
    ...ENCODING_FUNCTIONS,
    ...FORMAT_FUNCTIONS,
    ...LIST_FUNCTIONS,
    ...MAP_FUNCTIONS,
    ...NUMERIC_FUNCTIONS,
    ...PATH_FUNCTIONS,
    ...REGEX_FUNCTIONS,
    ...SET_FUNCTIONS,
    ...STRING_FUNCTIONS,
    ...TYPE_FUNCTIONS,
  }),
);

/** Arguments are passed on the stack. */
const MAX_ARGUMENTS = 20_000;

export function invoke(run: TerraformFunction, args: readonly Traced[]): Traced {
  if (args.length < run.length || args.length > (run.mostArguments ?? run.length)) refuse();
  if (args.length > MAX_ARGUMENTS) throw new OverLimit(`a call past the limit of ${MAX_ARGUMENTS} arguments`);
  reserveElements(args.length);
  const result = run(...args);
  if (typeof result !== "string") return result;
  reserveCharacters(result.length);
  return result.normalize();
}
