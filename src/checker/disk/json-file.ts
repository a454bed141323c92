import type { Node } from "jsonc-parser";
import { asBody } from "../terraform/configuration";
import { readText } from "./disk";
import { InputError } from "./input-error";
import { jsonParser } from "./libraries";
import { MAX_FILE_SIZE, MAX_NESTING, nestedTooDeeply } from "./limits";
import { type Assignment, type Declaration, LABEL_COUNTS } from "./source-file";

export function readJson(file: string): unknown {
  return JSON.parse(validJson(file));
}

export function jsonDeclarations(file: string): Declaration[] {
  const json = new JsonFile(file);
  const blocks = (kind: string, labels: string[], { node, line }: Member): Declaration[] => {
    if (kind === "locals") {
      return json.members(node).map(({ name, ...local }) => {
        return { kind, labels, line: local.line, body: { [name]: json.value(local.node) } };
      });
    }
    if (labels.length < (LABEL_COUNTS.get(kind) ?? 0)) {
      return json.members(node).flatMap((member) => blocks(kind, [...labels, member.name], member));
    }
    return json.objects(node).map((body) => {
      return { kind, labels, line: body === node ? line : json.lineOf(body), body: asBody(json.value(body)) };
    });
  };
  const backends = (setting: Member): Declaration[] => {
    if (setting.name === "cloud") return blocks("backend", ["cloud"], setting);
    if (setting.name !== "backend") return [];
    return json.members(setting.node).flatMap((member) => blocks("backend", [member.name], member));
  };
  return json.members(json.root).flatMap((member) => {
    if (member.name === "terraform") return json.members(member.node).flatMap(backends);
    return LABEL_COUNTS.has(member.name) ? blocks(member.name, [], member) : [];
  });
}

export function jsonAssignments(file: string): Assignment[] {
  const json = new JsonFile(file);
  return json.members(json.root).map(({ name, node, line }) => ({ name, line, value: json.value(node) }));
}

function validJson(file: string): string {
  const text = readText(file, MAX_FILE_SIZE.json);
  const { printParseErrorCode, visit } = jsonParser();
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number): void => {
    if (++depth > MAX_NESTING) throw nestedTooDeeply(file, line + 1);
  };
  const leave = (): void => void depth--;
  const onError = (code: number, _offset: number, _length: number, line: number): void => {
    const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
    throw InputError.at(file, line + 1, `This is not valid JSON: ${problem.toLowerCase()}.`);
  };
  const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError };
  visit(text, visitor, { disallowComments: true });
  return text;
}

interface Member {
  readonly name: string;
  readonly node: Node;
  readonly line: number;
}

/** Terraform's JSON syntax: a name may repeat, a list of objects may stand for an object, and "//" is a comment. */
class JsonFile {
  readonly root: Node;
  private readonly text: string;
  private readonly lineStarts: number[];

  constructor(private readonly file: string) {
    this.text = validJson(file);
    this.root = jsonParser().parseTree(this.text)!;
    this.lineStarts = [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
  }

  objects(node: Node): Node[] {
    const items = (node.type === "array" ? node.children! : [node]).filter(({ type }) => type !== "null");
    const other = items.find(({ type }) => type !== "object");
    if (other) throw InputError.at(this.file, this.lineOf(other), `Terraform needs an object here.`);
    return items;
  }

  members(node: Node): Member[] {
    return this.objects(node)
      .flatMap((object) => object.children!)
      .map(({ children }) => children as [Node, Node])
      .map(([key, value]) => ({ name: key.value as string, node: value, line: this.lineOf(key) }))
      .filter(({ name }) => name !== "//");
  }

  value({ offset, length }: Node): unknown {
    return JSON.parse(this.text.slice(offset, offset + length));
  }

  lineOf({ offset }: Node): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}
