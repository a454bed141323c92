import { groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import type { Finding } from "../../core/model/finding";
import { shownPath } from "../../core/model/resource";
import type { Judgement } from "../rules/judge";
import { someOf } from "../rules/wording";

const MOST_LISTED = 5;

const WORD = /"[^"]*"|\S+/g;
/** What tells the copies of one fault apart: a name in quotes, or a word such as an address, a range or a path. */
const PARTICULAR = /"|\w[./:[]+\w/;
const INSTANCE_KEY = /\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g;

/**
 * Tells the findings that have one cause as one, which lists its places. They have one cause when a rule says the very
 * same at several places, or says it of each copy of one block or construct, with only names and addresses changed. It
 * runs after suppressions and options, which apply place by place.
 * @param judgements In the order in which they are told. A merged finding takes the position of its first place.
 */
export function oneForEachCause(judgements: readonly Judgement[]): Finding[] {
  const copies = groupsOf(judgements, copyKeys());
  return groupsOf(copies, ([first]) => wordingOf(first)).map((groups) => merged(groups.flat().map(toFinding)));
}

export function toFinding({ rule, severity, path, message, fix }: Judgement): Finding {
  return { rule, severity, path: shownPath(path), message, fix };
}

/** An unchecked finding stands alone, since each place may need another value. */
function wordingOf(judgement: Judgement): unknown {
  const { rule, severity, message, fix } = judgement;
  return severity === "unchecked" ? judgement : [rule, severity, message, fix].join("\n");
}

/** Gives the copies of one fault the same key. Two faults at one place are never copies, however alike they read. */
function copyKeys(): (judgement: Judgement) => unknown {
  const seen = new Map<string, number>();
  return (judgement) => {
    const { rule, severity, path, message } = judgement;
    if (!isToldOfOneCopy(judgement)) return judgement;
    const pattern = message.replace(WORD, (word) => (PARTICULAR.test(word) ? "*" : word));
    const fault = [rule, severity, blockOf(path), pattern].join("\n");
    const here = `${fault}\n${path}`;
    const turn = (seen.get(here) ?? 0) + 1;
    seen.set(here, turn);
    return `${fault}\n${turn}`;
  };
}

/** Each error must be mended before anything deploys, so it keeps its own values and its own fix in sight. */
function isToldOfOneCopy({ severity, promotedFrom }: Judgement): boolean {
  const own = promotedFrom ?? severity;
  return own === "warning" || own === "note";
}

/**
 * The `TYPE.NAME` of an instance, in whichever module call or root. Nothing shows which loop made a construct, so all
 * constructs count as one block.
 */
function blockOf(path: string): string {
  const address = path.replace(INSTANCE_KEY, "").split(/[/:]/).at(-1)!.split(".");
  return address.length > 1 ? address.slice(-2).join(".") : "";
}

function merged(findings: readonly Finding[]): Finding {
  const first = findings[0]!;
  const [, ...others] = distinct(findings.map(({ path }) => path));
  if (others.length === 0) return first;
  return {
    ...first,
    message: `${first.message} Likewise at ${someOf(others, MOST_LISTED)}.`,
    places: findings.map(({ path, message, fix }) => ({ path, message, fix })),
  };
}
