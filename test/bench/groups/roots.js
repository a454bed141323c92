// Measures how the check of a repository grows with its roots.
const { join } = require("node:path");
const { costOf, runCommand } = require("../check-once");
const { writeRepository } = require("../generated/repository");
const { compare } = require("../measure");
const { withScratch } = require("../scratch");

const ENVIRONMENTS = [100, 10];

/** A cluster's capacity can be judged only if its root was joined to its network's. */
function checkOnce({ folder, environments }) {
  return runCommand(["check", folder, "--format", "json"], (stdout) => {
    const { clusters } = JSON.parse(stdout);
    return (
      clusters.length === environments && clusters.every(({ unchecked }) => !unchecked.includes("subnet-capacity"))
    );
  });
}

exports.run = () =>
  withScratch((scratch) => {
    const jobs = ENVIRONMENTS.map((environments) => {
      return { environments, folder: writeRepository(join(scratch, String(environments)), environments) };
    });
    const [large, small] = compare(jobs, checkOnce);
    const [many, few] = ENVIRONMENTS.map((environments) => 2 * environments + 1);
    return {
      rows: [
        { Roots: few, Cost: costOf(small) },
        { Roots: many, Cost: costOf(large) },
      ],
      bars: [{ measure: `Time, check of ${many} / ${few} roots`, ratios: [small.ratio("seconds")], bar: 13 }],
    };
  });
