import { existsSync, linkSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import sarifSchema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv";
import draft4 from "ajv/lib/refs/json-schema-draft-04.json";
import { inspectConfiguration, NO_POLICY } from "../../src/checker/pipeline/inspection";
import { formatRefusal } from "../../src/checker/report/text";
import { RULES } from "../../src/checker/rules/catalogue";
import { checkResultOf } from "../../src/cli/check-result";
import { FORMATS } from "../../src/cli/formats";
import { sarifLog } from "../../src/cli/formats/sarif";
import type { Finding } from "../../src/core/model/finding";
import { command, folderWith } from "../support/folders";
import { clusterFile } from "../support/plain-terraform";
import { emptyPlan } from "../support/plans";

const json = JSON.stringify;
const validate = new Ajv({ schemaId: "auto" }).addMetaSchema(draft4).compile(sarifSchema);

describe("--output", () => {
  const folder = folderWith({
    "main.tf.json": json({ module: { net: { source: "./net" } } }),
    "net/main.tf.json": json({ locals: { sizes: '${jsondecode(file("${path.module}/sizes.json"))}' } }),
    "net/sizes.json": "{}",
    "settings.json": "{}",
    "plan.json": json(emptyPlan([], { configuration: { root_module: { module_calls: { net: {} } } } })),
    "rules.js": "",
  });
  const at = (name: string) => `${folder}/${name}`;
  symlinkSync("main.tf.json", at("link.txt"));
  symlinkSync("net/new.tf", at("dangling.txt"));
  symlinkSync(folder, at("net/up"));
  linkSync(at("net/main.tf.json"), at("hard.txt"));
  const inputs = ["--var-file", at("settings.json"), "--plan", at("plan.json"), "--rules", at("rules.js")];
  const content = (file: string) => existsSync(file) && readFileSync(file, "utf8");

  test.each([
    ...["main.tf.json", "net/main.tf.json", "settings.json", "plan.json", "rules.js", "imported-by-rules.mjs"],
    ...["new.tf", "NEW.TF", "net/new.tofu", "a.auto.tfvars", "terraform.tfvars.json", "terraform.tfstate"],
    ...["net/sizes.json", "a.tftest.hcl", "cdktf.json"],
    ...[".terraform/modules/modules.json", ".terraform/environment"],
    ...["link.txt", "dangling.txt", "hard.txt", "net/up/plan.json", "new/../plan.json", "net/up/net/../hard.txt"],
  ])("refuses %s, and leaves it as it was", (name) => {
    const before = content(at(name));
    expect(command("check", folder, ...inputs, "--output", at(name))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("Choose another name"),
    });
    expect(content(at(name))).toBe(before);
  });

  test.each(["report.json", "net/report.txt", "new/plan.json"])("writes %s, and writes over it", (name) => {
    const run = () => command("check", folder, ...inputs, "--output", at(name)).exitCode;
    expect([run(), run()]).toEqual([0, 0]);
    expect(content(at(name))).toContain("Found no cluster");
  });

  test.each(["manifest.json", "network-checks.json", "stacks/a/cdk.tf.json"])("refuses a cdktf.out's %s", (name) => {
    const stacks = { a: { constructPath: "a", synthesizedStackPath: "stacks/a/cdk.tf.json" } };
    const out = folderWith({ "manifest.json": json({ stacks }), "stacks/a/cdk.tf.json": "{}" });
    expect(command("check", join(out, "stacks", "a"), "--output", join(out, name)).stderr).toContain("an input");
  });
});

describe("--output over an existing file", () => {
  const KEPT = '{ "findings": [] }';
  const reading = (expression: string, more = "") =>
    folderWith({
      "main.tf": `variable "f" {}\nlocals {\n  a = ${expression}\n}\n${more}`,
      "cfg/b.json": KEPT,
      "empty.txt": "",
    });
  const write = (folder: string, name: string, ...options: string[]) =>
    command("check", folder, "--output", join(folder, name), ...options);

  test.each(["file(var.f)", 'file("cfg/b.json")', 'fileset("cfg", "*.json")'])(
    "is refused beside %j, which no rule reads",
    (expression) => {
      const folder = reading(expression);
      expect(write(folder, "cfg/b.json")).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining("no earlier result"),
      });
      expect(readFileSync(join(folder, "cfg/b.json"), "utf8")).toBe(KEPT);
    },
  );

  test("is written when the configuration reads no file", () => {
    expect(write(reading("1"), "cfg/b.json").exitCode).toBe(0);
  });

  test.each(Object.keys(FORMATS))("is written when it is empty, or an earlier result as %s", (format) => {
    for (const more of ["", clusterFile({ nodes: "9" })]) {
      const folder = reading("file(var.f)", more);
      const run = () => write(folder, "empty.txt", "--format", format).exitCode;
      expect([run(), run()]).toEqual(more ? [1, 1] : [0, 0]);
    }
  });
});

describe("with no cluster", () => {
  const calling = (source: string, comment = "") =>
    command("check", folderWith({ "main.tf": `${comment}\nmodule "aks" {\n  source = "${source}"\n}\n` }));

  test("a module that is not installed or missing is no pass", () => {
    expect(calling("acme/aks/azurerm")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/module\.aks.*`terraform get`/),
    });
    expect(calling("./gone")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("Correct the source") });
  });

  test("unless it is ignored", () => {
    const comment = "# cdktf-aks-vnet:ignore module-out-of-view It only makes up names";
    expect(calling("acme/naming/azurerm", comment)).toMatchObject({ exitCode: 0, stderr: "" });
  });
});

test("sarif is valid for every rule at every severity, and gives each result a place", () => {
  const findings = RULES.flatMap(({ id, severities }) =>
    [...severities, "unchecked" as const].map((severity) => ({
      rule: id,
      severity,
      path: "a.b",
      message: "",
      fix: "",
    })),
  );
  const log = JSON.parse(
    json(
      sarifLog(
        checkResultOf(
          ".",
          { inspection: { ...inspectConfiguration([], NO_POLICY, [""]), findings }, clusters: [] },
          false,
        ),
      ),
    ),
  );
  expect(validate(log) || validate.errors).toBe(true);
  expect(log.runs[0].tool.driver.rules).toHaveLength(RULES.length);
  expect(log.runs[0].results.every(({ locations }: any) => locations[0].physicalLocation)).toBe(true);
});

describe("of many errors and a module out of view", () => {
  const subnet = {
    name: "s${count.index}",
    resource_group_name: "group",
    virtual_network_name: "v${count.index}",
    address_prefixes: ["10.${floor(count.index / 256)}.${count.index % 256}.1/24"],
  };
  const module = { a: { source: "acme/naming/azurerm" } };
  const printed = (format: string, count = 5100) => {
    const resource = { azurerm_subnet: { many: { ...subnet, count } } };
    const folder = folderWith({ "main.tf.json": json({ module, resource }) });
    const { stdout, exitCode } = command("check", folder, "--format", format);
    expect(exitCode).toBe(1);
    return stdout;
  };

  test.each(["text", "github", "markdown", "html"])("%s lists 200, and counts all", (format) => {
    const output = printed(format, 230);
    expect(output.match(/cidr-syntax/g)).toHaveLength(200);
    expect(output).toMatch(/more findings are not shown: 30 errors/);
    expect(output).toContain("230 errors");
  });

  test("json and sarif list 5,000, errors first", () => {
    const { findings, omitted } = JSON.parse(printed("json"));
    expect(findings.filter(({ severity }: Finding) => severity === "error")).toHaveLength(5000);
    expect(omitted).toMatchObject({ error: 100, warning: 0 });

    const log = JSON.parse(printed("sarif"));
    expect(log.runs[0].results).toHaveLength(5000);
    expect(json(log.runs[0].invocations)).toContain("100 errors");
    expect(validate({ ...log, runs: [{ ...log.runs[0], results: [] }] }) || validate.errors).toBe(true);
  });
});

test("synth's refusal lists 200 findings, and counts all", () => {
  const finding: Finding = { rule: "cidr-syntax", severity: "error", path: "a", message: "", fix: "" };
  const refusal = formatRefusal(Array.from({ length: 201 }, () => ({ ...finding })));
  expect(refusal.match(/cidr-syntax/g)).toHaveLength(200);
  expect(refusal).toMatch(/found 201 errors[^]*1 more finding is not shown: 1 error,/);
});
