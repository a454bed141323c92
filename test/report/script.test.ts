import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { newOutdir } from "../support/apps";
import { REFUSED_EXAMPLE, ROOT } from "../support/examples";

function run(file: string) {
  const cwd = newOutdir();
  const args = [require.resolve("tsx/cli"), join(ROOT, "scripts/report.ts"), join(ROOT, file)];
  return { cwd, ...spawnSync(process.execPath, args, { cwd, encoding: "utf8" }) };
}

test("writes both files and says where, even for an app that synth refuses", () => {
  const { cwd, status, stdout } = run(REFUSED_EXAMPLE);

  expect(status).toBe(0);
  for (const file of ["network-report.html", "network-report.md"]) {
    expect(stdout).toContain(join(cwd, file));
    expect(readFileSync(join(cwd, file), "utf8")).toContain("subnet-capacity");
  }
});

test.each([
  ["missing.ts", "There is no file"],
  ["test/support/examples.ts", "does not export its app"],
])("explains what is wrong with %s", (file, explanation) => {
  const { cwd, status, stderr } = run(file);

  expect(status).toBe(1);
  expect(stderr).toContain(explanation);
  expect(readdirSync(cwd)).toEqual([]);
});
