// Users' Terraform state holds every construct id that comes from here. None may ever change.
import type { IConstruct } from "constructs";
import { deployedPath } from "./moves";

/** The id of the one resource that a construct stands for. cdktf leaves it out of Terraform addresses. */
export const OWN_RESOURCE = "Default";

/**
 * The construct id for something that the user names. A name gets a leading "_" if it could clash with the library's
 * own ids, which are "Default" or start with "@". So does a name such as "constructor", which is always taken because
 * `constructs` keeps children in a plain object.
 */
export function childId(name: string): string {
  return name === OWN_RESOURCE || name.startsWith("@") || name in Object.prototype ? `_${name}` : name;
}

/** A construct's path in a form that can be part of another construct's id. */
export function pathAsId(construct: IConstruct): string {
  return deployedPath(construct).replaceAll("/", "-");
}
