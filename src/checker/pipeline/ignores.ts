import { isRootPath } from "../../core/common/root-path";
import { blocksByAddress } from "../terraform/call-tree";
import type { Block, Configuration, Ignore, ModuleConfiguration } from "../terraform/configuration";
import { type Instance, withoutInstanceKeys } from "../terraform/instance";

/**
 * The suppression that an ignore comment makes. It covers every instance of its block and, on a module block,
 * everything inside the module.
 */
export interface IgnoredInstances extends Ignore {
  /** The block's address, from its root module. */
  readonly path: string;
  readonly instancePaths: string[];
}

const BLOCK_ADDRESS = /(?:data\.)?[^.]+\.[^.]+/g;

export function ignoredInstances(configuration: Configuration, instances: readonly Instance[]): IgnoredInstances[] {
  const stacks = new Map(configuration.map((stack) => [stack.path, stack]));
  const found = new Map<Ignore, IgnoredInstances>();
  for (const { stack, address, origin } of instances) {
    // An instance with no position in a file came from a construct, so it has no comments.
    if (!origin.position) continue;
    const route = blocksLeadingTo(address, stacks.get(stack)!);
    for (const [depth, { ignores = [] }] of route.entries()) {
      for (const ignore of ignores) {
        const steps = route.slice(0, depth + 1).map((block) => block.address);
        const path = (isRootPath(stack) ? stack : "") + steps.join(".");
        if (!found.has(ignore)) found.set(ignore, { ...ignore, path, instancePaths: [] });
        if (!ignore.blockIsCommentedOut) found.get(ignore)!.instancePaths.push(origin.path);
      }
    }
  }
  return [...found.values()];
}

/** The module calls in an instance's address, and then its own block. */
function blocksLeadingTo(address: string, root: ModuleConfiguration): Block[] {
  let module: Block["called"] = root;
  return (withoutInstanceKeys(address).match(BLOCK_ADDRESS) ?? []).flatMap((step) => {
    const block: Block | undefined = module && "blocks" in module ? blocksByAddress(module).get(step) : undefined;
    module = block?.called;
    return block ?? [];
  });
}
