import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { App, TerraformResource, TerraformStack, Testing } from "cdktf";
import { type Finding, NetworkChecks, NetworkReport } from "../../src";
import { isFault } from "../../src/checker/rules/judge";
import { ROOT } from "./examples";

const scratch = mkdtempSync(join(tmpdir(), "aks-vnet-test-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const newOutdir = () => mkdtempSync(join(scratch, "out-"));

export const newApp = () => Testing.app({ outdir: newOutdir() });

export function newStack(id = "test", app: App = newApp()) {
  const stack = new TerraformStack(app, id);
  new AzurermProvider(stack, "azurerm", { features: [{}] });
  return stack;
}

export type Resources = Record<string, Record<string, Record<string, unknown>>>;

/** Adds resources written as Terraform JSON, keyed by type and then by name, and attaches the checks. */
export function rawStack(resources: Resources, stack = newStack()) {
  for (const [type, bodies] of Object.entries(resources)) {
    for (const [name, body] of Object.entries(bodies)) {
      const resource = new TerraformResource(stack, `${type}.${name}`, { terraformResourceType: type });
      resource.overrideLogicalId(name);
      for (const [key, value] of Object.entries(body)) resource.addOverride(key, value);
    }
  }
  NetworkChecks.attach(stack);
  return stack;
}

type Scope = Parameters<typeof NetworkReport.of>[0];

export const findingsOf = (scope: Scope) => NetworkReport.of(scope).findings;

/** The errors and warnings. */
export const problemsOf = (scope: Scope) => findingsOf(scope).filter(isFault);

/** The findings of one rule, of any severity. */
export const findingsOfRule = (scope: Scope, id: string) => findingsOf(scope).filter(({ rule }) => rule === id);

/** For a test about something else, whose public API server is behind a firewall. */
export function withAnnotatedPods<T extends Scope>(scope: T): T {
  NetworkChecks.suppress(scope, "api-server-behind-firewall", "The pods call the API server by name.");
  return scope;
}

/** Findings as "error subnet-capacity", for comparing whole lists. */
export const verdicts = (findings: Finding[]) => findings.map(({ severity, rule }) => `${severity} ${rule}`);

/** A stack's JSON, with validation on. */
export const synth = (stack: TerraformStack) => JSON.parse(Testing.synth(stack, true));

/** The resources of a type, without the blocks that have no instances. */
export const resourcesOf = (json: any, type: string): any[] =>
  Object.values<any>(json.resource?.[`azurerm_${type}`] ?? {}).filter(
    ({ for_each }) => JSON.stringify(for_each) !== "{}",
  );

/** An example's app. It is built once for each test file, and writes to a scratch folder. */
export function loadExample(file: string): App {
  const previous = process.env.CDKTF_OUTDIR;
  process.env.CDKTF_OUTDIR = newOutdir();
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    return require(join(ROOT, file)).app;
  } finally {
    if (previous === undefined) delete process.env.CDKTF_OUTDIR;
    else process.env.CDKTF_OUTDIR = previous;
  }
}

/** Runs a real synth, and returns each stack's JSON by default without cdktf's metadata. */
export function synthApp(app: App, { metadata = false } = {}): Record<string, any> {
  app.synth();
  const read = (file: string) =>
    JSON.parse(readFileSync(join(app.outdir, file), "utf8"), (key, value) =>
      key === "//" && !metadata ? undefined : value,
    );
  return Object.fromEntries(
    Object.values(app.manifest.stacks).map((stack) => [stack.name, read(stack.synthesizedStackPath)]),
  );
}
