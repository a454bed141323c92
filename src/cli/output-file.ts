import { mkdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { decodedText, onDisk } from "../checker/disk/disk";
import { InputError } from "../checker/disk/input-error";
import { isLink } from "../checker/disk/links";
import { isEarlierResult } from "./formats/earlier-result";

/** Terraform reads files of these names in whichever folder it runs in or calls, so no result may take one. */
const TERRAFORM_FILE =
  /\.(tf|tofu|tfvars)(\.json)?$|\.tfstate(\.backup)?$|\.hcl$|\.(tf|tofu)test\.json$|(^|[\\/])cdktf\.json$|[\\/]modules[\\/]modules\.json$/i;
/** The shell may have redirected one of these to a file. */
const STREAM = /^\/(dev\/std(out|err)|(dev|proc\/self)\/fd\/\d+)$/;
/** A file of rules may import others, which Node does not list. */
const SCRIPT = /\.[cm]?[jt]s$/i;
/** As many as Linux follows. */
const MAX_LINKS = 40;

/**
 * Refuses an `--output` that is an input, or would be one on the next run.
 * @param inputs The files that were opened or looked for.
 */
export function refuseInputAsOutput(output: string, inputs: readonly string[], ruleFiles: readonly string[]): void {
  // Writing to a folder fails with a message of its own.
  if (attempt(() => statSync(output))?.isDirectory()) return;
  const target = realLocation(output);
  const identity = identityOf(target);
  const hasName = (pattern: RegExp): boolean => pattern.test(output) || pattern.test(target);
  const input = [...inputs, ...ruleFiles].find((path) => identityOf(realLocation(path)) === identity);
  const problem =
    (input !== undefined && `would write over ${input}, which is an input of the check`) ||
    (hasName(TERRAFORM_FILE) && "names a file that Terraform would read") ||
    (ruleFiles.length > 0 && hasName(SCRIPT) && "names a script, which your rules may import") ||
    (holdsOtherContent(output, target) &&
      inputs.some(readsFiles) &&
      "would write over a file that is no earlier result, and that the configuration may read");
  if (problem) throw new InputError(`--output ${output} ${problem}. Choose another name, such as network-report.txt.`);
}

/**
 * Whether a write would lose something that the command cannot write again. The inputs cannot settle that, since the
 * checks read a data file only when a rule needs it and its path is known.
 */
function holdsOtherContent(output: string, target: string): boolean {
  const stats = attempt(() => statSync(target));
  return !STREAM.test(output) && stats?.isFile() === true && stats.size > 0 && !isEarlierResult(contentOf(target));
}

function readsFiles(input: string): boolean {
  return /\.(tf|tofu)(\.json)?$/i.test(input) && /\b(file\w*|templatefile)\s*\(/.test(contentOf(input));
}

function contentOf(path: string): string {
  return attempt(() => decodedText(readFileSync(path))) ?? "";
}

export function writeOutput(output: string, text: string): void {
  onDisk(output, () => {
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, text);
  });
}

/** Where a write to the path would land. Unlike `realpath`, it follows a link to a file that does not exist yet. */
function realLocation(path: string, links = { followed: 0 }): string {
  const folder = dirname(path);
  if (folder === path) return path === "." ? process.cwd() : path;
  const parent = realLocation(folder, links);
  const location = join(parent, basename(path));
  if (!isLink(location) || ++links.followed > MAX_LINKS) return location;
  const target = readlinkSync(location);
  // `join` would resolve a ".." in the target before the links that precede it.
  return realLocation(isAbsolute(target) ? target : `${parent}${sep}${target}`, links);
}

/** Equal for all the names of one file, such as hard links, or other letter case where the file system ignores it. */
function identityOf(location: string): string {
  const stats = attempt(() => statSync(location, { bigint: true }));
  if (stats?.ino) return `${stats.dev}:${stats.ino}`;
  const folder = dirname(location);
  return folder === location ? location : `${identityOf(folder)}/${basename(location).toLowerCase()}`;
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
