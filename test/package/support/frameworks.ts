import { peerDependencies } from "../../../package.json";
import { codeBlocks } from "../../docs/support/pages";

export interface Framework {
  entryPoint: string;
  /** What its users put in their package.json. */
  manifest: object;
  /** Changes the imports of a file written for cdktf. */
  port: (source: string) => string;
}

export const CDKTF: Framework = {
  entryPoint: "cdktf-aks-vnet",
  manifest: { dependencies: peerDependencies },
  port: (source) => source,
};

/** Follows docs/cdktn.md, and takes the versions from it. */
export const CDKTN: Framework = {
  entryPoint: "cdktf-aks-vnet/cdktn",
  manifest: JSON.parse(codeBlocks("docs/cdktn.md").find(({ language }) => language === "json")!.code),
  port: (source) =>
    source
      .replaceAll('"cdktf"', '"cdktn"')
      .replaceAll('"@cdktf/', '"@cdktn/')
      .replaceAll('"cdktf-aks-vnet"', '"cdktf-aks-vnet/cdktn"'),
};
