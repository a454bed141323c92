// Sets the command beside tflint on a small folder, where nearly all the time is start-up.
const { execFileSync, spawnSync } = require("node:child_process");
const { performance } = require("node:perf_hooks");
const { checkOnce, ESTATE } = require("../check-once");
const { compare } = require("../measure");

function lintOnce(tflint) {
  const env = { ...process.env, TFLINT_DISABLE_VERSION_CHECK: "1" };
  const args = ["--config", require.resolve("../tflint.hcl"), "--format", "json", "--force"];
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(tflint, args, { cwd: ESTATE, env });
  const elapsed = (performance.now() - started) / 1000;

  // The folder pins no versions, which tflint's rules report.
  if (status !== 0 || JSON.parse(stdout).issues.length === 0) throw new Error(`tflint failed:\n${stdout}${stderr}`);
  return { elapsed };
}

exports.run = () => {
  const installer = [require.resolve("tsx/cli"), require.resolve("../tflint-path.ts")];
  const tflint = execFileSync(process.execPath, installer, { encoding: "utf8" }).trim();
  const [check, lint] = compare([() => checkOnce(1), () => lintOnce(tflint)], (job) => job());

  const row = (name, { median }) => ({ "Small folder": name, Time: `${median("elapsed").toFixed(3)} s` });
  return {
    rows: [row("tflint", lint), row("check", check)],
    bars: [{ measure: "Time, check / tflint", ratios: [lint.ratio("elapsed")], bar: 3.5 }],
  };
};
