import { TerraformElement, TerraformStack } from "cdktf";
import type { IConstruct } from "constructs";
import { factsOf } from "./facts";
import {
  type Block,
  type Body,
  type Configuration,
  isRecord,
  type StackConfiguration,
} from "./terraform/configuration";
import { TokenResolver } from "./token-resolver";

/** Where each kind of block sits in Terraform JSON, how many keys name it, and what its address starts with. */
const SECTIONS = [
  { key: "resource", mode: "resource", depth: 2, prefix: [] },
  { key: "data", mode: "data", depth: 2, prefix: ["data"] },
  { key: "module", mode: "module", depth: 1, prefix: ["module"] },
  { key: "locals", mode: "local", depth: 1, prefix: ["local"] },
  { key: "provider", mode: "provider", depth: 1, prefix: ["provider"] },
] as const;

/** Reads the final state of every stack of an app, overrides included, and changes none of it. */
export function collectConfiguration(root: IConstruct): Configuration {
  const members = new Map<TerraformStack, IConstruct[]>();
  const visit = (construct: IConstruct, inStack: IConstruct[] | undefined): void => {
    if (TerraformStack.isStack(construct)) members.set(construct, (inStack = []));
    inStack?.push(construct);
    for (const child of construct.node.children) visit(child, inStack);
  };
  visit(root, undefined);

  const numbers = new Map([...members.keys()].map((stack, number) => [stack, number]));
  return [...members].map(([stack, constructs]) => collectStack(stack, constructs, new TokenResolver(stack, numbers)));
}

function collectStack(stack: TerraformStack, constructs: IConstruct[], resolver: TokenResolver): StackConfiguration {
  const configuration: StackConfiguration = { path: stack.node.path, blocks: new Map() };
  const add = (mode: Block["mode"], type: string, address: string, path: string, read: () => unknown): void => {
    let body: Body | undefined;
    configuration.blocks.set(address, {
      stack: configuration,
      mode,
      type,
      address,
      path,
      get body() {
        return (body ??= asBody(resolver.plain(read())));
      },
    });
  };

  for (const construct of constructs) {
    for (const [number, { type, body }] of factsOf(construct).entries()) {
      add("fact", type, `${construct.node.path}#${number}`, construct.node.path, () => body);
    }
    if (!TerraformElement.isTerraformElement(construct)) continue;
    for (const { mode, type, address, body } of blocksIn(construct.toTerraform())) {
      add(mode, type, address, construct.node.path, () => body);
    }
  }

  // A private field of the stack; a contract test pins it.
  for (const { mode, type, address, body } of blocksIn((stack as unknown as { rawOverrides: Body }).rawOverrides)) {
    const original = configuration.blocks.get(address);
    if (body === undefined) configuration.blocks.delete(address);
    else
      add(mode, type, address, original?.path ?? `${configuration.path}/${address}`, () => merge(original?.body, body));
  }
  return configuration;
}

function blocksIn(json: unknown): { mode: Block["mode"]; type: string; address: string; body: unknown }[] {
  const sections = asBody(json);
  return SECTIONS.filter(({ key }) => sections[key]).flatMap(({ key, mode, depth, prefix }) =>
    leaves(sections[key], depth).flatMap(([names, value]) => {
      const block = { mode, type: depth === 2 ? names[0]! : mode, address: [...prefix, ...names].join(".") };
      if (mode === "local") return { ...block, body: { value } };
      if (mode !== "provider") return { ...block, body: value };
      return [value].flat().map((body) => {
        const { alias } = asBody(body);
        return { ...block, address: typeof alias === "string" ? `${block.address}.${alias}` : block.address, body };
      });
    }),
  );
}

function leaves(value: unknown, depth: number): [string[], unknown][] {
  if (depth === 0) return [[[], value]];
  return Object.entries(asBody(value)).flatMap(([name, child]) =>
    leaves(child, depth - 1).map(([names, leaf]): [string[], unknown] => [[name, ...names], leaf]),
  );
}

function asBody(value: unknown): Body {
  return isRecord(value) ? value : {};
}

/** Applies an override as cdktf does in JSON: objects merge, lists append, and `undefined` deletes. */
function merge(original: unknown, override: unknown): unknown {
  if (Array.isArray(original) && Array.isArray(override))
    return [...(original as unknown[]), ...(override as unknown[])];
  if (!isRecord(override) || typeof original !== "object" || original === null) return override;
  const merged = (Array.isArray(original) ? [...(original as unknown[])] : { ...original }) as Record<string, unknown>;
  for (const [key, value] of Object.entries(override)) merged[key] = merge(merged[key], value);
  return merged;
}
