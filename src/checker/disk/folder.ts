import { join, relative, sep } from "node:path";
import { cached } from "../../core/common/memoize";
import { type Block, blocksIn, type WrittenBlock } from "../terraform/configuration";
import { isFile, namesIn } from "./disk";
import { hclDeclarations, HclFile } from "./hcl-file";
import { InputError, orInputError } from "./input-error";
import { jsonDeclarations } from "./json-file";
import { overridden } from "./overrides";
import type { Declaration } from "./source-file";

const CONFIGURATION_FILE = /^[^.].*\.(tf|tofu)(\.json)?$/;
const OVERRIDE_FILE = /(^|_)override\.(tf|tofu)(\.json)?$/;

/** As for OpenTofu, x.tofu takes the place of x.tf. */
export function configurationFiles(folder: string): string[] {
  const names = namesIn(folder).filter((name) => CONFIGURATION_FILE.test(name) && isFile(join(folder, name)));
  const replaced = new Set(names.flatMap((name) => (/\.tofu(\.json)?$/.test(name) ? terraformName(name) : [])));
  return names.filter((name) => !replaced.has(name));
}

function terraformName(tofuName: string): string {
  return tofuName.replace(/\.tofu(\.json)?$/, ".tf$1");
}

/**
 * The blocks of one module's files, with its override files applied.
 * @param base The folder that positions are relative to.
 */
export function readFolder(folder: string, base: string): Block[] {
  return new ModuleFolder(folder, base).blocks();
}

/** One module's files. Each is parsed when it is first needed, and only once. */
export class ModuleFolder {
  private readonly names: readonly string[];
  private readonly hclFiles = new Map<string, HclFile>();
  private readonly parsed = new Map<string, Block[]>();
  private all: Block[] | InputError | undefined;

  /** @param base The folder that positions are relative to. */
  constructor(
    private readonly folder: string,
    private readonly base: string,
  ) {
    this.names = configurationFiles(folder);
  }

  get isEmpty(): boolean {
    return this.names.length === 0;
  }

  /** With the override files applied. */
  blocks(): Block[] {
    this.all ??= orInputError(() => this.blocksOf(this.names));
    if (this.all instanceof InputError) throw this.all;
    return this.all;
  }

  /** Some of the blocks, among which are all the module calls and all those with an ignore comment. */
  skim(): Block[] {
    if (this.all || this.names.some((name) => isOverride(name) || !isHcl(name))) return this.blocks();
    return this.blocksOf(this.names.filter((name) => this.hclFile(name).mayHoldCallOrIgnore()));
  }

  private blocksOf(names: readonly string[]): Block[] {
    this.parse(names.filter((name) => !this.parsed.has(name)));
    const written = (some: string[]): Block[] => some.flatMap((name) => this.parsed.get(name)!);
    return combined(written(names.filter((name) => !isOverride(name))), written(names.filter(isOverride)), this.base);
  }

  /** The parser gets all the HCL files at once, so that it never waits for the next. */
  private parse(names: readonly string[]): void {
    const ofHcl = hclDeclarations(names.filter(isHcl).map((name) => this.hclFile(name)));
    for (const name of names) {
      const path = join(this.folder, name);
      const declarations = isHcl(name) ? ofHcl.shift()! : jsonDeclarations(path);
      this.parsed.set(name, placed(declarations, portablePath(this.base, path)));
    }
  }

  private hclFile(name: string): HclFile {
    return cached(this.hclFiles, name, () => new HclFile(join(this.folder, name)));
  }
}

function isHcl(name: string): boolean {
  return !name.endsWith(".json");
}

function isOverride(name: string): boolean {
  return OVERRIDE_FILE.test(name);
}

function combined(ordinary: readonly Block[], overrides: readonly Block[], base: string): Block[] {
  const blocks = new Map<string, Block>();
  for (const block of ordinary) {
    const earlier = blocks.get(block.address)?.origin.position;
    if (earlier && block.mode !== "backend") {
      const place = `${join(base, earlier.file)}:${earlier.line}`;
      throw refusal(block, base, `${block.address} is already declared at ${place}. Rename or remove one of them.`);
    }
    blocks.set(block.address, block);
  }
  for (const block of overrides) {
    const original = blocks.get(block.address);
    if (!original && block.mode !== "provider" && block.mode !== "backend") {
      throw refusal(block, base, `There is no ${block.address} to override. Declare it in an ordinary file.`);
    }
    blocks.set(block.address, original ? overridden(original, block) : block);
  }
  return [...blocks.values()];
}

function placed(declarations: readonly Declaration[], file: string): Block[] {
  return declarations.flatMap((declaration) => {
    const { line, ignores } = declaration;
    return writtenBlocks(declaration).map((block) => {
      return { ...block, origin: { path: block.address, position: { file, line } }, ignores };
    });
  });
}

function writtenBlocks({ kind, labels, body }: Declaration): WrittenBlock[] {
  if (kind === "backend") return [{ mode: "backend", type: labels[0]!, address: "backend", body }];
  return blocksIn([kind, ...labels].reduceRight((inner, key) => ({ [key]: inner }), body));
}

export function refusal({ origin: { path, position } }: Block, base: string, problem: string): InputError {
  return InputError.at(position ? join(base, position.file) : path, position?.line, problem);
}

/** A relative path with forward slashes. */
export function portablePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/") || ".";
}
