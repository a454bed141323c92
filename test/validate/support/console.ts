import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureTools } from "../../../scripts/install-tools";
import { Opaque } from "../../../src/checker/terraform/instance";
import { peel, type Traced } from "../../../src/checker/terraform/traced";
import { kindOf } from "../../../src/checker/terraform/values/type";
import { folderWith } from "../../support/folders";

export const FAILS = Symbol("fails");

export function block(header: string, attributes: [string, string][]): string {
  return `${header} {\n${attributes.map(([name, value]) => `${name} = ${value}\n`).join("")}}\n`;
}

/** What Terraform makes of each expression. The folder names no provider or module, so Terraform has nothing to fetch. */
export async function askTerraform(
  expressions: string[],
  declarations = "",
  folder = folderWith({}),
): Promise<unknown[]> {
  const { terraform } = await ensureTools();
  const answers = expressions.map((expression) => `try(jsonencode(${expression}\n), null),\n`).join("");
  writeFileSync(join(folder, "main.tf"), declarations + block("locals", [["answers", `[${answers}]`]]));
  const output = execFileSync(terraform, ["console", "-no-color"], {
    cwd: folder,
    env: { HOME: folder, CHECKPOINT_DISABLE: "1" },
    input: "base64encode(jsonencode(local.answers))",
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const texts: (string | null)[] = JSON.parse(Buffer.from(JSON.parse(output), "base64").toString());
  expect(texts).toHaveLength(expressions.length);
  return texts.map((text) => (text === null ? FAILS : JSON.parse(text)));
}

export function isKnown(traced: Traced): boolean {
  const value = peel(traced);
  return !(value instanceof Opaque) && (typeof value !== "object" || !value || Object.values(value).every(isKnown));
}

/** Whether each known part is Terraform's. */
export function agrees(traced: Traced, theirs: any): boolean {
  const ours: any = peel(traced);
  if (ours instanceof Opaque) return true;
  if (theirs === FAILS) return !isKnown(ours);
  // Beside a result whose type is not known, a conditional's 1 stands for 1 or "1".
  if (kindOf(traced) === "unsure" && typeof ours !== "object" && theirs === String(ours)) return true;
  if (typeof ours !== "object" || !ours || typeof theirs !== "object" || !theirs) return ours === theirs;
  const keys = Object.keys(ours);
  return (
    Array.isArray(ours) === Array.isArray(theirs) &&
    keys.length === Object.keys(theirs).length &&
    keys.every((key) => Object.hasOwn(theirs, key) && agrees(ours[key], theirs[key]))
  );
}
