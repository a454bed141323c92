import { Sandbox, SandboxOptions } from "./sandbox";

export const MADE_UP_PASSWORD = "Not-a-real-password-1";

/** A test that has a sandbox to itself. */
export interface Scenario {
  readonly name: string;
  /** The example that it applies and re-plans, which then needs no scenario of its own. */
  readonly covers?: string;
  readonly options?: SandboxOptions;
  run(sandbox: Sandbox): Promise<void>;
}
