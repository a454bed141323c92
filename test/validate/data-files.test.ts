import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { stringify } from "yaml";
import { dataFilesOf } from "../../src/checker/disk/data-files";
import { Evaluator } from "../../src/checker/terraform/evaluator";
import { plain } from "../../src/checker/terraform/traced";
import { SEEDED } from "../support/arbitraries";
import { type Files, folderWith } from "../support/folders";
import { AWKWARD_TEMPLATES, AWKWARD_YAML, DECIDED_CSV, DECIDED_TEMPLATES, DECIDED_YAML } from "./expressions/documents";
import { agrees, askTerraform, FAILS, isKnown } from "./support/console";

// The first run also installs the tools.
jest.setTimeout(10 * 60_000);

const json = JSON.stringify;
const seed = Number(process.env.EXPRESSION_SEED ?? SEEDED.seed);

/** The expressions whose value is not Terraform's, and those for which the checks have neither a value nor a refusal. */
async function compare(expressions: string[], top: string, labels = expressions) {
  const root = join(top, "root");
  const answers = await askTerraform(expressions, "", root);
  const evaluator = new Evaluator("value", dataFilesOf(root, top));
  const evaluate = (source: string) =>
    evaluator.evaluate(`\${${source}}`, { lookUp: () => evaluator.failure("a name") });
  const results = expressions.map((expression, n) => {
    const [ours, succeeds, theirs] = [evaluate(expression), evaluate(`can(${expression})`), answers[n]];
    return {
      isWrong: !agrees(ours, theirs) || (succeeds === false && theirs !== FAILS),
      isOpen: succeeds !== false && !isKnown(ours),
      text: `${labels[n]} is ${theirs === FAILS ? "an error" : json(theirs)}, not ${json(plain(ours))}`,
    };
  });
  return {
    wrong: results.filter(({ isWrong }) => isWrong).map(({ text }) => text),
    open: results.filter(({ isOpen }) => isOpen).map(({ text }) => text),
  };
}

function compareTexts(texts: string[], call: (path: string) => string) {
  const files = Object.fromEntries(texts.map((text, n) => [`root/${n}.txt`, text]));
  const calls = texts.map((_, n) => call(`"${n}.txt"`));
  return compare(
    calls,
    folderWith({ ...files, "root/lf.txt": "a\n" }),
    texts.map((text) => json(text)),
  );
}

const NO_DIFFERENCE = { wrong: [], open: [] };
const samples = <T>(arbitrary: fc.Arbitrary<T>, numRuns: number) => [
  ...new Set(fc.sample(arbitrary, { seed, numRuns })),
];
const textsOf = (pieces: string[], maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength, size: "max" });

describe("yamldecode", () => {
  const decode = (path: string) => `yamldecode(file(${path}))`;

  test("has Terraform's value or refusal", async () => {
    expect(await compareTexts(DECIDED_YAML, decode)).toEqual(NO_DIFFERENCE);
  });

  test("has no wrong value for an awkward text", async () => {
    const pieces = [
      ...[
        "a",
        "b",
        "1",
        "no",
        "a: ",
        "b:",
        ": ",
        "- ",
        "-",
        "\n",
        "\n",
        "\n  ",
        "\n ",
        " ",
        "\t",
        ",",
        "[",
        "]",
        "{",
        "}",
      ],
      ...["'", '"', "\\", " #", "|", ">", "|-", ">+", "&x ", "*x", "<<: ", "?", "!!str ", "---", "..."],
    ];
    const generated = samples(fc.tuple(fc.constantFrom("", "k: ", "k:\n  ", "- "), textsOf(pieces, 11)), 6000);
    const texts = [...AWKWARD_YAML, ...generated.map((parts) => parts.join(""))];
    expect((await compareTexts(texts, decode)).wrong).toEqual([]);
  });

  test("reads what another program wrote", async () => {
    const text = textsOf(["a", "word ", "no", "1", ": ", "#", "\n", " ", "'", '"', "é", "-"], 30).filter(
      (one) => one.trim() !== "",
    );
    const data = fc.dictionary(fc.constantFrom("a", "b c", "on", "1"), fc.oneof(text, fc.integer(), fc.array(text)));
    const texts = samples(data, 500).map((value) => stringify(value, { lineWidth: 30 }));
    expect(await compareTexts(texts, decode)).toEqual(NO_DIFFERENCE);
  });
});

test("csvdecode has Terraform's value or refusal", async () => {
  const generated = samples(textsOf(["a", "b", ",", ",", '"', "\n", "\n", "\r", " "], 10), 2000);
  const texts = [...DECIDED_CSV, ...generated];
  expect(await compareTexts(texts, (path) => `csvdecode(file(${path}))`)).toEqual(NO_DIFFERENCE);
});

describe("templatefile", () => {
  const render = (path: string) => `templatefile(${path}, { n = 2, list = ["a", "b"], nothing = null })`;

  test("has Terraform's value or refusal", async () => {
    expect(await compareTexts(DECIDED_TEMPLATES, render)).toEqual(NO_DIFFERENCE);
  });

  test("has no wrong value for an awkward text", async () => {
    const pieces = [
      "a",
      " ",
      "\n",
      "\r\n",
      "$",
      "%",
      "{",
      "}",
      "${n}",
      "${~ n ~}",
      "%{ if true ~}",
      "%{~ endif }",
      "\\",
    ];
    const texts = [...AWKWARD_TEMPLATES, ...samples(textsOf(pieces, 7), 1500)];
    expect((await compareTexts(texts, render)).wrong).toEqual([]);
  });
});

describe("in a tree of files", () => {
  const names = [
    "a.yaml",
    "b.yml",
    ".hidden.yaml",
    "A1.yaml",
    "(a).yaml",
    "zürich.yaml",
    "x/a.yaml",
    "x/y/a.yaml",
    "z/b",
  ];
  const files: Files = {
    ...Object.fromEntries(names.map((name) => [`root/d/${name}`, ""])),
    "root/crlf.txt": "\uFEFFa\r\nb\re\u0301\n",
    "root/utf16.txt": Buffer.from("\uFEFFa", "utf16le"),
    "root/rows.csv": "a,b\n",
    "root/accents/éa.yaml": "",
    "common/up.txt": "up",
  };
  const top = folderWith(files);
  symlinkSync("../../common", join(top, "root/d/link"));

  test("the functions have Terraform's value or refusal", async () => {
    const paths = [
      "crlf.txt",
      "utf16.txt",
      "gone.txt",
      "d",
      "",
      "../common/up.txt",
      "d/link/up.txt",
      "gone/../crlf.txt",
    ];
    const odd = ["d/link/../a.yaml", "crlf.txt/", join(top, "common/up.txt")];
    const globs = `* *.yaml ** **/* **/*.yaml **.yaml x/** */a.yaml */*/* **/y/* *.{yaml,yml} {x,z}/* {a}.yaml ?.yaml [ab].*
      [^a].* [A-Z][0-9]* (a).yaml !a* {1..3} a.yaml x gone/* ./x//*.yaml /x/* x/ */ ../*.csv ../d/*.yml link/* a.yaml/**`;
    const expressions = [
      ...[...paths, ...odd].flatMap((path) => [`file("${path}")`, `fileexists("${path}")`]),
      ...globs.split(/\s+/).map((glob) => `fileset("d", "${glob}")`),
      ...[".", "", "./d/", "gone", "..", "../common", join(top, "common")].map((path) => `fileset("${path}", "*.txt")`),
      ...["", "/", "a", "a/", "a/b", "/a", "a//b/", "../a/./b", "a/.."].flatMap((path) =>
        ["basename", "dirname", "pathexpand"].map((name) => `${name}("${path}")`),
      ),
      'abspath("/a/../b/")',
      'fileset("d", "*.yml") == toset(["b.yml"])',
      'csvdecode(file("rows.csv")) == []',
      'yamldecode("[a]") == ["a"]',
      'jsondecode("\\uFEFF{}")',
      ...["null", "[]", '{ "a b" = 1 }', "tomap({ a = 1 })"].map((vars) => `templatefile("rows.csv", ${vars})`),
      '[for text in ["$${a}!"] : templatestring(text, { a = 1 })]',
      '[for a in [1] : templatefile("rows.csv", {})]',
    ];
    expect(await compare(expressions, top)).toEqual(NO_DIFFERENCE);
  });

  test("fileset has no wrong value for an awkward pattern", async () => {
    const pieces = [
      "*",
      "*",
      "**",
      "?",
      "/",
      "/",
      "a",
      "x",
      ".yaml",
      "{",
      "}",
      ",",
      "{a,x}",
      "[",
      "]",
      "[a-x]",
      "^",
      "!",
      "-",
    ];
    const globs = samples(textsOf(pieces, 6), 2000);
    const calls = ['fileset("accents", "*.yaml")', ...globs.map((glob) => `fileset("d", "${glob}")`)];
    expect((await compare(calls, top)).wrong).toEqual([]);
  });
});
