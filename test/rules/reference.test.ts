import { readFileSync } from "node:fs";
import { REFERENCE_FILE, ruleReference } from "../../scripts/rule-reference";
import { RULES } from "../../src/rules/catalogue";

test("docs/rules.md is current: run `npx tsx scripts/rule-reference.ts` if not", () => {
  expect(readFileSync(REFERENCE_FILE, "utf8")).toBe(ruleReference());
});

test("each rule has a heading, and each of Azure's codes can be searched for", () => {
  const page = ruleReference();
  expect(page.match(/(?<=^### ).*/gm)).toEqual(RULES.map(({ id }) => id));
  for (const code of RULES.flatMap(({ azureCodes = [] }) => azureCodes)) expect(page).toContain(`\`${code}\``);
});

test("placeholders are set as code, where Markdown does not hide them", () => {
  expect(ruleReference()).toContain("`privatelink.<region>.azmk8s.io`");
  expect(ruleReference().replace(/`[^`]*`/g, "")).not.toMatch(/<\w+>/);
});
