import type { Alias, ParsedNode, Scalar, YAMLMap, YAMLSeq } from "yaml";
import { Opaque } from "../../instance";
import { attributesOf, itemsOf, type Traced } from "../../traced";
import { convertTo } from "../../values/conversion";
import { asText } from "../../values/operands";
import { kindOf, type Kind } from "../../values/type";
import { yamlLibrary } from "../libraries";
import { isNotANumber, plainScalar } from "./scalars";
import { YamlSource } from "./syntax";

/** An alias counts as all the values that it stands for, since a few lines of them can stand for billions. */
const MAX_VALUES = 1_000_000;
const STANDARD_TAG = "tag:yaml.org,2002:";
const KINDS_OF_TAGS: Readonly<Record<string, Kind>> = {
  bool: "bool",
  float: "number",
  int: "number",
  null: "any",
  timestamp: "string",
};
const BASE64 = /^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

export function yamldecode(text: string): Traced {
  const source = new YamlSource(text);
  return new Decoder(source).value(source.parse());
}

/** Gives each node the value that go-cty-yaml gives it. */
class Decoder {
  private readonly yaml = yamlLibrary();
  private readonly anchors = new Map<string, { readonly value: Traced; readonly size: number }>();
  private readonly openAnchors: string[] = [];
  private size = 0;

  constructor(private readonly source: YamlSource) {}

  value(node: ParsedNode | null): Traced {
    if (!node) return null;
    if (this.yaml.isAlias(node)) return this.aliased(node);
    const { anchor } = node;
    const before = this.size++;
    if (anchor) this.openAnchors.push(anchor);
    const value = this.yaml.isScalar(node) ? this.scalar(node) : this.collection(node);
    if (anchor) this.anchors.set(this.openAnchors.pop()!, { value, size: this.size - before });
    return value;
  }

  private aliased({ source: name, range: [offset] }: Alias.Parsed): Traced {
    const anchor = this.openAnchors.includes(name) ? undefined : this.anchors.get(name);
    if (!anchor) return this.source.refuse("an alias that is not after its anchor's value", offset);
    this.size += anchor.size;
    if (this.size > MAX_VALUES) this.source.undecided(`aliases past the limit of ${MAX_VALUES} values`, offset);
    return anchor.value;
  }

  private collection(node: YAMLMap.Parsed | YAMLSeq.Parsed): Traced {
    const isMap = this.yaml.isMap(node);
    if (node.tag && this.standardTag(node) !== (isMap ? "map" : "seq")) this.misfit(node);
    if (!isMap) return node.items.map((item) => this.value(item));
    // The last mention of a key wins, even where a merge brings it in after the mapping's own.
    return Object.fromEntries(
      node.items.flatMap(({ key, value }) =>
        this.isMerge(key) ? this.merged(key, this.value(value)) : [[this.key(key), this.value(value)]],
      ),
    );
  }

  private isMerge(key: ParsedNode): boolean {
    if (!this.yaml.isScalar(key) || key.source !== "<<") return false;
    // Versions of Terraform differ on these.
    if (key.type !== "PLAIN" || key.tag) this.source.undecided("a quoted or tagged <<", key.range[0]);
    return true;
  }

  private merged({ range: [offset] }: ParsedNode, value: Traced): (readonly [string, Traced])[] {
    // Versions of Terraform differ on this too.
    if (itemsOf(value)) this.source.undecided("a merge of a list of mappings", offset);
    return Object.entries(attributesOf(value) ?? this.source.refuse("a merge of something that is no mapping", offset));
  }

  private key(node: ParsedNode): string {
    const [offset] = node.range;
    if (!this.yaml.isScalar(node)) return this.source.refuse("a key that is a collection or an alias", offset);
    if (!this.source.isShortLine(node)) this.source.undecided("a very long key", offset);
    const key = this.resolved(node);
    if (key instanceof Opaque) this.source.undecided("a very large number as a key", offset);
    return key === null ? this.source.refuse("a null key", offset) : asText(key);
  }

  private scalar(node: Scalar.Parsed): Traced {
    const value = this.resolved(node);
    // Terraform reads a block scalar as if it were plain, and then makes a string of the result: `yes` gives "true".
    return node.type?.startsWith("BLOCK") && !node.tag ? convertTo(value, "string") : value;
  }

  private resolved(node: Scalar.Parsed): Traced {
    const [offset] = node.range;
    const text = this.source.textOf(node).normalize();
    const isQuoted = node.type?.startsWith("QUOTE");
    if (!node.tag) {
      if (isQuoted) return text;
      return isNotANumber(text) ? this.source.refuse("a NaN", offset) : plainScalar(text);
    }
    const tag = this.standardTag(node);
    if (tag === "str") return text;
    if (tag === "binary" && BASE64.test(text.replaceAll("\n", ""))) return text;
    const value = isQuoted ? text : plainScalar(text);
    const fits = value !== text && kindOf(value) === KINDS_OF_TAGS[tag];
    return fits ? value : this.misfit(node);
  }

  private standardTag({ tag, range: [offset] }: ParsedNode): string {
    return tag?.startsWith(STANDARD_TAG) ? tag.slice(STANDARD_TAG.length) : this.source.refuse("a custom tag", offset);
  }

  private misfit({ range: [offset] }: ParsedNode): never {
    return this.source.undecided("a tag that does not fit its value", offset);
  }
}
