// Compiles the public API with jsii, then writes the API report and the API reference. With --check, it writes nothing
// and fails if either is out of date.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileWithJsii } from "./api/jsii";
import { missingDefaults } from "./api/missing-defaults";
import { renderReference } from "./api/reference";
import { extractReport } from "./api/report";

const ROOT = join(__dirname, "..");
const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;

/** Returns the problems that it found. */
function run(scratch: string): string[] {
  const assembly = compileWithJsii(ROOT, scratch);
  const report = extractReport(scratch);
  const problems = [...report.problems, ...missingDefaults(assembly)];

  const outputs = { "api/cdktf-aks-vnet.api.md": report.text, "docs/api.md": renderReference(assembly) };
  for (const [file, text] of Object.entries(outputs)) {
    const path = join(ROOT, file);
    if (!check) writeFileSync(path, text);
    else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
      problems.push(`${file} is out of date. Run "npm run api", and review the change.`);
    }
  }
  return problems;
}

const scratch = mkdtempSync(join(tmpdir(), "aks-vnet-api-"));
try {
  const problems = run(scratch);
  if (problems.length > 0) throw new Error(problems.join("\n"));
  console.log(`The API report and the API reference are ${check ? "up to date" : "written"}.`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
