import { isAbsolute, join, posix, relative, resolve } from "node:path";
import type { TerraformAsset, TerraformStack } from "cdktf";
import { portablePath } from "../checker/disk/folder";
import { ModuleReader } from "../checker/disk/module-reader";
import type { Block, ModuleConfiguration } from "../checker/terraform/configuration";
import { memoize } from "../core/common/memoize";
import { sourcePathOf } from "./cdktf-patches";
import { assetsOf, folderOf } from "./stack-folder";

/** Reads the local modules of an app's stacks. What `terraform init` left in an earlier output may be stale. */
export class LocalModules {
  private reader: ModuleReader | undefined;

  addTo(blocks: readonly Block[], stack: TerraformStack): readonly Block[] {
    if (!blocks.some(({ mode }) => mode === "module")) return blocks;
    const [folder, assets] = [folderOf(stack), assetsOf(stack)];
    const reader = (this.reader ??= new ModuleReader({ base: ".", tolerant: true }));
    const read = (call: Block, original?: string): Block => {
      const body = original ? { ...call.body, source: `./${relative(folder, original)}` } : call.body;
      return reader.withLocalModules([{ ...call, body }], folder)[0]!;
    };
    return blocks.map((block) => {
      if (block.mode !== "module") return block;
      const source = String(block.body.source);
      if (isAbsolute(source)) return read(block, source);
      const path = posix.normalize(source.replaceAll("\\", "/"));
      const asset = assets.find((one) => `${path}/`.startsWith(`${one.path}/`));
      if (!asset) return read(block);
      // An asset is copied into the stack's folder only at synth, so a module in one is read where it comes from.
      return asCopied(read(block, join(sourcePathOf(asset), path.slice(asset.path.length))), asset, folder);
    });
  }
}

/** Gives the called module, and those below it, the `path.module` that they will have in the asset's copy. */
function asCopied(call: Block, asset: TerraformAsset, folder: string): Block {
  const moved = memoize(({ blocks, directory = "." }: ModuleConfiguration): ModuleConfiguration => {
    const inAsset = portablePath(sourcePathOf(asset), resolve(folder, directory));
    return { blocks: blocks.map(withMoved), directory: posix.join(asset.path, inAsset) };
  });
  const withMoved = (block: Block): Block =>
    block.called && "blocks" in block.called ? { ...block, called: moved(block.called) } : block;
  return withMoved(call);
}
