import { undecidedBecause } from "../values/outcomes";
import { regexLibrary } from "./libraries";

/** One step of a pattern: a plain name, any number of folders, or a test of a name. */
export type Segment = { readonly name: string } | "**" | { readonly matches: (name: string) => boolean };

const MAX_LENGTH = 1000;
const TOKEN = /\*+|\?|\[(?!!)(?:\^(?!\]))?(?:[^\]\\^-](?:-[^\]\\-])?)+\]|\{[^{}[\]\\]*\}|[^[{\\]/gu;

export function hasWildcard(text: string): boolean {
  return /[*?[{\\]/.test(text);
}

/**
 * Reads the patterns on which Terraform's and OpenTofu's versions of doublestar agree. JavaScript's glob libraries give
 * meanings to `(`, `!` and `{1..3}` that it does not, so each segment becomes an expression for RE2, which also cannot
 * take exponential time.
 */
export function segmentsOf(pattern: string): Segment[] {
  if (pattern.length > MAX_LENGTH) undecidedBecause(`a fileset() pattern past the limit of ${MAX_LENGTH} characters`);
  if (/\*\*\*|\*\*\/\*\*/.test(pattern)) unsure();
  return pattern.split("/").map((name) => (name === "**" ? name : hasWildcard(name) ? testOf(name) : { name }));
}

function testOf(glob: string): Segment {
  const { RE2JS } = regexLibrary();
  const expression = RE2JS.compile(sourceOf(glob), RE2JS.DOTALL);
  const [hasInnerStar, isSuffix] = [/\*[^*]/.test(glob), /^\*+[^*?[]*$/.test(glob)];
  return {
    matches: (name) => {
      // After a `*`, Terraform steps through a name's bytes by the width of its first character, and so may miss a match.
      const isRisky = hasInnerStar && /\P{ASCII}/u.test(isSuffix ? name.charAt(0) : name);
      return isRisky ? undecidedBecause("a fileset() over a name that is not ASCII") : expression.matches(name);
    },
  };
}

function sourceOf(glob: string): string {
  const tokens = glob.match(TOKEN) ?? [];
  if (tokens.join("") !== glob) unsure();
  return tokens.map(sourceOfToken).join("");
}

function sourceOfToken(token: string): string {
  if (token.startsWith("*")) return ".*";
  if (token === "?") return ".";
  if (token.startsWith("[")) {
    const members = token.slice(1, -1).replace(/([^^])(?:-(.))?/gsu, (_, low: string, high: string = low) => {
      return low.codePointAt(0)! <= high.codePointAt(0)! ? `${escaped(low)}-${escaped(high)}` : unsure();
    });
    return `[${members}]`;
  }
  if (!token.startsWith("{")) return escaped(token);
  const choices = token.slice(1, -1).split(",");
  return choices.some((choice) => /^\**$/.test(choice)) ? unsure() : `(?:${choices.map(sourceOf).join("|")})`;
}

function escaped(character: string): string {
  return `\\x{${character.codePointAt(0)!.toString(16)}}`;
}

function unsure(): never {
  return undecidedBecause("a fileset() pattern that is malformed, or whose meaning depends on what runs it");
}
