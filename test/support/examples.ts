import { readdirSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(__dirname, "..", "..");

export const REFUSED_EXAMPLE = "examples/refused.ts";

/** main.ts and every example that synthesizes, as paths from the project's root. A new example joins by itself. */
export const VALID_EXAMPLES = [
  "main.ts",
  ...readdirSync(join(ROOT, "examples"))
    .filter((file) => file.endsWith(".ts"))
    .map((file) => `examples/${file}`)
    .filter((file) => file !== REFUSED_EXAMPLE),
];
