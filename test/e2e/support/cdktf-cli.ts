import { CommandResult, CommandRunner, Environment } from "./command-runner";

const CDKTF = require.resolve("cdktf-cli/bundle/bin/cdktf");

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

  deploy(app: string, options?: CdktfOptions): Promise<CommandResult> {
    return this.run(["deploy", "--auto-approve"], app, options);
  }

  diff(app: string, options?: CdktfOptions): Promise<CommandResult> {
    return this.run(["diff"], app, options);
  }

  destroy(app: string, options?: CdktfOptions): Promise<CommandResult> {
    return this.run(["destroy", "--auto-approve"], app, options);
  }

  private run(command: string[], app: string, { stacks = [], env }: CdktfOptions = {}): Promise<CommandResult> {
    // `terraform providers lock` ignores the mirror and goes to the registry.
    const flags = ["--app", app, "--skip-provider-lock", "--no-color"];
    return this.runner.run(process.execPath, [CDKTF, ...command, ...flags, ...stacks], { cwd: this.folder, env });
  }
}
