import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { RULE_AREAS } from "../src/rules/catalogue";
import type { Rule, RuleArea } from "../src/rules/rule";

export const REFERENCE_FILE = join(__dirname, "..", "docs", "rules.md");

const INTRODUCTION = `<!-- Generated from src/rules by \`npx tsx scripts/rule-reference.ts\`. Edit the rules, not this page. -->

# Rules

Every finding names one of these rules and has one of three severities:

- **error**: Azure refuses it, or the cluster cannot run, scale or upgrade as declared. Synth fails.
- **warning**: it works with a risk, or the sources disagree. Synth prints it and goes on.
- **unchecked**: a deciding value is unknown until plan or apply. The report lists it, and it never blocks.

A rule gives errors unless its entry says otherwise. To switch one off for a construct and everything below it, call \`NetworkChecks.suppress(construct, "rule-id", "reason")\`.

The rules and error codes come from Azure's documentation, the provider's source and public bug reports. They have not been run against live Azure, and some codes may have changed.`;

export function ruleReference(): string {
  return `${[INTRODUCTION, RULE_AREAS.map(contentsLine).join("\n"), ...RULE_AREAS.flatMap(section)].join("\n\n")}\n`;
}

function contentsLine({ title, rules }: RuleArea): string {
  return `- [${title}](#${title.toLowerCase().replaceAll(" ", "-")}): ${rules.length} rules`;
}

function section({ title, rules }: RuleArea): string[] {
  return [`## ${title}`, ...rules.flatMap(entry)];
}

function entry({ id, why, fix, azureCodes = [] }: Rule): string[] {
  const codes = azureCodes.map((code) => `\`${code}\``).join(", ");
  return [`### ${id}`, prose(why), ...(codes ? [`**Azure reports:** ${codes}`] : []), `**Fix:** ${prose(fix)}`];
}

/** Markdown would take a placeholder such as <region> for an HTML tag. */
function prose(text: string): string {
  return text.replace(/`[^`]*`|\S*<\w+>\S*\w/g, (word) => (word.startsWith("`") ? word : `\`${word}\``));
}

if (require.main === module) writeFileSync(REFERENCE_FILE, ruleReference());
