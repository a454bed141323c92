#!/usr/bin/env node
import { ParserThread } from "../checker/disk/hcl-thread";
import type * as Program from "./program";
import { progressLine } from "./progress-line";

// Optimizing the parser's WebAssembly takes longer than a whole run, and Node would wait for it before exiting. Most of
// its functions are never called, so each is validated only when it is.
const PARSER_FLAGS = ["--liftoff-only", "--wasm-lazy-validation"];

const args = process.argv.slice(2);
// The parser takes longer to start than the program takes to load, so it starts first.
const parser = ["check", "trace", "size"].some((name) => args.includes(name))
  ? new ParserThread(PARSER_FLAGS)
  : undefined;
// eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would load it before the line above.
const { loadAndRun, useParserThread } = require("./program") as typeof Program;
if (parser) useParserThread(parser);

// A program such as `head` may close the pipe before all the output is written, which is not an error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  process.stderr.write(`cdktf-aks-vnet: Cannot write the output: ${error.message}\n`);
  process.exitCode = 2;
});

const context = {
  environment: process.env,
  colour: process.stdout.isTTY && process.stdout.hasColors(),
  progress: progressLine(process.stderr),
};

void loadAndRun(args, context).then(({ stdout, stderr, exitCode }) => {
  // process.exit() would cut off output that a pipe has not yet taken.
  process.exitCode = exitCode;
  process.stderr.write(stderr);
  process.stdout.write(stdout);
});
