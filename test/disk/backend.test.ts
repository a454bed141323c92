import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { readFolder } from "../../src/checker/disk/folder";
import { ModuleReader } from "../../src/checker/disk/module-reader";
import { type Files, folderWith } from "../support/folders";

const AZURERM = 'terraform {\n backend "azurerm" {\n key = "hub"\n container_name = "state"\n }\n}\n';
const BODY = { key: "hub", container_name: "state" };

function blocksOf(files: Files) {
  const folder = folderWith(files);
  return readFolder(folder, folder);
}

test.each<[string, Files, string, object, string, number]>([
  ["HCL", { "a.tf": AZURERM }, "azurerm", BODY, "a.tf", 2],
  ["a later block", { "a.tf": `terraform { required_version = "1" }\n${AZURERM}` }, "azurerm", BODY, "a.tf", 3],
  ["a cloud block", { "a.tf": 'terraform {\n cloud { hostname = "x" }\n}' }, "cloud", { hostname: "x" }, "a.tf", 2],
  ["JSON", { "a.tf.json": '{"terraform": [{}, {"backend":\n{"local": {}}}]}' }, "local", {}, "a.tf.json", 2],
  ["a cloud block in JSON", { "a.tf.json": '{"terraform": {"cloud": {}}}' }, "cloud", {}, "a.tf.json", 1],
  ["an override file alone", { "a.tf": "", "override.tf": AZURERM }, "azurerm", BODY, "override.tf", 2],
  [
    "an override, which replaces it whole",
    { "a.tf": AZURERM, "override.tf": 'terraform {\n backend "azurerm" { key = "test" }\n}' },
    "azurerm",
    { key: "test" },
    "override.tf",
    2,
  ],
])("the backend is read from %s", (_, files, type, body, file, line) => {
  const origin = { path: "backend", position: { file, line } };
  expect(blocksOf(files)).toEqual([{ mode: "backend", type, address: "backend", body, origin }]);
});

test("other settings give no block", () => {
  expect(blocksOf({ "a.tf": 'terraform {\n required_providers {}\n provider_meta "a" {}\n}' })).toEqual([]);
});

test("a folder is parsed once, whether it is read as a root, as a module or through a link", () => {
  const base = folderWith({ "main.tf": 'module "net" { source = "./net" }', "net/main.tf": AZURERM });
  symlinkSync(join(base, "net"), join(base, "link"), "junction");
  const reader = new ModuleReader({ base });
  const [backend] = reader.blocksIn(join(base, "net"));
  const [call] = reader.withModules(reader.blocksIn(base), base);
  expect((call as any).called.blocks[0]).toBe(backend);
  expect(reader.blocksIn(join(base, "link"))[0]).toBe(backend);
});
