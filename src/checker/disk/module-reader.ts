import { realpathSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { cached } from "../../core/common/memoize";
import type { Block, ModuleConfiguration, OutOfView } from "../terraform/configuration";
import { MAX_MODULE_DEPTH } from "../terraform/limits";
import { DeferredModule } from "./deferred-module";
import { isFolder, onDisk } from "./disk";
import { ModuleFolder, portablePath, refusal } from "./folder";
import { InputError } from "./input-error";
import { InstalledModules } from "./installed-modules";

export interface ModuleReaderOptions {
  /** The folder that positions are relative to. */
  readonly base: string;
  /**
   * When true, a module that cannot be read counts as out of view. Otherwise it throws an `InputError`, perhaps only when
   * its blocks are first asked for.
   */
  readonly tolerant?: boolean;
}

/** Where a call is written. */
interface Caller {
  readonly root: string;
  readonly installed?: InstalledModules;
  readonly folder: string;
  /** The names of the calls that lead here. */
  readonly names: readonly string[];
  /** The real paths of the folders that lead here. */
  readonly ancestors: readonly string[];
}

/**
 * A module that calls itself. Terraform is sure to refuse that too, so it is thrown even with the `tolerant` option.
 */
class RecursiveCall extends InputError {}

/** Follows module calls from folder to folder, and parses each folder once. */
export class ModuleReader {
  private readonly folders = new Map<string, ModuleFolder>();
  private readonly modules = new Map<string, ModuleConfiguration | OutOfView>();

  constructor(private readonly options: ModuleReaderOptions) {}

  /** The blocks of a folder, which is parsed only once, however it is reached. Its calls are not followed. */
  blocksIn(folder: string): Block[] {
    return this.folderAt(folder).blocks();
  }

  /** The module blocks of a folder. Only the files that may hold one are parsed. */
  callsIn(folder: string): Block[] {
    return this.folderAt(folder)
      .skim()
      .filter(({ mode }) => mode === "module");
  }

  /**
   * Gives each module block of a root module what it calls.
   * @param root The folder that Terraform runs in.
   * @param dataFolder Where `terraform init` keeps its files.
   */
  withModules(blocks: readonly Block[], root: string, dataFolder = ".terraform"): Block[] {
    if (!blocks.some(({ mode }) => mode === "module")) return [...blocks];
    const installed = new InstalledModules(within(root, dataFolder));
    const ancestors = isFolder(root) ? [realpathSync(root)] : [];
    return this.follow(blocks, { root, installed, folder: root, names: [], ancestors });
  }

  /** As `withModules`, but follows only local modules. Those that `terraform init` installed stay out of view. */
  withLocalModules(blocks: readonly Block[], root: string): Block[] {
    return this.follow(blocks, { root, folder: root, names: [], ancestors: [] });
  }

  private folderAt(path: string): ModuleFolder {
    const real = onDisk(path, () => realpathSync(path));
    return cached(this.folders, real, () => new ModuleFolder(path, this.options.base));
  }

  private follow(blocks: readonly Block[], caller: Caller): Block[] {
    return blocks.map((block) => (block.mode === "module" ? { ...block, called: this.called(block, caller) } : block));
  }

  private called(call: Block, caller: Caller): ModuleConfiguration | OutOfView {
    try {
      return this.find(call, caller);
    } catch (error) {
      return this.asOutOfView(error);
    }
  }

  private asOutOfView(error: unknown): OutOfView {
    if (!this.options.tolerant || !(error instanceof InputError) || error instanceof RecursiveCall) throw error;
    return { reason: "unreadable" };
  }

  private find(call: Block, caller: Caller): ModuleConfiguration | OutOfView {
    const names = [...caller.names, call.address.slice("module.".length)];
    const key = names.join(".");
    const source = String(call.body.source).replaceAll("\\", "/");
    const isLocal = /^\.\.?(\/|$)/.test(source);
    const written = isLocal ? source : caller.installed?.folderOf(key, call.body);
    const folder = written && findFolder(isLocal ? caller.folder : caller.root, written);
    if (!folder) return { reason: isLocal ? "missing" : "not installed" };

    // Two calls of one folder give the same result, unless different modules are installed below each call.
    const identity = JSON.stringify([caller.root, folder, caller.installed?.hasModulesBelow(key) && key]);
    return cached(this.modules, identity, () => {
      try {
        return this.read(call, { ...caller, folder, names }, isLocal);
      } catch (error) {
        return this.asOutOfView(error);
      }
    });
  }

  private read(call: Block, module: Caller, isLocal: boolean): ModuleConfiguration | OutOfView {
    const { base, tolerant } = this.options;
    const real = realpathSync(module.folder);
    if (module.ancestors.includes(real)) {
      const problem = `${call.address} calls a module that leads back to this call. Change its source.`;
      throw new RecursiveCall(refusal(call, base, problem).message);
    }
    if (module.names.length > MAX_MODULE_DEPTH) {
      throw refusal(call, base, `${call.address} is more than ${MAX_MODULE_DEPTH} module calls deep. Flatten them.`);
    }
    const folder = this.folderAt(module.folder);
    // Only a local folder with no Terraform file is a mistake. An installed repository may keep all its modules in
    // subfolders, and its top folder is then an empty module.
    if (isLocal && folder.isEmpty) return { reason: "missing" };
    const directory = portablePath(module.root, module.folder);
    const caller = { ...module, ancestors: [...module.ancestors, real] };
    const blocks = (): Block[] => this.follow(folder.blocks(), caller);
    // Only parsing shows whether a module is unreadable, which a tolerant reader has to say now.
    if (tolerant) return { directory, blocks: blocks() };
    return new DeferredModule(directory, this.follow(folder.skim(), caller), blocks);
  }
}

/** When `from` is a symbolic link, ".." may lead up from the link or from its target, so both are tried. */
function findFolder(from: string, path: string): string | undefined {
  const starts = isFolder(from) ? [from, realpathSync(from)] : [from];
  return starts.map((start) => within(start, path)).find(isFolder);
}

/** Resolves a path against a folder. The result stays relative where it can, because messages show it. */
export function within(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}
