// Terragrunt's files are recognised, and never interpreted.
import { join } from "node:path";
import { isFile } from "./disk";
import type { Environment } from "./variables";

export const TERRAGRUNT_FILES = ["terragrunt.hcl", "terragrunt.hcl.json", "terragrunt.stack.hcl"];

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
