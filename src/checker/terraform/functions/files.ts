import { isUtf8 } from "node:buffer";
import { type DataFiles, pathInCause } from "../data-files";
import { peel, type Traced } from "../traced";
import { spend } from "../values/limits";
import { asText } from "../values/operands";
import { Refusal, refuse, refused, Undecided, undecidedBecause } from "../values/outcomes";
import { onceForEachText } from "../values/text-cache";
import { csvdecode } from "./csv";
import { jsondecode } from "./encoding";
import { fileset } from "./fileset";
import { outsideHome } from "./paths";
import type { TerraformFunction } from "./signature";
import { yamldecode } from "./yaml/decode";

type Decoder = (text: string) => Traced;

/** Every root and instance that decodes the same text shares one result. */
const DECODERS = Object.entries({ csvdecode, jsondecode, yamldecode }).map(([name, decode]): [string, Decoder] => [
  name,
  onceForEachText((text) => {
    spend(text.length);
    return decode(text);
  }),
]);

/** The functions that read one root module's files, and those that decode them. Each file is read once. */
export class FileFunctions {
  private readonly table = new Map<string, TerraformFunction>([
    ["file", (path) => this.textOf(asText(path))],
    ["fileexists", (path) => this.exists(asText(path))],
    ["fileset", (folder, pattern) => this.matches(JSON.stringify([asText(folder), asText(pattern)]))],
    ...DECODERS.map(([name, decode]) => [name, (source: Traced) => this.decoded(source, decode)] as const),
  ]);
  /** The file that each text came from, for a decoder's fault to name. */
  private readonly origins = new Map<string, string>();

  readonly textOf = onceForEachText((path) => this.from(path, this.read(path)));
  private readonly matches = onceForEachText((call) => fileset(this.disk, ...(JSON.parse(call) as [string, string])));

  constructor(private readonly files: DataFiles | undefined) {}

  get(name: string): TerraformFunction | undefined {
    return this.table.get(name);
  }

  /** Notes that the value was made from the file. */
  from<T extends Traced>(path: string, value: T): T {
    if (typeof value === "string") this.origins.set(value, path);
    return value;
  }

  private get disk(): DataFiles {
    return this.files ?? undecidedBecause("a file, which is not read here");
  }

  private exists(path: string): boolean {
    const kind = this.disk.kindAt(outsideHome(path));
    if (kind === "folder") refuse(refused(`the folder ${pathInCause(path)} in place of a file`));
    if (kind === "special") undecidedBecause(`${pathInCause(path)}, which is not a regular file`);
    return kind === "file";
  }

  private read(path: string): string {
    const name = pathInCause(path);
    if (!this.exists(path))
      refuse(refused(`the missing file ${name} (if a pipeline writes it, check after that step)`));
    const bytes = this.disk.bytesOf(path);
    if (!isUtf8(bytes)) refuse(refused(`the file ${name}: text that is not saved as UTF-8`));
    return bytes.toString().normalize();
  }

  private decoded(source: Traced, decode: Decoder): Traced {
    // `asText` would charge each instance for reading a text through, though it is decoded only once.
    const bare = peel(source);
    const text = typeof bare === "string" ? bare : asText(source);
    try {
      return decode(text);
    } catch (error) {
      const path = this.origins.get(text);
      if (path === undefined || !(error instanceof Refusal || error instanceof Undecided)) throw error;
      const cause = `the file ${pathInCause(path)}: ${error.message || "text that the checks cannot decode"}`;
      return error instanceof Refusal ? refuse(cause) : undecidedBecause(cause);
    }
  }
}
