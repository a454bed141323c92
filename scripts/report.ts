// Writes the network report of an app: tsx scripts/report.ts [app file]
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { App } from "cdktf";
import { NetworkReport } from "../src";

function loadApp(file: string): App {
  if (!existsSync(file)) throw new Error(`There is no file ${file}. Usage: npm run report -- [app file]`);
  const { app } = createRequire(__filename)(resolve(file)) as { app?: unknown };
  if (!App.isApp(app)) throw new Error(`${file} does not export its app. Write: export const app = new App();`);
  return app;
}

function write(file: string, content: string): void {
  writeFileSync(file, content);
  console.log(`Wrote ${resolve(file)}`);
}

try {
  const report = NetworkReport.of(loadApp(process.argv[2] ?? "main.ts"));
  write("network-report.html", report.toHtml());
  write("network-report.md", report.toMarkdown());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
