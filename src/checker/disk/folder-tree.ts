import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { count } from "../rules/wording";
import { onDisk } from "./disk";
import { InputError, orInputError } from "./input-error";
import { MAX_FOLDERS } from "./limits";

/** These hold what tools have downloaded or copied, and never a repository's own roots. */
const OF_TOOLS =
  /^(\.git|\.terraform(\.d)?|\.terragrunt-(cache|stack)|\.terraspace-cache|\.external_modules|\.infracost|\.?venv|node_modules)$/;

export interface Listing {
  readonly folder: string;
  /** All that it holds but folders. */
  readonly files: readonly string[];
  /** Set when it cannot be listed. */
  readonly problem?: InputError;
  /** Whether it is a cdktf.out, whose stacks are then not listed. */
  readonly isSynthesized?: boolean;
}

/** A folder and those below it, each before its own. Links to folders are not followed. */
export function foldersUnder(top: string): Listing[] {
  const listings: Listing[] = [];
  const waiting = [top];
  for (let folder = waiting.pop(); folder !== undefined; folder = waiting.pop()) {
    if (listings.length === MAX_FOLDERS) {
      throw InputError.at(top, undefined, `It holds more than ${count(MAX_FOLDERS)} folders. Name one further down.`);
    }
    const { inner, ...listing } = list(folder);
    listings.push(listing);
    for (const name of inner.sort().reverse()) waiting.push(join(folder, name));
  }
  return listings;
}

function list(folder: string): Listing & { readonly inner: string[] } {
  const entries = orInputError(() => onDisk(folder, () => readdirSync(folder, { withFileTypes: true })));
  if (entries instanceof InputError) return { folder, files: [], inner: [], problem: entries };
  const files = entries.flatMap((entry) => (entry.isDirectory() ? [] : entry.name)).sort();
  const inner = entries.flatMap((entry) => (entry.isDirectory() && !OF_TOOLS.test(entry.name) ? entry.name : []));
  const isSynthesized = files.includes("manifest.json") && inner.includes("stacks");
  // TF_DATA_DIR may give the folder of Terraform's downloads any name.
  const isDownloaded = basename(folder) === "modules" && files.includes("modules.json");
  return { folder, files, isSynthesized, inner: isSynthesized || isDownloaded ? [] : inner };
}
