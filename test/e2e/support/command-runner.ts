import { spawn } from "node:child_process";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";

const TIME_LIMIT_MS = 8 * 60_000;
const SHUTDOWN_GRACE_MS = 20_000;

export type Environment = Record<string, string>;

export interface CommandOptions {
  readonly cwd: string;
  readonly env?: Environment;
  /** The exit codes that count as success; by default, only 0. */
  readonly successCodes?: number[];
}

export interface CommandResult {
  readonly exitCode: number;
  readonly stdout: string;
  /** Both streams, interleaved and without colours. */
  readonly output: string;
}

/** Runs programs in one environment, inheriting nothing, and can stop those still running. */
export class CommandRunner {
  private readonly stopping = new AbortController();
  private readonly started: Promise<unknown>[] = [];

  constructor(private readonly environment: Environment) {}

  /** Rejects when the program fails, with all that it printed in the error's message. */
  async run(program: string, args: string[], options: CommandOptions): Promise<CommandResult> {
    this.stopping.signal.throwIfAborted();
    const running = this.start(program, args, options);
    this.started.push(running);

    const result = await running;
    if (!(options.successCodes ?? [0]).includes(result.exitCode)) {
      const command = [path.basename(program), ...args].join(" ");
      throw new Error(`${command} failed with exit code ${result.exitCode}:\n${result.output}`);
    }
    return result;
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.started);
  }

  private start(program: string, args: string[], { cwd, env }: CommandOptions): Promise<CommandResult> {
    // SIGTERM comes first, so that Terraform can take its provider processes down with it.
    const child = spawn(program, args, {
      cwd,
      env: { ...this.environment, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      signal: this.stopping.signal,
      timeout: TIME_LIMIT_MS,
    });
    const lastResort = () => setTimeout(() => child.kill("SIGKILL"), SHUTDOWN_GRACE_MS).unref();

    let stdout = "";
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      stdout += chunk;
      output += chunk;
    });
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => (output += chunk));
    child.on("error", (error) => {
      output += `\n${error.message}`;
      lastResort();
    });

    return new Promise((resolve) => {
      child.on("close", (code) => resolve({ exitCode: code ?? -1, stdout, output: stripVTControlCharacters(output) }));
    });
  }
}
