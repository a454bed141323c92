// Finishes lib/, where tsc has put the declarations.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { buildSync } from "esbuild";

const ROOT = join(__dirname, "..");
const LIB = join(ROOT, "lib");
const FORK = "cdktn";

// Only module specifiers change. The fork keeps names such as `cdktfStack` and CDKTF_OUTDIR.
const CDKTF_IN_SPECIFIER = /(?<=(?:from |require\(|import\()"@?)cdktf(?=["/])/g;

const DECODER = "@exodus/bytes/encoding-lite.js";
const FOR_NODE = { absWorkingDir: ROOT, outdir: LIB, bundle: true, platform: "node", target: "node20" } as const;

/** One file for each entry point, because loading two hundred small ones would add a fifth to the synth of a small app. */
function bundle(): void {
  buildSync({
    ...FOR_NODE,
    entryPoints: ["src/index.ts", "src/cli/main.ts", "src/cli/program.ts"],
    packages: "external",
    alias: { [DECODER]: "./decoder.js" },
    // The command starts the HCL parser, and only then loads its program.
    external: ["./decoder.js", "./program"],
  });
}

/**
 * Puts a CommonJS copy of the text decoder beside each entry point. The decoder is published only as an ES module, which
 * cannot be required before Node 20.19, or in a user's jest tests.
 */
function bundleDecoder(): void {
  const license = readFileSync(join(ROOT, "node_modules/@exodus/bytes/LICENSE"), "utf8");
  buildSync({
    ...FOR_NODE,
    entryPoints: ["decoder", "cli/decoder"].map((out) => ({ in: DECODER, out })),
    banner: { js: `/*! @exodus/bytes\n\n${license}*/` },
  });
}

/** The entry point for CDK Terrain: the same code, importing the fork's packages. */
function copyForFork(): void {
  const compiledFiles = readdirSync(LIB, { recursive: true, encoding: "utf8" }).filter(
    (file) => /\.(js|d\.ts)$/.test(file) && ![FORK, "cli"].includes(file.split(sep)[0]!),
  );
  for (const file of compiledFiles) {
    const copy = join(LIB, FORK, file);
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, readFileSync(join(LIB, file), "utf8").replace(CDKTF_IN_SPECIFIER, FORK));
  }
}

bundle();
bundleDecoder();
copyForFork();
