const project = (displayName, options) => ({
  displayName,
  testEnvironment: "node",
  transform: { "\\.ts$": "ts-jest" },
  roots: ["<rootDir>/src", "<rootDir>/examples", "<rootDir>/test"],
  ...options,
});

// These need more than Node: Terraform and the provider, or a package registry.
const slowSuites = ["validate", "e2e", "package"];

module.exports = {
  projects: [
    project("unit", {
      testMatch: ["<rootDir>/test/**/*.test.ts"],
      testPathIgnorePatterns: slowSuites.map((name) => `<rootDir>/test/${name}/`),
    }),
    ...slowSuites.map((name) => project(name, { testMatch: [`<rootDir>/test/${name}/**/*.test.ts`] })),
  ],
};
