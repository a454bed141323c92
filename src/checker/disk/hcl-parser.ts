import { asBody, type Body } from "../terraform/configuration";
import { ParserThread, type Reply } from "./hcl-thread";
import { InputError } from "./input-error";

let thread: ParserThread | undefined;

/** Takes a thread that was started ahead of need. Without one, the first file starts its own. */
export function useParserThread(started: ParserThread): void {
  thread = started;
}

interface HclText {
  readonly path: string;
  readonly text: string;
}

/**
 * Each file's HCL as Terraform JSON, in which every block is a list of bodies.
 * @param check Throws if a file must not reach the parser. It runs while the parser works on the files before.
 */
export function parseHcl<File extends HclText>(files: readonly File[], check: (file: File) => void): Body[] {
  if (files.length === 0) return [];
  const parser = (thread ??= new ParserThread());
  try {
    for (const file of files) {
      check(file);
      parser.send(file.text);
    }
    return files.map(({ path }) => documentIn(parser.nextReply(), path));
  } finally {
    // After an error, the replies that are left would be taken for those to the next caller's files.
    if (parser.owesReplies) discardThread();
  }
}

function discardThread(): void {
  thread?.stop();
  thread = undefined;
}

function documentIn({ json, failure }: Reply, file: string): Body {
  if (failure === undefined) return asBody(JSON.parse(json!));

  const [, line, summary, detail] = DIAGNOSTIC.exec(failure) ?? [];
  if (line) {
    const advice = UNQUOTED_ADVICE.get(summary!) ?? detail!.replace(/ :(\d+),[\d,-]+/g, " line $1");
    throw InputError.at(file, Number(line), `${summary}. ${advice}`);
  }
  // A failure other than a syntax error may have left the parser unusable, so the next file gets a new thread.
  discardThread();
  throw InputError.at(file, undefined, `The HCL parser gave up (${failure}). "terraform validate" may say why.`);
}

/** Matches the first error of a list such as "parse config: [:2,1-2: Summary; Detail. :3,1-2: Summary; Detail.]". */
const DIAGNOSTIC = /^parse config: \[:(\d+),[\d,-]+: (.*?); (.*?)(?: :\d+,[\d,-]+: |\]$)/s;

/** The parser's detail for these errors quotes part of a string, which may be a password. This advice replaces it. */
const UNQUOTED_ADVICE = new Map([
  ["Invalid template control keyword", 'Write "%%{" for a literal "%{".'],
  ["Invalid escape sequence", "Write two backslashes for a literal one."],
]);
