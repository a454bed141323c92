import { referencesIn } from "../references";
import type { Traced } from "../traced";
import { select } from "../values/access";
import { spend } from "../values/limits";
import { asRecord } from "../values/operands";
import { Refusal, refuse, refused, undecidedBecause } from "../values/outcomes";
import { onceForEachText } from "../values/text-cache";
import { parseTemplate } from "./parser";
import type { Expression } from "./syntax";

const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;
/** Terraform's scanner stops looking for `${` after a lone CR, and splits a CRLF after a `$` or `%`, which a `~` shows. */
const ODD_RETURN = /\r(?!\n)|[$%]\r\n[$%]\{~/;

/** The template of a `templatefile` or a `templatestring`, with all that its names can stand for. */
export interface GivenTemplate {
  readonly expression: Expression;
  readonly variables: ReadonlyMap<string, Traced>;
}

const parse = onceForEachText((text) => {
  spend(text.length);
  const source = text.replace(/^\uFEFF/, "");
  const names = new Set(referencesIn(source).map(({ root }) => root));
  return { expression: parseTemplate(source), names, hasOddReturn: ODD_RETURN.test(source) };
});

/** @param description Names the template in a cause, which quotes nothing of its text. */
export function givenTemplate(text: string, vars: Traced, description: string): GivenTemplate {
  const keys = Object.keys(asRecord(vars));
  spend(keys.length);
  if (!keys.every((key) => IDENTIFIER.test(key)))
    refuse(refused(`${description} with a key in its vars that is not a name`));
  const { expression, names, hasOddReturn } = parse(text);
  if (hasOddReturn) undecidedBecause(`${description}, which has a carriage return in an unusual place`);
  if (expression.kind === "unreadable") undecidedBecause(`${description}, which does not parse`);
  try {
    // Terraform asks for every name, even one in a branch that is not taken.
    return { expression, variables: new Map(Array.from(names, (name) => [name, select(vars, [name])])) };
  } catch (error) {
    if (error instanceof Refusal) refuse(refused(`${description} with a name that its vars lack`));
    throw error;
  }
}
