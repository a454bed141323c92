export { ACCOUNT } from "./account";
export { OutsideChanges } from "./outside-changes";
export { ResourceManager } from "./resource-manager";
export { serve } from "./server";
export type { Kind } from "./resource-id";
export type { RecordedRequest } from "./resource-manager";
export type { StandInServer } from "./server";
export type { Json, Resource } from "./store";
