const { spawnSync } = require("node:child_process");
const { dirname } = require("node:path");
const { performance } = require("node:perf_hooks");

const ESTATE = dirname(require.resolve("./estate/main.tf"));
exports.ESTATE = ESTATE;

/** Runs the built command, or that of another script, and throws unless it prints what is expected. */
function runCommand(words, isExpected, script = require.resolve("../../lib/cli/main.js")) {
  const node = ["--require", require.resolve("./print-usage"), script];
  const options = { encoding: "utf8", maxBuffer: Infinity };
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, [...node, ...words], options);
  const elapsed = (performance.now() - started) / 1000;

  if (stdout === "" || !isExpected(stdout)) throw new Error(`The estate was not judged:\n${stdout}${stderr}`);
  // The command's own notes come before the usage.
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trimEnd().split("\n").at(-1));
  const seconds = process.env.BENCH_CPU ? (userCPUTime + systemCPUTime) / 1e6 : elapsed;
  return { elapsed, seconds, megabytes: maxRSS / 1024 };
}
exports.runCommand = runCommand;

/** The time and memory of a command's runs, as a table shows them. */
exports.costOf = ({ median }) => `${median("seconds").toFixed(2)} s, ${median("megabytes").toFixed(0)} MB`;

/** Runs the command on a folder with that many clusters. */
function commandOnce(words, clusters, expected) {
  return runCommand([...words, "--var", `clusters=${clusters}`], (stdout) => expected.test(stdout));
}
exports.commandOnce = commandOnce;

/** Throws unless every cluster is judged in full. */
exports.checkFolderOnce = (folder, clusters) => {
  const expected = `^Checked ${clusters.toLocaleString("en")} clusters?: 0 errors, 0 warnings, 0 unchecked`;
  return commandOnce(["check", folder], clusters, new RegExp(expected));
};

exports.checkOnce = (clusters) => exports.checkFolderOnce(ESTATE, clusters);
