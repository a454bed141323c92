// Sets the command beside `terraform validate`, and measures how it grows with a module's instances.
const { execFileSync } = require("node:child_process");
const { checkOnce, costOf } = require("../check-once");
const { compare, median } = require("../measure");

exports.run = () => {
  const script = require.resolve("../beside-validate.ts");
  const rounds = JSON.parse(execFileSync(process.execPath, [require.resolve("tsx/cli"), script]));
  const overRounds = (figure) => median(rounds.map(figure));
  const [large, small] = compare([1000, 100], checkOnce);

  const seconds = (figure) => `${figure.toFixed(2)} s`;
  const row = (Command, Clusters, Cost) => ({ Command, Clusters, Cost });
  return {
    rows: [
      row("terraform validate", 1, seconds(overRounds(({ validate }) => validate))),
      row("check", 1, seconds(overRounds(({ check }) => check))),
      row("check", 100, costOf(small)),
      row("check", 1000, costOf(large)),
    ],
    bars: [
      {
        measure: "Time, check / terraform validate",
        ratios: [overRounds(({ check, validate }) => check / validate)],
        bar: 1,
      },
      { measure: "Time, check of 1,000 / 100 module instances", ratios: [small.ratio("seconds")], bar: 13 },
      { measure: "Peak megabytes, check of 1,000 clusters", ratios: [large.median("megabytes")], bar: 500 },
    ],
  };
};
