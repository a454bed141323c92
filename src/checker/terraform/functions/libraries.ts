// These libraries are loaded at first use. Few configurations need them, and synth should not wait.
/* eslint-disable @typescript-eslint/no-require-imports */

export function csvLibrary(): typeof import("csv-parse/sync") {
  return require("csv-parse/sync") as typeof import("csv-parse/sync");
}

export function regexLibrary(): typeof import("re2js") {
  return require("re2js") as typeof import("re2js");
}

export function yamlLibrary(): typeof import("yaml") {
  return require("yaml") as typeof import("yaml");
}
