import type { Finding } from "../../../src";
import { run } from "../../../src/cli/run";
import type { TerraformStack } from "./terraform-stack";

/** Runs the command on the stack's last plan. */
export const checkPlan = ({ folder, planFile }: TerraformStack) =>
  run(["check", folder, "--plan", planFile, "--format", "json"], { environment: {}, colour: false });

export function changeFindings(stack: TerraformStack): Finding[] {
  const { stdout, stderr } = checkPlan(stack);
  expect(stderr).toBe("");
  return JSON.parse(stdout).findings.filter(({ rule }: Finding) => rule.startsWith("change-"));
}
