// Sets the command beside an earlier one, which parsed every file, on a root that calls hundreds of modules.
const { mkdirSync } = require("node:fs");
const { join } = require("node:path");
const { costOf, runCommand } = require("../check-once");
const { buildCommandOf } = require("../earlier-build");
const { writeLargeRoot } = require("../generated/large-root");
const { compare } = require("../measure");
const { withScratch } = require("../scratch");

const EARLIER = "3daf19f";
const VERDICT = /^Checked 1 cluster: 0 errors, 0 warnings, 0 unchecked/m;

exports.run = () =>
  withScratch((scratch) => {
    const root = writeLargeRoot(join(scratch, "root"));
    const checkout = join(scratch, EARLIER);
    mkdirSync(checkout);
    const check = ({ script }) => runCommand(["check", root], (stdout) => VERDICT.test(stdout), script);
    const [today, earlier] = compare([{}, { script: buildCommandOf(EARLIER, checkout) }], check);
    return {
      rows: [
        { "Check of the large root": "Today", Cost: costOf(today) },
        { "Check of the large root": `Commit ${EARLIER}`, Cost: costOf(earlier) },
      ],
      bars: [{ measure: `Time, large root, today / ${EARLIER}`, ratios: [earlier.ratio("seconds")], bar: 0.5 }],
    };
  });
