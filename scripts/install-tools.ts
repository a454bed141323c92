import { ensureTools, PINNED_VERSIONS } from "./tools/ensure-tools";

export { ensureTools, PINNED_VERSIONS };
export type { Tools, ToolVersions } from "./tools/ensure-tools";

async function main(): Promise<void> {
  const tools = await ensureTools();
  console.log(`Terraform ${PINNED_VERSIONS.terraform}: ${tools.terraform}`);
  console.log(`OpenTofu ${PINNED_VERSIONS.opentofu}: ${tools.tofu}`);
  console.log(`azurerm ${PINNED_VERSIONS.azurerm}: TF_CLI_CONFIG_FILE=${tools.cliConfig}`);
}

if (require.main === module) {
  main().catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
