// Builds and synthesizes one app, then prints its peak memory.
const { createHash } = require("node:crypto");
const { mkdtempSync, readFileSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { AzurermProvider } = require("@cdktf/provider-azurerm/lib/provider");
const { App, TerraformStack } = require("cdktf");

const { variant, clusters = 0, stacks = 1, subnets = 0, digest = false } = JSON.parse(process.argv[2]);
const outdir = mkdtempSync(join(tmpdir(), "aks-vnet-bench-"));
const app = new App({ outdir });
const allStacks = Array.from({ length: stacks }, (_, n) => new TerraformStack(app, `stack${n}`));
allStacks.forEach((stack) => new AzurermProvider(stack, "azurerm", { features: [{}] }));

if (variant === "subnets") {
  require("./with-library").addSubnets(allStacks[0], subnets);
} else if (variant === "shared-vnet") {
  require("./with-library").addTenants(allStacks[0], clusters);
} else {
  const { addSpoke } = require(variant === "hand-written" ? "./hand-written" : "./with-library");
  for (let n = 0; n < clusters; n++) addSpoke(allStacks[n % stacks], n);
}

// The checks are the app's one validation. Unlike skipValidation, this leaves cdktf's own validations on.
if (variant === "unchecked") app.node.validate = () => [];
app.synth();

const result = { megabytes: process.resourceUsage().maxRSS / 1024, ...(digest && describeResources()) };
rmSync(outdir, { recursive: true });
console.log(JSON.stringify(result));

/** A hash of every resource, with each address replaced by a hash of what it points at. */
function describeResources() {
  const hash = (text) => createHash("sha256").update(text).digest("hex");
  const hashes = Object.values(app.manifest.stacks).flatMap(({ synthesizedStackPath }) => {
    const { resource } = JSON.parse(readFileSync(join(outdir, synthesizedStackPath), "utf8"));
    const describe = (type, name) => {
      const resolve = (text) => text.replace(/(azurerm_\w+)\.([\w-]+)/g, (_, ...address) => describe(...address));
      const { depends_on: after = [], ...body } = { ...resource[type][name], "//": undefined };
      return hash(type + resolve(JSON.stringify(body)) + after.map(resolve).sort());
    };
    return Object.entries(resource).flatMap(([type, named]) => Object.keys(named).map((name) => describe(type, name)));
  });
  return { resources: hashes.length, digest: hash(hashes.sort().join()) };
}
