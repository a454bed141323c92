const js = require("@eslint/js");
const { defineConfig, globalIgnores } = require("eslint/config");
const { createNodeResolver, importX } = require("eslint-plugin-import-x");
const tseslint = require("typescript-eslint");

// The parts of src/ and their folders. Each may import only those before it.
const CORE = [
  "core/common",
  "core/address",
  "core/model",
  "core/topology",
  "core/capacity",
  "core/roles",
  "core/traffic",
];
const PURE_CHECKER = [
  "checker/terraform",
  "checker/azure",
  "checker/trace",
  "checker/rules",
  "checker/pipeline",
  "checker/estate",
  "checker/report",
  "checker/sizing",
];
const CONSTRUCTS = ["wiring", "input", "emit", "network", "hub", "cluster", "control-plane"].map(
  (name) => `constructs/${name}`,
);
const LAYERS = [...CORE, ...PURE_CHECKER, "checker/disk", "synth", ...CONSTRUCTS, "cli"];

const PURE_LAYERS = [...CORE, ...PURE_CHECKER, "constructs/wiring"];
// These serve the command, which runs where cdktf is not installed.
const STANDALONE_LAYERS = ["checker/disk", "cli"];

const zone = (target, from, more) => ({
  target: `src/${target}`,
  from: from.map((folder) => `src/${folder}`),
  ...more,
});

const ZONES = [
  ...LAYERS.map((layer, at) =>
    zone(layer, [...LAYERS.slice(at + 1), "index.ts"], { message: "Import earlier layers only." }),
  ),
  zone("index.ts", ["cli"], { message: "The library does not load the command." }),
  zone("cli", ["synth", "constructs"], { message: "The command runs without cdktf." }),
  zone("constructs/wiring", ["checker", "synth"], { message: "The wiring is a pure function of the declarations." }),
  zone("checker/terraform", ["core"], {
    except: ["common", ...["cidr", "ip", "parsed", "symbol"].map((file) => `address/${file}.ts`)],
    message: "The language knows no Azure. Tell it what it needs through ProviderKnowledge.",
  }),
  zone("checker/azure", ["checker/terraform"], {
    except: ["instance.ts"],
    message: "The Azure reader sees instances, never expressions: import terraform/instance only.",
  }),
];

const providerRoot = {
  regex: "^@cdktf/provider-azurerm(/lib(/index)?)?$",
  message: "Import by deep path: the provider's root loads every resource.",
};

function forbidPackages(layers, regex, message) {
  return {
    files: layers.map((layer) => `src/${layer}/**`),
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
}

module.exports = defineConfig(
  globalIgnores(["lib", ".tools", "cdktf.out", "coverage"]),
  js.configs.recommended,
  {
    files: ["**/*.{ts,mts}"],
    extends: [tseslint.configs.recommended],
    rules: { "no-restricted-imports": ["error", { patterns: [providerRoot] }] },
  },
  {
    files: ["src/**/*.ts", "examples/**/*.ts", "scripts/**/*.ts", "main.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: "./tsconfig.json" } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  forbidPackages(PURE_LAYERS, "^(cdktf|constructs|@cdktf/|node:(fs|net|os|http))", "This layer is pure."),
  forbidPackages(STANDALONE_LAYERS, "^(cdktf|constructs|@cdktf/)", "The command runs without cdktf."),
  {
    files: ["src/**/*.ts"],
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts"] })],
    },
    rules: {
      "import-x/no-cycle": ["error", { includeTypes: true, ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { basePath: __dirname, zones: ZONES }],
    },
  },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/synth/cdktf-patches.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          ":matches(Identifier[name=/^(rawOverrides|originStack|sourcePath|_friendlyUniqueId|_fqnToken)$/], Literal[value='rawOverrides'])",
          "AssignmentExpression > MemberExpression.left[property.name=/^(toTerraform|toHclTerraform|synth)$/]",
          "AssignmentExpression > MemberExpression.left[object.property.name='prototype']",
        ].map((selector) => ({
          selector,
          message: "Only synth/cdktf-patches.ts may patch cdktf or use its private fields.",
        })),
      ],
    },
  },
  { files: ["test/**/*.ts"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  {
    files: ["**/*.js"],
    languageOptions: {
      sourceType: "commonjs",
      globals: { __dirname: "readonly", console: "readonly", process: "readonly" },
    },
  },
);
