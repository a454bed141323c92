import { cached, memoize } from "../../core/common/memoize";
import type { Block, ModuleConfiguration } from "./configuration";
import { MAX_MODULE_DEPTH } from "./limits";
import { RefusedInput } from "./refused-input";

export const blocksByAddress = memoize(
  ({ blocks }: ModuleConfiguration) => new Map(blocks.map((block) => [block.address, block])),
);

/** A module at one place in the tree of calls. All the instances of that call share it. */
export class CalledModule {
  private readonly children = new Map<Block, CalledModule>();

  constructor(
    readonly configuration: ModuleConfiguration,
    readonly caller?: { readonly module: CalledModule; readonly block: Block },
  ) {}

  /** By address. Asking for them may be what has the module parsed. */
  get blocks(): ReadonlyMap<string, Block> {
    return blocksByAddress(this.configuration);
  }

  /** What a block of this module calls; undefined when that is out of view. */
  child(block: Block): CalledModule | undefined {
    const { called } = block;
    if (!called || !("blocks" in called)) return undefined;
    return cached(this.children, block, () => {
      this.refuseEndlessNesting(block, called);
      return new CalledModule(called, { module: this, block });
    });
  }

  private callChain(): CalledModule[] {
    return [this, ...(this.caller?.module.callChain() ?? [])];
  }

  private refuseEndlessNesting({ address, origin }: Block, called: ModuleConfiguration): void {
    const callChain = this.callChain();
    if (callChain.some(({ configuration }) => configuration === called)) {
      const message = `${address} calls a module that it is itself part of, which never ends. Correct its source.`;
      throw new RefusedInput(message, origin.position);
    }
    if (callChain.length > MAX_MODULE_DEPTH) {
      const message = `${address} is more than ${MAX_MODULE_DEPTH} modules deep, the most that the checks read. Call it from higher up.`;
      throw new RefusedInput(message, origin.position);
    }
  }
}
