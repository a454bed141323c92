import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";

export interface Certificate {
  readonly file: string;
  readonly cert: Buffer;
  readonly key: Buffer;
}

/** Writes a self-signed certificate for `address`, valid for a day, into `folder`. */
export async function createCertificate(address: string, folder: string): Promise<Certificate> {
  const file = path.join(folder, "stand-in.crt");
  const keyFile = path.join(folder, "stand-in.key");
  await promisify(execFile)("openssl", [
    ...["req", "-x509", "-nodes", "-days", "1"],
    ...["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"],
    ...["-subj", "/CN=stand-in", "-addext", `subjectAltName=IP:${address}`],
    ...["-out", file, "-keyout", keyFile],
  ]);
  return { file, cert: await readFile(file), key: await readFile(keyFile) };
}
