import type { RE2JS } from "re2js";
import type { Traced } from "../traced";
import { joinWithinLimit, reserveElements, spend } from "../values/limits";
import { asText } from "../values/operands";
import { OverLimit, refuse, undecided } from "../values/outcomes";
import { listOf, nullOf, typeOf } from "../values/type";
import { regexLibrary } from "./libraries";
import type { FunctionTable } from "./signature";

const MAX_PATTERN_LENGTH = 2000;
const MAX_CACHED_PATTERNS = 100;
const patterns = new Map<string, RE2JS>();

/** The whole match and then each group, with null for one that took no part. */
interface Match {
  readonly start: number;
  readonly groups: readonly (string | null)[];
}

function compile(source: string): RE2JS {
  if (source.length > MAX_PATTERN_LENGTH) {
    throw new OverLimit(`a regular expression past the limit of ${MAX_PATTERN_LENGTH} characters`);
  }
  // The library accepts lookbehinds, which Terraform's Go engine refuses.
  if (/\(\?<[=!]/.test(source)) undecided();
  const cached = patterns.get(source);
  if (cached) return cached;
  // A repetition such as `x{500}` is compiled as that many copies, so it is charged for each.
  const copies = Math.max(1, ...(source.match(/(?<=[{,])\d+/g) ?? []).map(Number));
  spend(source.length * Math.min(copies, 1000) * 10);
  const library = regexLibrary();
  try {
    if (patterns.size >= MAX_CACHED_PATTERNS) patterns.clear();
    return patterns.set(source, library.RE2JS.compile(source)).get(source)!;
  } catch (error) {
    if (error instanceof library.RE2JSException) return undecided();
    throw error;
  }
}

function matchesOf(pattern: RE2JS, text: string, most = Infinity): Match[] {
  const matcher = pattern.matcher(text);
  const matches: Match[] = [];
  let previousEnd = -1;
  while (matches.length < most) {
    // A search may read the rest of the text, once for each instruction.
    spend(10 + ((text.length - previousEnd) * pattern.programSize()) / 16);
    if (!matcher.find()) break;
    // Go drops an empty match that touches the one before it.
    if (matcher.end() === previousEnd) continue;
    previousEnd = matcher.end();
    const groups = Array.from({ length: pattern.groupCount() + 1 }, (_, group) => matcher.group(group));
    matches.push({ start: matcher.start(), groups });
  }
  return matches;
}

function namesOf(pattern: RE2JS): Map<string, number> {
  return new Map(Object.entries(pattern.namedGroups()));
}

/** A string, a tuple or an object, by the groups that the pattern has. */
function resultOf(pattern: RE2JS, groups: Match["groups"]): Traced {
  const names = namesOf(pattern);
  const at = (group: number): Traced => groups[group] ?? nullOf("string");
  if (names.size === 0) return groups.length === 1 ? at(0) : groups.slice(1).map((_, group) => at(group + 1));
  if (names.size !== pattern.groupCount()) refuse();
  return Object.fromEntries([...names].map(([name, group]) => [name, at(group)]));
}

export function replaceMatches(text: string, source: string, replacement: string): string {
  if (replacement.includes("$") && /[^\0-~]/.test(replacement)) undecided();
  const pattern = compile(source);
  const names = namesOf(pattern);
  const template = replacement.split(/\$(\$|\w+|\{\w+\})/);
  const parts: string[] = [];
  let end = 0;
  for (const { start, groups } of matchesOf(pattern, text)) {
    const expand = (name: string): string =>
      name === "$" ? name : (groups[/^(0|[1-9]\d*)$/.test(name) ? Number(name) : (names.get(name) ?? -1)] ?? "");
    reserveElements(template.length);
    parts.push(text.slice(end, start));
    parts.push(joinWithinLimit(template.map((part, at) => (at % 2 === 0 ? part : expand(part.replace(/[{}]/g, ""))))));
    end = start + groups[0]!.length;
  }
  return joinWithinLimit([...parts, text.slice(end)]);
}

export const REGEX_FUNCTIONS: FunctionTable = {
  regex: (source, text) => {
    const pattern = compile(asText(source));
    const [match] = matchesOf(pattern, asText(text), 1);
    return resultOf(pattern, match?.groups ?? refuse());
  },
  regexall: (source, text) => {
    const pattern = compile(asText(source));
    const element = typeOf(resultOf(pattern, Array<string>(pattern.groupCount() + 1).fill("")));
    return listOf(
      element,
      matchesOf(pattern, asText(text)).map(({ groups }) => resultOf(pattern, groups)),
    );
  },
};
