variable "name" {
  type = string
}

variable "subnet_ids" {
  type = map(string)
}

variable "workspace_id" {
  type    = string
  default = null
}

resource "azurerm_resource_group" "this" {
  name     = "${var.name}-cluster"
  location = "westeurope"
}

resource "azurerm_user_assigned_identity" "this" {
  name                = var.name
  resource_group_name = azurerm_resource_group.this.name
  location            = azurerm_resource_group.this.location
}

resource "azurerm_role_assignment" "network" {
  for_each             = toset(["system", "user"])
  scope                = var.subnet_ids[each.key]
  role_definition_name = "Network Contributor"
  principal_id         = azurerm_user_assigned_identity.this.principal_id
}

resource "azurerm_kubernetes_cluster" "this" {
  name                = var.name
  resource_group_name = azurerm_resource_group.this.name
  location            = azurerm_resource_group.this.location
  dns_prefix          = var.name
  depends_on          = [azurerm_role_assignment.network]

  default_node_pool {
    name           = "system"
    vm_size        = "Standard_D4s_v5"
    node_count     = 3
    vnet_subnet_id = var.subnet_ids["system"]
  }

  identity {
    type         = "UserAssigned"
    identity_ids = [azurerm_user_assigned_identity.this.id]
  }

  network_profile {
    network_plugin = "azure"
    service_cidr   = "172.16.0.0/16"
    dns_service_ip = "172.16.0.10"
  }

  dynamic "oms_agent" {
    for_each = var.workspace_id[*]
    content {
      log_analytics_workspace_id = oms_agent.value
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "apps" {
  name                  = "apps"
  kubernetes_cluster_id = azurerm_kubernetes_cluster.this.id
  vm_size               = "Standard_D4s_v5"
  vnet_subnet_id        = var.subnet_ids["user"]
  auto_scaling_enabled  = true
  min_count             = 1
  max_count             = 20
  max_pods              = 30
}
