import { asBody, type Body } from "../terraform/configuration";
import { constantValue } from "./constant";
import { readText } from "./disk";
import { type Outline, outlineOf, type Statement } from "./hcl-outline";
import { parseHcl } from "./hcl-parser";
import { ignoresIn, mayHoldIgnore } from "./ignore-comments";
import { InputError } from "./input-error";
import { MAX_FILE_SIZE } from "./limits";
import { type Assignment, type Declaration, LABEL_COUNTS } from "./source-file";

const LONGEST_KIND = "resources".length;
/** Only spaces and comments may come before a block on its line. */
const MODULE_BLOCK = /(?:^|\*\/)[ \t]*module\b/m;

/** An HCL file that has been read, and not yet parsed. */
export class HclFile {
  readonly text: string;
  private scanned: Outline | undefined;

  constructor(readonly path: string) {
    // The parser refuses a file that ends directly after a heredoc's marker.
    this.text = `${readText(path, MAX_FILE_SIZE.hcl)}\n`;
  }

  /** Ask for it before parsing, since it refuses what the parser cannot be given. */
  outline(): Outline {
    return (this.scanned ??= outlineOf(this.path, this.text));
  }

  /** Errs towards true, as for a heredoc that has a line which starts with "module". */
  mayHoldCallOrIgnore(): boolean {
    return MODULE_BLOCK.test(this.text) || mayHoldIgnore(this.text);
  }
}

/** The declarations of each file. */
export function hclDeclarations(files: readonly HclFile[]): Declaration[][] {
  return parseHcl(files, checkHeaders).map((document, index) => declarationsIn(files[index]!, document));
}

function checkHeaders(file: HclFile): void {
  for (const block of file.outline().statements.filter(({ isBlock }) => isBlock)) {
    if (LABEL_COUNTS.has(block.words[0]!)) checkLabels(file.path, block);
    else checkSpelling(file.path, block);
  }
}

function declarationsIn(source: HclFile, document: Body): Declaration[] {
  const [file, outline] = [source.path, source.outline()];
  const statements = outline.statements.filter(({ words }) => LABEL_COUNTS.has(words[0]!));
  const settings = outline.statements.filter(({ words }) => words[0] === "terraform");
  const takeBody = bodiesOf(document);
  const ignores = ignoresIn(file, outline);

  const stray = outline.statements.find(({ isBlock }) => !isBlock);
  if (stray) {
    const problem = `The argument "${stray.words[0]}" is outside any block. Move it into one, or to a .tfvars file.`;
    throw InputError.at(file, stray.line, problem);
  }
  const declarations = statements.flatMap((statement): Declaration | Declaration[] => {
    const { words, line, children } = statement;
    const [kind = "", ...labels] = words;
    const body = takeBody(words);
    if (kind === "locals") {
      return children.map(({ words: [name = ""], line }) => ({ kind, labels, line, body: { [name]: body[name] } }));
    }
    const constants = kind === "variable" && "default" in body ? { default: constantValue(body.default) } : {};
    return { kind, labels, line, body: { ...body, ...constants }, ignores: ignores.get(statement) };
  });
  return [...declarations, ...settings.flatMap((block) => backendsIn(block, takeBody(block.words)))];
}

function backendsIn({ children }: Statement, settings: Body): Declaration[] {
  const takeBody = bodiesOf(settings);
  return children.flatMap(({ words, line, isBlock }) => {
    const isBackend = isBlock && words[0] === (words.length === 1 ? "cloud" : "backend");
    return isBackend ? { kind: "backend", labels: words.slice(-1), line, body: takeBody(words) } : [];
  });
}

export function hclAssignments(file: string): Assignment[] {
  const source = new HclFile(file);
  const document = parseHcl([source], () => source.outline())[0]!;
  return source.outline().statements.map(({ words: [name = ""], line, isBlock }) => {
    if (isBlock) throw InputError.at(file, line, `A variable file holds no blocks. Write "NAME = VALUE".`);
    // The message does not quote the reference, since it may be a password that was written without quotes.
    const refuse = (): never => {
      const problem = `The value of "${name}" refers to something, and must be a constant.`;
      throw InputError.at(file, line, `${problem} Put text in quotes, and write "$\${" for a literal "\${".`);
    };
    return { name, line, value: constantValue(document[name], refuse) };
  });
}

/**
 * Terraform adds new kinds of block over time, so an unknown kind is allowed. It is refused only when it looks like a
 * misspelling of a kind that the checks read, because that block would go unchecked.
 */
function checkSpelling(file: string, { words: [kind = ""], line }: Statement): void {
  const near = (text: string): string[] => [
    text,
    ...Array.from(text, (_, at) => text.slice(0, at) + text.slice(at + 1)),
  ];
  if (kind.length > LONGEST_KIND) return;
  const written = near(kind.toLowerCase());
  const meant = [...LABEL_COUNTS.keys()].find((known) => near(known).some((form) => written.includes(form)));
  if (meant) throw InputError.at(file, line, `Terraform has no "${kind}" block. Write "${meant}".`);
}

function checkLabels(file: string, { words: [kind = "", ...labels], line }: Statement): void {
  const wanted = LABEL_COUNTS.get(kind)!;
  if (labels.length === wanted) return;
  const header = [kind, ...['"TYPE"', '"NAME"'].slice(2 - wanted)].join(" ");
  throw InputError.at(file, line, `This block has the wrong number of labels. Write: ${header} {`);
}

/**
 * The parser lists together the bodies of all blocks with the same type and labels. Each call of the returned function
 * gives the next of those bodies, in the order in which they are written.
 */
function bodiesOf(document: Body): (words: readonly string[]) => Body {
  const taken = new Map<unknown, number>();
  return (words) => {
    const bodies = words.reduce<unknown>((level, word) => asBody(level)[word], document);
    const position = taken.get(bodies) ?? 0;
    taken.set(bodies, position + 1);
    return asBody(Array.isArray(bodies) ? bodies[position] : undefined);
  };
}
