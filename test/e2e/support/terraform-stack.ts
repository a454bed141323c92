import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { Json } from "../../stand-in";
import { CommandResult, CommandRunner, Environment } from "./command-runner";
import { ResourceChange, resourceChangesIn } from "./plan";

const INVALID = 1;
const PLAN_HAS_CHANGES = 2;

/** Plain Terraform or OpenTofu on one synthesized stack. A failed command rejects with its output. */
export class TerraformStack {
  /** The JSON of the last plan that had changes. */
  readonly planFile: string;
  private readonly configFile: string;

  constructor(
    readonly folder: string,
    private readonly binary: string,
    private readonly runner: CommandRunner,
    private readonly env: Environment = {},
  ) {
    this.planFile = path.join(folder, "saved.json");
    this.configFile = path.join(folder, "cdk.tf.json");
  }

  /** The same stack, whose commands also have these variables. */
  withEnvironment(env: Environment): TerraformStack {
    return new TerraformStack(this.folder, this.binary, this.runner, env);
  }

  async readConfig(): Promise<Json> {
    return JSON.parse(await readFile(this.configFile, "utf8"));
  }

  /** Changes the synthesized JSON in place, until the next synth. */
  async editConfig(edit: (config: Json) => void): Promise<void> {
    const config = await this.readConfig();
    edit(config);
    await writeFile(this.configFile, JSON.stringify(config, null, 2));
  }

  init(): Promise<CommandResult> {
    return this.run("init");
  }

  /** The errors and warnings of `terraform validate`, as "error: summary: detail". */
  async validate(): Promise<string[]> {
    const { stdout } = await this.run("validate", ["-json"], [0, INVALID]);
    const diagnostics: Json[] = JSON.parse(stdout).diagnostics;
    return diagnostics.map(({ severity, summary, detail }) => `${severity}: ${summary}: ${detail}`);
  }

  apply(): Promise<CommandResult> {
    return this.run("apply", ["-auto-approve"]);
  }

  destroy(): Promise<CommandResult> {
    return this.run("destroy", ["-auto-approve"]);
  }

  async plan(): Promise<ResourceChange[]> {
    if (!(await this.hasChanges())) return [];
    const { stdout } = await this.run("show", ["-json", "saved.tfplan"]);
    await writeFile(this.planFile, stdout);
    return resourceChangesIn(JSON.parse(stdout));
  }

  /** Whether a plan holds anything at all, even a move or another output. */
  async hasChanges(): Promise<boolean> {
    const { exitCode } = await this.run("plan", ["-detailed-exitcode", "-out=saved.tfplan"], [0, PLAN_HAS_CHANGES]);
    return exitCode === PLAN_HAS_CHANGES;
  }

  /** Output values by name, sensitive ones included. */
  async output(): Promise<Json> {
    const { stdout } = await this.run("output", ["-json"]);
    return Object.fromEntries(Object.entries<Json>(JSON.parse(stdout)).map(([name, { value }]) => [name, value]));
  }

  private run(command: string, args: string[] = [], successCodes?: number[]): Promise<CommandResult> {
    return this.runner.run(this.binary, [command, "-no-color", ...args], {
      cwd: this.folder,
      env: this.env,
      successCodes,
    });
  }
}
