// Generates lib/cdktn, the entry point for CDK Terrain: the compiled library, importing the fork's packages.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const LIB = join(__dirname, "..", "lib");
const ENTRY_POINT = "cdktn";

// Only module specifiers change. The fork keeps names such as `cdktfStack` and CDKTF_OUTDIR.
const CDKTF_IN_SPECIFIER = /(?<=(?:from |require\(|import\()"@?)cdktf(?=["/])/g;

const compiledFiles = readdirSync(LIB, { recursive: true, encoding: "utf8" }).filter(
  (file) => /\.(js|d\.ts)$/.test(file) && !file.startsWith(ENTRY_POINT + sep),
);

for (const file of compiledFiles) {
  const copy = join(LIB, ENTRY_POINT, file);
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, readFileSync(join(LIB, file), "utf8").replace(CDKTF_IN_SPECIFIER, "cdktn"));
}
