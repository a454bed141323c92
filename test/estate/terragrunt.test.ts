import { cluster, NETWORK, repository, rulesOf, subnet, vnet } from "./support";

const MODULE = `
  variable "pool" {
    type    = object({ nodes = number })
    default = { nodes = 9 }
  }
  variable "ranges" {
    type    = list(string)
    default = ["10.1.0.0/24"]
  }
  ${vnet()}${subnet("var.ranges[0]")}${cluster({ subnetId: "azurerm_subnet.nodes.id", nodes: "var.pool.nodes" })}`;
const UNIT = 'terraform {\n  source = "${get_repo_root()}//src/aks?ref=v1"\n}\ninputs = { pool = { nodes = 3 } }';
const LIVE = { "live/terragrunt.hcl": "", "live/prod/terragrunt.hcl": UNIT, "src/aks": MODULE };

test("units and their modules are named, and never pass", () => {
  const { exitCode, stderr, roots, findings } = repository(LIVE).check();
  expect([exitCode, findings]).toEqual([2, []]);
  expect(roots.map(({ root, skipped }) => [root, skipped.kind])).toEqual([
    ["live/prod", "terragrunt"],
    ["src/aks", "terragrunt"],
  ]);
  expect(stderr).toMatch(/before_hook.*--plan/);
});

test("a plain root beside them is judged", () => {
  const { check } = repository({ ...LIVE, plain: NETWORK + cluster({ subnetId: "azurerm_subnet.nodes.id" }) });
  expect(check()).toMatchObject({ exitCode: 0, judged: 1 });
  expect(check("@", "--fail-on", "unchecked").exitCode).toBe(1);
});

describe("in a unit's working folder", () => {
  // Terragrunt runs a hook in a copy of the module and the unit, with each input in TF_VAR_, as JSON unless it is text.
  const CACHE = "live/prod/.terragrunt-cache/a/b/src/aks";
  const hook = (environment: Record<string, string>) => {
    const { command } = repository({ ...LIVE, [CACHE]: MODULE, [`${CACHE}/terragrunt.hcl`]: UNIT });
    const { stdout, stderr } = command(["check", `@/${CACHE}`, "--format", "json"], environment);
    const { findings } = JSON.parse(stdout);
    return { stderr, errors: rulesOf(findings.filter(({ severity }) => severity === "error")) };
  };

  test("a hook's inputs decide, also when the module does not declare them all", () => {
    const inputs = {
      TG_CTX_COMMAND: "plan",
      TF_VAR_pool: '{"nodes":12,"note":"\\u003cb\\u003e $${c}"}',
      TF_VAR_unused: "x",
    };
    expect(hook(inputs)).toEqual({ stderr: "", errors: ["subnet-capacity"] });
    expect(hook({ ...inputs, TF_VAR_ranges: '["10.1.0.0/22"]' })).toEqual({ stderr: "", errors: [] });
  });

  test("without them, a default refuses nothing", () => {
    expect(hook({})).toEqual({ stderr: expect.stringContaining("before_hook"), errors: [] });
  });
});
