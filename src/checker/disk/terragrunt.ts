// Terragrunt's files are recognised, and never interpreted.
import { basename, join } from "node:path";
import { groupBy } from "../../core/common/group";
import { isFile } from "./disk";
import { portablePath } from "./folder";
import type { Listing } from "./folder-tree";
import { hasTerraform, sourcesIn } from "./glance";
import type { Environment } from "./variables";

const REMOTE_SOURCE = /::|:\/\/|^git@|^github\.com\//;
const TERRAGRUNT_FILES = ["terragrunt.hcl", "terragrunt.hcl.json", "terragrunt.stack.hcl"];

export const RUN_FROM_TERRAGRUNT =
  'Let Terragrunt run the command with the unit\'s inputs, in a before_hook with execute = ["cdktf-aks-vnet", "check"], or pass a saved plan with --plan. The manual\'s page on Terragrunt shows both.';

interface Given {
  readonly environment: Environment;
  readonly variables: readonly unknown[];
  readonly plan?: string | undefined;
}

/** A hook runs in a copy of the unit's folder, with the inputs in `TF_VAR_*`. */
export function lacksTerragruntInputs(folder: string, { environment, variables, plan }: Given): boolean {
  const isInHook = Object.keys(environment).some((name) => /^(TF_VAR_|TG_CTX_)/.test(name));
  if (isInHook || variables.length > 0 || plan !== undefined) return false;
  return TERRAGRUNT_FILES.some((name) => isFile(join(folder, name)));
}

/** A terragrunt.hcl with others below it, and no Terraform beside it, only holds what those include. */
export function terragruntUnits(listings: readonly Listing[]): string[] {
  const marked = listings.filter(({ files }) => TERRAGRUNT_FILES.some((name) => files.includes(name)));
  // Listings come in the order of a walk, so what lies below a folder comes right after it.
  const isParent = ({ folder }: Listing, at: number): boolean =>
    marked[at + 1] !== undefined && !portablePath(folder, marked[at + 1]!.folder).startsWith("..");
  return marked.filter((one, at) => hasTerraform(one) || !isParent(one, at)).map(({ folder }) => folder);
}

/** Tells whether a unit may take a folder as its source. */
export function sourceTest(listings: readonly Listing[]): (folder: string, hasProvider: () => boolean) => boolean {
  const sources = groupBy(listings.flatMap(terragruntSourcesIn), lastFolderOf);
  // A remote source may be this very repository, but hardly a folder that configures its own provider.
  return (folder, hasProvider) =>
    sources.get(basename(folder))?.some((source) => !REMOTE_SOURCE.test(source) || !hasProvider()) ?? false;
}

function terragruntSourcesIn({ folder, files }: Listing): string[] {
  return files.filter((name) => /^[^.].*\.hcl$/.test(name)).flatMap((name) => sourcesIn(join(folder, name)));
}

/** The rest of a source may be any of Terragrunt's expressions. */
function lastFolderOf(source: string): string {
  return basename(source.replace(/\?.*|\/+\.?$/, ""));
}
