import { join } from "node:path";
import { run } from "../../src/cli/run";
import { type Files, folderWith } from "../support/folders";

export const vnet = (name = "vnet", space = "10.1.0.0/16", more = "") => `
resource "azurerm_virtual_network" "this" {
  name                = "${name}"
  resource_group_name = "rg"
  location            = "westeurope"
  address_space       = ["${space}"]
  ${more}
}`;

export const subnet = (range = '"10.1.0.0/24"', name = "nodes") => `
resource "azurerm_subnet" "${name}" {
  name                 = "${name}"
  resource_group_name  = "rg"
  virtual_network_name = azurerm_virtual_network.this.name
  address_prefixes     = [${range}]
}`;

/** A VNet whose subnet "nodes" has 251 usable addresses. */
export const NETWORK = vnet() + subnet();

export const LOOK_UP = `
data "azurerm_subnet" "nodes" {
  name                 = "nodes"
  resource_group_name  = "rg"
  virtual_network_name = "vnet"
}`;

/** Each node takes 31 addresses, so 7 fit into a /24 while one more surges. */
export const cluster = ({
  name = "aks",
  nodes = 3 as number | string,
  subnetId = "data.azurerm_subnet.nodes.id",
  identity = 'type = "SystemAssigned"',
  network = "",
} = {}) => `
resource "azurerm_kubernetes_cluster" "this" {
  name                = "${name}"
  resource_group_name = "rg"
  location            = "westeurope"
  dns_prefix          = "${name}"
  identity {
    ${identity}
  }
  default_node_pool {
    name           = "system"
    vm_size        = "Standard_D4s_v5"
    node_count     = ${nodes}
    max_pods       = 30
    vnet_subnet_id = ${subnetId}
    upgrade_settings { max_surge = "1" }
  }
  network_profile {
    network_plugin = "azure"
    service_cidr   = "172.20.0.0/16"
    dns_service_ip = "172.20.0.10"
    ${network}
  }
}`;

const settings = (values: Record<string, string>) =>
  Object.entries(values)
    .map(([name, value]) => `${name} = "${value}"`)
    .join("\n");

export const backend = (type: string, values: Record<string, string>) => `
terraform {
  backend "${type}" {
    ${settings(values)}
  }
}`;

export const remoteState = (type: string, values: Record<string, string>, more = "") => `
data "terraform_remote_state" "net" {
  backend = "${type}"
  ${more}
  config = {
    ${settings(values)}
  }
}`;

export const OUTPUT = '\noutput "subnet" { value = azurerm_subnet.nodes.id }';
export const FROM_STATE = "data.terraform_remote_state.net.outputs.subnet";

/** A repository in which each key is a folder with one file, or a file if it has an extension. */
export function repository(folders: Record<string, string>) {
  const files: Files = Object.fromEntries(
    Object.entries(folders).map(([name, text]) => [/\.\w+$/.test(name) ? name : `${name}/main.tf`, text]),
  );
  const top = folderWith(files);
  /** "@" in an argument stands for the top folder. */
  const command = (args: string[], environment = {}, progress?: (text: string) => void) =>
    run(
      args.map((arg) => arg.replaceAll("@", top)),
      { environment, colour: false, progress },
    );
  const check = (...args: string[]) => {
    const result = command(["check", ...(args.length > 0 ? args : ["@"]), "--format", "json"]);
    if (result.stdout === "") throw new Error(result.stderr);
    const { findings, clusters, roots } = JSON.parse(result.stdout) as Record<string, any[]>;
    const of = (severity: string) => findings.filter((finding) => finding.severity === severity);
    const judged = clusters.filter(({ unchecked }) => !unchecked.includes("subnet-capacity")).length;
    return { ...result, findings, clusters, roots, judged, errors: of("error"), warnings: of("warning") };
  };
  return { top, command, check, at: (path: string) => join(top, path) };
}

export const rulesOf = (findings: { rule: string }[]) => findings.map(({ rule }) => rule);
