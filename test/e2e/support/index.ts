export { appCommand } from "./app-command";
export { changeFindings, checkPlan } from "./check-plan";
export {
  applyAndDestroy,
  applyAndReplan,
  deployAndDestroy,
  prepare,
  refusals,
  sent,
  sentRoutes,
  stripOrdering,
} from "./deployment";
export { clusterId, groupId, networkId, subnetId } from "./ids";
export { shortAddress } from "./plan";
export { Sandbox, withSandbox } from "./sandbox";
export { MADE_UP_PASSWORD } from "./scenario";
export type { ResourceChange } from "./plan";
export type { SandboxOptions } from "./sandbox";
export type { Scenario } from "./scenario";
export type { TerraformStack } from "./terraform-stack";
