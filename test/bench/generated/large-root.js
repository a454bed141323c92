// A root of the size and shape of aztfmod/terraform-azurerm-caf. It calls a module for every service that it could
// deploy, and its variable file gives instances to one call in ten, a network and a cluster.
const { DIAGNOSTICS_MODULE, serviceModule } = require("./service-module");
const { writeWithModules } = require("./write");

const SERVICES = 320;
const CALLS_PER_FILE = 2;

const nameOf = (number) => `service_${number}`;
const isUsed = (number) => number % 10 === 0;
const NUMBERS = Array.from({ length: SERVICES }, (_, number) => number);

/** Each service may be linked to an earlier one, so the calls depend on each other as a tree, used or not. */
const call = (number) => `
module "${nameOf(number)}" {
  source   = "./modules/services/${nameOf(number)}"
  for_each = local.services.${nameOf(number)}

  global_settings = local.global_settings
  client_config   = local.client_config
  settings        = each.value
  diagnostics     = local.diagnostics
  vnets           = local.combined_objects_networks
  groups          = { for key, group in try(each.value.groups, {}) : key => try(group.id, var.remote_objects.groups[group.zone][group.key].id, var.data_sources.groups[group.key].id, null) }
  linked          = ${number === 0 ? "{}" : `local.combined_objects_${nameOf(number >> 1)}`}

  # A resource group is named directly, or by its key in this landing zone or in another.
  resource_group = can(each.value.resource_group.name) ? each.value.resource_group : local.combined_objects_resource_groups[try(each.value.resource_group.zone, local.client_config.zone)][try(each.value.resource_group_key, each.value.resource_group.key)]
  location       = can(each.value.location) ? each.value.location : try(local.global_settings.regions[each.value.region], local.global_settings.regions[local.global_settings.default_region], null)
  base_tags      = try(each.value.inherit_tags, local.global_settings.inherit_tags, var.remote_objects.global_settings[local.client_config.zone].inherit_tags, false)
}

output "${nameOf(number)}" {
  description = "The instances of ${nameOf(number)}, for the landing zones above this one."
  value       = module.${nameOf(number)}
}

output "${nameOf(number)}_ids" {
  value = { for key, instance in module.${nameOf(number)} : key => instance.id }
}
`;

const combined = (name, own) =>
  `  combined_objects_${name} = merge(tomap({ (local.client_config.zone) = ${own} }), lookup(var.remote_objects, "${name}", {}), lookup(var.data_sources, "${name}", {}))`;

const eachService = (line) => NUMBERS.map((number) => line(nameOf(number))).join("\n");

const LOCALS = `
locals {
  client_config = { zone = var.zone }
  diagnostics   = { storage_account_id = azurerm_storage_account.logs.id }
  global_settings = {
    prefix         = var.zone
    default_region = "primary"
    regions        = { primary = "westeurope" }
    inherit_tags   = true
    tags           = { zone = var.zone }
  }
  services = {
${eachService((name) => `    ${name} = try(var.services.${name}, {})`)}
  }
}
`;

const COMBINED_OBJECTS = `
locals {
${combined("resource_groups", "azurerm_resource_group.this")}
${combined("networks", "module.networks")}
${eachService((name) => combined(name, `module.${name}`))}
}
`;

const MAIN = `
provider "azurerm" {
  features {}
}

variable "zone" {}
${["resource_groups", "networks", "clusters", "services", "remote_objects", "data_sources"]
  .map((name) => `variable "${name}" {\n  default = {}\n}\n`)
  .join("")}
resource "azurerm_resource_group" "this" {
  for_each = var.resource_groups
  name     = each.value.name
  location = "westeurope"
}

resource "azurerm_storage_account" "logs" {
  name                     = "\${var.zone}logs"
  resource_group_name      = azurerm_resource_group.this["shared"].name
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}

module "networks" {
  source   = "./modules/network"
  for_each = var.networks

  name          = each.key
  address_space = each.value.address_space
}

module "clusters" {
  source     = "./modules/cluster"
  for_each   = var.clusters
  depends_on = [module.networks, ${[45, 123, 201, 310].map((number) => `module.${nameOf(number)}`).join(", ")}]

  name         = each.key
  subnet_ids   = local.combined_objects_networks[local.client_config.zone][each.value.network].subnet_ids
  workspace_id = local.combined_objects_${nameOf(300)}[local.client_config.zone][each.value.workspace].id
}
`;

const instance = (key) => `
    ${key} = {
      name                = "${key}"
      resource_group_key  = "shared"
      diagnostic_profiles = { audit = { name = "audit" } }
      searches            = { errors = { name = "errors", query = "AppExceptions" } }
    }`;

const VARIABLES = `
zone            = "shop"
resource_groups = { shared = { name = "shared" } }
networks        = { shop = { address_space = "10.0.0.0/20" } }
clusters        = { shop = { network = "shop", workspace = "main" } }
services = {
${NUMBERS.filter(isUsed)
  .map((number) => `  ${nameOf(number)} = {${instance("main")}${instance("audit")}\n  }`)
  .join("\n")}
}
`;

exports.writeLargeRoot = (folder) => {
  const files = {
    "main.tf": MAIN,
    "locals.tf": LOCALS,
    "combined_objects.tf": COMBINED_OBJECTS,
    "terraform.tfvars": VARIABLES,
    ...DIAGNOSTICS_MODULE,
  };
  for (const number of NUMBERS) {
    const file = `services_${Math.floor(number / CALLS_PER_FILE)}.tf`;
    files[file] = (files[file] ?? "") + call(number);
    Object.assign(files, serviceModule(nameOf(number), number));
  }
  return writeWithModules(folder, files);
};
