import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import { installFromCondaForge } from "./conda";
import { ensureCliConfig, mirrorForOpenTofu } from "./provider-mirror";

export interface ToolVersions {
  readonly terraform: string;
  readonly opentofu: string;
  readonly azurerm: string;
}

/** Absolute paths. */
export interface Tools {
  readonly terraform: string;
  readonly tofu: string;
  /** The value for `TF_CLI_CONFIG_FILE`. */
  readonly cliConfig: string;
}

export const PINNED_VERSIONS: ToolVersions = { terraform: "1.15.5", opentofu: "1.11.5", azurerm: "4.74.0" };

const TOOLS_FOLDER = path.resolve(__dirname, "../../.tools");

const installations = new Map<string, Promise<Tools>>();

/** Installs the tools under `.tools/` unless they are there. Safe to call from several tests or processes at once. */
export function ensureTools(versions: ToolVersions = PINNED_VERSIONS): Promise<Tools> {
  const name = `terraform-${versions.terraform}_opentofu-${versions.opentofu}_azurerm-${versions.azurerm}`;
  const installation = installations.get(name) ?? ensureToolsIn(path.join(TOOLS_FOLDER, name), versions);
  installations.set(name, installation);
  return installation;
}

async function ensureToolsIn(prefix: string, versions: ToolVersions): Promise<Tools> {
  if (!existsSync(prefix)) await install(prefix, versions);
  return {
    terraform: path.join(prefix, "bin", "terraform"),
    tofu: path.join(prefix, "bin", "tofu"),
    cliConfig: await ensureCliConfig(prefix),
  };
}

/** Builds aside and renames, so `prefix` is complete or absent. The binaries do not mind being moved. */
async function install(prefix: string, versions: ToolVersions): Promise<void> {
  await mkdir(TOOLS_FOLDER, { recursive: true });
  const staging = await mkdtemp(path.join(TOOLS_FOLDER, "staging-"));
  const draft = path.join(staging, "tools");
  try {
    await installFromCondaForge(draft, [
      `terraform=${versions.terraform}`,
      `opentofu=${versions.opentofu}`,
      `terraform-provider-azurerm=${versions.azurerm}`,
    ]);
    await mirrorForOpenTofu(draft, versions.azurerm);
    await rename(draft, prefix);
  } catch (error) {
    const installedByAnotherProcess = existsSync(prefix);
    if (!installedByAnotherProcess) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
