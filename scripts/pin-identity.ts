// Adds new examples to the pinned identity. It never changes an entry that is there.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { ROOT, VALID_EXAMPLES } from "../test/support/examples";
import { type Identity, identityOf, type StackJson } from "./tools/identity";

const FIXTURE = join(ROOT, "test/examples/pinned-identity.json");

function readJson<T>(file: string): T {
  return JSON.parse(readFileSync(file, "utf8")) as T;
}

function synthesize(example: string): Record<string, StackJson> {
  const outdir = mkdtempSync(join(tmpdir(), "pin-identity-"));
  try {
    const env = { ...process.env, CDKTF_OUTDIR: outdir };
    execFileSync(process.execPath, ["--require", "tsx/cjs", example], { cwd: ROOT, env, stdio: "inherit" });
    const folder = join(outdir, "stacks");
    return Object.fromEntries(
      readdirSync(folder).map((stack) => [stack, readJson<StackJson>(join(folder, stack, "cdk.tf.json"))]),
    );
  } finally {
    rmSync(outdir, { recursive: true, force: true });
  }
}

async function main(): Promise<void> {
  const pinned = readJson<Record<string, Identity>>(FIXTURE);
  const added = VALID_EXAMPLES.filter((example) => !(example in pinned));
  for (const example of added) pinned[example] = identityOf(synthesize(example));

  const style = { ...(await resolveConfig(FIXTURE)), filepath: FIXTURE };
  writeFileSync(FIXTURE, await format(JSON.stringify(pinned, null, 2), style));
  console.log(added.length > 0 ? `Pinned ${added.join(", ")}.` : "Every example is pinned already.");
}

void main();
