import type { Block, ModuleConfiguration } from "../terraform/configuration";

/**
 * A module that is parsed when its blocks are first asked for. A large root may call hundreds of modules with an empty
 * `for_each`, and nothing asks for theirs.
 */
export class DeferredModule implements ModuleConfiguration {
  private all: readonly Block[] | undefined;

  /** @param skimmed Some of the blocks, among which are all the module calls and all those with an ignore comment. */
  constructor(
    readonly directory: string,
    readonly skimmed: readonly Block[],
    private readonly read: () => readonly Block[],
  ) {}

  /** @throws InputError */
  get blocks(): readonly Block[] {
    return (this.all ??= this.read());
  }
}

/** Parses every module below a root now, so that a fault in one is thrown before the root is judged. */
export function parsedInFull<Root extends ModuleConfiguration>(root: Root): Root {
  const modules = new Set<ModuleConfiguration>([root]);
  for (const { blocks } of modules)
    for (const { called } of blocks) if (called && "blocks" in called) modules.add(called);
  return root;
}
