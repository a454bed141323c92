import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ICustomRule } from "../../src";
import { isEarlierResult } from "../../src/cli/formats/earlier-result";
import { flagging } from "../support/custom-rules";
import { command, commandWith, folderWith } from "../support/folders";

// With no cluster, no built-in rule has anything to add.
const VNET = `resource "azurerm_virtual_network" "this" {
  name                = "vnet"
  resource_group_name = "group"
  location            = "westeurope"
  address_space       = ["10.1.0.0/16"]
}
`;
const TOTALS = "Found no cluster to check: 0 errors, 0 warnings, 0 unchecked";
const COUNTED = `${TOTALS}, 1 note.\n`;
const HINTED = `${TOTALS}, 1 note. Add --notes to list the notes.\n`;

const folder = folderWith({ "main.tf": VNET });
const advice = flagging("acme-advice", ({ networks }) => networks, "note");
const check = (...args: string[]) => commandWith([advice], "check", folder, ...args);

describe.each([
  ["text", /^note acme-advice {2}azurerm_virtual_network\.this\n/],
  ["github", /^::notice file=.*,line=1,title=acme-advice::/],
])("%s", (format, listing) => {
  test("only counts a note, and says how to list it", () => {
    expect(check("--format", format)).toEqual({ stdout: HINTED, stderr: "", exitCode: 0 });
  });

  test("lists it with --notes", () => {
    const { stdout } = check("--format", format, "--notes");
    expect(stdout).toMatch(listing);
    expect(stdout.slice(-COUNTED.length)).toBe(COUNTED);
  });

  test.each([[[]], [["--notes"]]])("says nothing of notes when there are none, given %j", (args) => {
    expect(command("check", folder, "--format", format, ...args).stdout).toBe(`${TOTALS}.\n`);
  });
});

test("json and sarif always list a note", () => {
  expect(JSON.parse(check("--format", "json").stdout).findings).toMatchObject([{ rule: advice.id, severity: "note" }]);
  expect(JSON.parse(check("--format", "sarif").stdout).runs[0].results).toMatchObject([
    { ruleId: advice.id, level: "note", properties: { severity: "note" } },
  ]);
});

test.each([
  ["--format text", HINTED],
  ["--format text --notes", COUNTED],
  ["--format github", HINTED],
  ["--format json", COUNTED],
  ["--format sarif", COUNTED],
  ["--format markdown", COUNTED],
  ["--format html", COUNTED],
])("--output with %s counts the note, and leaves a file that is known as a result", (args, summary) => {
  const output = join(folderWith({}), "result.txt");
  expect(check("--output", output, ...args.split(" ")).stdout).toBe(summary);
  expect(isEarlierResult(readFileSync(output, "utf8"))).toBe(true);
});

test.each(["error", "warning", "unchecked"])("a note passes --fail-on %s", (severity) => {
  expect(check("--notes", "--fail-on", severity).exitCode).toBe(0);
});

test.each(["note", "Notes"])("--fail-on %s is refused", (severity) => {
  expect(check("--fail-on", severity)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/since a note never fails a run\. .*--notes/),
  });
});

test("an ignore comment hides a note", () => {
  const ignored = folderWith({ "main.tf": `# cdktf-aks-vnet:ignore acme-advice We know\n${VNET}` });
  expect(commandWith([advice], "check", ignored, "--notes").stdout).toBe(`${TOTALS}, 1 suppressed.\n`);
});

test("only notes that are listed count against the cap", () => {
  const many: ICustomRule = {
    id: "acme-many",
    check: () =>
      Array.from({ length: 203 }, (_, n) => ({
        path: `place${n}`,
        severity: "note",
        message: `It has ${n} parts.`,
        fix: "mend it.",
      })),
  };
  const text = (...args: string[]) => commandWith([many], "check", folder, ...args).stdout;
  expect(text()).toBe(`${TOTALS}, 203 notes. Add --notes to list the notes.\n`);
  expect(text("--notes")).toContain("3 more findings are not shown: 0 errors, 0 warnings, 0 unchecked, 3 notes.");
});
