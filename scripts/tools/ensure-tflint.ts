import path from "node:path";
import { installFromCondaForge } from "./conda";
import { ensureInstalled } from "./tools-folder";

const VERSION = "0.62.1";

/** The path of tflint. Only the benchmark needs it, so it is not among the tools of the tests. */
export async function ensureTflint(): Promise<string> {
  const install = (draft: string): Promise<void> => installFromCondaForge(draft, [`tflint=${VERSION}`]);
  return path.join(await ensureInstalled(`tflint-${VERSION}`, install), "bin", "tflint");
}
