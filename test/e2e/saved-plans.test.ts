// The command on real plans: of a subnet that a template deployment writes, and of plain Terraform that is then edited.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appCommand, applyAndReplan, changeFindings, checkPlan, Sandbox, TerraformStack } from "./support";

const APP = "test/e2e/apps/resized-subnet.ts";
let sandbox: Sandbox;

jest.setTimeout(10 * 60_000);
beforeAll(async () => {
  sandbox = await Sandbox.open();
  await applyAndReplan(sandbox, APP);
});
afterAll(Sandbox.closeAll);

async function planned(env: Record<string, string>): Promise<TerraformStack> {
  const [stack] = await sandbox.synth(appCommand(APP), env);
  await stack.plan();
  return stack;
}

// A new table's ID leaves the plan without the deployment's parameters, so the range must come from the source.
test.each(["", "yes"])("resizing it is an error, with ROUTED=%j", async (ROUTED) => {
  expect(changeFindings(await planned({ NODE_CIDR: "10.1.0.0/19", ROUTED }))).toMatchObject([
    {
      rule: "change-subnet-in-use",
      severity: "error",
      path: "resized/network/nodes",
      message: expect.stringContaining("cidr changes from 10.1.0.0/20 to 10.1.0.0/19"),
    },
  ]);
});

test("a first route table is no fault, and its plan is refused once the range is edited", async () => {
  const stack = await planned({ ROUTED: "yes" });
  expect(changeFindings(stack)).toEqual([]);

  await sandbox.synth(appCommand(APP), { ROUTED: "yes", NODE_CIDR: "10.1.0.0/19" });
  expect(checkPlan(stack)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("an earlier one") });
});

const PLACED = `
  location            = azurerm_resource_group.this.location
  resource_group_name = azurerm_resource_group.this.name`;

const PLAIN = `
provider "azurerm" {
  features {}
}
resource "azurerm_resource_group" "this" {
  name     = "plain"
  location = "westeurope"
}
resource "azurerm_virtual_network" "this" {
  name = "vnet" ${PLACED}
  address_space = ["10.1.0.0/16"]
  dns_servers   = local.dns
}
resource "azurerm_subnet" "this" {
  for_each             = { nodes = "10.1.0.0/22", web = "10.1.4.0/24" }
  name                 = each.key
  resource_group_name  = azurerm_resource_group.this.name
  virtual_network_name = azurerm_virtual_network.this.name
  address_prefixes     = [each.value]
  dynamic "delegation" {
    for_each = each.key == "web" ? local.services : []
    content {
      name = "web"
      service_delegation { name = delegation.value }
    }
  }
}
resource "azurerm_route_table" "listed" {
  name = "listed" ${PLACED}
  route = [for name in local.routes : { name = name, address_prefix = "10.9.0.0/16", next_hop_type = "None", next_hop_in_ip_address = null }]
}
resource "azurerm_route_table" "generated" {
  name = "generated" ${PLACED}
  dynamic "route" {
    for_each = local.routes
    content {
      name           = route.value
      address_prefix = "10.9.0.0/16"
      next_hop_type  = "None"
    }
  }
}
resource "azurerm_route_table" "blocks" {
  name = "blocks" ${PLACED}
  route {
    name           = "a"
    address_prefix = "10.9.0.0/16"
    next_hop_type  = "None"
  }
  timeouts { read = "5m" }
}
data "azurerm_subnet" "nodes" {
  name                 = local.subnet
  resource_group_name  = azurerm_resource_group.this.name
  virtual_network_name = azurerm_subnet.this["nodes"].virtual_network_name
}
check "group" {
  data "azurerm_resource_group" "scoped" { name = azurerm_resource_group.this.name }
  assert {
    condition     = data.azurerm_resource_group.scoped.name != ""
    error_message = "The group has no name."
  }
}
resource "azurerm_kubernetes_cluster" "this" {
  name = "aks" ${PLACED}
  dns_prefix = "aks"
  identity { type = "SystemAssigned" }
  default_node_pool {
    name           = "system"
    vm_size        = "Standard_D4s_v5"
    node_count     = 1
    vnet_subnet_id = data.azurerm_subnet.nodes.id
  }
  dynamic "api_server_access_profile" {
    for_each = local.ranges
    content { authorized_ip_ranges = [api_server_access_profile.value] }
  }
  network_profile {
    network_plugin      = "azure"
    network_plugin_mode = local.mode
    # added
  }
  lifecycle { ignore_changes = [tags] }
}`;
const FULL = {
  dns: ["10.1.0.4"],
  services: ["Microsoft.Web/serverFarms"],
  routes: ["a"],
  ranges: ["203.0.113.0/24"],
  mode: "overlay",
  subnet: "nodes",
};
const EMPTIED = { dns: [], services: [], routes: [], ranges: [], mode: null };

test.each(["terraform", "tofu"] as const)("%s's fresh plans are accepted, and stale ones refused", async (engine) => {
  const stack = (await Sandbox.open({ engine })).stack("plain");
  const write = (locals: object, text = PLAIN) => {
    writeFileSync(join(stack.folder, "main.tf"), text);
    writeFileSync(join(stack.folder, "locals.tf.json"), JSON.stringify({ locals: { ...FULL, ...locals } }));
  };
  const complaint = (locals: object, text?: string) => (write(locals, text), checkPlan(stack).stderr);
  mkdirSync(stack.folder, { recursive: true });
  write({});
  await stack.init();

  await stack.plan();
  expect(complaint({})).toBe("");
  expect(complaint({}, PLAIN.replace("# added", 'network_policy = "calico"'))).toContain(
    "lacks network_profile.network_policy",
  );
  expect(complaint({ subnet: "web" })).toContain("another name for data.azurerm_subnet.nodes");

  write({});
  await stack.apply();
  // A plan is saved only if it changes something.
  writeFileSync(join(stack.folder, "change.tf"), 'resource "terraform_data" "change" {}');
  await stack.plan();
  expect(complaint({})).toBe("");
  for (const [name, value] of Object.entries({ ...EMPTIED, subnet: "web" })) {
    expect([name, complaint({ [name]: value })]).toEqual([name, expect.stringContaining("the plan has another")]);
  }

  for (const locals of [{ ...EMPTIED, mode: FULL.mode }, EMPTIED, { dns: null }]) {
    write(locals);
    await stack.plan();
    expect(complaint(locals)).toBe("");
  }
});
