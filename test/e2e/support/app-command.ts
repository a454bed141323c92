import path from "node:path";

const REPOSITORY = path.resolve(__dirname, "../../..");

/** The shell command that runs a TypeScript app from any folder. `file` is absolute or relative to the repository. */
export function appCommand(file: string): string {
  const words = [process.execPath, "--require", require.resolve("tsx/cjs"), path.resolve(REPOSITORY, file)];
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}
