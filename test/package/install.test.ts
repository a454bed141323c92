import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { version } from "../../package.json";
import { installAlone, runCommand, runInShell, writeTerraform } from "./support/command";
import { checkSourceOnFork, resolveWithoutExports } from "./support/compile";
import { Consumer, EXAMPLES } from "./support/consumer";
import { followFirstProject } from "./support/first-project";
import { CDKTF, CDKTN } from "./support/frameworks";
import { run } from "./support/run";
import { gitUrl, tarball, trackedFiles } from "./support/sources";

jest.setTimeout(15 * 60_000);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "aks-vnet-package-")));
const fromTarball = new Consumer(join(scratch, "from-tarball"), CDKTF);
const fromGit = new Consumer(join(scratch, "from-git"), CDKTF);
const onCdktn = new Consumer(join(scratch, "on-cdktn"), CDKTN);
const commandOnly = join(scratch, "command-only");

let packed: string;
let expectedFiles: string[];

beforeAll(async () => {
  const sources = (await trackedFiles("src")).filter((file) => !file.startsWith("src/cli/"));
  const modules = sources.map((file) => file.replace(/^src\/(.*)\.ts$/, "$1"));
  const compiled = ["index.js", "decoder.js", ...modules.map((module) => `${module}.d.ts`)];
  const lib = compiled.flatMap((file) => [`lib/${file}`, `lib/cdktn/${file}`]);
  const command = ["lib/cli/main.js", "lib/cli/program.js", "lib/cli/decoder.js"];
  expectedFiles = ["CHANGELOG.md", "LICENSE", "README.md", "package.json", ...command, ...lib].sort();

  // The git install takes as long as all the rest, so they run side by side.
  const installs = [
    gitUrl(join(scratch, "repository")).then((url) => fromGit.install(url)),
    tarball(join(scratch, "pack")).then(async (path) => {
      packed = path;
      await fromTarball.install(path);
      await onCdktn.install(path);
      await installAlone(commandOnly, path);
    }),
  ];
  // Neither may still be writing when a failure of the other starts the clean-up.
  await Promise.allSettled(installs);
  await Promise.all(installs);
  [fromTarball.folder, fromGit.folder, onCdktn.folder, commandOnly].forEach(writeTerraform);
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the tarball holds compiled code, declarations, the README, the changelog and the licence, and nothing else", async () => {
  const listing = (await run(scratch, "tar", ["-tzf", packed])).trim().split("\n");
  expect(listing.map((entry) => entry.replace(/^package\//, "")).sort()).toEqual(expectedFiles);
});

test("the git URL installs the same files", () => {
  const installed = join(fromGit.folder, "node_modules", "cdktf-aks-vnet");
  const files = readdirSync(installed, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(installed, join(entry.parentPath, entry.name)));
  expect(files.sort()).toEqual(expectedFiles);
});

test("the manual takes a newcomer from an empty folder to a synthesized, checked cluster", async () => {
  const folder = join(scratch, "first-project");
  const output = await followFirstProject(folder, packed);
  const { resource } = JSON.parse(readFileSync(join(folder, "cdktf.out/stacks/dev/cdk.tf.json"), "utf8"));
  expect(Object.values(resource.azurerm_kubernetes_cluster)).toMatchObject([{ name: "cluster" }]);
  expect(output).toContain("Checked 1 cluster: 0 errors, 0 warnings");
});

test("a cdktn project gets no cdktf", () => {
  const installed = ["cdktn", "@cdktn/provider-azurerm", "cdktf", "@cdktf"].filter((name) =>
    existsSync(join(onCdktn.folder, "node_modules", name)),
  );
  expect(installed).toEqual(["cdktn", "@cdktn/provider-azurerm"]);
});

test("the source type-checks against cdktn and its bindings, which the fork's entry point runs on", () => {
  const { errors, files } = checkSourceOnFork(onCdktn.folder);
  expect(errors).toBe("");
  expect(files.filter((file) => /node_modules\/@?cdktf\//.test(file))).toEqual([]);
  expect(files).toContain(join(onCdktn.folder, "node_modules/@cdktn/provider-azurerm/lib/subnet/index.d.ts"));
});

test("the package also loads by its folder's path", async () => {
  const script = 'typeof require("./node_modules/cdktf-aks-vnet").HybridClusterVnet';
  expect(await run(fromTarball.folder, process.execPath, ["--print", script])).toBe("function\n");
});

describe.each([
  ["the tarball", fromTarball],
  ["the git URL", fromGit],
  ["the tarball, on cdktn", onCdktn],
])("a project that installs %s", (_, consumer) => {
  test("type-checks, and so do the package's declarations", () => {
    expect(consumer.compiled.errors).toBe("");
  });

  test("finds the same declarations under the older module resolution", () => {
    const found = resolveWithoutExports(consumer.folder, consumer.framework.entryPoint);
    expect(consumer.compiled.declarations.map(({ path }) => path)).toContain(found);
  });

  test("sees no `any` in them", () => {
    expect(consumer.compiled.declarations.filter(({ usesAny }) => usesAny)).toEqual([]);
  });

  test("synthesizes a cluster by require", async () => {
    const { stacks } = await consumer.synth("synth-example.js", "minimal");
    expect(Object.values(stacks.minimal.azurerm_kubernetes_cluster)).toMatchObject([{ name: "cluster" }]);
  });

  test("synthesizes a cluster by import, where every export has its name", async () => {
    const { stacks, printed } = await consumer.synth("named-imports.mjs");
    expect(Object.values(stacks.esm.azurerm_kubernetes_cluster)).toMatchObject([
      { network_profile: { network_data_plane: "cilium" } },
    ]);
    expect(printed.imported).toEqual(expect.arrayContaining(printed.required));
  });

  test("reads a local module and a variable file", async () => {
    await expect(consumer.synth("local-module.js")).rejects.toThrow(/subnet-capacity[^]*9 nodes/);
  });

  test("loads no parser, decoder or layout library with the library", async () => {
    const script = `require("${consumer.framework.entryPoint}"); Object.keys(require.cache).join()`;
    const loaded = await run(consumer.folder, process.execPath, ["--print", script]);
    expect(loaded).toContain("cdktf-aks-vnet");
    expect(loaded).not.toMatch(
      /hcl2json|jsonc-parser|csv-parse|node_modules[\\/]yaml[\\/]|dagre|@exodus|[\\/]decoder\.js/,
    );
  });

  test("refuses a bad cluster", async () => {
    const synth = consumer.synth("examples/refused.js");
    await expect(synth).rejects.toThrow("subnet-capacity");
    await expect(synth).rejects.toThrow("service-cidr-subnet-overlap");
  });

  test("has no argument dropped by its bindings", async () => {
    const { printed } = await consumer.synth("dropped-arguments.js");
    expect(printed).toEqual({ dropped: ["Control.noSuchArgument"], unused: [] });
  });

  test("gets what each patch of the framework is for", async () => {
    const { printed } = await consumer.synth("cdktf-patches.js");
    expect(printed).toEqual({
      overrideAt: "subnet-capacity",
      targetOfReference: ["subnet-capacity", 0],
      withoutFixingLogicalIds: ["kept"],
      chooseLogicalIdLate: ["shared"],
      allocateLogicalIdsAt: ["cluster", "old"],
      wrapOutput: ["terraform_data", "azurerm_role_assignment", true],
      reviseArguments: [{ mode: "Manual" }, true],
      captureJson: 1,
      wrapAppSynth: ["subnet-capacity", false],
      beforeStackValidation: "cidr-syntax",
    });
  });
});

describe.each([
  ["the tarball", fromTarball.folder],
  ["the git URL", fromGit.folder],
  ["the tarball, with none of its peers", commandOnly],
])("the command from %s", (_, folder) => {
  test("knows its version", async () => {
    expect(await runCommand(folder, "--version")).toBe(`${version}\n`);
  });

  test("accepts a folder, and refuses it with a variable that outgrows the subnet", async () => {
    expect(await runCommand(folder, "check", "infra")).toContain("Checked 1 cluster: 0 errors");
    await expect(runCommand(folder, "check", "infra", "--var", "nodes=9")).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringContaining("error subnet-capacity  module.aks.azurerm_subnet.nodes\n  infra/aks/main.tf:7"),
      stderr: "",
    });
  });
});

describe("the command alone", () => {
  test("has no framework beside it", () => {
    const beside = readdirSync(join(commandOnly, "node_modules"));
    expect(beside).toContain("cdktf-aks-vnet");
    expect(beside.filter((name) => ["cdktf", "cdktn", "constructs", "@cdktf"].includes(name))).toEqual([]);
  });

  test("gives all of a large output to a slow pipe, and lets a reader leave early", async () => {
    const check = "cdktf-aks-vnet check noisy --format json";
    expect(JSON.parse(await runInShell(commandOnly, `${check} | (sleep 3; cat)`)).findings.length).toBeGreaterThan(999);
    expect(await runInShell(commandOnly, `(${check} | head -c 1) 2>&1`)).toBe("{");
  });
});

describe("cdktn and cdktf", () => {
  test.each(EXAMPLES)("give the same resources and findings for %s", async (example) => {
    const [cdktf, cdktn] = await Promise.all(
      [fromTarball, onCdktn].map((consumer) => consumer.synth("synth-example.js", example)),
    );
    expect(Object.values(cdktf!.stacks).flatMap(Object.keys)).toContain("azurerm_kubernetes_cluster");
    expect(cdktn).toEqual(cdktf);
  });
});
