import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "../../support/examples";
import type { CodeBlock } from "./pages";

// What a block may use without declaring it.
const GLOBALS = `
  declare global {
    const app: import("cdktf").App;
    const stack: import("cdktf").TerraformStack;
    const network: import("cdktf-aks-vnet").HybridClusterVnet;
    const cluster: import("cdktf-aks-vnet").AdvancedNetworkingCluster;
  }`;

// The fork is not installed here, so cdktf stands in for it. The package suite tests the real one.
const PATHS = {
  "cdktf-aks-vnet": ["src/index.ts"],
  "cdktf-aks-vnet/cdktn": ["src/index.ts"],
  cdktn: ["node_modules/cdktf"],
  "@cdktn/provider-azurerm/*": ["node_modules/@cdktf/provider-azurerm/*"],
};

/** Each block's errors, as "page:line: message". The blocks are separate modules of one program. */
export function typeErrors(blocks: CodeBlock[]): Map<CodeBlock, string[]> {
  const fileOf = (block: CodeBlock) => join(ROOT, `${block.page}.${block.line}.ts`);
  const globalsFile = join(ROOT, "docs", "globals.ts");
  const files = new Map([[globalsFile, GLOBALS], ...blocks.map((block) => [fileOf(block), block.code] as const)]);

  const options = compilerOptions();
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => files.get(join(file)) ?? ts.sys.readFile(file);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  const program = ts.createProgram([...files.keys()], options, host);

  const errorsIn = (path: string, page: string, firstLine: number) => {
    const file = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
      const line = firstLine + file.getLineAndCharacterOfPosition(error.start ?? 0).line;
      return `${page}:${line}: ${ts.flattenDiagnosticMessageText(error.messageText, "\n")}`;
    });
  };
  return new Map(blocks.map((block) => [block, errorsIn(fileOf(block), block.page, block.line)]));
}

function compilerOptions() {
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
  const paths = Object.fromEntries(Object.entries(PATHS).map(([name, [path]]) => [name, [join(ROOT, path!)]]));
  const settings = { ...config.compilerOptions, moduleDetection: "force", types: ["node", "jest"], paths };
  return ts.convertCompilerOptionsFromJson(settings, ROOT, join(ROOT, "tsconfig.json")).options;
}
