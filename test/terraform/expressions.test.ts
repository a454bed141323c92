// What real Terraform cannot be asked. test/validate/terraform-console.test.ts compares the known values with it.
import fc from "fast-check";
import { Evaluator, type Scope } from "../../src/checker/terraform/evaluator";
import { type Instance, Opaque } from "../../src/checker/terraform/instance";
import { referencesIn } from "../../src/checker/terraform/references";
import { itemsOf, OpenObject, plain, Referenced, type Traced } from "../../src/checker/terraform/traced";
import { convert, entriesOf, parseType } from "../../src/checker/terraform/types";
import { SEEDED } from "../support/arbitraries";
import { anyExpression } from "../support/expressions";
import { expand } from "./support";

const UNKNOWN = expect.any(Opaque);

function attribute(mode: string, name: string, value?: Traced): Referenced {
  const reference = { instance: { mode, address: "box.a" } as Instance, attribute: name };
  return new Referenced((value as never) ?? new Opaque(name, `⟨${mode} ${name}⟩`, { pending: reference }), reference);
}

function traced(expression: string, locals: Record<string, unknown> = {}): Traced {
  const evaluator = new Evaluator();
  const values: Record<string, Traced> = {
    hidden: new Opaque("the variable hidden", "⟨hidden⟩"),
    id: attribute("resource", "id"),
    fqdn: attribute("resource", "fqdn"),
    found: attribute("data", "id"),
    name: attribute("resource", "name", "first"),
    ranges: attribute("resource", "ranges", ["a"]),
    lid: attribute("resource", "lid", [{ size: 1 }]),
    module: new OpenObject("a module", "⟨module⟩", ([name]) => (name === "out" ? 1 : evaluator.failure("no output"))),
  };
  const scope: Scope = {
    lookUp: (_, [key, ...keys]) => {
      const name = typeof key === "string" ? key : "hidden";
      if (!Object.hasOwn(values, name)) values[name] = evaluator.evaluate(locals[name], scope);
      return evaluator.index(values[name]!, keys);
    },
  };
  return evaluator.evaluate(`\${${expression}}`, scope);
}

const evaluate = (expression: string, locals?: Record<string, unknown>) => plain(traced(expression, locals));

describe("beside an unknown", () => {
  test.each<[string, unknown]>([
    ['[for x in ["a", var.hidden] : upper(x)]', ["A", UNKNOWN]],
    ["merge({ a = var.hidden }, { b = 1 })", { a: UNKNOWN, b: 1 }],
    ['tolist(["a", var.hidden])', ["a", UNKNOWN]],
    ["length([var.hidden, 1])", 2],
    ['true ? "a" : var.hidden', "a"],
    ["false && var.hidden", false],
    ["var.hidden || true", true],
    ['contains([var.hidden, "a"], "a")', true],
    ["[var.hidden, 1] == [var.hidden, 2]", false],
    ['toset([{ a = "y", b = var.id }, { a = "x", b = var.id }])[*].a', ["x", "y"]],
    ['[var.id != null, var.id == "", "a${var.hidden}" == null, var.module == null]', [true, false, false, false]],
    ['length(compact([var.id, ""]))', 1],
    ["try({ a = var.hidden, b = 1 }, {}).b", 1],
    ['[can(var.id), try(var.module.other, "none"), lookup(var.module, "other", 2)]', [true, "none", 2]],
  ])("%s is still known", (expression, expected) => {
    expect(evaluate(expression)).toEqual(expected);
  });

  test.each([
    "var.hidden == null",
    "var.fqdn != null",
    "var.found != null",
    'var.id == "a"',
    "var.hidden ? 1 : 2",
    "(true ? 1 : var.hidden) == 1",
    "jsonencode(true ? [1] : var.hidden)",
    'var.ranges == ["a"]',
    'length(toset(["a", var.hidden]))',
    "length(flatten([var.hidden]))",
    "[for x in [1] : x if var.hidden]",
    "can(var.hidden.a)",
    "can(tonumber(var.hidden))",
    "can(true ? 1 : var.hidden)",
    'try([var.hidden.a, 1], ["a", 2])[1]',
    'try(var.lid[0].colour, "none")',
    'try(one(var.lid).colour, "none")',
    'lookup(var.lid[0], "colour", "none")',
    'try(yamlencode("a"), "none")',
    'can(provider::azurerm::parse_resource_id("a"))',
  ])("%s is not guessed", (expression) => {
    expect(evaluate(expression)).toBeInstanceOf(Opaque);
  });

  test("equal operations give equal unknowns, and different ones do not", () => {
    const texts = (list: string) => (evaluate(list) as Opaque[]).map(({ text }) => text);
    expect(new Set(texts("[lower(var.hidden), lower(var.hidden)]")).size).toBe(1);
    const pairs = '["a"][var.hidden], ["b"][var.hidden], try(var.hidden.a, 1), try(var.hidden.a, 2), uuid(), uuid()';
    expect(new Set(texts(`[${pairs}]`)).size).toBe(6);
  });
});

test("a local's error is not one that try catches", () => {
  expect(evaluate("try(local.broken, 1)", { broken: "${[][0]}" })).toBeInstanceOf(Opaque);
});

test("nothing of a sensitive value is kept", () => {
  const results = evaluate('[for s in [sensitive("hunter2")] : [s, "a${s}", upper(s), nonsensitive(s), { (s) = 1 }]]');
  expect(JSON.stringify(results)).not.toMatch(/hunter/i);
});

test.each([
  "[for x in [var.name] : x][0]",
  "{ for k, v in { a = var.name } : k => v... }.a[0]",
  "merge({ a = var.name }, {}).a",
  'lookup(tomap({ a = var.name }), "a", "")',
  "one(toset(distinct(compact(flatten([[var.name]])))))",
  'coalesce("", tostring(try(var.name, null)))',
  'values(zipmap(["a"], (true ? [var.name] : [])))[0]',
])("a reference survives %s", (expression) => {
  expect(traced(expression)).toEqual(attribute("resource", "name", "first"));
});

describe("limits", () => {
  const chain = (length: number, step: (next: string) => string, last: unknown) =>
    Object.fromEntries(Array.from({ length }, (_, n) => [`l${n}`, n === length - 1 ? last : step(`local.l${n + 1}`)]));
  const TWICE = { ...chain(60, (next) => `\${[${next}, ${next}]}`, 1), text: "a".repeat(500_000) };

  test.each([
    ["[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]", "5000000 steps"],
    ["[for a in range(1000) : [for b in range(1000) : try({}.a, 1)]]", "5000000 steps"],
    ["[for a in range(1000) : [for b in range(1000) : a / 7 + 0.1]]", "5000000 steps"],
    ['[for a in range(1000) : "${a}${local.text}"]', "5000000 steps"],
    ['regexall("a*b|a", local.text)', "5000000 steps"],
    ["jsonencode(local.l0)", "limit of"],
    ["flatten(local.l0)", "limit of"],
    ["local.l0 == local.l0", "5000000 steps"],
    ["toset([local.l1, local.l1])", "5000000 steps"],
    ["setproduct(range(1000), range(1000), range(1000))", "100000 elements"],
    ['split("", local.text)', "100000 elements"],
    ['format("%1000000000d", 1)', "1000000 characters"],
    ['indent(1e9, "a")', "1000000 characters"],
    ['replace(local.text, "a", local.text)', "limit of"],
    ['try(join(local.text, range(1000)), "none")', "1000000 characters"],
    ["max(flatten([for a in range(30) : range(1000)])...)", "20000 arguments"],
    [`${"[".repeat(101)}${"]".repeat(101)}`, "limit of 100"],
    [`"${"%{if true}".repeat(60)}"`, "limit of 50"],
    [`${"1 + ".repeat(400)}1`, "limit of 200"],
    [`jsondecode("${"[".repeat(5000)}${"]".repeat(5000)}")`, "limit of 200"],
  ])("case %# stops at one and names it", (expression, limit) => {
    expect(evaluate(expression, TWICE)).toEqual(expect.objectContaining({ cause: expect.stringContaining(limit) }));
  });

  test.each([
    ["value", (next: string) => `\${${next}.value}`],
    ["count", (next: string) => `\${${next}[0].count}`],
  ])("leave room on the stack for the deepest expression at the end of a chain of %s", (argument, refer) => {
    const deepest = `\${${'"${'.repeat(98)}1${'}"'.repeat(98)}}`;
    const box = (n: number) => [`b${n}`, { [argument]: n === 197 ? deepest : refer(`toy_box.b${n + 1}`) }];
    const { instances } = expand({
      resource: { toy_box: Object.fromEntries(Array.from({ length: 198 }, (_, n) => box(n))) },
    });
    expect(instances[0]!.attribute(argument)).toBe(1);
  });

  test("leave room for a map of 10,000 entries", () => {
    const subnets = Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [`s${n}`, { n, tags: ["a"] }]));
    const expression = `{ for name in toset(keys(local.subnets)) : name => merge(local.subnets[name], {
      range = cidrsubnet("10.0.0.0/8", 16, (true ? local.subnets : {})[name].n)
    }) if length(local.subnets) > 0 && can(regex("^s", name)) }`;
    expect((evaluate(expression, { subnets }) as any).s9999).toEqual({ n: 9999, tags: ["a"], range: "10.39.15.0/24" });
  });
});

test("a damaged expression gives a value or an unknown with a cause", () => {
  const insert = fc.constantFrom(
    ...[
      "",
      '"',
      "${",
      "%{",
      "~}",
      "(",
      "]",
      "}",
      "...",
      "\n",
      "#",
      "/*",
      "<<A\n",
      "\nA\n",
      "\\",
      "[*]",
      ".*",
      "\ud800",
    ],
    ...[" for ", " if ", "=>", "::", "1e999", "var.hidden", "var.id", "var.lid", "var.module"],
  );
  const damaged = fc
    .tuple(anyExpression, fc.array(fc.tuple(fc.nat(), fc.nat(3), insert), { maxLength: 2 }))
    .map(([whole, edits]) =>
      edits.reduce((text, [at, cut, piece]) => [...text].toSpliced(at % (text.length + 1), cut, piece).join(""), whole),
    );
  const locals = { n: "${var.hidden}", s: "${var.id}", names: "${var.lid}", pool: "${var.module}", yes: true };
  fc.assert(
    fc.property(damaged, (expression) => {
      const term = evaluate(expression, locals);
      if (term instanceof Opaque) expect(term.cause).toMatch(/\w/);
      else expect(term).toBeDefined();
      expect(referencesIn(`\${${expression}}`)).toBeInstanceOf(Array);
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});

describe("a type constraint", () => {
  test.each(["list(string)", "${list(string)}", "list( # zones\n string)", "list"])("is read from %j", (text) => {
    expect(plain(convert(["a", 1], parseType(text)!)!)).toEqual(["a", "1"]);
  });

  test.each(["", "text", "list(string, 1)", "optional(string)", 'object({ a = optional(number, "x") })'])(
    "is not read from %j",
    (text) => expect(parseType(text)).toBeUndefined(),
  );

  test.each<[string, Traced]>([
    ["number", "ten"],
    ["list(string)", "a"],
    ["object({ a = string })", {}],
    ["tuple([string])", ["a", "b"]],
  ])("%s refuses %j", (text, value) => expect(convert(value, parseType(text)!)).toBeUndefined());

  test("keeps unknowns and references, and fills in the defaults beside them", () => {
    const type = parseType("list(object({ a = string, b = optional(number, 3) }))")!;
    const converted = convert(traced("[{ a = var.name }, { a = var.hidden, b = var.hidden }]"), type)!;
    expect(plain(converted)).toEqual([
      { a: "first", b: 3 },
      { a: UNKNOWN, b: UNKNOWN },
    ]);
    expect((itemsOf(converted)![0] as any).a).toBeInstanceOf(Referenced);
  });
});

test.each([
  ['["b", "a"]', "list", "0=b 1=a"],
  ['toset(["b", "a"])', "set", "a=a b=b"],
  ['{ "9" = "x", "10" = "y" }', "map", "10=y 9=x"],
  ["var.hidden", undefined, undefined],
])("the entries of %s are those of a %s", (expression, kind, pairs) => {
  const found = entriesOf(traced(expression));
  expect([found?.kind, found?.entries.map((pair) => pair.join("=")).join(" ")]).toEqual([kind, pairs]);
});

test("a value's references are found in keys, branches and loops, but not in text", () => {
  const written = { "${var.key}": ['a.b ${[for s in s.all : s.id if true ? module.m["x"][0][s].y : local.z]}'] };
  expect(referencesIn(written).map(({ root, keys }) => [root, ...keys].join("."))).toEqual([
    "var.key",
    "s.all",
    "module.m.x.0",
    "local.z",
  ]);
});
