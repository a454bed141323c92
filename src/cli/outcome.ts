import type { Progress } from "../checker/disk/repository";
import type { Environment } from "../checker/disk/variables";

/** What the command needs to know about the process that runs it. */
export interface ProcessContext {
  readonly environment: Environment;
  /** Whether its standard output shows colours. */
  readonly colour: boolean;
  /** Shows one line of progress in place of the last. The empty text clears it. Left out where no terminal shows it. */
  readonly progress?: Progress | undefined;
}

/**
 * 1 is for findings at or above `--fail-on`, a blocked trace, or a cluster that does not fit; 2 for too little read to
 * pass or fail; 3 for a trace that is partial or unknown.
 */
export type ExitCode = 0 | 1 | 2 | 3;

export interface Outcome {
  readonly output: string;
  /** For standard error, one line each. */
  readonly notes?: readonly string[];
  /** The default is 0. */
  readonly exitCode?: ExitCode;
}
