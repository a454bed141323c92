// The modules of the large root, in the style of a landing zone: small files, and settings read through try().

const PROVIDERS = `
terraform {
  required_providers {
    azurerm = {
      source = "hashicorp/azurerm"
    }
  }
}
`;

const variables = (...names) =>
  names
    .map(
      (name) => `variable "${name}" {
  description = "The ${name.replaceAll("_", " ")} that the landing zone passes to this module."
  default     = {}
}
`,
    )
    .join("");

const outputs = (resource, ...names) =>
  names
    .map(
      (name) => `
output "${name}" {
  value = ${resource}.${name}
}
`,
    )
    .join("");

const workspace = (name) => `
# The workspace of ${name}. Each setting that is left out takes the provider's default.
resource "azurerm_log_analytics_workspace" "this" {
  name                = join("-", compact([try(var.global_settings.prefix, null), "${name}", var.settings.name]))
  location            = coalesce(var.location, var.resource_group.location)
  resource_group_name = var.resource_group.name
  tags                = merge(local.tags, try(var.settings.tags, {}))

  sku                                = try(var.settings.sku, "PerGB2018")
  retention_in_days                  = try(var.settings.retention_in_days, 30)
  daily_quota_gb                     = try(var.settings.daily_quota_gb, null)
  cmk_for_query_forced               = try(var.settings.cmk_for_query_forced, null)
  internet_ingestion_enabled         = try(var.settings.internet_ingestion_enabled, true)
  internet_query_enabled             = try(var.settings.internet_query_enabled, true)
  reservation_capacity_in_gb_per_day = try(var.settings.reservation_capacity_in_gb_per_day, null)

  dynamic "identity" {
    for_each = can(var.settings.identity) ? [var.settings.identity] : []

    content {
      type         = identity.value.type
      identity_ids = try(identity.value.identity_ids, null)
    }
  }
}

resource "azurerm_log_analytics_linked_service" "this" {
  for_each = try(var.settings.linked_services, {})

  resource_group_name = var.resource_group.name
  workspace_id        = azurerm_log_analytics_workspace.this.id
  read_access_id      = try(each.value.id, var.linked[each.value.zone][each.value.key].id)
}
`;

const ALERTS = `
resource "azurerm_monitor_action_group" "this" {
  for_each = try(var.settings.action_groups, {})

  name                = each.value.name
  short_name          = try(each.value.short_name, each.key)
  resource_group_name = var.resource_group.name
  tags                = local.tags

  dynamic "email_receiver" {
    for_each = try(each.value.emails, {})

    content {
      name          = email_receiver.key
      email_address = email_receiver.value
    }
  }
}

resource "azurerm_monitor_metric_alert" "this" {
  for_each = try(var.settings.alerts, {})

  name                = each.value.name
  resource_group_name = var.resource_group.name
  scopes              = [azurerm_log_analytics_workspace.this.id]
  severity            = try(each.value.severity, 3)
  frequency           = try(each.value.frequency, null)
  tags                = local.tags

  dynamic "criteria" {
    for_each = each.value.criteria

    content {
      metric_namespace = criteria.value.namespace
      metric_name      = criteria.value.name
      aggregation      = criteria.value.aggregation
      operator         = criteria.value.operator
      threshold        = criteria.value.threshold
    }
  }

  dynamic "action" {
    for_each = try(each.value.action_group_keys, [])

    content {
      action_group_id = azurerm_monitor_action_group.this[action.value].id
    }
  }
}

resource "azurerm_management_lock" "this" {
  count = try(var.settings.locked, false) ? 1 : 0

  name       = "keep"
  scope      = azurerm_log_analytics_workspace.this.id
  lock_level = "CanNotDelete"
}

resource "azurerm_role_assignment" "readers" {
  for_each = try(var.settings.readers, {})

  scope                = azurerm_log_analytics_workspace.this.id
  role_definition_name = "Log Analytics Reader"
  principal_id         = each.value
}
`;

const TAGS = `
locals {
  module_tag = {
    "module" = basename(path.module)
  }
  tags = var.base_tags ? merge(var.global_settings.tags, local.module_tag) : local.module_tag
}
`;

const DIAGNOSTICS_CALL = `
module "diagnostics" {
  source   = "../../diagnostics"
  for_each = try(var.settings.diagnostic_profiles, {})

  resource_id = azurerm_log_analytics_workspace.this.id
  diagnostics = var.diagnostics
  settings    = each.value
}
`;

const SEARCH_CALL = `
module "searches" {
  source   = "./search"
  for_each = try(var.settings.searches, {})

  global_settings = var.global_settings
  settings        = each.value
  workspace_id    = azurerm_log_analytics_workspace.this.id
}

output "searches" {
  value = module.searches
}
`;

const SEARCH = `
resource "azurerm_log_analytics_saved_search" "this" {
  name                       = var.settings.name
  log_analytics_workspace_id = var.workspace_id
  category                   = try(var.settings.category, "General")
  display_name               = try(var.settings.display_name, var.settings.name)
  query                      = var.settings.query
  function_alias             = try(var.settings.function_alias, null)
  tags                       = var.global_settings.tags
}
`;

const INPUTS =
  "global_settings client_config settings resource_group location base_tags diagnostics linked vnets groups".split(" ");

/** One in four calls the shared diagnostics module, and one in six has a module of its own below it. */
exports.serviceModule = (name, number) => {
  const files = {
    "main.tf": PROVIDERS + (number % 2 === 0 ? "" : TAGS),
    "variables.tf": variables(...INPUTS),
    "workspace.tf": workspace(name) + (number % 3 === 0 ? "" : ALERTS),
    ...(number % 3 === 0 && { "alerts.tf": ALERTS }),
    "outputs.tf": outputs("azurerm_log_analytics_workspace.this", "id", "name", "location", "workspace_id"),
    ...(number % 2 === 0 && { "locals.tf": TAGS }),
    ...(number % 4 === 0 && { "diagnostics.tf": DIAGNOSTICS_CALL }),
    ...(number % 6 === 0 && {
      "searches.tf": SEARCH_CALL,
      "search/main.tf": PROVIDERS,
      "search/search.tf": SEARCH,
      "search/variables.tf": variables("global_settings", "settings", "workspace_id"),
      "search/outputs.tf": outputs("azurerm_log_analytics_saved_search.this", "id", "name"),
    }),
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`modules/services/${name}/${path}`, text]));
};

exports.DIAGNOSTICS_MODULE = {
  "modules/diagnostics/variables.tf": variables("resource_id", "diagnostics", "settings"),
  "modules/diagnostics/main.tf": `${PROVIDERS}
resource "azurerm_monitor_diagnostic_setting" "this" {
  name               = var.settings.name
  target_resource_id = var.resource_id
  storage_account_id = var.diagnostics.storage_account_id

  enabled_log {
    category_group = "audit"
  }
}
`,
};
