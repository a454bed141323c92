// A repository of many roots: a hub, and environments of a network root and a cluster root. Every second environment
// finds what it needs in remote state, and the others by the names of data sources.
const { writeWithModules } = require("./write");

const stateAt = (key) => `
    resource_group_name  = "state"
    storage_account_name = "benchstate"
    container_name       = "roots"
    key                  = "${key}.tfstate"
  `;

const root = (key, body) => `
terraform {
  backend "azurerm" {${stateAt(key)}}
}

provider "azurerm" {
  features {}
}
${body}`;

const remoteState = (name, key) => `
data "terraform_remote_state" "${name}" {
  backend = "azurerm"
  config = {${stateAt(key)}}
}
`;

const BY_STATE = {
  hub: `${remoteState("hub", "hub")}
locals {
  hub = data.terraform_remote_state.hub.outputs.vnet
}
`,
  subnets: (name) => `${remoteState("network", `${name}/network`)}
locals {
  subnet_ids = data.terraform_remote_state.network.outputs.subnet_ids
}
`,
};

const BY_NAME = {
  hub: `
data "azurerm_virtual_network" "hub" {
  name                = "hub"
  resource_group_name = "hub-network"
}

locals {
  hub = data.azurerm_virtual_network.hub
}
`,
  subnets: (name) => `
data "azurerm_subnet" "this" {
  for_each             = toset(["system", "user"])
  name                 = each.key
  virtual_network_name = "${name}"
  resource_group_name  = "${name}-network"
}

locals {
  subnet_ids = { for name, subnet in data.azurerm_subnet.this : name => subnet.id }
}
`,
};

const network = (name, modules, position) => `
module "network" {
  source        = "${modules}/network"
  name          = "${name}"
  address_space = cidrsubnet("10.0.0.0/8", 12, ${position})
}

output "vnet" {
  value = module.network.vnet
}

output "subnet_ids" {
  value = module.network.subnet_ids
}
`;

const peering = (label, from, to) => `
resource "azurerm_virtual_network_peering" "${label}" {
  name                      = "to-\${${to}.name}"
  resource_group_name       = ${from}.resource_group_name
  virtual_network_name      = ${from}.name
  remote_virtual_network_id = ${to}.id
}
`;

const cluster = (name) => `
module "cluster" {
  source     = "../../../modules/cluster"
  name       = "${name}"
  subnet_ids = local.subnet_ids
}
`;

function environment(number) {
  const name = `env-${number}`;
  const lookUp = number % 2 === 0 ? BY_STATE : BY_NAME;
  const [spoke, hub] = ["module.network.vnet", "local.hub"];
  return {
    [`envs/${name}/network/main.tf`]: root(`${name}/network`, network(name, "../../../modules", number)),
    [`envs/${name}/network/peerings.tf`]: lookUp.hub + peering("to_hub", spoke, hub) + peering("from_hub", hub, spoke),
    [`envs/${name}/cluster/main.tf`]: root(`${name}/cluster`, lookUp.subnets(name) + cluster(name)),
  };
}

exports.writeRepository = (folder, environments) => {
  const hub = { "hub/main.tf": root("hub", network("hub", "../modules", 0)) };
  const others = Array.from({ length: environments }, (_, index) => environment(index + 1));
  return writeWithModules(folder, Object.assign(hub, ...others));
};
