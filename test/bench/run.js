// Sets the library beside a hand-written twin. Each measurement is a process of its own, on compiled code.
const { execFileSync } = require("node:child_process");
const { cpus } = require("node:os");

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const SIZES = [
  { clusters: 1, stacks: 1 },
  { clusters: 100, stacks: 1 },
  { clusters: 1000, stacks: 1 },
  { clusters: 100, stacks: 100 },
  { clusters: 1000, stacks: 100 },
];

function runOnce(job) {
  const started = process.hrtime.bigint();
  const output = execFileSync(process.execPath, [require.resolve("./synth-once"), JSON.stringify(job)]);
  return { ...JSON.parse(output), seconds: Number(process.hrtime.bigint() - started) / 1e9 };
}

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** Runs the jobs in turn, forwards and then backwards. `share` is the median, over the rounds, of the first job's time to its own. */
function compare(jobs, rounds) {
  const runs = Array.from({ length: rounds }, (_, round) =>
    round % 2 === 0 ? jobs.map(runOnce) : jobs.toReversed().map(runOnce).toReversed(),
  );
  return jobs.map((_, at) => ({
    seconds: median(runs.map((round) => round[at].seconds)),
    megabytes: median(runs.map((round) => round[at].megabytes)),
    // A shared machine's speed drifts, so only neighbouring runs are divided.
    share: median(runs.map((round) => round[0].seconds / round[at].seconds)),
  }));
}

function assertTwins(size) {
  const [library, twin] = ["library", "hand-written"].map((variant) => runOnce({ ...size, variant, digest: true }));
  if (library.digest !== twin.digest) throw new Error("The hand-written twin no longer makes the library's resources.");
  return library.resources / size.clusters;
}

const verdicts = [];
function judge(measure, ratios, bar) {
  verdicts.push({ measure, worst: Math.max(...ratios), bar });
}

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const cost = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
console.log(`${assertTwins({ clusters: 4, stacks: 2 })} resources a cluster\n`);

row("Clusters", "Stacks", "Library", "Hand-written", "Time ratio", "Memory ratio");
row(...Array(6).fill("---"));
const results = SIZES.map((size) => {
  const rounds = size.clusters < 1000 ? 5 * ROUNDS : ROUNDS;
  const variants = ["library", "hand-written", ...(size.clusters === 100 ? ["unchecked"] : [])];
  const [library, twin, unchecked] = compare(
    variants.map((variant) => ({ ...size, variant })),
    rounds,
  );
  const [time, memory] = [twin.share, library.megabytes / twin.megabytes];
  row(size.clusters, size.stacks, cost(library), cost(twin), time.toFixed(2), memory.toFixed(2));
  return { ...size, time, memory, seconds: library.seconds, checks: unchecked?.share };
});

const growth = (stacks) => {
  const [small, large] = results.filter((result) => result.stacks === stacks && result.clusters > 1);
  return large.seconds / small.seconds;
};
const [, fewSubnets] = compare(
  [3000, 300].map((subnets) => ({ variant: "subnets", subnets })),
  ROUNDS,
);
const [, fewTenants] = compare(
  [1000, 100].map((clusters) => ({ variant: "shared-vnet", clusters })),
  ROUNDS,
);

const column = (name) => results.flatMap((result) => result[name] ?? []);
judge("Time, library / hand-written", column("time"), 1.3);
judge("Peak memory, library / hand-written", column("memory"), 1.3);
judge("Time, checks on / off, 100 clusters", column("checks"), 1.25);
judge("Time, 1,000 / 100 clusters", [growth(1), growth(100)], 13);
judge("Time, 1,000 / 100 clusters in one VNet", [fewTenants.share], 13);
judge("Time, 3,000 / 300 subnets in one VNet", [fewSubnets.share], 13);

console.log();
row("Measure", "Worst", "Bar");
row(...Array(3).fill("---"));
for (const { measure, worst, bar } of verdicts)
  row(measure, worst.toFixed(2), `${bar}${worst > bar ? " (missed)" : ""}`);
process.exitCode = verdicts.some(({ worst, bar }) => worst > bar) ? 1 : 0;
