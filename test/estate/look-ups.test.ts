import { MENDABLE } from "../../src/checker/estate/additions";
import { findRule } from "../../src/checker/rules/catalogue";
import {
  backend,
  cluster,
  FROM_STATE,
  LOOK_UP,
  NETWORK,
  OUTPUT,
  remoteState,
  repository,
  rulesOf,
  subnet,
  vnet,
} from "./support";

const TOO_MANY = 9;
const SUBNET_ID = "/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/vnet/subnets/nodes";
const provider = (digit: string) =>
  `provider "azurerm" {\n subscription_id = "${digit.repeat(8)}-0000-0000-0000-000000000000"\n}`;

describe.each([
  ["found under one PATH", ["@"]],
  ["named as an estate", ["@/aks", "@/net"]],
])("a cluster's subnet in a root that is %s", (_, paths) => {
  const overflows = (net: string, aks: string) => {
    const { errors } = repository({ net, aks }).check(...paths);
    expect(errors).toMatchObject([{ rule: "subnet-capacity", message: expect.stringContaining("need 279") }]);
    expect(errors[0].file).toMatch(/net\/main\.tf$/);
  };

  test("is found by a data source", () => overflows(NETWORK, LOOK_UP + cluster({ nodes: TOO_MANY })));

  test("is found in another letter case", () =>
    overflows(NETWORK, LOOK_UP.replace('"rg"', '"RG"') + cluster({ nodes: TOO_MANY })));

  test("is found by an ID that is built from names", () =>
    overflows(
      NETWORK,
      `data "azurerm_subscription" "own" {}${cluster({ nodes: TOO_MANY, subnetId: `"\${data.azurerm_subscription.own.id}${SUBNET_ID}"` })}`,
    ));

  test("is found when it is inline", () =>
    overflows(
      vnet("vnet", "10.1.0.0/16", 'subnet {\n name = "nodes"\n address_prefixes = ["10.1.0.0/24"]\n}'),
      LOOK_UP + cluster({ nodes: TOO_MANY }),
    ));

  test("is found when azapi makes it", () =>
    overflows(
      `${vnet()}
      resource "azapi_resource" "nodes" {
        type      = "Microsoft.Network/virtualNetworks/subnets@2024-05-01"
        name      = "nodes"
        parent_id = azurerm_virtual_network.this.id
        body      = { properties = { addressPrefix = "10.1.0.0/24" } }
      }`,
      LOOK_UP + cluster({ nodes: TOO_MANY }),
    ));

  test("is found through a local state", () =>
    overflows(
      NETWORK + OUTPUT,
      remoteState("local", { path: "../net/terraform.tfstate" }) + cluster({ nodes: TOO_MANY, subnetId: FROM_STATE }),
    ));

  test("is not found in another subscription", () => {
    const estate = repository({
      net: provider("1") + NETWORK,
      aks: provider("2") + LOOK_UP + cluster({ nodes: TOO_MANY }),
    });
    expect(estate.check(...paths)).toMatchObject({ errors: [], judged: 0 });
  });
});

describe("a remote state", () => {
  const AZURE = { storage_account_name: "st", container_name: "state", key: "net.tfstate" };
  const judged = (written: string, read: string, ...args: string[]) =>
    repository({ net: written + NETWORK + OUTPUT, aks: read + cluster({ subnetId: FROM_STATE }) }).check("@", ...args)
      .judged;

  test.each([
    ["azurerm", AZURE, AZURE, 1],
    ["azurerm", { key: AZURE.key }, AZURE, 1],
    ["azurerm", AZURE, { ...AZURE, key: "other.tfstate" }, 0],
    ["azurerm", AZURE, { ...AZURE, storage_account_name: "other" }, 0],
    ["azurerm", {}, AZURE, 0],
    ["s3", { bucket: "b", key: "net" }, { bucket: "b", key: "net" }, 1],
    ["gcs", { bucket: "b", prefix: "net" }, { bucket: "c", prefix: "net" }, 0],
  ])("of the backend %s with %j, read as %j, judges %i", (type, written, read, count) => {
    expect(judged(backend(type, written), remoteState(type, read))).toBe(count);
  });

  test("is matched to a cloud block", () => {
    const cloud = 'terraform {\n cloud {\n organization = "o"\n workspaces { name = "net" }\n}\n}';
    expect(
      judged(
        cloud,
        remoteState("remote", { organization: "o" }).replace(
          "config = {",
          'config = {\n workspaces = { name = "net" }',
        ),
      ),
    ).toBe(1);
  });

  test("of another workspace is not the root's, if the root differs by workspace", () => {
    const differs = `${backend("azurerm", AZURE)}\nlocals { stage = terraform.workspace }`;
    const ofDev = remoteState("azurerm", AZURE, 'workspace = "dev"');
    expect(judged(differs, ofDev, "--workspace", "dev")).toBe(1);
    expect(judged(differs, ofDev, "--workspace", "prod")).toBe(0);
    expect(judged(backend("azurerm", AZURE), ofDev, "--workspace", "prod")).toBe(1);
  });

  test("never shows a sensitive output", () => {
    const { stdout, clusters } = repository({
      net: `${backend("azurerm", AZURE)}\noutput "name" {\n value = "not a legal name!"\n sensitive = true\n}`,
      aks:
        remoteState("azurerm", AZURE) +
        cluster({ name: "${data.terraform_remote_state.net.outputs.name}", subnetId: "null" }),
    }).check();
    expect(stdout).not.toContain("not a legal name");
    expect(clusters[0].unchecked).toContain("cluster-name");
  });

  test("gives a name that a data source then looks up, and tells two copies apart", () => {
    const copy = (key: string, range: string) =>
      `${backend("azurerm", { key })}${vnet()}${subnet(`"${range}"`)}\noutput "vnet" { value = azurerm_virtual_network.this.name }`;
    const { errors } = repository({
      dev: copy("dev", "10.1.0.0/20"),
      prod: copy("prod", "10.1.0.0/26"),
      aks:
        remoteState("azurerm", { key: "prod" }) +
        LOOK_UP.replace('"vnet"', "data.terraform_remote_state.net.outputs.vnet") +
        cluster(),
    }).check();
    expect(errors).toMatchObject([{ rule: "subnet-capacity", path: "prod:azurerm_subnet.nodes" }]);
  });

  test("may lead back to the root that reads it", () => {
    const { judged } = repository({
      net:
        backend("azurerm", { key: "net" }) +
        remoteState("azurerm", { key: "aks" }) +
        vnet() +
        subnet("data.terraform_remote_state.net.outputs.range") +
        OUTPUT,
      aks: `${backend("azurerm", { key: "aks" })}${remoteState("azurerm", { key: "net" })}${cluster({ subnetId: FROM_STATE })}\noutput "range" { value = "10.1.0.0/24" }`,
    }).check();
    expect(judged).toBe(1);
  });
});

test.each([[["@"]], [["@/dev", "@/prod", "@/aks"]]])(
  "a look-up that two roots could answer names both: %j",
  (paths) => {
    const { judged, findings } = repository({
      dev: NETWORK,
      prod: NETWORK,
      aks: LOOK_UP + cluster({ nodes: TOO_MANY }),
    }).check(...paths);
    expect(judged).toBe(0);
    expect(findings.filter(({ rule }) => rule === "subnet-capacity")).toMatchObject([
      { severity: "unchecked", message: expect.stringMatching(/dev" or ".*prod"/) },
    ]);
  },
);

test("a data source has the attributes of what it finds", () => {
  const lookUp = 'data "azurerm_virtual_network" "it" {\n name = "vnet"\n resource_group_name = "rg"\n}';
  const own = subnet("cidrsubnet(data.azurerm_virtual_network.it.address_space[0], 10, 0)").replace(
    "azurerm_virtual_network.this",
    "data.azurerm_virtual_network.it",
  );
  const { errors } = repository({
    net: vnet(),
    aks: lookUp + own + cluster({ subnetId: "azurerm_subnet.nodes.id" }),
  }).check();
  expect(errors).toMatchObject([{ rule: "subnet-capacity", message: expect.stringContaining("10.1.0.0/26") }]);
});

describe("what is found comes with", () => {
  const routed = LOOK_UP + cluster({ network: 'outbound_type = "userDefinedRouting"' });
  const table = (subnetId: string, hop = '"VirtualNetworkGateway"') => `
    resource "azurerm_route_table" "it" {
      name                = "it"
      resource_group_name = "rg"
      location            = "westeurope"
      route {
        name           = "default"
        address_prefix = "0.0.0.0/0"
        next_hop_type  = ${hop}
      }
    }
    resource "azurerm_subnet_route_table_association" "it" {
      subnet_id      = ${subnetId}
      route_table_id = azurerm_route_table.it.id
    }`;
  const messages = (roots: Record<string, string>) =>
    repository(roots)
      .check()
      .errors.map(({ message }) => message)
      .join();

  test("its routes", () => {
    expect(messages({ net: NETWORK, aks: routed })).toMatch(/no route table/);
    expect(messages({ net: NETWORK + table("azurerm_subnet.nodes.id", '"None"'), aks: routed })).toMatch(/"default"/);
  });

  test("the routes that a third root adds", () => {
    const routing = LOOK_UP + table("data.azurerm_subnet.nodes.id", '"None"');
    expect(messages({ net: NETWORK, routing, aks: routed })).toMatch(/"default"/);
    expect(messages({ net: NETWORK, routing, aks: routed })).not.toMatch(/no route table/);
  });

  test("a doubt, when it is passed to a module out of view", () => {
    const module = '\nmodule "routes" {\n source = "example/routes/azurerm"\n subnet = data.azurerm_subnet.nodes.id\n}';
    expect(messages({ net: NETWORK, aks: routed + module })).toBe("");
  });

  test("its roles, wherever they are assigned", () => {
    const named = '"azurerm_user_assigned_identity" "it" {\n name = "id"\n resource_group_name = "rg"\n';
    const [identity, lookUp] = [`\nresource ${named} location = "westeurope"\n}`, `\ndata ${named}}`];
    const aks =
      LOOK_UP +
      lookUp +
      cluster({ identity: 'type = "UserAssigned"\n identity_ids = [data.azurerm_user_assigned_identity.it.id]' });
    const roles = `${LOOK_UP}${lookUp}
      resource "azurerm_role_assignment" "it" {
        scope                = data.azurerm_subnet.nodes.id
        role_definition_name = "Network Contributor"
        principal_id         = data.azurerm_user_assigned_identity.it.principal_id
      }`;
    expect(rulesOf(repository({ net: NETWORK + identity, aks }).check().warnings)).toContain("network-role-missing");
    expect(rulesOf(repository({ net: NETWORK + identity, aks, roles }).check().findings)).not.toContain(
      "network-role-missing",
    );
  });
});

describe("a role that another root may assign", () => {
  const named = (group = "rg") =>
    `"azurerm_user_assigned_identity" "it" {\n name = "id"\n resource_group_name = "${group}"\n`;
  const net = `${NETWORK}\nresource ${named()} location = "westeurope"\n}`;
  const aks = `${LOOK_UP}\ndata ${named()}}${cluster({ identity: 'type = "UserAssigned"\n identity_ids = [data.azurerm_user_assigned_identity.it.id]' })}`;
  const roles = (group?: string) => `${LOOK_UP}\ndata ${named(group)}}
    resource "azurerm_role_assignment" "it" {
      scope                = data.azurerm_subnet.nodes.id
      role_definition_name = "Network Contributor"
      principal_id         = data.azurerm_user_assigned_identity.it.principal_id
    }`;
  const missing = (third: string, ...args: string[]) =>
    repository({ net, aks, third })
      .check("@", ...args)
      .findings.filter(({ rule }) => rule === "network-role-missing");

  test("is found in a root that has a VNet too", () => {
    expect(missing(vnet("other", "10.2.0.0/16") + roles())).toEqual([]);
  });

  test("is unchecked while that root lacks a variable", () => {
    const third = `variable "group" {}${roles("${var.group}")}`;
    expect(missing(third)).toMatchObject([
      { severity: "unchecked", fix: expect.stringContaining("--var-file third=FILE") },
    ]);
    expect(missing(third, "--var", "group=rg")).toEqual([]);
    expect(missing(third, "--var", "group=other")).toMatchObject([{ severity: "warning" }]);
  });

  test("is unchecked while that root cannot be read, unless it has no roles", () => {
    expect(missing(`${roles()}\n{`)).toMatchObject([{ severity: "unchecked" }]);
    expect(missing(`${vnet("other")}\n{`)).toMatchObject([{ severity: "warning" }]);
  });
});

test("every rule that an addition mends exists", () => {
  expect([...MENDABLE].filter((rule) => !findRule(rule))).toEqual([]);
});

test.each([
  ["has unknown names", `variable "group" {}${NETWORK.replaceAll('"rg"', "var.group")}`, 0],
  ["cannot be read", `${NETWORK}\n{`, 0],
  ["makes something else", vnet("other"), 1],
])("when prod's network %s, dev's answers %#", (_, prod, judged) => {
  expect(repository({ "dev/net": NETWORK, "prod/net": prod, "prod/aks": LOOK_UP + cluster() }).check().judged).toBe(
    judged,
  );
});

test("an example answers only other examples", () => {
  const { roots } = repository({
    "examples/net": NETWORK,
    "examples/aks": LOOK_UP + cluster(),
    prod: LOOK_UP + cluster(),
  }).check();
  expect(roots.filter(({ judged }) => judged > 0)).toMatchObject([{ root: "examples/aks" }]);
});

test("a root of peerings joins the networks that it names", () => {
  const peering = (near: string, far: string) => `
    data "azurerm_virtual_network" "${far}" {
      name                = "${far}"
      resource_group_name = "rg"
    }
    resource "azurerm_virtual_network_peering" "${far}" {
      name                      = "${far}"
      resource_group_name       = "rg"
      virtual_network_name      = "${near}"
      remote_virtual_network_id = data.azurerm_virtual_network.${far}.id
    }`;
  const { errors } = repository({
    a: vnet("aa"),
    b: vnet("bb"),
    peer: peering("aa", "bb") + peering("bb", "aa"),
  }).check();
  expect(rulesOf(errors)).toEqual(["network-overlap"]);
});
