import type { FormatName } from ".";

const SUMMARY =
  /^(Checked [\d,]+ clusters?|Found no cluster to check)( in [\d,]+ roots?)?: [\d,]+ errors?, .* unchecked.*\.\s*(?![^])/m;

const SIGNATURES: Record<FormatName, RegExp> = {
  text: SUMMARY,
  github: SUMMARY,
  json: /^\{\s+"findings": \[[^]*\n {2}"clusters": \[/,
  sarif: /^\{\s+"\$schema": "[^"]*sarif[^]*"driver": \{\s+"name": "cdktf-aks-vnet"/,
  markdown: /^# Network report\s+\**[\d,]+ errors?\** · /,
  html: /^<!doctype html>[^]*<header><h1>Network report<\/h1><span class="badge /,
};

/** Whether the command wrote this text, in any of its formats. */
export function isEarlierResult(text: string): boolean {
  return Object.values(SIGNATURES).some((signature) => signature.test(text));
}
