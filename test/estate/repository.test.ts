import { cluster, LOOK_UP, NETWORK, repository, rulesOf, subnet, vnet } from "./support";

const WHOLE = NETWORK + cluster({ subnetId: "azurerm_subnet.nodes.id" });
const TOO_SMALL = NETWORK + cluster({ subnetId: "azurerm_subnet.nodes.id", nodes: 9 });
const sized = (name: string) => `variable "nodes" { default = 5 }${LOOK_UP}${cluster({ name, nodes: "var.nodes" })}`;
const BLUE_AND_GREEN = { net: NETWORK, blue: sized("blue"), green: sized("green"), "one.tfvars": "nodes = 1" };
const rootsOf = (folders: Record<string, string>) =>
  repository(folders)
    .check()
    .roots.map(({ root }) => root);

describe("finding the roots", () => {
  test("leaves out modules, downloads and folders of overrides", () => {
    const roots = rootsOf({
      "envs/prod": 'module "aks" { source = "../../parts/aks" }',
      "parts/aks": WHOLE,
      ".infra/dns": vnet(),
      "envs/prod/.terraform/modules/x": WHOLE,
      "node_modules/x": WHOLE,
      "fixtures/ci_override.tf": "locals { a = 1 }",
    });
    expect(roots).toEqual([".infra/dns", "envs/prod"]);
  });

  test("looks past a top file that deploys nothing", () => {
    expect(rootsOf({ "versions.tf": 'terraform { required_version = ">= 1" }', aks: WHOLE })).toContain("aks");
  });

  test("names the roots below a root that holds no cluster", () => {
    const { stderr } = repository({ "main.tf": vnet(), aks: WHOLE }).check();
    expect(stderr).toMatch(/the roots below it were not read: .*aks\./);
  });

  test("names a module's examples when its own cluster lacks its variables", () => {
    const module = `variable "nodes" {}${NETWORK}${cluster({ subnetId: "azurerm_subnet.nodes.id", nodes: "var.nodes" })}`;
    const example = 'module "aks" {\n source = "../.."\n nodes = 3\n}';
    const { stdout, stderr } = repository({ "main.tf": module, "examples/small": example }).command(["check", "@"]);
    expect(stderr).toMatch(/the roots below it were not read: .*examples.small\./);
    expect(stdout).toContain("The capacity or service range of 1 cluster is unchecked.");
  });

  test("does not hold a module's defaults against it when nothing here calls it", () => {
    const module = `variable "nodes" { default = 9 }${NETWORK}${cluster({ subnetId: "azurerm_subnet.nodes.id", nodes: "var.nodes" })}`;
    expect(repository({ "modules/aks": module }).check().errors).toEqual([]);
    expect(rulesOf(repository({ "envs/aks": module }).check().errors)).toEqual(["subnet-capacity"]);
  });

  test("keeps a root that its own test calls", () => {
    const folders = {
      net: `terraform {\n backend "azurerm" {}\n}${NETWORK}`,
      "net/tests/all": 'module "it" { source = "../.." }',
    };
    expect(rootsOf(folders)).toContain("net");
    expect(rootsOf({ ...folders, net: NETWORK })).toEqual(["net/tests/all"]);
  });

  test("refuses a folder with no Terraform", () => {
    const { exitCode, stderr } = repository({ "docs/a.md": "" }).command(["check", "@"]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("no .tf or .tf.json file in or below")]);
  });

  test("reports modules that call only each other", () => {
    const { exitCode, stderr } = repository({
      a: 'module "b" { source = "../b" }',
      b: 'module "a" { source = "../a" }',
    }).check();
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("leads back to this call")]);
  });
});

describe("roots that are found", () => {
  test("never clash as copies, but do as one estate", () => {
    const copies = repository({ dev: WHOLE, prod: WHOLE });
    expect(copies.check()).toMatchObject({ exitCode: 0, judged: 2, errors: [] });
    expect(rulesOf(copies.check("@/dev", "@/prod").errors)).toContain("duplicate-name");
  });

  test("get a warning for a subnet that they overflow together, where an estate gets an error", () => {
    const estate = repository(BLUE_AND_GREEN);
    const overflow = { rule: "subnet-capacity", message: expect.stringContaining("need 310") };
    expect(estate.check()).toMatchObject({
      errors: [],
      warnings: expect.arrayContaining([expect.objectContaining(overflow)]),
    });
    expect(estate.check("@/net", "@/blue", "@/green").errors).toMatchObject([overflow]);
  });

  test("do not count the cluster of a root that they look up", () => {
    const { errors, warnings } = repository({
      net: NETWORK + cluster({ subnetId: "azurerm_subnet.nodes.id", nodes: 5 }),
      green: sized("green"),
    }).check();
    expect(errors).toEqual([]);
    expect(rulesOf(warnings)).toContain("subnet-capacity");
  });

  test("count it when they add a pool to it", () => {
    const pool = `${LOOK_UP}
      data "azurerm_kubernetes_cluster" "it" {
        name                = "aks"
        resource_group_name = "rg"
      }
      resource "azurerm_kubernetes_cluster_node_pool" "it" {
        name                  = "more"
        kubernetes_cluster_id = data.azurerm_kubernetes_cluster.it.id
        vm_size               = "Standard_D4s_v5"
        node_count            = 6
        max_pods              = 30
        vnet_subnet_id        = data.azurerm_subnet.nodes.id
      }`;
    const { errors, clusters } = repository({ aks: WHOLE, pool }).check();
    expect(errors).toMatchObject([{ rule: "subnet-capacity", message: expect.stringContaining("need 279") }]);
    expect(clusters).toHaveLength(1);
  });

  test("report a fault of a shared root once", () => {
    const { errors } = repository({ ...BLUE_AND_GREEN, net: NETWORK + subnet('"10.9.0.0/24"', "stray") }).check();
    expect(errors).toMatchObject([{ path: "net:azurerm_subnet.stray", file: "net/main.tf" }]);
  });

  test("obey an ignore comment in the root that they look up", () => {
    const net = `${vnet()}\n# cdktf-aks-vnet:ignore subnet-capacity They never run together${subnet()}`;
    expect(rulesOf(repository({ ...BLUE_AND_GREEN, net }).check().findings)).not.toContain("subnet-capacity");
  });
});

describe("variables", () => {
  const capacity = (...args: string[]) =>
    repository(BLUE_AND_GREEN)
      .check("@", ...args)
      .findings.filter(({ rule }) => rule === "subnet-capacity");

  test.each([["green=@/one.tfvars"], ["@/green/=@/one.tfvars"], ["@/one.tfvars"]])(
    "--var-file %s makes room",
    (file) => {
      expect(capacity("--var-file", file)).toEqual([]);
    },
  );

  test("a root's file goes to no other", () => {
    expect(capacity("--var-file", "net=@/one.tfvars")).toHaveLength(1);
  });

  test("a --var goes to every root that declares it", () => {
    expect(capacity("--var", "nodes=9").map(({ severity }) => severity)).toEqual(["error", "error"]);
  });

  test.each([
    [["--var-file", "gren=@/one.tfvars"], 'to "gren", which is no root'],
    [["--var", "node=1"], "no variable has that name"],
    [["--workspace", ""], "--workspace is empty"],
  ])("%j is refused", (args, message) => {
    const { exitCode, stderr } = repository(BLUE_AND_GREEN).command(["check", "@", ...args]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test("--workspace beats TF_WORKSPACE", () => {
    const { command } = repository({
      "main.tf":
        NETWORK + cluster({ subnetId: "azurerm_subnet.nodes.id", nodes: 'terraform.workspace == "prod" ? 9 : 3' }),
    });
    expect(command(["check", "@", "--workspace", "prod"], { TF_WORKSPACE: "dev" }).exitCode).toBe(1);
    expect(command(["check", "@", "--workspace", "dev"], { TF_WORKSPACE: "prod" }).exitCode).toBe(0);
  });
});

describe("a root that cannot be read", () => {
  const FAULTS = [
    ["a syntax error", { old: 'module "m" {\n  source = "../part"\n}\nresource {{', part: TOO_SMALL }, "old/main.tf:4"],
    [
      "a value of the wrong type",
      { old: 'variable "n" { type = number }', "old/terraform.tfvars": 'n = "x"' },
      "does not fit its type",
    ],
    ["an unknown rule", { old: `# cdktf-aks-vnet:ignore no-such because${vnet()}` }, 'no rule "no-such"'],
  ] as const;

  test.each(FAULTS)("for %s hides no other, and is no pass", (_, broken, reason) => {
    const passing = repository({ ...broken, aks: WHOLE }).check();
    expect(passing).toMatchObject({ exitCode: 2, judged: 1, errors: [], stderr: expect.stringContaining(reason) });
    expect(passing.roots).toMatchObject([{ root: "aks" }, { root: "old", skipped: { kind: "unreadable" } }]);
    expect(repository({ ...broken, aks: TOO_SMALL }).check().exitCode).toBe(1);
  });
});

test("the last lines say what each root was judged on, and what it needs", () => {
  const { command, at } = repository({
    net: `variable "range" {}${vnet()}${subnet("var.range")}`,
    "net/vars/prod.tfvars": 'range = "10.1.0.0/24"',
    aks: LOOK_UP + cluster(),
    whole: WHOLE.replaceAll('"rg"', '"own"'),
    dns: "locals {}",
  });
  expect(command(["check", "@"]).stdout.split("\n").slice(-6, -1)).toEqual([
    "root dns    no cluster",
    `root net    no cluster; needs var.range; was not given ${at("net/vars/prod.tfvars")}`,
    "root whole  1 cluster judged",
    'root aks    0 of 1 cluster judged; still needs what "net" needs',
    expect.stringMatching(/^Checked 2 clusters in 4 roots: 0 errors/),
  ]);
});

test("progress names each root, and is cleared at the end", () => {
  const shown: string[] = [];
  repository({ a: WHOLE, b: vnet() }).command(["check", "@"], {}, (text) => shown.push(text));
  expect(shown.slice(-3)).toEqual(["Judging 1 of 2: a", "Judging 2 of 2: b", ""]);
});

test.each(["markdown", "html"])("the %s report shows a cluster in another root's network", (format) => {
  const { stdout } = repository({ ...BLUE_AND_GREEN, old: "{" }).command(["check", "@", "--format", format]);
  for (const text of ["10.1.0.0/24", "blue/system 5 nodes", "green/system 5 nodes", "not read"])
    expect(stdout).toContain(text);
});

test("--output replaces its own earlier result", () => {
  const { command } = repository({ aks: `${WHOLE}\nlocals { text = file(var.name) }` });
  const write = () => command(["check", "@", "--output", "@/result.txt"]).exitCode;
  expect([write(), write()]).toEqual([0, 0]);
});

describe("a trace", () => {
  const denied = `
    resource "azurerm_network_security_group" "db" {
      name                = "db"
      resource_group_name = "rg"
      location            = "westeurope"
      security_rule {
        name                       = "no-sql"
        priority                   = 100
        direction                  = "Inbound"
        access                     = "Deny"
        protocol                   = "Tcp"
        source_port_range          = "*"
        destination_port_range     = "1433"
        source_address_prefix      = "*"
        destination_address_prefix = "*"
      }
    }
    resource "azurerm_subnet_network_security_group_association" "db" {
      subnet_id                 = azurerm_subnet.db.id
      network_security_group_id = azurerm_network_security_group.db.id
    }`;
  const estate = () => repository({ ...BLUE_AND_GREEN, net: NETWORK + subnet('"10.1.1.0/24"', "db") + denied });
  const trace = (paths: string[], from: string, port: string) =>
    estate().command(["trace", ...paths, "--from", from, "--to", "azurerm_subnet.db", "--port", port]);

  test("crosses roots", () => {
    const blocked = trace(["@"], "blue:azurerm_kubernetes_cluster.this", "1433");
    expect([blocked.exitCode, blocked.stdout]).toEqual([1, expect.stringMatching(/no-sql.*net\/main\.tf/s)]);
    expect(trace(["@/net", "@/blue"], "azurerm_kubernetes_cluster.this", "5432").exitCode).toBe(0);
  });

  test("asks which root an address means", () => {
    const { exitCode, stderr } = trace(["@"], "azurerm_kubernetes_cluster.this", "5432");
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/blue:azurerm_kub.*green:azurerm_kub/)]);
  });
});

test("two blocks for one resource group are a warning", () => {
  const group = (name: string) =>
    `resource "azurerm_resource_group" "${name}" {\n name = "rg"\n location = "westeurope"\n}\n`;
  expect(repository({ "main.tf": group("a") + group("b") }).check()).toMatchObject({
    errors: [],
    warnings: [{ rule: "duplicate-name" }],
  });
});

test("a finding with several places gives each its file", () => {
  const { check, command } = repository({ dev: TOO_SMALL, prod: TOO_SMALL });
  expect(check().errors).toMatchObject([
    {
      places: [
        { file: "dev/main.tf", line: 9 },
        { file: "prod/main.tf", line: 9 },
      ],
    },
  ]);
  const [result] = JSON.parse(command(["check", "@", "--format", "sarif"]).stdout).runs[0].results;
  expect(result.relatedLocations[0].physicalLocation.artifactLocation.uri).toMatch(/prod\/main\.tf$/);
});

test("one root's broken variable file does not hide the others", () => {
  const { roots, errors } = repository({ a: WHOLE, b: TOO_SMALL, "a.tfvars": "nodes = " }).check(
    "@",
    "--var-file",
    "a=@/a.tfvars",
  );
  expect(roots.find(({ root }) => root === "a").skipped).toMatchObject({
    reason: expect.stringContaining("a.tfvars:1"),
  });
  expect(rulesOf(errors)).toEqual(["subnet-capacity"]);
});

test.each([
  ["<cluster name>", [], []],
  ["<cluster name>", ["--var", "name=<cluster name>"], ["cluster-name"]],
  ["cluster name", [], ["cluster-name"]],
])("the default %s with the options %j gives the errors %j", (name, options, rules) => {
  const named = cluster({ name: "${var.name}", subnetId: "azurerm_subnet.nodes.id" });
  const { errors } = repository({ "main.tf": `variable "name" { default = "${name}" }${NETWORK}${named}` }).check(
    "@",
    ...options,
  );
  expect([...new Set(rulesOf(errors))]).toEqual(rules);
});

test.each([
  ["${var.name}", []],
  ["other", ["half-peering"]],
])("a peering back to VNet spoke, whose name is %s, gives the warnings %j", (name, rules) => {
  const peering = (remote: string) => `
resource "azurerm_virtual_network_peering" "this" {
  name                      = "peer"
  resource_group_name       = "rg"
  virtual_network_name      = azurerm_virtual_network.this.name
  remote_virtual_network_id = "/subscriptions/0/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/${remote}"
}`;
  const { warnings } = repository({
    spoke: `variable "name" {}${vnet(name)}${peering("hub")}`,
    hub: vnet("hub", "10.0.0.0/16") + peering("spoke"),
  }).check();
  expect(rulesOf(warnings)).toEqual(rules);
});
