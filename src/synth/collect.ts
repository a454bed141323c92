import { TerraformElement, TerraformProvider, TerraformResource, TerraformStack, Tokenization } from "cdktf";
import type { IConstruct } from "constructs";
import {
  asBody,
  type Block,
  blocksIn,
  type Body,
  type Configuration,
  type StackConfiguration,
} from "../checker/terraform/configuration";
import { isRecord, type Origin } from "../checker/terraform/instance";
import { overrideAt } from "./cdktf-patches";
import { type Creator, creatorOf, factsOf } from "./facts";
import { refuseUndeclared, variablesOf } from "./given-variables";
import { LocalModules } from "./local-modules";
import { filesOf } from "./stack-folder";
import { TokenResolver } from "./token-resolver";

/** Reads the stacks of an app from their constructs, overrides included, and changes nothing in them. */
export class Collector {
  private readonly numbers = new Map<TerraformStack, number>();
  private readonly collected = new Map<TerraformStack, StackConfiguration>();
  private readonly modules = new LocalModules();
  private stacks: Configuration | undefined;

  constructor(private readonly app: IConstruct) {}

  /** Reads a stack now. Later changes to it are not seen. `written` is its JSON, if synth has just made that. */
  collect(stack: TerraformStack, written?: Body): StackConfiguration {
    if (!this.collected.has(stack)) {
      const resolver = new TokenResolver(stack, (other) => this.numberOf(other));
      // The JSON hides a reference to another stack behind remote state.
      const blocks = blocksOf(stack, resolver, stack.dependencies.length > 0 ? undefined : written);
      this.collected.set(stack, {
        path: stack.node.path,
        blocks: this.modules.addTo(blocks, stack),
        variables: variablesOf(stack),
        defaults: "tentative",
        files: filesOf(stack),
      });
    }
    return this.collected.get(stack)!;
  }

  /** Every stack: as it was collected, or else as it stands. */
  configuration(): Configuration {
    if (this.stacks) return this.stacks;
    for (const stack of stacksIn(this.app)) this.numberOf(stack);
    const stacks = [...this.numbers.keys()].map((stack) => this.collect(stack));
    refuseUndeclared(this.app, this.collected);
    return (this.stacks = stacks);
  }

  private numberOf(stack: TerraformStack): number | undefined {
    if (!this.numbers.has(stack) && stack.node.root === this.app) this.numbers.set(stack, this.numbers.size);
    return this.numbers.get(stack);
  }
}

export function stacksIn(scope: IConstruct): TerraformStack[] {
  return scope.node.findAll().filter((construct) => TerraformStack.isStack(construct));
}

function blocksOf(stack: TerraformStack, resolver: TokenResolver, written: Body | undefined): Block[] {
  const facts: Block[] = [];
  const origins = new Map<string, Origin>();
  const document = {};
  // The walk carries the path and the maker down, since asking each construct for them means climbing to the root.
  const visit = (construct: IConstruct, path: string, outerMaker: Creator): void => {
    const maker = creatorOf(construct, outerMaker);
    const origin = { path, fromConstruct: maker === "library" };
    for (const [number, { type, body }] of factsOf(construct).entries()) {
      facts.push({
        mode: "fact",
        type,
        address: `${path}#${number}`,
        origin: { path, fromConstruct: true },
        body: asBody(resolver.plain(body)),
      });
    }
    if (written && TerraformResource.isTerraformResource(construct)) {
      origins.set(`${construct.terraformResourceType}.${construct.friendlyUniqueId}`, origin);
    } else if (written && TerraformProvider.isTerraformProvider(construct)) {
      const { terraformResourceType: name, alias } = construct;
      origins.set(alias ? `provider.${name}.${alias}` : `provider.${name}`, origin);
    } else if (TerraformElement.isTerraformElement(construct)) {
      const fragment = asBody(resolver.plain(construct.toTerraform()));
      for (const { address } of blocksIn(fragment)) origins.set(address, origin);
      if (!written) merge(document, fragment, (resolved) => resolved);
    }
    for (const child of construct.node.children) {
      if (!TerraformStack.isStack(child)) visit(child, `${path}/${child.node.id}`, maker);
    }
  };
  const { path } = stack.node;
  visit(stack, path, "user");

  const blocks = blocksIn(written ?? completed(document, stack, resolver)).map(({ mode, type, address, body }) => {
    return { mode, type, address, body, origin: origins.get(address) ?? { path: `${path}/${address}` } };
  });
  return [...facts, ...blocks];
}

/** The elements' JSON, with the changes that the stack itself makes. */
function completed(document: Record<string, unknown>, stack: TerraformStack, resolver: TokenResolver): unknown {
  merge(document, overrideAt(stack) as Body, (value) => resolver.plain(value));
  // Only a stack's own toTerraform() shows what it rewrites, but that loses track of references to other stacks.
  const rewritten = stack.toTerraform !== TerraformStack.prototype.toTerraform && !resolver.reachedOtherStack;
  return rewritten ? stack.toTerraform() : document;
}

/** Merges as cdktf does in JSON: objects merge, lists append, and `undefined` deletes. */
function merge(target: Record<string, unknown>, source: Body, resolve: (value: unknown) => unknown): void {
  for (const [written, value] of Object.entries(source)) {
    const key = String(resolve(written));
    const present = Object.hasOwn(target, key) ? target[key] : undefined;
    if (value === undefined) {
      delete target[key];
    } else if (
      isRecord(value) &&
      !Tokenization.isResolvable(value) &&
      typeof present === "object" &&
      present !== null
    ) {
      merge(present as Record<string, unknown>, value, resolve);
    } else if (Array.isArray(value) && Array.isArray(present)) {
      target[key] = present.concat(resolve(value));
    } else {
      target[key] = resolve(value);
    }
  }
}
