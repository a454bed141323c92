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

export const resource = (type: string, name: string, body: string) => `
resource "azurerm_${type}" "${name}" {
  name                = "${name}"
  resource_group_name = "network"
  ${body}
}
`;

export const site = (range: string) => resource("vpn_site", "dc", `address_cidrs = ["${range}"]`);

export const ipamPool = (name: string, range: string) =>
  resource("network_manager_ipam_pool", name, `address_prefixes = ["${range}"]`);

export const route = (prefix: string, hop = "VirtualNetworkGateway") =>
  resource(
    "route_table",
    "routes",
    `route {\n name = "away"\n address_prefix = "${prefix}"\n next_hop_type = "${hop}"\n }`,
  );

export const POOL_ID =
  "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/ipam/providers/Microsoft.Network/networkManagers/main/ipamPools/spokes";

export const fromPool = (count: number | string, id = POOL_ID) =>
  `ip_address_pool {\n id = "${id}"\n number_of_ip_addresses = "${count}"\n }\n`;

export const pooledVnet = (name: string, requests: string) =>
  resource("virtual_network", name, `location = "northeurope"\n${requests}`);
