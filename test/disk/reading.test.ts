import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../src/checker/disk/input-error";
import { ModuleReader } from "../../src/checker/disk/module-reader";
import { readProject } from "../../src/checker/disk/project";
import { type Files, folderWith } from "../support/folders";

const read = (files: Files, invocation = {}): any =>
  readProject([folderWith(files)], { variables: [], environment: {}, ...invocation }).configuration[0];

const byAddress = ({ blocks }: any, pick: (block: any) => unknown) =>
  Object.fromEntries(blocks.map((block: any) => [block.address, pick(block)]));
const bodies = (module: any) => byAddress(module, ({ body }) => body);
const places = (module: any) => byAddress(module, ({ origin: { position } }) => `${position.file}:${position.line}`);

const TRICKY = `# resource "decoy" "comment" {
/* resource "decoy" "block" {
*/
locals {
  script = <<-EOT
    resource "decoy" "heredoc" {
    EOT is not the end, \${jsonencode({ a = "}" })} $\${ nor is this
  EOT
  quoted = "a \\" { # \${join("\\"", ["}"])} $\${"
  nested = {
    inner = 1
  }
}
resource thing bare { name = "é" }

resource "thing" /* aside */ "quoted" { // {
  rule { name = "x" }
}
provider "azurerm" {}
provider "azurerm" {
  alias = "hub"
}
locals { last = 1 }`;

describe("positions", () => {
  test("are those of the blocks, whatever comments, strings and heredocs hold", () => {
    expect(places(read({ "main.tf": TRICKY }))).toEqual({
      "local.script": "main.tf:5",
      "local.quoted": "main.tf:9",
      "local.nested": "main.tf:10",
      "thing.bare": "main.tf:14",
      "thing.quoted": "main.tf:16",
      "provider.azurerm": "main.tf:19",
      "provider.azurerm.hub": "main.tf:20",
      "local.last": "main.tf:23",
    });
  });

  test("are found in JSON, with its repeated names, lists and comments", () => {
    const json = `{ "//": "a comment",
      "resource": { "thing": {
        "one": { "name": "1" } } },
      "resource": [{ "thing": { "two": [
        { "name": "2" }] } }],
      "locals": { "//": "a comment",
        "three": 3 } }`;
    const root = read({ "main.tf.json": json });
    expect(places(root)).toEqual({
      "thing.one": "main.tf.json:3",
      "thing.two": "main.tf.json:5",
      "local.three": "main.tf.json:7",
    });
    expect(Object.values(bodies(root))).toEqual([{ name: "1" }, { name: "2" }, { value: 3 }]);
  });
});

test.each([
  ["a BOM", (text: string) => `\ufeff${text}`],
  ["CRLF", (text: string) => text.replaceAll("\n", "\r\n")],
  ["UTF-16LE", (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["UTF-16BE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("files saved with %s read the same", (_, save) => {
  const files = {
    "main.tf": TRICKY,
    "more.tf.json": '{\n"variable": { "a": {}, "b": {} }}',
    "terraform.tfvars": '\na = "é"',
    "terraform.tfvars.json": '{\n"b": "é"}',
  };
  const saved = read(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text)])));
  const { blocks, variables } = read(files);
  expect([saved.blocks, saved.variables]).toEqual([blocks, variables]);
});

test("only the files that Terraform or OpenTofu reads are read", () => {
  const local = (name: string) => `locals { ${name} = 1 }`;
  const root = read({
    "a.tf": local("replaced"),
    "a.tofu": local("tofu"),
    "b.tf": local("plain"),
    ".hidden.tf": "broken {",
    "b.tf~": "broken {",
    "folder.tf/c.tf": "broken {",
  });
  expect(Object.keys(bodies(root))).toEqual(["local.tofu", "local.plain"]);
});

test("override files replace arguments and whole kinds of block, and merge lifecycle", () => {
  const root = read({
    "a_override.tf": 'resource "t" "n" {\n name = "second"\n route { n = 3 }\n lifecycle { prevent_destroy = true }\n}',
    "override.tf.json": JSON.stringify({
      resource: { t: { n: { name: "third", dynamic: { rule: { for_each: [] } } } } },
      locals: { a: 2 },
    }),
    "z.tf": `resource "t" "n" {
      name = "first"
      kept = true
      rule { n = 1 }
      dynamic "route" { for_each = [1] }
      dynamic "other" { for_each = [2] }
      lifecycle { create_before_destroy = true }
    }
    locals { a = 1 }`,
  });
  expect(bodies(root)).toEqual({
    "t.n": {
      name: "third",
      kept: true,
      route: [{ n: 3 }],
      dynamic: { other: [{ for_each: [2] }], rule: { for_each: [] } },
      lifecycle: { create_before_destroy: true, prevent_destroy: true },
    },
    "local.a": { value: 2 },
  });
  expect(places(root)["t.n"]).toBe("z.tf:1");
});

describe("variables", () => {
  test("follow Terraform's precedence", () => {
    const sources = ["terraform.tfvars", "terraform.tfvars.json", "a.auto.tfvars.json", "b.auto.tfvars"];
    const names = ["v0", "v1", "v2", "v3", "v4", "v5", "v6"];
    // Each source sets its own variable and all the later ones.
    const setting = (file: string, from: number) =>
      file.endsWith(".json")
        ? JSON.stringify(Object.fromEntries(names.slice(from).map((name) => [name, file])))
        : names.slice(from).reduce((text, name) => `${text}${name} = "${file}"\n`, "");
    const given = join(folderWith({ "x.tfvars": setting("x.tfvars", 5) }), "x.tfvars");

    const { variables } = read(
      {
        "main.tf": names.map((name) => `variable "${name}" {}\n`).join(""),
        "unasked.tfvars": setting("unasked.tfvars", 0),
        ...Object.fromEntries(sources.map((file, at) => [file, setting(file, at + 1)])),
      },
      {
        environment: Object.fromEntries(names.map((name) => [`TF_VAR_${name}`, "environment"])),
        variables: [{ name: "v5", text: "early" }, { file: given }, { name: "v6", text: "late" }],
      },
    );
    const winners = names.map((name) => variables.get(name).value ?? variables.get(name).text);
    expect(winners).toEqual(["environment", ...sources, "x.tfvars", "late"]);
  });

  test("are plain values in defaults and variable files", () => {
    const written = '{ pods = 4 * 30, text = "$${kept}" }';
    const root = read({ "main.tf": `variable "a" { default = ${written} }`, "terraform.tfvars": `a = ${written}` });
    expect(bodies(root)["var.a"].default).toEqual({ pods: 120, text: "${kept}" });
    expect(root.variables.get("a").value).toEqual({ pods: 120, text: "${kept}" });
  });
});

describe("modules", () => {
  const call = (name: string, source: string, more = "") => `module "${name}" {\n source = "${source}"\n ${more}\n}\n`;
  const called = (module: any) => byAddress(module, (block) => block.called);
  const manifest = (...Modules: object[]) => ({ ".terraform/modules/modules.json": JSON.stringify({ Modules }) });

  test("are followed from their caller's folder, and each folder is read once", () => {
    const { "module.a": a, "module.b": b } = called(
      read({
        "main.tf": call("a", "./modules/net") + call("b", "./modules/../modules/net"),
        "modules/net/main.tf": call("inner", "../subnet"),
        "modules/subnet/main.tf": "\nlocals { a = 1 }",
      }),
    );
    expect(a).toBe(b);
    expect(called(a)["module.inner"].directory).toBe("modules/subnet");
    expect(places(called(a)["module.inner"])).toEqual({ "local.a": "modules/subnet/main.tf:2" });
  });

  test("are installed for each call, even below one shared folder", () => {
    const Source = "registry.terraform.io/acme/net/azurerm";
    const { "module.a": a, "module.b": b } = called(
      read({
        "main.tf": call("a", "./wrapper") + call("b", "./wrapper"),
        "wrapper/main.tf": call("net", "acme/net/azurerm"),
        ".terraform/modules/a.net/main.tf": "locals { a = 1 }",
        ...manifest({ Key: "a.net", Source, Dir: ".terraform/modules/a.net" }),
      }),
    );
    expect(called(a)["module.net"].directory).toBe(".terraform/modules/a.net");
    expect(called(b)["module.net"]).toEqual({ reason: "not installed" });
  });

  test.each([
    ["acme/net/azurerm", 'version = "1.0.0"', "registry.terraform.io/acme/net/azurerm", true],
    ["acme/net/azurerm", 'version = "2.0.0"', "registry.terraform.io/acme/net/azurerm", false],
    ["acme/net/azurerm", 'version = "~> 1.0"', "registry.terraform.io/acme/net/azurerm", true],
    ["acme/net/azurerm", 'version = "~> 0.9"', "registry.terraform.io/acme/net/azurerm", false],
    ["acme/net/azurerm", 'version = "~> 2.0"', "registry.terraform.io/acme/net/azurerm", false],
    ["acme/net/azurerm", 'version = ">= 1, < 2"', "registry.terraform.io/acme/net/azurerm", true],
    ["acme/net/azurerm", 'version = "> 1.0.0"', "registry.terraform.io/acme/net/azurerm", false],
    ["acme/net/azurerm", 'version = "!= 1.0"', "registry.terraform.io/acme/net/azurerm", false],
    ["acme/other/azurerm", "", "registry.terraform.io/acme/net/azurerm", false],
    ["example.com/acme/net?ref=v1", "", "git::https://example.com/acme/net.git?ref=v1", true],
    ["example.com/acme/net?ref=v2", "", "git::https://example.com/acme/net.git?ref=v1", false],
  ])("%s %s is what was installed from %s: %s", (source, version, Source, current) => {
    const root = read({
      "main.tf": call("a", source, version),
      "copy/main.tf": "",
      ...manifest({ Key: "a", Source, Version: "1.0.0", Dir: "copy" }),
    });
    expect(called(root)["module.a"]).toMatchObject(
      current ? { directory: "copy", blocks: [] } : { reason: "not installed" },
    );
  });

  test("are found above a root folder that is a link", () => {
    const folder = folderWith({ "deep/root/main.tf": call("a", "../net"), "deep/net/main.tf": "locals { a = 1 }" });
    symlinkSync(join(folder, "deep/root"), join(folder, "link"), "junction");
    const [root] = readProject([join(folder, "link")], { variables: [], environment: {} }).configuration;
    expect(bodies(called(root)["module.a"])).toEqual({ "local.a": { value: 1 } });
  });

  test("that are gone are out of view", () => {
    expect(called(read({ "main.tf": call("a", "./gone") }))).toEqual({ "module.a": { reason: "missing" } });
  });

  test("may not call themselves, even through a link", () => {
    const folder = folderWith({ "main.tf": call("a", "./a"), "a/main.tf": `\n${call("again", "./link")}` });
    symlinkSync(join(folder, "a"), join(folder, "a/link"), "junction");
    expect(() => readProject([folder], { variables: [], environment: {} })).toThrow(/main\.tf:2: module.again calls/);
  });

  test("may be 32 calls deep and no more, however they branch", () => {
    const chain = (depth: number) => ({
      "main.tf": call("a", "./m1"),
      ...Object.fromEntries(
        Array.from({ length: depth - 1 }, (_, n) => [
          `m${n + 1}/main.tf`,
          call("a", `../m${n + 2}`) + call("b", `../m${n + 2}`),
        ]),
      ),
      [`m${depth}/main.tf`]: "",
    });
    expect(() => read(chain(32))).not.toThrow();
    expect(() => read(chain(33))).toThrow("more than 32 module calls deep");
  });

  test("that cannot be parsed are out of view for a tolerant reader", () => {
    const base = folderWith({ "a/main.tf": "broken {" });
    const block: any = { mode: "module", address: "module.a", body: { source: "./a" }, origin: { path: "a" } };
    const [followed] = new ModuleReader({ base, tolerant: true }).withModules([block], base);
    expect(followed!.called).toEqual({ reason: "unreadable" });
    const [strict]: any[] = new ModuleReader({ base }).withModules([block], base);
    expect(() => strict.called.blocks).toThrow(InputError);
  });
});

test.each<[string, Files, RegExp]>([
  ["a syntax error", { "a.tf": "\nlocals {\n a = f(1]\n}" }, /a\.tf:3: Missing argument separator\. A comma/],
  ["an argument set twice", { "a.tf": "locals {\na = 1\na = 2\n}" }, /a\.tf:3: .* already set at line 2\. Each/],
  ["a missing label", { "a.tf": '\nresource "a" {}' }, /a\.tf:2: .* Write: resource "TYPE" "NAME" \{$/],
  ["a stray argument", { "a.tf": 'region = "x"' }, /a\.tf:1: The argument "region" is outside any block/],
  ["a block declared twice", { "a.tf": "data a b {}", "b.tf": "\ndata a b {}" }, /b\.tf:2: .* at .*a\.tf:1\./],
  ["an override of nothing", { "override.tf": "data a b {}" }, /override\.tf:1: There is no data\.a\.b to override/],
  ["a block in a variable file", { "a.tf": "", "terraform.tfvars": "variable a {}" }, /tfvars:1: .* holds no blocks/],
  ["a block with one letter lost and one added", { "a.tf": "resorces a b {}" }, /"resorces" block\. Write "resource"/],
  ["a misspelt block", { "a.tf": "\nresouce a b {}" }, /a\.tf:2: Terraform has no "resouce" block\. Write "resource"/],
  ["a block in capitals", { "a.tf": "Module a {}" }, /a\.tf:1: .* Write "module"/],
  [
    "text without quotes",
    { "a.tf": "", "terraform.tfvars": "\na = hunter2" },
    /^(?!.*hunter2).*tfvars:2: .* in quotes/,
  ],
  ["a directive in a password", { "a.tf": 'locals { a = "%{hunter2}" }' }, /^(?!.*hunter2).*a\.tf:1: .* "%%\{"/],
  ["a backslash in a password", { "a.tf": 'locals { a = "\\q" }' }, /a\.tf:1: Invalid escape sequence\. Write two/],
  ["a huge exponent", { "a.tf": "locals {\na = 1.5e999999999\n}" }, /a\.tf:2: .* more than four digits/],
  ["a huge exponent with a sign", { "a.tf": "locals { a = 1e+999999999 }" }, /a\.tf:1: .* more than four digits/],
  ["broken JSON", { "a.tf.json": '{\n"a": 1\n"b": 2}' }, /a\.tf\.json:3: This is not valid JSON: comma expected/],
  ["JSON of another shape", { "a.tf.json": '{\n"resource": 1}' }, /a\.tf\.json:2: Terraform needs an object/],
  ["deep brackets", { "a.tf": `locals {\n a = ${"[".repeat(1e5)}` }, /a\.tf:2: .* more than 100 levels/],
  ["deep templates", { "a.tf": `locals {\n a = ${'"${'.repeat(1e5)}` }, /a\.tf:2: .* more than 100 levels/],
  ["deep JSON", { "a.tf.json": "[".repeat(1e5) }, /a\.tf\.json:1: .* more than 100 levels/],
  ["a huge file", { "a.tf": "#".repeat(2 ** 20 + 1) }, /a\.tf: .* limit of 1 MB/],
  ["a folder with no Terraform", { "README.md": "" }, /is no \.tf or \.tf\.json file/],
])("%s is refused, with its place", (_, files, message) => {
  expect(() => read(files)).toThrow(message);
});

test("a kind of block that a later Terraform may have is passed over", () => {
  expect(read({ "a.tf": "action a b {}\nlist a b {}\nmoved {}\npolicy a {}" }).blocks).toEqual([]);
});

test("the parser recovers from input that exhausts its stack", () => {
  expect(() => read({ "a.tf": `locals { a = ${"!".repeat(1e5)}true }` })).toThrow(/a\.tf: The HCL parser gave up/);
  expect(bodies(read({ "a.tf": "locals { a = 1 }" }))).toEqual({ "local.a": { value: 1 } });
});
