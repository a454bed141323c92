// Terraform parses YAML 1.1 with a port of libyaml, and the library here parses YAML 1.2. A text on which the two could
// differ is left undecided. No cause uses a message of the library, since those quote the text.
import type { CST, ParsedNode, Scalar } from "yaml";
import { refuse, refused, undecidedBecause } from "../../values/outcomes";
import { yamlLibrary } from "../libraries";

const MAX_NESTING = 100;
const MAX_KEY_LENGTH = 1000;
/** What libyaml refuses or takes for a line break, and a byte order mark past the start. */
const ODD_CHARACTER = /(?![\t\n])[\p{Cc}\u2028\u2029\uFEFF\uFFFE\uFFFF]/u;
const IN_INDENT = /(?<=^[ \t?:-]*)/my;
/** A slash, half a surrogate pair, or the quote that should have closed the string. */
const ODD_ESCAPE = /\\(\/|(u|U0000)[dD][89a-fA-F]|"$)/;
const ODD_COLON = /(?<=^[ \t]*):|(?<!["']):[,[\]{}]/my;

/** A YAML text of one document. */
export class YamlSource {
  readonly text: string;

  constructor(written: string) {
    this.text = written.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  }

  /** The document's top node. Its scalars are all left as text. */
  parse(): ParsedNode | null {
    const odd = this.text.search(ODD_CHARACTER);
    if (odd >= 0) this.undecided("a control character", odd);
    const composer = new (yamlLibrary().Composer)({ schema: "failsafe", uniqueKeys: false, resolveKnownTags: false });
    const [document, second] = composer.compose(this.tokens());
    if (!document) return refuse(refused("YAML with no document"));
    const [error] = document.errors;
    if (error) this.doesNotParse(error.pos[0]);
    if (!document.directives.docStart && document.contents?.range[0] === document.contents?.range[1]) {
      this.undecided("an end before its start", 0);
    }
    if (second) this.refuse("a second document", second.range[0]);
    return document.contents;
  }

  /** The library ends a block scalar with a line break even where the text ends without one. */
  textOf({ type, source, range: [, end] }: Scalar.Parsed): string {
    const isCutShort = type?.startsWith("BLOCK") && end === this.text.length && !this.text.endsWith("\n");
    return isCutShort ? source.replace(/\n$/, "") : source;
  }

  /** Whether libyaml is sure to take the node for a key. */
  isShortLine({ range: [start, end] }: ParsedNode): boolean {
    return end - start < MAX_KEY_LENGTH && !this.text.slice(start, end).includes("\n");
  }

  refuse(fault: string, offset: number): never {
    return refuse(refused(`YAML with ${fault} at line ${this.lineAt(offset)}`));
  }

  undecided(feature: string, offset: number): never {
    return undecidedBecause(`YAML with ${feature} at line ${this.lineAt(offset)}, which the checks do not read`);
  }

  /** This is no refusal, since libyaml accepts some texts that the library does not. */
  private doesNotParse(offset: number): never {
    return undecidedBecause(`YAML that does not parse at line ${this.lineAt(offset)}`);
  }

  private lineAt(offset: number): number {
    return this.text.slice(0, offset).split("\n").length;
  }

  /** Feeds the parser by hand, to stop at the first stray token, and at deep nesting before anything recurses into it. */
  private *tokens(): Generator<CST.Token> {
    const { CST, Lexer, Parser } = yamlLibrary();
    const parser = new Parser();
    let isScalar = false;
    for (const lexeme of new Lexer().lex(this.text)) {
      const { offset, stack } = parser;
      const feature = isScalar ? oddScalar(lexeme, stack) : oddLexeme(lexeme, this.text, offset);
      if (feature) this.undecided(feature, offset);
      if (stack.length > MAX_NESTING + 2) this.undecided(`nesting past the limit of ${MAX_NESTING}`, offset);
      isScalar = lexeme === CST.SCALAR;
      for (const token of parser.next(lexeme)) yield token.type === "error" ? this.doesNotParse(token.offset) : token;
    }
    yield* parser.end();
  }
}

function isAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

function oddLexeme(lexeme: string, text: string, offset: number): string | undefined {
  switch (yamlLibrary().CST.tokenType(lexeme)) {
    case "directive-line":
      return /^%YAML +1\.1$/.test(lexeme) ? undefined : "a directive";
    case "anchor":
    case "alias":
      return /^.[\w-]+$/.test(lexeme) ? undefined : "an anchor's name that is not plain";
    case "space":
      return lexeme.includes("\t") && isAt(IN_INDENT, text, offset) ? "a tab as indentation" : undefined;
    case "double-quoted-scalar":
      return ODD_ESCAPE.test(lexeme.replaceAll("\\\\", "")) ? "an unusual escape" : undefined;
    case "map-value-ind":
      return isAt(ODD_COLON, text, offset) ? "a : that starts a line or touches a bracket or comma" : undefined;
    case "explicit-key-ind":
      return "an explicit key";
    default:
      return undefined;
  }
}

/** @param lexeme An unquoted scalar, or the lines of a block scalar. */
function oddScalar(lexeme: string, stack: readonly CST.Token[]): string | undefined {
  if (stack.at(-1)?.type === "block-scalar") {
    const isUneven = /^\n*[^ \n]|^[ \n]*\t|^\n* [ \n]*$|\n +$/;
    return isUneven.test(lexeme) ? "a block scalar with unusual indentation" : undefined;
  }
  if (/\n *\t/.test(lexeme)) return "a tab as indentation";
  const isInFlow = stack.some(({ type }) => type === "flow-collection");
  return isInFlow && /^:|\?/.test(lexeme) ? "an unquoted : or ? between brackets" : undefined;
}
