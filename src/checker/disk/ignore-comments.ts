import { distinct } from "../../core/common/lists";
import { cached } from "../../core/common/memoize";
import { findRule, similarRules } from "../rules/catalogue";
import type { Block, Configuration, Ignore, ModuleConfiguration } from "../terraform/configuration";
import { DeferredModule } from "./deferred-module";
import type { Outline, Statement } from "./hcl-outline";
import { InputError } from "./input-error";

const DIRECTIVE = /^cdktf-aks-vnet\s*:\s*ignore\b:?\s*(\S*)\s*(.*)$/is;
/** The first line of a commented-out block. */
const BLOCK_HEADER = /^(?:resource|data|module)[ \t]+(?:"[^"]*"[ \t]*|[\w-]+(?![\w-])[ \t]*){1,2}\{/;
const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|(?:#|\/\/).*/g;
const FORM = "# cdktf-aks-vnet:ignore RULE REASON";

/** Never false for a file that has an ignore comment. */
export function mayHoldIgnore(text: string): boolean {
  return /cdktf-aks-vnet/i.test(text);
}

/** The suppressions of each top-level block: those above it, and those inside it. */
export function ignoresIn(file: string, { statements, comments }: Outline): Map<Statement, Ignore[]> {
  const ignores = new Map<Statement, Ignore[]>();
  let next = 0;
  /** The ignore comments since the last block. If a commented-out block starts or ends next, they were written for it. */
  let waiting: (Ignore & { blockIsCommentedOut?: boolean })[] = [];
  /** How many braces of a commented-out block are open. */
  let depth = 0;
  for (const { line, text, inside } of comments) {
    for (; (statements[next]?.line ?? line) < line; next++) [waiting, depth] = [[], 0];
    const [, rule, reason] = DIRECTIVE.exec(text) ?? [];
    if (rule !== undefined) {
      const refuse = (problem: string): InputError => InputError.at(file, line, problem);
      if (rule === "") throw refuse(`The comment names no rule. Write "${FORM}".`);
      if (!reason) throw refuse(`Ignoring "${rule}" needs a reason. Say why it does not apply: "${FORM}".`);
      const block = inside ?? statements[next];
      if (!block || !["resource", "data", "module"].includes(block.words[0]!)) {
        throw refuse(
          `No resource, data or module block follows the comment. Put it above the one that the finding names.`,
        );
      }
      const ignore = { rule, reason, file, line };
      cached(ignores, block, (): Ignore[] => []).push(ignore);
      if (!inside) waiting.push(ignore);
    }
    if (inside) continue;
    for (const written of text.split("\n").slice(rule === undefined ? 0 : 1)) {
      const code = written.replace(/^[\s#/*]+/, "");
      const isHeader = BLOCK_HEADER.test(code);
      if (!isHeader && depth <= 0) continue;
      const bare = code.replace(STRING_OR_COMMENT, "");
      depth = (isHeader ? 0 : depth) + bare.split("{").length - bare.split("}").length;
      if (isHeader || bare.includes("}")) for (const ignore of waiting.splice(0)) ignore.blockIsCommentedOut = true;
    }
  }
  return ignores;
}

/** A note for each ignore comment whose block is commented out. */
export function notesOnIgnores(configuration: Configuration): string[] {
  return ignoresOf(configuration)
    .filter(({ blockIsCommentedOut }) => blockIsCommentedOut)
    .map(
      ({ file, line, rule }) =>
        `${file}:${line}: The block of this comment is commented out, so "${rule}" is not ignored. Remove the comment, or put it directly above the block that it is for.`,
    );
}

function ignoresOf(configuration: Configuration): Ignore[] {
  const modules = new Set<ModuleConfiguration>(configuration);
  const blocksOf = (module: ModuleConfiguration): readonly Block[] =>
    module instanceof DeferredModule ? module.skimmed : module.blocks;
  // Iterating over a set also visits what is added meanwhile.
  for (const module of modules)
    for (const { called } of blocksOf(module)) if (called && "blocks" in called) modules.add(called);
  return distinct([...modules].flatMap(blocksOf).flatMap(({ ignores = [] }) => ignores));
}

/** Refuses a comment that names neither a built-in rule nor one of the custom ones. */
export function refuseStrayIgnores(configuration: Configuration, customIds: readonly string[]): void {
  const stray = ignoresOf(configuration).find(({ rule }) => !findRule(rule) && !customIds.includes(rule));
  if (!stray) return;
  const advice = `${similarRules(stray.rule, customIds)} For a rule of your own, pass its file with --rules.`;
  throw InputError.at(stray.file, stray.line, `There is no rule ${JSON.stringify(stray.rule)} to ignore. ${advice}`);
}
