import type { Finding } from "../model/finding";

export function formatFinding({ severity, rule, path, message, fix }: Finding): string {
  return `${severity} ${rule}  ${path}\n  ${message}\n  Fix: ${fix}`;
}

export function formatRefusal(findings: readonly Finding[]): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const heading = `The network checks found ${errors} ${errors === 1 ? "error" : "errors"}.`;
  return `${[heading, ...findings.map(formatFinding)].join("\n\n")}\n`;
}
