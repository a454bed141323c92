import { groupBy } from "../../core/common/group";
import { isRootPath, rootName } from "../../core/common/root-path";
import { listed } from "../rules/wording";
import type { Configuration, StackConfiguration } from "../terraform/configuration";
import type { SavedPlan } from "../terraform/plan";
import { differenceFromPlan } from "../terraform/plan-match";
import type { PlanVariables } from "../terraform/plan-variables";
import { InputError } from "./input-error";
import { differenceInValues } from "./plan-comparison";
import { MAKE_A_PLAN, readPlan } from "./plan-file";
import type { Project } from "./root-folder";
import { isFromOption } from "./variables";

/** Gives a saved plan to the root module that it was made from. */
export function withPlan(project: Project, file: string): Project {
  const { plan, variables, notes } = readPlan(file);
  const stacks = project.configuration.filter(({ path }) => project.scopes.some((scope) => [path, ""].includes(scope)));
  const differences = stacks.map((stack) => differenceBetween(project.configuration, stack, plan, variables));
  const owner = ownerAmong(stacks, differences, file);

  const taken = variables.withOtherValue(owner);
  const contradicted = taken.filter((name) => isFromOption(owner.variables?.get(name)));
  if (contradicted.length > 0) {
    const problem = `This plan was made with another value of ${listed(addresses(contradicted))} than --var or --var-file gives.`;
    throw InputError.at(file, undefined, `${problem} Pass the values that it was made with, or none, or plan again.`);
  }
  return {
    ...project,
    configuration: project.configuration.map((stack) => (stack === owner ? asPlanned(stack, plan) : stack)),
    notes: [
      ...project.notes,
      ...notes,
      ...takenNotes(taken, owner, file),
      ...(stacks.length > 1
        ? [
            `${file} is a plan of ${nameOf(owner)}. Changes to other ${isRootPath(owner.path) ? "roots" : "stacks"} are not checked.`,
          ]
        : []),
    ],
  };
}

/** The plan may have been made with a `-var` that is not repeated here, or before a file changed. Only the user can tell. */
function takenNotes(taken: readonly string[], { variables }: StackConfiguration, file: string): string[] {
  return [...groupBy(taken, (name) => variables?.has(name) ?? false)].map(([isSetHere, names]) => {
    const took = `Took ${addresses(names).join(", ")} from ${file}`;
    return isSetHere
      ? `${took}, although a .tfvars file or TF_VAR_ here gives another value. If that has changed since, plan again.`
      : `${took}, which was made with a value that is not given here.`;
  });
}

function addresses(variables: readonly string[]): string[] {
  return variables.map((name) => `var.${name}`);
}

function asPlanned(stack: StackConfiguration, plan: SavedPlan): StackConfiguration {
  const variables = Array.from(plan.variables, ([name, value]) => [name, { value }] as const);
  return {
    ...stack,
    variables: new Map([...(stack.variables ?? []), ...variables]),
    planned: plan.attribute,
    changes: plan.changes,
  };
}

function differenceBetween(
  configuration: Configuration,
  stack: StackConfiguration,
  plan: SavedPlan,
  variables: PlanVariables,
): string | undefined {
  const inBlocks = differenceFromPlan(stack, plan.configuration);
  if (inBlocks) return inBlocks;
  const defaults = variables.withOtherDefault(stack);
  if (defaults.length > 0) return `the plan has another default for ${listed(addresses(defaults))}`;
  return differenceInValues(configuration, asPlanned(stack, plan), plan);
}

/** A plan does not name its folder, so it is known by its resources and their values. */
function ownerAmong(
  stacks: readonly StackConfiguration[],
  differences: readonly (string | undefined)[],
  file: string,
): StackConfiguration {
  const owners = stacks.filter((_, index) => differences[index] === undefined);
  if (owners.length === 1) return owners[0]!;

  const refuse = (problem: string): InputError => InputError.at(file, undefined, problem);
  const isApp = stacks.some(({ path }) => path !== "" && !isRootPath(path));
  const nameIt = isApp ? "Name its stack's folder, as in `check cdktf.out/stacks/STACK`" : "Check its root alone";
  if (owners.length > 1) throw refuse(`This could be a plan of ${owners.map(nameOf).join(" or ")}. ${nameIt}.`);
  const again = isApp ? "Run `cdktf diff STACK` again, and convert the plan that it saves." : MAKE_A_PLAN;
  throw refuse(
    stacks.length === 1
      ? `This plan is of another configuration, or an earlier one: ${differences[0]}. ${again}`
      : `This plan fits no ${isApp ? "stack" : "root"} as it is now. ${again} ${nameIt}, to see what differs.`,
  );
}

function nameOf({ path }: StackConfiguration): string {
  return isRootPath(path) ? rootName(path) : `"${path}"`;
}
