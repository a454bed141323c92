import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, symlink, writeFile } from "node:fs/promises";
import path from "node:path";

/** conda-forge's provider packages unpack into this folder, already laid out as a Terraform filesystem mirror. */
const MIRROR = "plugins";

/** OpenTofu reads the source `hashicorp/azurerm` as belonging to its own registry, so it needs its own tree. */
export async function mirrorForOpenTofu(prefix: string, version: string): Promise<void> {
  const release = (registry: string): string => path.join(prefix, MIRROR, registry, "hashicorp", "azurerm", version);
  const source = release("registry.terraform.io");
  const target = release("registry.opentofu.org");

  // OpenTofu ignores a link at any level above the platform folder.
  await mkdir(target, { recursive: true });
  for (const platform of await readdir(source)) {
    await symlink(path.relative(target, path.join(source, platform)), path.join(target, platform));
  }
}

/** Returns the path of a CLI configuration whose only source of providers is the mirror. */
export async function ensureCliConfig(prefix: string): Promise<string> {
  const file = path.join(prefix, "mirror.tfrc");
  const config = [
    "disable_checkpoint = true",
    "provider_installation {",
    `  filesystem_mirror { path = ${JSON.stringify(path.join(prefix, MIRROR))} }`,
    "}",
    "",
  ].join("\n");

  // The mirror's path is absolute, so it goes stale when the checkout moves.
  if ((await readFile(file, "utf8").catch(() => undefined)) !== config) {
    const draft = `${file}.${randomUUID()}`;
    await writeFile(draft, config);
    await rename(draft, file);
  }
  return file;
}
