import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Assembly, loadAssemblyFromPath } from "@jsii/spec";

interface Manifest {
  readonly dependencies: Record<string, string>;
  readonly peerDependencies: Record<string, string>;
}

/** Compiles a copy of the project in `scratch`, leaving declarations in its lib/. Throws on any error or warning. */
export function compileWithJsii(root: string, scratch: string): Assembly {
  for (const path of ["src", "tsconfig.json", "tsconfig.build.json"]) {
    cpSync(join(root, path), join(scratch, path), { recursive: true });
  }
  symlinkSync(join(root, "node_modules"), join(scratch, "node_modules"), "junction");
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as Manifest;
  writeFileSync(join(scratch, "package.json"), JSON.stringify(forJsii(manifest)));
  writeFileSync(join(scratch, "README.md"), "jsii requires this file.\n");

  const jsii = spawnSync(process.execPath, [join(root, "node_modules/jsii/bin/jsii"), "--fail-on-warnings"], {
    cwd: scratch,
    encoding: "utf8",
  });
  if (jsii.status !== 0) throw new Error(`jsii refused the public API:\n${jsii.stdout}${jsii.stderr}`);
  return loadAssemblyFromPath(scratch);
}

/** Adds what jsii demands of a package that it could publish in other languages. */
function forJsii(manifest: Manifest): object {
  const lowestPeers = Object.entries(manifest.peerDependencies).map(
    ([name, range]) => [name, range.replace("^", "")] as const,
  );
  return {
    ...manifest,
    repository: { type: "git", url: "https://example.invalid/unpublished.git" },
    bundledDependencies: Object.keys(manifest.dependencies),
    devDependencies: Object.fromEntries(lowestPeers),
    jsii: { outdir: "dist", targets: {}, tsconfig: "tsconfig.build.json", validateTsconfig: "minimal" },
  };
}
