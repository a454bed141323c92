import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../support/examples";
import { compile } from "./compile";
import type { Framework } from "./frameworks";
import { run } from "./run";

const APPS = join(__dirname, "..", "consumer");

export const EXAMPLES = ["minimal", "hub-and-spoke", "separate-stacks"];

/** Someone else's project, which depends on the package. */
export class Consumer {
  compiled!: ReturnType<typeof compile>;

  constructor(
    readonly folder: string,
    readonly framework: Framework,
  ) {}

  /** Installs the package from a tarball or a URL, and compiles the apps against it. */
  async install(source: string) {
    this.write("package.json", JSON.stringify({ private: true, ...this.framework.manifest }));
    await run(this.folder, "npm", [
      "install",
      "--prefer-offline",
      "--no-audit",
      "--no-fund",
      "--loglevel=error",
      source,
    ]);

    const examples = [...EXAMPLES, "refused", "support/azure-stack"].map((name) => `examples/${name}.ts`);
    const apps = readdirSync(APPS);
    for (const file of examples) this.copy(ROOT, file);
    for (const file of apps) this.copy(APPS, file);
    this.compiled = compile(this.folder, [...examples, ...apps]);
  }

  /** Runs an app, and returns the JSON on its last line of output and the resources of each stack. */
  async synth(...args: string[]) {
    const outdir = mkdtempSync(join(this.folder, "out-"));
    const stdout = await run(this.folder, process.execPath, args, { CDKTF_OUTDIR: outdir });
    const resourcesOf = (stack: string) =>
      JSON.parse(readFileSync(join(outdir, "stacks", stack, "cdk.tf.json"), "utf8"), withoutMetadata).resource;
    return {
      printed: JSON.parse(stdout.trim().split("\n").at(-1)!),
      stacks: Object.fromEntries(readdirSync(join(outdir, "stacks")).map((stack) => [stack, resourcesOf(stack)])),
    };
  }

  private copy(from: string, file: string) {
    const source = readFileSync(join(from, file), "utf8").replace(/"(\.\.\/)+src"/g, '"cdktf-aks-vnet"');
    this.write(file, this.framework.port(source));
  }

  private write(file: string, text: string) {
    mkdirSync(dirname(join(this.folder, file)), { recursive: true });
    writeFileSync(join(this.folder, file), text);
  }
}

const withoutMetadata = (key: string, value: unknown) => (key === "//" ? undefined : value);
