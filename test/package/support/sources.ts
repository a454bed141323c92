import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { name, version } from "../../../package.json";
import { ROOT } from "../../support/examples";
import { run } from "./run";

/** The files that git tracks under a path, less any that the working tree has deleted. */
export async function trackedFiles(path: string) {
  const listing = await run(ROOT, "git", ["ls-files", "-z", path]);
  return listing.split("\0").filter((file) => file !== "" && existsSync(join(ROOT, file)));
}

async function copyProject(folder: string) {
  for (const file of await trackedFiles(".")) cpSync(join(ROOT, file), join(folder, file));
}

/** Commits the working tree's tracked files to a new repository, and returns its URL. */
export async function gitUrl(folder: string) {
  await copyProject(folder);
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgSign=false"];
  await run(folder, "git", ["init"]);
  await run(folder, "git", ["add", "--all"]);
  await run(folder, "git", [...settings.flatMap((setting) => ["-c", setting]), "commit", "--message", "Snapshot"]);
  return `git+${pathToFileURL(folder)}`;
}

/** Packs a copy of the project, so that the checkout's lib/ is left alone, and returns the tarball's path. */
export async function tarball(folder: string) {
  await copyProject(folder);
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  // What a source file leaves behind when it is deleted. It must not be packed.
  mkdirSync(join(folder, "lib"));
  writeFileSync(join(folder, "lib", "stale.js"), "");
  await run(folder, "npm", ["pack", "--loglevel=error"]);
  return join(folder, `${name}-${version}.tgz`);
}
