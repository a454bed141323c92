import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { VirtualNetwork } from "@cdktf/provider-azurerm/lib/virtual-network";
import { App, Fn, TerraformAsset, TerraformHclModule, type TerraformStack, TerraformVariable, Token } from "cdktf";
import { NetworkChecks, NetworkReport } from "../../src";
import { findingsOf, newStack } from "../support/apps";
import { command, type Files, folderWith } from "../support/folders";

const SECRET = "Hush-Qz7-long-enough";
const RANGE = "10.77.0.0/16";
const SETTINGS = `space: [${RANGE}]\npassword: ${SECRET}\n`;

beforeAll(() => jest.spyOn(console, "warn").mockImplementation(() => {}));

/** A stack in a repository, whose out directory does not exist yet. */
function stackIn(files: Files, modules: string[] = []) {
  const folder = folderWith({ ".git": "", ...files });
  const source = (name: string) => `./${relative(".", join(folder, name))}`;
  const context = { cdktfRelativeModules: modules.map(source) };
  return { folder, source, stack: newStack("prod", new App({ outdir: join(folder, "out"), context })) };
}

function networkFrom(stack: TerraformStack, yaml: string) {
  const addressSpace = Token.asList(Fn.lookupNested(Fn.yamldecode(yaml), ["space"]));
  new VirtualNetwork(stack, "vnet", { name: "vnet", location: "westeurope", resourceGroupName: "a", addressSpace });
}

/** The report before synth, synth itself and the command all read the range. Gives the record that synth leaves. */
function expectRead(stack: TerraformStack, variables = {}) {
  const app = App.of(stack);
  NetworkChecks.attach(app, { variables, uncheckedAsErrors: true });
  expect(findingsOf(stack)).toEqual([]);
  expect(NetworkReport.of(app).toMarkdown()).toContain(RANGE);
  app.synth();
  for (const path of [app.outdir, join(app.outdir, "stacks/prod")]) {
    expect(command("check", path, "--format", "markdown").stdout).toContain(RANGE);
  }
  return readFileSync(join(app.outdir, "network-checks.json"), "utf8");
}

test("a relative path starts at the stack's folder", () => {
  const { stack } = stackIn({ "settings.yaml": SETTINGS });
  networkFrom(stack, Fn.file("../../../settings.yaml"));
  expect(expectRead(stack)).not.toContain(SECRET);
});

test.each(["config", "config/settings.yaml"])("the asset %s is read before it is copied", (name) => {
  const { stack } = stackIn({});
  const { path } = new TerraformAsset(stack, "asset", {
    path: join(folderWith({ "config/settings.yaml": SETTINGS }), name),
  });
  networkFrom(stack, Fn.file(name === "config" ? `${path}/settings.yaml` : path));
  expectRead(stack);
});

test("a local module reads beside its copy, where a file outside the asset is missing", () => {
  const { stack, source } = stackIn(
    {
      "outside.yaml": "space: [10.2.0.0/16]",
      "net/settings.yaml": SETTINGS,
      "net/main.tf": 'module "inner" { source = "./inner" }',
      "net/inner/main.tf": `resource "azurerm_virtual_network" "a" {
        name                = "vnet"
        location            = "westeurope"
        resource_group_name = "a"
        address_space = yamldecode(try(file("\${path.module}/../../outside.yaml"), file("\${path.module}/../settings.yaml"))).space
      }`,
    },
    ["net"],
  );
  new TerraformHclModule(stack, "net", { source: source("net") });
  expectRead(stack);
});

test("a given variable that names the file is recorded", () => {
  const { stack } = stackIn({ "west.yaml": SETTINGS });
  networkFrom(stack, Fn.file(`../../../${new TerraformVariable(stack, "site", {}).stringValue}.yaml`));
  expect(expectRead(stack, { site: "west" })).toContain('"west"');
});

test("a given variable that holds a whole document is not", () => {
  const { stack } = stackIn({});
  networkFrom(stack, new TerraformVariable(stack, "settings", {}).stringValue);
  const app = App.of(stack);
  NetworkChecks.attach(app, { variables: { settings: SETTINGS } });
  app.synth();
  expect(readFileSync(join(app.outdir, "network-checks.json"), "utf8")).not.toContain(SECRET);
});
