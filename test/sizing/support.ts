import { runInThisContext } from "node:vm";
import ts from "typescript";
import * as library from "../../src";
import { command } from "../support/folders";

export function sizeAsJson(...args: string[]): any {
  const { stdout, stderr } = command("size", ...args, "--format", "json");
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Runs the printed TypeScript as if it were pasted where those names are in scope. */
export function paste(code: string, scope: Record<string, unknown>) {
  const { outputText } = ts.transpileModule(code, { compilerOptions: { module: ts.ModuleKind.CommonJS } });
  const body = runInThisContext(`(exports, require, ${Object.keys(scope).join()}) => {\n${outputText}\n}`);
  body({}, () => library, ...Object.values(scope));
}

export const vnet = (name: string, space: string, more = "") => `
resource "azurerm_virtual_network" "${name}" {
  name                = "${name}"
  resource_group_name = "network"
  location            = "northeurope"
  address_space       = [${space.startsWith("var.") ? space : `"${space}"`}]
  ${more}
}
`;

export const subnet = (name: string, inVnet: string, range: string) => `
resource "azurerm_subnet" "${name}" {
  name                 = "${name}"
  resource_group_name  = "network"
  virtual_network_name = azurerm_virtual_network.${inVnet}.name
  address_prefixes     = [${range.startsWith("var.") ? range : `"${range}"`}]
}
`;
