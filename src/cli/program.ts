// All that main.ts needs of the command. The build makes this a file of its own, so that main.ts can start the parser
// before Node compiles the rest.
export { useParserThread } from "../checker/disk/hcl-parser";
export { loadAndRun } from "./run";
