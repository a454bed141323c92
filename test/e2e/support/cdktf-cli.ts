import { CommandResult, CommandRunner, Environment } from "./command-runner";

const CDKTF = require.resolve("cdktf-cli/bundle/bin/cdktf");

// `terraform providers lock` ignores the mirror and goes to the registry.
const SKIP_LOCK = "--skip-provider-lock";

export interface CdktfOptions {
  /** Needed only when the app has several stacks. `diff` takes just one. */
  readonly stacks?: string[];
  readonly env?: Environment;
}

/** The real cdktf CLI, run in a project folder. A failed command rejects with its output. */
export class CdktfCli {
  constructor(
    private readonly folder: string,
    private readonly runner: CommandRunner,
  ) {}

  synth(app: string): Promise<CommandResult> {
    return this.run(["synth"], app);
  }

  deploy(app: string, options?: CdktfOptions): Promise<CommandResult> {
    return this.run(["deploy", "--auto-approve", SKIP_LOCK], app, options);
  }

  diff(app: string, options?: CdktfOptions): Promise<CommandResult> {
    return this.run(["diff", SKIP_LOCK], app, options);
  }

  destroy(app: string, options?: CdktfOptions): Promise<CommandResult> {
    return this.run(["destroy", "--auto-approve", SKIP_LOCK], app, options);
  }

  private run(command: string[], app: string, { stacks = [], env }: CdktfOptions = {}): Promise<CommandResult> {
    const flags = ["--app", app, "--no-color"];
    return this.runner.run(process.execPath, [CDKTF, ...command, ...flags, ...stacks], { cwd: this.folder, env });
  }
}
