import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import sarifSchema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv";
import draft4 from "ajv/lib/refs/json-schema-draft-04.json";
import { version } from "../../package.json";
import { RULES } from "../../src/checker/rules/catalogue";
import { run } from "../../src/cli/run";
import { checkAsJson, command, folderWith } from "../support/folders";
import { clusterFile as soundFile } from "../support/plain-terraform";

/** With no role for its identity, the cluster has one warning. */
const clusterFile: typeof soundFile = (options) =>
  soundFile(options).replace(/resource "azurerm_role_assignment"[^]*/, "");

const IGNORE_IDENTITY = "# cdktf-aks-vnet:ignore identity-type Roles are granted after the deploy";
const withoutWarning = (text: string) =>
  text.replace('resource "azurerm_kubernetes_cluster"', `${IGNORE_IDENTITY}\n$&`);

const warned = folderWith({ "main.tf": clusterFile() });
const refused = folderWith({ "main.tf": clusterFile({ nodes: "9" }) });
const undecided = folderWith({
  "main.tf": `${withoutWarning(clusterFile({ nodes: "var.nodes" }))}variable "nodes" {}`,
});
const rulesIn = (folder: string, ...args: string[]) => checkAsJson(folder, ...args).findings.map(({ rule }) => rule);

describe("text", () => {
  test("gives each finding's place from the working directory, and ends with what was judged", () => {
    const { stdout, stderr } = command("check", refused);
    expect(stdout.split("\n").slice(0, 4)).toEqual([
      "error subnet-capacity  azurerm_subnet.nodes",
      `  ${relative(".", refused)}/main.tf:7`,
      "  10.1.0.0/24 has 251 usable addresses; its pools need 279: system 9 nodes x 31.",
      expect.stringMatching(/^ {2}Fix: use a \/23/),
    ]);
    expect(stdout).toMatch(/\n\nChecked 1 cluster: 1 error, 1 warning, 0 unchecked\.\n$/);
    expect(stderr).toBe("");
  });

  test("lists an unknown value once, with its rules", () => {
    const { stdout } = command("check", undecided);
    expect(stdout).toMatch(/^unchecked .*subnet-capacity, surge-capacity.*\n.*\n.*var\.nodes/);
    expect(stdout).toContain("0 warnings, 1 unchecked, 1 suppressed.");
  });

  test("lists together the values that one fix would settle", () => {
    const text = clusterFile({ nodes: "var.plan.nodes", serviceCidr: "var.plan.services" });
    const { stdout } = command("check", folderWith({ "main.tf": `${text}variable "plan" {}` }));
    const [heading, ...lines] = stdout.slice(stdout.indexOf("unchecked")).split("\n\n")[0]!.split("\n");
    expect(heading).toBe("unchecked 2 values");
    expect(lines).toHaveLength(3);
    expect(lines).toContainEqual(expect.stringMatching(/main\.tf:13 .*node_count .*\(.*subnet-capacity/));
    expect(lines).toContainEqual(expect.stringMatching(/main\.tf:13 .*service_cidr /));
    expect(lines[2]).toMatch(/^ {2}Fix: set plan with --var/);
  });

  test("says so when there is no cluster", () => {
    expect(command("check", folderWith({ "main.tf": "" })).stdout).toMatch(/^Found no cluster to check: 0 errors/);
  });

  test("is coloured only for a terminal, and never in a file", () => {
    const onTerminal = (...args: string[]) =>
      run(["check", refused, ...args], { environment: {}, colour: true }).stdout;
    expect(onTerminal()).toContain("\x1b[1;31merror\x1b[0m");

    const file = join(folderWith({}), "new", "findings.txt");
    expect(onTerminal("--output", file)).toBe("Checked 1 cluster: 1 error, 1 warning, 0 unchecked.\n");
    expect(readFileSync(file, "utf8")).toBe(command("check", refused).stdout);
  });
});

test.each(["text", "json", "sarif", "github", "markdown", "html"])("%s passes on no control character", (format) => {
  const name = '"a\\u001b[2J\\u009b\\u202e\\n::error::b"';
  const folder = folderWith({ "ma\x1bin.tf": clusterFile().replace('"nodes"\n', `${name}\n`) });
  const { stdout } = command("check", folder, "--format", format);
  expect(stdout).toContain("network-name");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(stdout).not.toMatch(/^::error::/m);
});

test("json gives files from the checked folder, and each cluster's undecided rules", () => {
  const { findings, clusters } = checkAsJson(refused);
  expect(findings[0]).toEqual({
    rule: "subnet-capacity",
    severity: "error",
    path: "azurerm_subnet.nodes",
    message: expect.any(String),
    fix: expect.any(String),
    file: "main.tf",
    line: 7,
  });
  expect(clusters).toEqual([{ path: "azurerm_kubernetes_cluster.this", unchecked: [] }]);
  expect(checkAsJson(undecided).clusters[0].unchecked).toContain("subnet-capacity");
});

test("an unknown neighbouring subnet leaves a cluster's overlap undecided, but not its capacity", () => {
  const neighbour = `variable "range" {}
  resource "azurerm_subnet" "other" {
    name                 = "other"
    resource_group_name  = "group"
    virtual_network_name = azurerm_virtual_network.this.name
    address_prefixes     = [var.range]
  }`;
  const [{ unchecked }] = checkAsJson(folderWith({ "main.tf": clusterFile(), "other.tf": neighbour })).clusters;
  expect(unchecked).toContain("service-cidr-subnet-overlap");
  expect(unchecked).not.toContain("subnet-capacity");
});

describe("for CI", () => {
  const awkward = folderWith({ "a, b: 100%.tf": clusterFile({ nodes: "9" }) });
  const sarif = (folder: string) => JSON.parse(command("check", folder, "--format", "sarif").stdout);

  test("sarif is valid, and describes the rule of each result", () => {
    const validate = new Ajv({ schemaId: "auto" }).addMetaSchema(draft4).compile(sarifSchema);
    for (const folder of [awkward, undecided, folderWith({ "main.tf": "" })]) {
      expect(validate(sarif(folder)) || validate.errors).toBe(true);
    }
    expect(validate({ ...sarif(awkward), runs: [{}] })).toBe(false);

    const [{ tool, results }] = sarif(awkward).runs;
    expect(tool.driver.rules.map(({ id }: any) => id)).toEqual(["subnet-capacity", "identity-type"]);
    expect(results[0]).toMatchObject({ ruleId: "subnet-capacity", level: "error" });
    expect(results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: `${relative(".", awkward)}/a%2C%20b%3A%20100%25.tf` },
      region: { startLine: 7 },
    });
  });

  test("github gives one escaped annotation for each finding", () => {
    const [error, warning, summary] = command("check", awkward, "--format", "github").stdout.split("\n");
    const file = `${relative(".", awkward)}/a%2C b%3A 100%25.tf`;
    expect(error).toContain(`::error file=${file},line=7,title=subnet-capacity::azurerm_subnet.nodes: 10.1.0.0/24`);
    expect(error).toContain("%0AFix: ");
    expect(warning).toMatch(/^::warning .*line=7,title=identity-type::/);
    expect(summary).toMatch(/^Checked 1 cluster/);
  });

  test.each([
    ["error", [1, 0, 0]],
    ["warning", [1, 1, 0]],
    ["unchecked", [1, 1, 1]],
  ])("--fail-on %s", (severity, exitCodes) => {
    const exitCode = (folder: string) => command("check", folder, "--fail-on", severity).exitCode;
    expect([refused, warned, undecided].map(exitCode)).toEqual(exitCodes);
  });
});

describe("an ignore comment", () => {
  const commented = (aboveSubnet: string) => folderWith({ "main.tf": clusterFile({ nodes: "9", aboveSubnet }) });

  test.each(["# cdktf-aks-vnet:ignore", "//cdktf-aks-vnet: ignore"])("%s hides one rule, and is reported", (start) => {
    const folder = commented(`${start} subnet-capacity It never scales out`);
    expect(rulesIn(folder)).toEqual(["identity-type"]);
    expect(command("check", folder, "--format", "markdown").stdout).toContain("It never scales out");
  });

  test("on a module covers all its instances, and not another call of the same folder", () => {
    const call = (name: string) => `module "${name}" {\n source = "./aks"\n for_each = toset(["a.b]", "c"])\n}\n`;
    const folder = folderWith({
      "main.tf": `${IGNORE_IDENTITY}\n${call("quiet")}${call("loud")}`,
      "aks/main.tf": clusterFile(),
    });
    const warnings = checkAsJson(folder).findings.filter(({ rule }) => rule === "identity-type");
    expect(warnings).toMatchObject([
      {
        file: "aks/main.tf",
        line: 7,
        places: [
          { path: 'module.loud["a.b]"].azurerm_subnet.nodes' },
          { path: 'module.loud["c"].azurerm_subnet.nodes' },
        ],
      },
    ]);
  });

  test("hides nothing that its block takes no part in", () => {
    const folder = folderWith({ "main.tf": `${IGNORE_IDENTITY}\n${clusterFile({ nodes: "9" })}` });
    expect(rulesIn(folder)).toEqual(["subnet-capacity", "identity-type"]);
  });

  test.each([
    ["subnet-capacty Because", /main\.tf:6: There is no rule "subnet-capacty" to ignore\. .* such as subnet-/],
    ["subnet-capacity", /main\.tf:6: Ignoring "subnet-capacity" needs a reason/],
    ["", /main\.tf:6: The comment names no rule/],
    ["subnet-capacity Because\nlocals {}", /main\.tf:6: No resource, data or module block follows/],
  ])("with %j is refused", (rest, message) => {
    const result = command("check", commented(`# cdktf-aks-vnet:ignore ${rest}`));
    expect(result).toEqual({ exitCode: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});

test.each([
  [
    { "main.tf": '\nresource "a" "b" { count = 1e9 }' },
    /^cdktf-aks-vnet: \S*main\.tf:2: a\.b takes the configuration past/,
  ],
  [
    {
      "main.tf": `${clusterFile({ nodes: "var.nodes" })}variable "nodes" { type = number }`,
      "terraform.tfvars": '\nnodes = "hush"',
    },
    /^cdktf-aks-vnet: \S*terraform\.tfvars:2: The value of var\.nodes does not fit its type, number\. Correct the value\.\n$/,
  ],
])("what only evaluation refuses exits with 2 and its place (%#)", (files, message) => {
  expect(command("check", folderWith(files))).toEqual({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a variable file's entry that no variable takes is pointed out", () => {
  const { stderr, exitCode } = command("check", folderWith({ "main.tf": "", "terraform.tfvars": '\ntypo = "hush"' }));
  expect(stderr).toMatch(/terraform\.tfvars:2: No variable is named "typo", so it is not used\.\n$/);
  expect(exitCode).toBe(0);
});

test.each([
  [[], 'Start with a command: "check", "trace", "size" or "explain"'],
  [["check", "--colour"], "Unknown option '--colour'"],
  [["check", "--format", "yaml"], '--format cannot be "yaml". Use one of text, json'],
  [["check", warned, "--var", "a=b", "hush"], "Put a value that has spaces in quotes"],
  [["check", warned, "--var", "hush"], "Write --var NAME=VALUE"],
  [["check", warned, "--var", "typo=hush"], '--var sets "typo", but no variable has that name'],
  [["check", warned, "--var-file", "gone.tfvars"], "gone.tfvars: Cannot open it: no such file or directory"],
  [["check", warned, "--output", warned], "Cannot open it"],
  [["check", "no-such-folder"], "no-such-folder: Cannot open it"],
  [["check", join(warned, "main.tf")], "This is a file. Name the folder"],
  [["explain"], "Name one rule"],
  [["explain", "capacity"], 'There is no rule "capacity". Use the id that the finding shows, such as subnet-capacity'],
])("misuse %# exits with 2 and one line that quotes no value", (args, message) => {
  const { exitCode, stdout, stderr } = command(...args);
  expect([exitCode, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^cdktf-aks-vnet: .*\n$/);
  expect(stderr).not.toContain("hush");
});

test("explain gives every rule's summary, example and sources", () => {
  for (const { id, summary } of RULES) {
    const { stdout } = command("explain", id);
    expect(stdout.split("\n")[0]).toBe(`${id}: ${summary}`);
    expect(stdout).toMatch(/```diff[^]*Sources:\n\n- \[/);
  }
});

test("--version and --help", () => {
  expect(command("--version")).toEqual({ exitCode: 0, stdout: `${version}\n`, stderr: "" });
  expect(command("check", "--help")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("--var-file [ROOT=]FILE"),
  });
});

test.each(["-var", "-var-file=prod.tfvars"])("Terraform's own %s is told how to spell it", (option) => {
  expect(command("check", warned, option).stderr).toMatch(/Write --var(-file)? with two dashes/);
});

test("an expression that Terraform will refuse is not sent to a plan", () => {
  const { findings } = checkAsJson(folderWith({ "main.tf": clusterFile({ nodes: '1 + "a"' }) }));
  expect(findings.find(({ rule }) => rule === "subnet-capacity").fix).toMatch(/^correct the expression/);
});
