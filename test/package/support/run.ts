import { execFile } from "node:child_process";
import { promisify } from "node:util";

const TIME_LIMIT_MS = 10 * 60_000;

/** Returns a program's stdout. When it fails, the error's message holds its stderr. */
export async function run(cwd: string, program: string, args: string[], env: Record<string, string> = {}) {
  // These would lead Node or git back into this checkout.
  const inherited = Object.entries(process.env).filter(([name]) => name !== "NODE_PATH" && !name.startsWith("GIT_"));
  const { stdout } = await promisify(execFile)(program, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    timeout: TIME_LIMIT_MS,
  });
  return stdout;
}
