import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { Evaluator, type Scope } from "../../src/checker/terraform/evaluator";
import { Opaque } from "../../src/checker/terraform/instance";
import { plain, type Traced } from "../../src/checker/terraform/traced";
import { convert, parseType } from "../../src/checker/terraform/types";
import { SEEDED } from "../support/arbitraries";
import { anyExpression, HIDEABLE_LOCALS } from "../support/expressions";
import { AWKWARD, CONVERSIONS, KNOWN, REFUSED } from "./expressions/table";
import { agrees, askTerraform, block, FAILS, isKnown } from "./support/console";

// The first run also installs the tools.
jest.setTimeout(10 * 60_000);

const LOCALS = block("locals", Object.entries(HIDEABLE_LOCALS));

/** The expressions as the HCL parser passes them on. It runs apart, since its WebAssembly outlives a test. */
function asJson(expressions: string[]): unknown[] {
  const script = `require("@cdktn/hcl2json").parse("main.tf", fs.readFileSync(0, "utf8"))
    .then(({ locals }) => process.stdout.write(JSON.stringify(locals[0]), () => process.exit()))`;
  const input = block(
    "locals",
    expressions.map((expression, n) => [`e${n}`, expression]),
  );
  const values = JSON.parse(
    execFileSync(process.execPath, ["-e", script], { input, encoding: "utf8", maxBuffer: 1e8 }),
  );
  return expressions.map((_, n) => values[`e${n}`]);
}

function evaluateAll(written: unknown[], hidesLocals = false): Traced[] {
  const evaluator = new Evaluator();
  const scope: Scope = {
    lookUp: (_, [name, ...keys]) => {
      const source = HIDEABLE_LOCALS[name as keyof typeof HIDEABLE_LOCALS];
      const value = hidesLocals ? new Opaque("a local", `⟨${name}⟩`) : evaluator.evaluate(`\${${source}}`, scope);
      return evaluator.index(value, keys);
    },
  };
  return written.map((value) => evaluator.evaluate(value, scope));
}

interface Comparison {
  readonly expression: string;
  readonly ours: Traced;
  readonly theirs: unknown;
  /** Ours, with every local unknown. */
  readonly blind: Traced;
}

async function compare(expressions: string[]): Promise<Comparison[]> {
  const [written, answers] = [asJson(expressions), await askTerraform(expressions, LOCALS)];
  const [ours, blind] = [evaluateAll(written), evaluateAll(written, true)];
  return expressions.map((expression, n) => ({ expression, ours: ours[n]!, theirs: answers[n], blind: blind[n]! }));
}

function describeAll(comparisons: Comparison[], side: "ours" | "blind" = "ours"): string[] {
  const show = (value: unknown) => (value === FAILS ? "an error" : JSON.stringify(value));
  return comparisons.map((one) => `${one.expression} is ${show(one.theirs)}, not ${show(plain(one[side]))}`);
}

const wrongAmong = (comparisons: Comparison[]) => describeAll(comparisons.filter((c) => !agrees(c.ours, c.theirs)));

test("the hand-written expressions have Terraform's values", async () => {
  const decided = [...KNOWN, ...REFUSED.map((expression) => `can(${expression})`)];
  const comparisons = await compare([...decided, ...AWKWARD]);

  expect(wrongAmong(comparisons)).toEqual([]);
  expect(describeAll(comparisons.slice(0, decided.length).filter(({ ours }) => !isKnown(ours)))).toEqual([]);
  expect(comparisons.slice(KNOWN.length, decided.length).filter(({ theirs }) => theirs !== false)).toEqual([]);
});

test("a variable's value is converted as Terraform converts it", async () => {
  const variables = CONVERSIONS.map(([type, value], n) =>
    block(`variable "v${n}"`, [
      ["type", type],
      ["default", value],
    ]),
  );
  const values = evaluateAll(asJson(CONVERSIONS.map(([, value]) => value)));
  const types = asJson(CONVERSIONS.map(([type]) => type));
  const converted = values.map((value, n) => plain(convert(value, parseType(types[n] as string)!)!));

  const references = CONVERSIONS.map((_, n) => `var.v${n}`);
  expect(converted).toEqual(await askTerraform(references, variables.join("")));
});

describe("generated expressions", () => {
  let comparisons: Comparison[];
  beforeAll(async () => {
    const seed = Number(process.env.EXPRESSION_SEED ?? SEEDED.seed);
    // The HCL parser turns a literal null in a template into the text "null" before the evaluator sees it.
    const readable = anyExpression.filter((expression) => !/\$\{~?\(*null\)*~?\}/.test(expression));
    const expressions = [...new Set(fc.sample(readable, { seed, numRuns: 5000 }))];
    // An error that is not Terraform's would be hidden as an unknown, and can() brings it out.
    comparisons = await compare(expressions.flatMap((expression) => [expression, `can(${expression})`]));
  });

  test("have no wrong value, and none where Terraform fails", () => {
    expect(wrongAmong(comparisons)).toEqual([]);
  });

  test("have no wrong value when their inputs are unknown", () => {
    const valid = comparisons.filter(({ theirs }) => theirs !== FAILS);
    const wrong = valid.filter(({ blind, theirs }) => !agrees(blind, theirs));
    expect(describeAll(wrong, "blind")).toEqual([]);
  });

  test("are nearly all known", () => {
    const valid = comparisons.filter(({ expression, theirs }) => theirs !== FAILS && !expression.startsWith("can("));
    expect(valid.length).toBeGreaterThan(2000);
    expect(valid.filter(({ ours }) => isKnown(ours)).length / valid.length).toBeGreaterThan(0.96);
  });
});
