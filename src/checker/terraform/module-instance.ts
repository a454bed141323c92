import { symbolFor } from "../../core/address/symbol";
import { cached } from "../../core/common/memoize";
import { isRootPath } from "../../core/common/root-path";
import { objectOf } from "./attributes";
import { BlockInstance, CIRCULAR, type InstanceIdentity, type ModuleContext, type Root } from "./block-instance";
import type { CalledModule } from "./call-tree";
import { asBody, bare, type Block, variableName } from "./configuration";
import type { Scope } from "./evaluator";
import { type Instance, Opaque, type Term, textOf } from "./instance";
import { type Repeat, type Repetition, repetitionOf } from "./repetition";
import { OpenObject, type Traced } from "./traced";
import { moduleVariable, revealsSecret, rootVariable } from "./variables";

/** The instance of a module block that made a module. */
interface Call extends InstanceIdentity {
  readonly parent: ModuleInstance;
  readonly block: Block;
}

interface Expansion extends Repetition {
  readonly members: readonly (BlockInstance | ModuleInstance)[];
}

/** The root module or one instance of a called one, and what the names in its expressions stand for. */
export class ModuleInstance implements Scope, ModuleContext {
  private readonly values = new Map<Block, Traced>();
  /** Undefined while a block's count is being evaluated. */
  private readonly expansions = new Map<Block, Expansion | undefined>();
  private readonly providers = new Map<string, Instance | undefined>();

  constructor(
    readonly root: Root,
    readonly called: CalledModule,
    private readonly call?: Call,
  ) {}

  /** Adds its instances to the list, with those of the modules that it calls. */
  collectInstances(instances: BlockInstance[]): BlockInstance[] {
    for (const block of this.called.blocks.values()) {
      if (block.mode === "variable" && !this.call) this.checkVariable(block);
      for (const member of this.expand(block)?.members ?? []) {
        if (member instanceof ModuleInstance) member.collectInstances(instances);
        else instances.push(member);
      }
    }
    return instances;
  }

  lookUp(root: string, keys: readonly Term[]): Traced {
    const otherStack = this.call ? undefined : this.root.otherStack(root);
    if (otherStack) return otherStack.lookUp(nameIn(keys[0]), keys.slice(1));
    if (root === "resource" && keys.length > 0) return this.lookUp(nameIn(keys[0]), keys.slice(1));
    // A bare name may be part of a password that happens to contain `${`, so the cause does not quote it.
    if (keys.length === 0) return this.root.evaluator.anonymous("a name that stands for nothing");
    const length = root === "data" ? 2 : 1;
    const address = `${root}.${nameIn(keys[0])}${root === "data" ? `.${nameIn(keys[1])}` : ""}`;
    const block = root === "output" || root === "provider" ? undefined : this.called.blocks.get(address);
    return this.root.evaluator.index(block ? this.valueOf(block) : this.builtIn(address), keys.slice(length));
  }

  /** Expands only the blocks on the way to the resource, so that two root modules may look each other up. */
  resourceAt(address: string): BlockInstance | undefined {
    const inside = this.call ? address.slice(this.call.address.length + 1) : address;
    const block = this.called.blocks.get(/^[^.]+\.[^.[]+/.exec(inside)?.[0] ?? "");
    for (const member of (block && this.expand(block)?.members) ?? []) {
      if (member instanceof BlockInstance) {
        if (member.address === address) return member;
      } else if (address.startsWith(`${member.call!.address}.`)) return member.resourceAt(address);
    }
    return undefined;
  }

  output(name: string): Traced | undefined {
    const block = this.called.blocks.get(`output.${name}`);
    return block && this.valueOf(block);
  }

  provider(name: string): Instance | undefined {
    return cached(this.providers, name, () => this.findProvider(name));
  }

  private findProvider(name: string): Instance | undefined {
    const passed = Object.entries(asBody(this.call?.block.body.providers)).find(([key]) => bare(key) === name);
    if (passed) {
      const given = bare(passed[1]);
      return given.includes("[") ? this.unseenProvider(given) : this.call?.parent.provider(given);
    }
    const own = this.called.blocks.get(`provider.${name}`);
    if (own) return this.expand(own)?.members[0] as Instance | undefined;
    if (this.call) return this.call.parent.provider(name);
    return name.includes(".") ? this.unseenProvider(name) : undefined;
  }

  /**
   * A stand-in for a provider whose configuration cannot be read: an alias that a caller out of view passes in, or an
   * instance that OpenTofu's `for_each` makes.
   */
  private unseenProvider(name: string): Instance {
    const address = `provider.${name}`;
    const block: Block = { mode: "provider", type: "provider", address, body: {}, origin: { path: address } };
    const identity = this.instanceIdentity(block, { scope: this });
    const unknownCount = this.unknown(`the provider ${name}`, identity.address);
    return new BlockInstance("provider", block, this, { ...identity, unknownCount });
  }

  private valueOf(block: Block): Traced {
    if (!this.values.has(block)) {
      // The reference comes from the block's own count or for_each, so the block has no value to cache yet.
      if (this.expansions.has(block) && !this.expansions.get(block)) return CIRCULAR;
      this.values.set(block, CIRCULAR);
      this.values.set(block, this.evaluateBlock(block));
    }
    return this.values.get(block)!;
  }

  private evaluateBlock(block: Block): Traced {
    const { evaluator } = this.root;
    if (block.mode === "local") return evaluator.evaluate(block.body.value, this);
    if (block.mode === "output") return this.evaluateOutput(block);
    if (block.mode === "variable") return this.variable(block);

    const { shape, repeats, members, unknown } = this.expand(block)!;
    if (unknown) return unknown.derive(`${this.root.configuration.path} ${this.addressOf(block)}`);
    const objects = members.map((member) => (member instanceof ModuleInstance ? member.outputs() : objectOf(member)));
    if (shape === "single") return objects[0]!;
    return shape === "list" ? objects : Object.fromEntries(objects.map((object, n) => [repeats[n]!.key!, object]));
  }

  /** A value that the user gave is refused even when no rule reads it. */
  private checkVariable(block: Block): void {
    if (this.root.configuration.variables?.has(variableName(block))) this.valueOf(block);
  }

  private variable(block: Block): Traced {
    const { call, root } = this;
    const variable = new BlockInstance("variable", block, this, this.instanceIdentity(block, { scope: this }));
    if (!call) return rootVariable(variable, root.configuration);
    const argument = call.block.body[variableName(block)];
    return moduleVariable(variable, argument === undefined ? undefined : root.evaluator.evaluate(argument, call.scope));
  }

  private evaluateOutput(block: Block): Traced {
    const { evaluator } = this.root;
    const value = evaluator.evaluate(block.body.value, this);
    const isMarked = [block.body.sensitive, block.body.ephemeral].some((mark) => String(mark) === "true");
    if (!isMarked || !revealsSecret(value)) return value;
    const module = this.call ? `${this.call.address}.` : this.root.configuration.path;
    return evaluator.secret(`the sensitive output ${module}${block.address.slice("output.".length)}`);
  }

  private outputs(): OpenObject {
    const { address } = this.call!;
    const { evaluator } = this.root;
    const { cause, text } = this.unknown(`the whole of ${address}`, address);
    // Each output is evaluated alone, so that two modules may feed each other.
    return new OpenObject(cause, text, ([name, ...keys]) => {
      const output = this.output(nameIn(name));
      return output === undefined
        ? evaluator.failure(`an output that ${address} lacks`)
        : evaluator.index(output, keys);
    });
  }

  private builtIn(address: string): Traced {
    const { workspace, directory } = this.root.configuration;
    if (address === "terraform.workspace" && workspace !== undefined) return workspace;
    if (address === "path.root" || (address === "path.module" && !this.call)) return directory ?? ".";
    const own = address === "path.module" ? this.called.configuration.directory : undefined;
    const cause = address.startsWith("var.") ? `the variable ${address}` : address;
    return (
      own ?? this.unknown(cause, `${address === "terraform.workspace" ? "" : (this.call?.address ?? "")} ${address}`)
    );
  }

  private unknown(cause: string, description: string): Opaque {
    return new Opaque(cause, symbolFor(`${this.root.configuration.path} ${description}`));
  }

  private expand(block: Block): Expansion | undefined {
    const { mode } = block;
    if (mode === "local" || mode === "output" || mode === "variable" || mode === "backend") return undefined;
    if (this.expansions.has(block)) return this.expansions.get(block);
    this.expansions.set(block, undefined);

    const { evaluator, budget } = this.root;
    const child = this.called.child(block);
    // A fact is never repeated. Its `count` is an ordinary argument that gives a number of machines.
    const repetition = repetitionOf(mode === "fact" ? {} : block.body, this, evaluator, (count) =>
      budget.spend(count, this.addressOf(block), block.origin),
    );
    const members = repetition.repeats.map((repeat) => {
      const identity = this.instanceIdentity(block, repeat, repetition);
      return child
        ? new ModuleInstance(this.root, child, { ...identity, parent: this, block })
        : new BlockInstance(mode, block, this, identity);
    });
    const expansion = { ...repetition, members };
    this.expansions.set(block, expansion);
    return expansion;
  }

  private addressOf({ address }: Block): string {
    return this.call ? `${this.call.address}.${address}` : address;
  }

  private instanceIdentity(block: Block, { key, scope }: Repeat, repetition?: Repetition): InstanceIdentity {
    const { call } = this;
    const suffix = key === undefined ? "" : `[${JSON.stringify(key)}]`;
    const address = `${this.addressOf(block)}${suffix}`;
    const unknownCount = call?.unknownCount ?? repetition?.unknown;
    if (call) {
      // Inside a module that a construct calls, the path is the construct's path, a slash, and the Terraform address.
      const separator = !call.parent.call && call.block.origin.path !== call.block.address ? "/" : ".";
      const path = `${call.origin.path}${separator}${block.address}${suffix}`;
      return { address, scope, unknownCount, origin: { ...block.origin, path } };
    }
    const root = this.root.configuration.path;
    if (isRootPath(root)) return { address, scope, unknownCount, origin: { ...block.origin, path: root + address } };
    // A construct with `count = 1` is one resource, which goes by the construct's own path.
    const isConstruct = block.origin.path !== block.address;
    const keepsPath = key === undefined || (isConstruct && key === 0 && repetition?.repeats.length === 1);
    const origin = keepsPath ? block.origin : { ...block.origin, path: `${block.origin.path}${suffix}` };
    return { address, scope, unknownCount, origin };
  }
}

function nameIn(key: Term | undefined): string {
  return key instanceof Opaque ? "" : (textOf(key) ?? "");
}
