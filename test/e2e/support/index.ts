export { appCommand } from "./app-command";
export { Sandbox, withSandbox } from "./sandbox";
export type { ResourceChange } from "./plan";
export type { SandboxOptions } from "./sandbox";
export type { TerraformStack } from "./terraform-stack";
