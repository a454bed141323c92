import { groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { rootFolder } from "../../core/common/root-path";
import type { Gap } from "../../core/model/gap";
import { NOT_RECORDED } from "../terraform/withheld";

const MAY_BE_IN_A_ROOT = /(^|\.)data\.(azurerm_(?!client_config|subscription)|terraform_remote_state)/;

/** The fix of an unchecked finding, or of a trace whose verdict is unknown. */
export function howToSettle(gaps: readonly Gap[]): string {
  const variables = gaps.filter(({ kind }) => kind === "variable");
  const others = gaps.filter(({ kind }) => kind !== "variable");
  const steps = new Set([...groupsOf(variables, ({ root }) => root).map(setVariables), ...others.map(stepFor)]);
  return `${[...steps].join("; and ") || "check it in the plan, or make it known with a literal or a declared value"}.`;
}

function setVariables(variables: readonly Gap[]): string {
  const names = distinct(variables.map(({ name }) => name.slice("var.".length))).join(", ");
  const { inApp, root } = variables[0]!;
  if (inApp) return `set ${names} in the variables or varFiles of NetworkChecks.attach`;
  return `set ${names} with --var or --var-file${root ? ` ${rootFolder(root)}=FILE` : ""}, or pass a saved plan with --plan`;
}

function stepFor(gap: Gap): string {
  const { name, inApp, despitePlan } = gap;
  const command = "`cdktf-aks-vnet check cdktf.out`";
  switch (gap.kind) {
    case "secret":
      return `check it yourself, since the checks never read ${name.includes("var.") ? `the sensitive ${name}` : name}`;
    case "data source":
      if (despitePlan)
        return `look it up with a data source of its own, or check it yourself: the plan does not hold it for ${name}`;
      if (inApp) return `declare what ${name} looks up, as ExistingVnet does, or write the value out`;
      return `pass a saved plan with --plan, which holds what ${name} reads${MAY_BE_IN_A_ROOT.test(name) ? ", or add the root that makes it as a PATH" : ""}`;
    case "declaration":
      if (despitePlan && !inApp) return "look the resource up with a data source, and plan again";
      return inApp
        ? `declare the ${name} with ExistingVnet, or check it in the plan`
        : "add the root that makes it as a PATH, or look it up with a data source and pass a saved plan with --plan";
    case "rival roots":
      return "name only the roots that belong together, each as a PATH";
    case "module":
      if (gap.reason === "missing") return `correct the source of ${name}, or create that folder`;
      if (gap.reason === "unreadable") return `mend the files of ${name}; \`terraform validate\` shows the fault`;
      return inApp
        ? `run \`terraform init\` in the stack's folder, which installs ${name}, and then ${command}`
        : `run \`terraform init\`, which installs ${name}`;
    default:
      if (name.endsWith("Terraform will refuse")) return "correct the expression; `terraform plan` shows the fault";
      if (name.endsWith(NOT_RECORDED)) return "pass the variable to the command with --var or --var-file";
      if (despitePlan) return "check it after the apply, or write it as a literal";
      return inApp
        ? "check it in the plan, or write it as a literal"
        : "pass a saved plan with --plan, or write it as a literal";
  }
}
