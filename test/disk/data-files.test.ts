import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataFilesOf } from "../../src/checker/disk/data-files";
import { withInputLog } from "../../src/checker/disk/input-log";
import { Evaluator } from "../../src/checker/terraform/evaluator";
import { Opaque } from "../../src/checker/terraform/instance";
import { plain } from "../../src/checker/terraform/traced";
import { checkAsJson, command, type Files, folderWith } from "../support/folders";
import { clusterFile } from "../support/plain-terraform";
import { emptyPlan } from "../support/plans";

const SECRET = "Hush-Qz7";

/** Evaluates expressions in a root. An unknown is given as `{ unknown: cause }`. */
function reader(root: string, checked = root) {
  const evaluator = new Evaluator("value", dataFilesOf(root, checked));
  return (source: string) => {
    const value = plain(evaluator.evaluate(`\${${source}}`, { lookUp: () => evaluator.anonymous("a variable") }));
    return value instanceof Opaque ? { unknown: value.cause } : value;
  };
}

const valueOf = (source: string, files: Files = {}) => reader(folderWith(files))(source);
const unknown = (part: string) => ({ unknown: expect.stringContaining(part) });

describe("the bounds", () => {
  const top = folderWith({
    "outside.txt": SECRET,
    "repository/.git": "gitdir: elsewhere",
    "repository/shared.txt": "shared",
    "repository/infra/..dots": "dots",
    "repository-copy/a.txt": SECRET,
  });
  const root = join(top, "repository/infra");
  symlinkSync("../../outside.txt", join(root, "out.txt"));
  symlinkSync(top, join(root, "up"));
  symlinkSync("../shared.txt", join(root, "in.txt"));
  symlinkSync("gone", join(root, "broken.txt"));
  const read = reader(root);

  test("take in the repository, the checked folder and the working directory", () => {
    expect(read('[file("../shared.txt"), file("in.txt"), file("..dots")]')).toEqual(["shared", "shared", "dots"]);
    expect(reader(root, top)('file("out.txt")')).toBe(SECRET);
    expect(read(`jsondecode(file(${JSON.stringify(join(process.cwd(), "package.json"))})).name`)).toBe(
      "cdktf-aks-vnet",
    );
  });

  test.each([
    ...[
      'file("../../outside.txt")',
      'file("out.txt")',
      'file("up/outside.txt")',
      'file("../../repository-copy/a.txt")',
    ],
    ...['fileexists("up/gone.txt")', 'fileset("up", "*")', 'fileset(".", "o*")', 'templatefile("out.txt", {})'],
    'try(file("out.txt"), "fallback")',
  ])("leave %s unknown", (source) => {
    expect(read(source)).toEqual(unknown("outside the working directory, the checked folder and its repository"));
  });

  test("leave the home folder and a broken link unknown", () => {
    expect(read('fileexists("~/.ssh/id_rsa.pub")')).toEqual(unknown("the home folder"));
    expect(read('fileexists("broken.txt")')).toEqual(unknown("broken.txt, which is behind a broken symbolic link"));
  });

  test("a path leads up from where a linked root really is", () => {
    symlinkSync(root, join(top, "linked"));
    expect(reader(join(top, "linked"))('file("../shared.txt")')).toBe("shared");
  });
});

test("a missing file is named, and try catches it", () => {
  expect(valueOf('yamldecode(file("./made/a.yaml"))')).toEqual(unknown("the missing file made/a.yaml"));
  expect(valueOf('[try(file("a"), 1), can(templatefile("a", {})), fileexists("a")]')).toEqual([1, false, false]);
});

test("what was read or looked for counts as an input", () => {
  const root = realpathSync(folderWith({ a: "" }));
  const { inputs } = withInputLog(() => reader(root)('[file("a"), fileexists("b")]'));
  expect(inputs).toEqual([join(root, "a"), join(root, "b")]);
});

test.each([
  ["yamldecode(file(F))", `a: 1\nb: "${SECRET}\nc: [`, "the file f: YAML that does not parse at line 3"],
  ["yamldecode(file(F))", `a: 1\nb: *${SECRET}`, "an alias that is not after its anchor's value at line 2"],
  ["yamldecode(file(F))", `a: !${SECRET} 1`, "a custom tag at line 1"],
  ["yamldecode(file(F))", `a: 1\n---\nb: ${SECRET}`, "a second document at line 2"],
  ["yamldecode(file(F))", Buffer.from(`\uFEFFa: ${SECRET}`, "utf16le"), "not saved as UTF-8"],
  ["jsondecode(file(F))", `\uFEFF"${SECRET}"`, "byte order mark"],
  ["csvdecode(file(F))", `a\n${SECRET}"`, "the file f: CSV with a misplaced quote at line 2"],
  ["csvdecode(file(F))", `a\n1\n${SECRET},2`, "another number of fields than its first line at line 3"],
  ["csvdecode(file(F))", `${SECRET},${SECRET}`, "two columns of one name"],
  ["csvdecode(file(F))", `a;b\n"${SECRET}";1`, "semicolons"],
  ["csvdecode(file(F))", `\uFEFF"a"\n${SECRET}`, "byte order mark"],
  ["[for row in csvdecode(file(F)) : row.name]", `\uFEFFname,b\n${SECRET},1`, "byte order mark"],
  ['lookup(csvdecode(file(F))[0], "name")', `name;${SECRET}\na;1`, "semicolons"],
  ["csvdecode(file(F))[0].name", `Name\n${SECRET}`, "another letter case"],
  ["csvdecode(file(F))[0].name", `a, name\n${SECRET}, 1`, "white space around its name"],
  ["templatefile(F, {})", `\${${SECRET}}`, "the template f with a name that its vars lack"],
  ["templatefile(F, {})", `\${"${SECRET}`, "the template f, which does not parse"],
  ["templatefile(F, {})", '${templatefile("f", {})}', "a template that renders another"],
  ["yamldecode(templatefile(F, { a = var.a }))", `${SECRET}: \${a}`, "a variable"],
  ["file(file(F))", `${SECRET}\n`, "(name not shown)"],
])("%s of %j names the cause, and quotes nothing", (source, content, cause) => {
  const value = valueOf(source.replace("F", '"f"'), { f: content });
  expect(value).toEqual(unknown(cause));
  expect(JSON.stringify(value)).not.toContain(SECRET);
});

test("a number too long to hold leaves the rest of its file known", () => {
  const files = { f: "id: 123456789012345678901\nnodes: 3" };
  expect(valueOf('yamldecode(file("f")).nodes', files)).toBe(3);
  expect(valueOf('yamldecode(file("f")).id', files)).toEqual(unknown("too large"));
});

describe("the limits", () => {
  const laughs = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);

  test.each([
    ["aliases past the limit", ["a0: &a0 ha", ...laughs].join("\n")],
    ["nesting past the limit", "[".repeat(400_000)],
    ["nesting past the limit", "- ".repeat(400_000)],
    ["past the limit of 1 MB", "#".repeat(1_000_001)],
  ])("stop at %s", (cause, f) => {
    expect(valueOf('yamldecode(file("f"))', { f })).toEqual(unknown(cause));
  });

  test("stop a fileset that links lead round in circles", () => {
    const root = folderWith({});
    mkdirSync(join(root, "d"));
    for (const name of ["a", "b"]) symlinkSync(".", join(root, "d", name));
    expect(reader(root)('fileset("d", "**")')).toEqual({ unknown: expect.any(String) });
  });

  test("leave room for a thousand roots and instances, which share one decoded file", () => {
    const root = folderWith({ f: Array.from({ length: 10_000 }, (_, n) => `key${n}: [${n}]`).join("\n") });
    const [one, other] = [reader(root), reader(root)];
    const values = Array.from({ length: 1000 }, (_, n) => (n % 2 ? one : other)('yamldecode(file("f")).key7'));
    expect(values[0]).toEqual([7]);
    expect(new Set(values).size).toBe(1);
  });
});

describe("the command", () => {
  test("judges what a module reads beside itself", () => {
    const folder = folderWith({
      "main.tf": 'module "aks" { source = "./aks" }',
      "aks/main.tf": clusterFile({ nodes: 'yamldecode(file("${path.module}/size.yaml")).nodes' }),
      "aks/size.yaml": "nodes: 9",
    });
    expect(checkAsJson(folder).findings).toContainEqual(
      expect.objectContaining({ rule: "subnet-capacity", message: expect.stringContaining("9 nodes x 31") }),
    );
  });

  test("says why a row lacks its first column", () => {
    const folder = folderWith({
      "main.tf": `${clusterFile({ nodes: "local.rows[0].nodes" })}locals { rows = csvdecode(file("a.csv")) }`,
      "a.csv": "\uFEFFnodes,name\r\n9,system\r\n",
    });
    expect(command("check", folder).stdout).toMatch(/byte order mark.*\s+Fix: correct/);
  });

  test("refuses a plan from before a file was edited", () => {
    const address = "azurerm_subnet.a";
    const change = { actions: ["create"], before: null, after: { address_prefixes: ["10.1.0.0/24"] } };
    const resource_changes = [{ address, mode: "managed", type: "azurerm_subnet", change }];
    const folder = folderWith({
      "main.tf": 'resource "azurerm_subnet" "a" { address_prefixes = yamldecode(file("a.yaml")) }',
      "a.yaml": "- 10.1.0.0/24",
      "plan.json": JSON.stringify(emptyPlan([address], { resource_changes })),
    });
    const run = () => command("check", folder, "--plan", join(folder, "plan.json"));
    expect(run().exitCode).toBe(0);
    writeFileSync(join(folder, "a.yaml"), "- 10.2.0.0/24");
    expect(run()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("another address_prefixes") });
  });
});
