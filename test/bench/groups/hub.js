// Measures how a check grows with the spokes of one hub, and sets a trace beside it.
const { dirname } = require("node:path");
const { checkFolderOnce, commandOnce, costOf } = require("../check-once");
const { compare } = require("../measure");

const ESTATE = dirname(require.resolve("../hub-estate/main.tf"));
const QUESTION = ["--from", 'module.spoke["spoke-7"].azurerm_kubernetes_cluster.this'].concat(
  ["--to", "azurerm_container_registry.images"],
  ["--port", "443"],
);

const check = (spokes) => () => checkFolderOnce(ESTATE, spokes);
const trace = (spokes) => () => commandOnce(["trace", ESTATE, ...QUESTION], spokes, /^reachable/);
const compareRuns = (...jobs) => compare(jobs, (job) => job());

exports.run = () => {
  const [large, small] = compareRuns(check(500), check(50));
  const traces = [50, 500].map((spokes) => compareRuns(trace(spokes), check(spokes)));

  const row = (Command, Spokes, runs) => ({ Command, Spokes, Cost: costOf(runs) });
  return {
    rows: [
      row("check", 50, small),
      row("check", 500, large),
      row("trace", 50, traces[0][0]),
      row("trace", 500, traces[1][0]),
    ],
    bars: [
      { measure: "Time, check of 500 / 50 spokes on one hub", ratios: [small.ratio("seconds")], bar: 13 },
      { measure: "Time, trace / check", ratios: traces.map(([, checks]) => checks.ratio("seconds")), bar: 1.2 },
    ],
  };
};
