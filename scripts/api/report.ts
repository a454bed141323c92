import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel, type IConfigFile } from "@microsoft/api-extractor";

export interface ApiReport {
  readonly text: string;
  readonly problems: string[];
}

const REFUSED = { logLevel: ExtractorLogLevel.Error, addToApiReportFile: false };
const IGNORED = { logLevel: ExtractorLogLevel.None, addToApiReportFile: false };

/**
 * Lists every public signature of a compiled project. It reads the declarations rather than jsii's assembly, which
 * leaves out functions and constants and turns literal unions into strings.
 */
export function extractReport(project: string): ApiReport {
  const entryPoint = join(project, "lib", "index.d.ts");
  const configObject: IConfigFile = {
    projectFolder: project,
    mainEntryPointFilePath: entryPoint,
    newlineKind: "lf",
    compiler: {
      skipLibCheck: true,
      overrideTsconfig: { extends: "./tsconfig.json", files: [entryPoint], include: [] },
    },
    apiReport: { enabled: true, reportFileName: "report", reportFolder: project, reportTempFolder: project },
    messages: {
      compilerMessageReporting: { default: REFUSED },
      extractorMessageReporting: { default: REFUSED, "ae-missing-release-tag": IGNORED },
      // The comments use jsii's tags, which TSDoc does not know.
      tsdocMessageReporting: { default: IGNORED },
    },
  };
  const config = ExtractorConfig.prepare({
    configObject,
    configObjectFullPath: undefined,
    packageJsonFullPath: join(project, "package.json"),
  });

  const problems: string[] = [];
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => {
      if (message.logLevel === ExtractorLogLevel.Error) problems.push(message.formatMessageWithLocation(project));
      message.handled = true;
    },
  });
  return { text: readFileSync(join(project, "report.api.md"), "utf8"), problems };
}
