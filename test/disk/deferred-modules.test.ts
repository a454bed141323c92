import { linkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { command, type Files, folderWith } from "../support/folders";
import { clusterFile } from "../support/plain-terraform";

const call = (name: string, more = "") => `module "${name}" {\n source = "./${name}"\n ${more}\n}\n`;
const BROKEN = "\nlocals { a = f(1] }";

/** A root that calls `outer`, which calls `inner`. */
const rootWith = (repetition: string, inner: Files, outerCall = call("inner")) =>
  folderWith({
    "main.tf": call("outer", repetition),
    "outer/calls.tf": outerCall,
    ...Object.fromEntries(Object.entries(inner).map(([name, text]) => [`outer/inner/${name}`, text])),
  });
const unused = (inner: Files, outerCall?: string) => rootWith("for_each = {}", inner, outerCall);

test.each(["", "count = 1", "for_each = { a = 1 }", "count = var.unknown"])(
  "a syntax error is refused in a module that is called with '%s'",
  (repetition) => {
    const { exitCode, stderr } = command("check", rootWith(repetition, { "main.tf": BROKEN }));
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/inner.main\.tf:2: Missing argument separator/)]);
  },
);

describe("a module with no instances", () => {
  test("is not parsed", () => {
    expect(command("check", unused({ "main.tf": BROKEN }))).toMatchObject({ exitCode: 0, stderr: "" });
  });

  const STRAY = { "main.tf": "# CDKTF-AKS-VNET:ignore no-such-rule Because\nresource a b {}" };

  test.each([
    ["plainly", call("inner")],
    ["after a comment, with a bare label", '/* a\n */\tmodule inner { source = "./inner" }'],
  ])("has its ignore comments validated, when it is called %s", (_, outerCall) => {
    expect(command("check", unused(STRAY, outerCall)).stderr).toMatch(/main\.tf:1: There is no rule "no-such-rule"/);
  });

  test.each<[string, Files]>([
    ["JSON", { "main.tf.json": '{ "module": { "again": { "source": "../" } } }' }],
    ["an override file", { "main.tf": call("again"), "override.tf": 'module "again" { source = "../" }' }],
  ])("has its calls in %s followed", (_, inner) => {
    expect(command("check", unused(inner)).stderr).toContain("module.again calls a module that leads back");
  });

  test("keeps its files, and those that it reads, from --output", () => {
    const folder = unused({ "main.tf": 'locals { a = file("settings.txt") }' });
    linkSync(join(folder, "outer/inner/main.tf"), join(folder, "linked.txt"));
    const refusal = (name: string) => command("check", folder, "--output", join(folder, name)).stderr;
    expect(refusal("linked.txt")).toContain("which is an input of the check");
    writeFileSync(join(folder, "settings.txt"), "kept");
    expect(refusal("settings.txt")).toContain("the configuration may read");
  });
});

test("a module that cannot be parsed stops only the roots that call it", () => {
  const folder = folderWith({ "a/main.tf": call("net"), "a/net/main.tf": BROKEN, "b/main.tf": clusterFile() });
  const { stdout } = command("check", folder);
  expect(stdout).toMatch(/net.main\.tf:2: Missing argument separator/);
  expect(stdout).toContain("1 cluster judged");
});

test("a module that cannot be parsed stops only its own of two named roots", () => {
  const folder = folderWith({ "a/main.tf": call("net"), "a/net/main.tf": BROKEN, "b/main.tf": clusterFile() });
  expect(command("check", join(folder, "a"), join(folder, "b")).stdout).toContain("1 cluster judged");
});
