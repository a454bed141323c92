// A stack's folder as Terraform will find it. Assets are copied there only at synth, so they are read where they come from.
import { resolve } from "node:path";
import { App, AssetType, Manifest, type TerraformAsset, type TerraformStack } from "cdktf";
import type { IConstruct } from "constructs";
import { dataFilesOf } from "../checker/disk/data-files";
import type { DataFiles } from "../checker/terraform/data-files";
import { sourcePathOf } from "./cdktf-patches";

export function folderOf(stack: TerraformStack): string {
  return resolve(App.of(stack).outdir, Manifest.stacksFolder, stack.node.id);
}

export function assetsOf(stack: TerraformStack): TerraformAsset[] {
  return stack.node.findAll().filter(isAsset);
}

/** They have the bounds that the command gives them when it checks the out directory. */
export function filesOf(stack: TerraformStack): DataFiles {
  return dataFilesOf(folderOf(stack), App.of(stack).outdir, () =>
    assetsOf(stack).map((asset) => ({
      path: asset.path,
      original: asset.type === AssetType.ARCHIVE ? undefined : sourcePathOf(asset),
    })),
  );
}

function isAsset(construct: IConstruct): construct is TerraformAsset {
  return "assetHash" in construct;
}
