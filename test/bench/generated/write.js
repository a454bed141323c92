const { cpSync, mkdirSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");

const MODULES = dirname(dirname(require.resolve("../modules/network/main.tf")));

/** Writes texts by their paths, beside a copy of the network and cluster modules. */
exports.writeWithModules = (folder, files) => {
  cpSync(MODULES, join(folder, "modules"), { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text.trimStart());
  }
  return folder;
};
