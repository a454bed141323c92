const { execFileSync } = require("node:child_process");
const { dirname, join } = require("node:path");
const { buildSync } = require("esbuild");

const REPOSITORY = dirname(require.resolve("../../package.json"));

/** Builds the command of a commit in an empty folder, as that commit's own build does, and gives the path of its script. */
exports.buildCommandOf = (commit, folder) => {
  const archive = execFileSync("git", ["archive", commit], { cwd: REPOSITORY, maxBuffer: Infinity });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  // Its dependencies are not today's.
  const install = ["ci", "--omit=dev", "--omit=peer", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", install, { cwd: folder, stdio: "pipe" });

  const outfile = join(folder, "lib/cli/main.js");
  const options = { bundle: true, packages: "external", platform: "node", target: "node20" };
  buildSync({ ...options, absWorkingDir: folder, entryPoints: ["src/cli/main.ts"], outfile });
  return outfile;
};
