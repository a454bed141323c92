import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";

const TOOLS_FOLDER = path.resolve(__dirname, "../../.tools");

/**
 * The path of a folder of `.tools/`, which `install` fills unless it is there. It is built aside and renamed, so it is
 * complete or absent. The binaries do not mind being moved.
 */
export async function ensureInstalled(name: string, install: (draft: string) => Promise<void>): Promise<string> {
  const prefix = path.join(TOOLS_FOLDER, name);
  if (existsSync(prefix)) return prefix;

  await mkdir(TOOLS_FOLDER, { recursive: true });
  const staging = await mkdtemp(path.join(TOOLS_FOLDER, "staging-"));
  const draft = path.join(staging, "tools");
  try {
    await install(draft);
    await rename(draft, prefix);
  } catch (error) {
    const installedByAnotherProcess = existsSync(prefix);
    if (!installedByAnotherProcess) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  return prefix;
}
