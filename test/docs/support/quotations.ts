import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/examples";

const unindent = (text: string) => text.replace(/^[ \t]+/gm, "").trim();

const sources = ["examples", "src", "test"]
  .flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  )
  .filter((file) => file.endsWith(".ts"))
  .concat("main.ts")
  .map((file) => unindent(readFileSync(join(ROOT, file), "utf8")));

/** Whether the code is taken from one of the project's own files, indentation aside. */
export const isQuotation = (code: string) => sources.some((source) => source.includes(unindent(code)));
