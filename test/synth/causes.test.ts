import { NetworkChecks } from "../../src";
import { findingsOf as told } from "../../src/checker/pipeline/inspection";
import { kubenet } from "../../src/checker/rules/examples/changes";
import { baseline } from "../../src/checker/rules/examples/baseline";
import type { Judgement } from "../../src/checker/rules/judge";
import { newApp, newStack, problemsOf, rawStack } from "../support/apps";

const judgement = (path: string, message: string, rest: Partial<Judgement> = {}): Judgement => ({
  rule: "some-rule",
  severity: "warning",
  path,
  message,
  fix: "mend it.",
  paths: new Set([path]),
  gaps: [],
  ...rest,
});
const placesOf = (...judgements: Judgement[]) =>
  told(judgements).map(({ path, places }) => places?.map((place) => place.path) ?? [path]);
const full = (name: string, range = "10.0.0.0/24", needed = 300) => `Subnet "${name}" (${range}) needs ${needed}.`;

test.each([
  ["a block's instances", 'azurerm_subnet.this["a.b/c"]', 'azurerm_subnet.this["d"]'],
  ["a module's calls", "module.blue.azurerm_subnet.this", "module.green[0].azurerm_subnet.this"],
  ["a module's roots", "envs/dev:module.net.azurerm_subnet.this", "envs/prod:module.net.azurerm_subnet.this"],
  ["constructs", "prod/blog/nodes", "prod/shop/nodes"],
])("one fault of %s is one finding, which keeps each place's own words", (_, first, second) => {
  const [one, other] = [full("a"), full("b", "10.0.1.0/24")];
  expect(told([judgement(first, one), judgement(second, other)])).toEqual([
    {
      rule: "some-rule",
      severity: "warning",
      path: first,
      message: `${one} Likewise at ${second}.`,
      fix: "mend it.",
      places: [
        { path: first, message: one, fix: "mend it." },
        { path: second, message: other, fix: "mend it." },
      ],
    },
  ]);
});

test.each<[string, Judgement, Judgement]>([
  ["blocks that are written apart", judgement("azurerm_subnet.a", full("a")), judgement("azurerm_subnet.b", full("b"))],
  ["other figures", judgement("s/a", full("a")), judgement("s/b", full("b", "10.0.0.0/24", 900))],
  ["two faults of one place", judgement("s/a", full("a")), judgement("s/a", full("b"))],
  ["two rules", judgement("s/a", full("a")), judgement("s/b", full("a"), { rule: "other-rule" })],
  ["two severities", judgement("s/a", full("a")), judgement("s/b", full("a"), { severity: "note" })],
  [
    "errors with values of their own",
    judgement("s/a", full("a"), { severity: "error" }),
    judgement("s/b", full("b"), { severity: "error" }),
  ],
  [
    "unknown values",
    judgement("s/a", "Unknown.", { severity: "unchecked" }),
    judgement("s/b", "Unknown.", { severity: "unchecked" }),
  ],
])("%s stay apart", (_, first, second) => {
  expect(placesOf(first, second)).toEqual([[first.path], [second.path]]);
});

test.each(["error", "warning", "note"] as const)("the very same %s is one finding, in any blocks", (severity) => {
  const paths = ["azurerm_subnet.a", "azurerm_subnet.b"];
  expect(placesOf(...paths.map((path) => judgement(path, "It is retired.", { severity })))).toEqual([paths]);
});

test("warnings that an option makes errors are still one finding", () => {
  const promoted = { severity: "error", promotedFrom: "warning" } as const;
  expect(placesOf(judgement("s/a", full("a"), promoted), judgement("s/b", full("b"), promoted))).toEqual([
    ["s/a", "s/b"],
  ]);
});

describe("eight stacks with one warning each", () => {
  const eightStacks = () => {
    const app = newApp();
    const stacks = [..."abcdefgh"].map((id) =>
      rawStack(
        JSON.parse(JSON.stringify(baseline(kubenet())).replace(/"name":"platform"/, `"name":"${id}"`)),
        newStack(id, app),
      ),
    );
    return { app, stacks };
  };

  test("print it once, with five of the other places, and annotate the first", () => {
    const { app } = eightStacks();
    const warn = jest.spyOn(console, "warn").mockImplementation(() => {});
    app.synth();
    const printed = warn.mock.calls.join("\n");
    warn.mockRestore();

    expect(printed.match(/retired-feature/g)).toHaveLength(1);
    expect(printed).toMatch(/Likewise at b\/\S+, c\/\S+, d\/\S+, e\/\S+, f\/\S+ and 2 more\./);
    expect(app.manifest.stacks.a!.annotations).toMatchObject([{ constructPath: "a/azurerm_kubernetes_cluster.shop" }]);
  });

  test("are suppressed and made errors one by one", () => {
    const { app, stacks } = eightStacks();
    NetworkChecks.suppress(stacks[0]!, "retired-feature", "It goes next month.");
    NetworkChecks.attach(stacks[7]!, { warningsAsErrors: true });
    const stacksOf = problemsOf(app).map(({ severity, path, places = [{ path }] }) => [
      severity,
      places.map((place) => place.path[0]).join(""),
    ]);
    expect(stacksOf).toEqual([
      ["error", "h"],
      ["warning", "bcdefg"],
    ]);
  });
});
