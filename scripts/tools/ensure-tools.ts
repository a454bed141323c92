import path from "node:path";
import { installFromCondaForge } from "./conda";
import { ensureCliConfig, mirrorForOpenTofu } from "./provider-mirror";
import { ensureInstalled } from "./tools-folder";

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

const installations = new Map<string, Promise<Tools>>();

/** Installs the tools under `.tools/` unless they are there. Safe to call from several tests or processes at once. */
export function ensureTools(versions: ToolVersions = PINNED_VERSIONS): Promise<Tools> {
  const name = `terraform-${versions.terraform}_opentofu-${versions.opentofu}_azurerm-${versions.azurerm}`;
  const installation = installations.get(name) ?? ensureToolsIn(name, versions);
  installations.set(name, installation);
  return installation;
}

async function ensureToolsIn(name: string, versions: ToolVersions): Promise<Tools> {
  const prefix = await ensureInstalled(name, (draft) => install(draft, versions));
  return {
    terraform: path.join(prefix, "bin", "terraform"),
    tofu: path.join(prefix, "bin", "tofu"),
    cliConfig: await ensureCliConfig(prefix),
  };
}

async function install(prefix: string, versions: ToolVersions): Promise<void> {
  await installFromCondaForge(prefix, [
    `terraform=${versions.terraform}`,
    `opentofu=${versions.opentofu}`,
    `terraform-provider-azurerm=${versions.azurerm}`,
  ]);
  await mirrorForOpenTofu(prefix, versions.azurerm);
}
