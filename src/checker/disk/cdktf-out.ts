import { dirname, join, relative } from "node:path";
import { shownPath } from "../../core/model/resource";
import { NO_POLICY } from "../pipeline/inspection";
import { asBody, type Block, type StackConfiguration } from "../terraform/configuration";
import type { Origin } from "../terraform/instance";
import { withDirectReferences } from "./cross-stack";
import { dataFilesOf } from "./data-files";
import { isFile, isFolder } from "./disk";
import { portablePath, readFolder } from "./folder";
import { InputError } from "./input-error";
import { readJson } from "./json-file";
import { ModuleReader } from "./module-reader";
import { restoredValue } from "./recorded-variables";
import type { Invocation, Project } from "./root-folder";
import { describes, RECORD_FILE, type RecordedStack, type SynthRecord } from "./synth-record";
import { automaticVariables, optionVariables, type VariableEntries } from "./variables";

interface ListedStack {
  readonly name: string;
  readonly path: string;
  /** The stack's Terraform file, relative to the out directory. */
  readonly file: string;
  readonly recorded?: RecordedStack;
}

/**
 * Undefined unless the folder is a cdktf.out, or the folder of one stack in it. Every stack is read either way, because
 * a stack may use another stack's network.
 */
export function readCdktfOut(folder: string, { variables, environment }: Invocation): Project | undefined {
  const found = findStacks(folder);
  if (!found) return undefined;
  const { outdir, listed, scope } = found;
  const { record, notes } = readRecord(outdir, listed);
  const byFile = new Map(listed.map((stack) => [stack.file, stack]));
  const stacks = record?.stacks.map((recorded) => ({ ...byFile.get(recorded.file)!, recorded })) ?? listed;

  const folderOf = ({ file }: ListedStack): string => dirname(join(outdir, file));
  const blocks = withDirectReferences(stacks.map((one) => ({ ...one, blocks: readFolder(folderOf(one), folder) })));
  const modules = new ModuleReader({ base: folder });
  const fromOptions = optionVariables(variables, folder);
  const configuration = stacks.map((stack: ListedStack, number): StackConfiguration => {
    const constructs = withConstructs(blocks[number]!, stack, portablePath(folder, join(outdir, stack.file)));
    const automatic = automaticVariables(folderOf(stack), folder, environment);
    return {
      path: stack.path,
      blocks: modules.withModules(constructs, folderOf(stack)),
      variables: new Map([...automatic, ...givenAtSynth(stack), ...fromOptions]),
      defaults: "tentative",
      files: dataFilesOf(folderOf(stack), outdir),
    };
  });
  return { configuration, policy: record?.policy ?? NO_POLICY, scopes: [scope], notes };
}

function findStacks(folder: string): { outdir: string; listed: ListedStack[]; scope: string } | undefined {
  const here = stacksListedIn(folder);
  if (here.length > 0) return { outdir: folder, listed: here, scope: "" };
  if (!isFile(join(folder, "cdk.tf.json")) && !isFile(join(folder, "cdk.tf"))) return undefined;
  const outdir = join(folder, "..", "..");
  const listed = stacksListedIn(outdir);
  const own = listed.find(({ file }) => relative(folder, dirname(join(outdir, file))) === "");
  return own && { outdir, listed, scope: own.path };
}

function stacksListedIn(outdir: string): ListedStack[] {
  const manifest = join(outdir, "manifest.json");
  // Other tools have files of this name too.
  if (!isFolder(join(outdir, "stacks")) || !isFile(manifest)) return [];
  return Object.entries(asBody(asBody(readJson(manifest)).stacks)).flatMap(([name, entry]) => {
    const { constructPath: path, synthesizedStackPath } = asBody(entry);
    if (typeof path !== "string" || typeof synthesizedStackPath !== "string") return [];
    const file = synthesizedStackPath.replaceAll("\\", "/");
    if (isFile(join(outdir, file))) return { name, path, file };
    throw InputError.at(
      join(outdir, file),
      undefined,
      "The manifest lists this file, but it is gone. Run synth again.",
    );
  });
}

function readRecord(outdir: string, listed: readonly ListedStack[]): { record?: SynthRecord; notes: string[] } {
  const path = join(outdir, RECORD_FILE);
  const without = (state: string): { notes: string[] } => ({
    notes: [
      `${path} is ${state}, so declared facts, expectations, given variables, custom rules, suppressions and the options of NetworkChecks.attach are left out. Run synth again, with the checks attached.`,
    ],
  });
  if (!isFile(path)) return without("missing");
  const record = readJson(path);
  const files = listed.map(({ file }) => file);
  return describes(record, outdir, files) ? { record, notes: [] } : without("out of date");
}

/** Gives each block the path of its construct, and adds the facts that constructs declared. */
function withConstructs(blocks: readonly Block[], { path, recorded }: ListedStack, file: string): Block[] {
  const origins = new Map(recorded?.origins);
  const written = blocks.map((block) => {
    const named = asBody(asBody(block.body["//"]).metadata).path;
    const origin = origins.get(block.address) ?? {
      path: typeof named === "string" ? named : `${path}/${block.address}`,
    };
    return { ...block, origin: { ...origin, position: block.origin.position } };
  });
  // A fact is in no Terraform file, so it takes the position of its construct's resource, or else line 1 of the stack's
  // file.
  const positions = new Map(written.map(({ origin }) => [shownPath(origin.path), origin.position]));
  const placed = (origin: Origin): Origin => ({ ...origin, position: positions.get(origin.path) ?? { file, line: 1 } });
  return [...(recorded?.facts ?? []).map((fact) => ({ ...fact, origin: placed(fact.origin) })), ...written];
}

function givenAtSynth({ path, recorded }: ListedStack): VariableEntries {
  return (recorded?.variables ?? []).map(([name, given]) => [
    name,
    { value: restoredValue(given, path, `var.${name}`) },
  ]);
}
