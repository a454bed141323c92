import { createHash } from "node:crypto";
import type { TerraformProvider } from "cdktf";
import { isDeferred } from "./known-values";

// Users' Terraform state holds every name and construct id that comes from here. None may ever change.

/** The id of the one resource that a construct stands for. cdktf leaves it out of Terraform addresses. */
export const OWN_RESOURCE = "Default";

/** Where resources go, and through which provider. */
export interface Placement {
  readonly location: string;
  readonly resourceGroupName: string;
  readonly tags: Record<string, string> | undefined;
  readonly provider: TerraformProvider | undefined;
}

/** The construct id for something that the user names. The library's own ids start with "@", so they never clash. */
export function childId(name: string): string {
  return name === OWN_RESOURCE || name.startsWith("@") ? `_${name}` : name;
}

export function shortHash(text: string, length: number): string {
  return createHash("sha256").update(text).digest().readUInt32BE().toString(36).padStart(length, "0").slice(-length);
}

/** Joins parts into a name that Azure takes. One that is too long is cut, and ends in a hash to stay unique. */
export function azureName(longest: number, ...parts: string[]): string {
  const joined = parts.join("-");
  if (isDeferred(joined)) return joined;
  const legal = joined.replace(/[^\w-]+/g, "-").replace(/^[_-]+|[_-]+$/g, "");
  if (legal.length >= 2 && legal.length <= longest) return legal;
  return `${legal.slice(0, longest - 7)}-${shortHash(joined, 6)}`.replace(/^-/, "");
}
