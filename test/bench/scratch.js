const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");

/** Runs `work` with an empty folder, and removes the folder afterwards. */
exports.withScratch = (work) => {
  const folder = mkdtempSync(join(tmpdir(), "aks-vnet-bench-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};
