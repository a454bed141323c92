import { execFile } from "node:child_process";
import { promisify } from "node:util";

const CLIENTS = ["micromamba", "mamba", "conda"];

const run = promisify(execFile);

/** Creates an environment at `prefix` from `name=version` specs, using no channel but conda-forge. */
export async function installFromCondaForge(prefix: string, specs: string[]): Promise<void> {
  const client = await findClient();
  const channel = ["--override-channels", "--channel", "conda-forge"];
  try {
    await run(client, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...specs]);
  } catch (cause) {
    throw new Error(
      `${client} could not install ${specs.join(", ")}. Check that conda-forge is reachable and has these versions ` +
        `for ${process.platform}-${process.arch}, then run "npm run tools" again.\n${(cause as Error).message}`,
      { cause },
    );
  }
}

async function findClient(): Promise<string> {
  for (const client of CLIENTS) {
    if (await isInstalled(client)) return client;
  }
  throw new Error(
    "Terraform, OpenTofu and the azurerm provider are installed from conda-forge, but none of " +
      `${CLIENTS.join(", ")} is on the PATH. Install one (micromamba is a single binary; on macOS, ` +
      '"brew install micromamba"), then run "npm run tools" again.',
  );
}

function isInstalled(command: string): Promise<boolean> {
  return run(command, ["--version"]).then(
    () => true,
    () => false,
  );
}
