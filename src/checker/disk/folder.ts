import { join, relative, sep } from "node:path";
import { type Block, blocksIn, type WrittenBlock } from "../terraform/configuration";
import { isFile, namesIn } from "./disk";
import { hclDeclarations } from "./hcl-file";
import { InputError } from "./input-error";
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
  const blocks = new Map<string, Block>();
  const names = configurationFiles(folder);
  const blocksOf = (name: string): Block[] => readBlocks(join(folder, name), base);

  for (const block of names.filter((name) => !OVERRIDE_FILE.test(name)).flatMap(blocksOf)) {
    const earlier = blocks.get(block.address)?.origin.position;
    if (earlier && block.mode !== "backend") {
      const place = `${join(base, earlier.file)}:${earlier.line}`;
      throw refusal(block, base, `${block.address} is already declared at ${place}. Rename or remove one of them.`);
    }
    blocks.set(block.address, block);
  }
  for (const block of names.filter((name) => OVERRIDE_FILE.test(name)).flatMap(blocksOf)) {
    const original = blocks.get(block.address);
    if (!original && block.mode !== "provider" && block.mode !== "backend") {
      throw refusal(block, base, `There is no ${block.address} to override. Declare it in an ordinary file.`);
    }
    blocks.set(block.address, original ? overridden(original, block) : block);
  }
  return [...blocks.values()];
}

function readBlocks(path: string, base: string): Block[] {
  const file = portablePath(base, path);
  const declarations = path.endsWith(".json") ? jsonDeclarations(path) : hclDeclarations(path);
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
