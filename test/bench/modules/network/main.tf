variable "name" {
  type = string
}

variable "address_space" {
  type = string
}

resource "azurerm_resource_group" "this" {
  name     = "${var.name}-network"
  location = "westeurope"
}

resource "azurerm_virtual_network" "this" {
  name                = var.name
  resource_group_name = azurerm_resource_group.this.name
  location            = azurerm_resource_group.this.location
  address_space       = [var.address_space]
}

resource "azurerm_subnet" "this" {
  for_each             = { system = 0, user = 1, endpoints = 2 }
  name                 = each.key
  resource_group_name  = azurerm_resource_group.this.name
  virtual_network_name = azurerm_virtual_network.this.name
  address_prefixes     = [cidrsubnet(var.address_space, 2, each.value)]
}

output "vnet" {
  value = {
    id                  = azurerm_virtual_network.this.id
    name                = azurerm_virtual_network.this.name
    resource_group_name = azurerm_resource_group.this.name
  }
}

output "subnet_ids" {
  value = { for name, subnet in azurerm_subnet.this : name => subnet.id }
}
