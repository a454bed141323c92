import { readFileSync } from "node:fs";
import { join } from "node:path";

export const HELP = `Checks the networks of AKS clusters in Terraform files. It only reads: no Terraform, no login, no request.

Usage:
  cdktf-aks-vnet check [PATH]... [options]
                                          Check a Terraform root folder, the roots under a folder, or a cdktf.out.
                                          Several PATHs are one estate. The default is .
  cdktf-aks-vnet trace [PATH]... --from END --to END --port N [options]
                                          Follow traffic there and back, and say what stops it
  cdktf-aks-vnet size [PATH]... --nodes N [options]
                                          Propose the smallest ranges for a new cluster, clear of everything in PATH.
                                          With no PATH, nothing is read
  cdktf-aks-vnet explain RULE             Show a rule's reason, fix, example and sources

Options of check, trace and size:
  --var-file [ROOT=]FILE
                       Read variables from a file, for every root or for one. Repeatable
  --var NAME=VALUE     Set a variable. Repeatable; the last --var or --var-file wins
  --workspace NAME     The value of terraform.workspace
  --plan FILE          Read a saved plan, as "terraform show -json" prints it. "-" is standard input

Options of check:
  --allow-replace ADDRESS
                       Accept that the plan replaces this cluster or pool. Repeatable
  --allow-destroy ADDRESS
                       Accept that the plan deletes this cluster or pool. Repeatable
  --rules FILE         Add your own rules, from a JavaScript module. Repeatable; explain takes it too
  --format FORMAT      text (default), json, sarif, github, markdown or html
  --output FILE        Write to a file, and print only the summary
  --notes              List the notes in text and github too. The other formats always list them
  --fail-on SEVERITY   error (default), warning or unchecked. A note never fails a run

Options of trace:
  --from END           The sender: a Terraform address, a construct path, an IP address, a CIDR range or "internet"
  --to END             The destination: any of those, or a host name
  --port N             The destination port
  --protocol PROTOCOL  tcp (default) or udp
  --format FORMAT      text (default) or json

Options of size:
  --nodes N            The most nodes that the cluster will have, its system pool included
  --pod-network MODE   node-subnet (default), pod-subnet or overlay
  --max-pods N         The most pods on a node. The default is 30, 110 or 250, by pod network
  --within CIDR        Where the subnets go: space of a VNet in PATH, or a block to cut a new VNet from
  --format FORMAT      text (default) or json

  -h, --help           Show this text
  --version            Show the version

Exit codes of check:
  0   Nothing at or above --fail-on
  1   Such findings
  2   The input could not be read, or the plan does not fit it

Exit codes of trace:
  0   Reachable
  1   Blocked
  2   The input could not be read, or an end does not exist
  3   Partial or unknown

Exit codes of size:
  0   The cluster fits
  1   It does not
  2   The input could not be read, or AKS allows no such cluster
`;

/** The path works from the source and from the bundle, because src/cli and lib/cli are equally deep in the package. */
export function version(): string {
  const manifest = readFileSync(join(__dirname, "..", "..", "package.json"), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}
