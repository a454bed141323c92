import { symbolFor } from "../../core/address/symbol";
import { type ArgumentContext, BodyArguments, dynamicBlocks, isOpenToPlan } from "./arguments";
import type { CalledModule } from "./call-tree";
import { type Answer, bare, type Block, type OutOfView, type StackConfiguration } from "./configuration";
import type { Dependencies, Vertex } from "./dependencies";
import type { Evaluator, Scope } from "./evaluator";
import { type Arguments, type Instance, Opaque, type Origin, type ProviderKnowledge, type Term } from "./instance";
import type { InstanceBudget } from "./limits";
import { plain, type Traced } from "./traced";

export const CIRCULAR = new Opaque("a circular reference", symbolFor("circular"));

/** What all the instances of one root module share. */
export interface Root {
  readonly configuration: StackConfiguration;
  readonly evaluator: Evaluator;
  readonly knowledge: ProviderKnowledge;
  readonly budget: InstanceBudget;
  readonly dependencies: Dependencies;
  /** The root module of the stack that an identifier stands for, if it stands for one. */
  otherStack(identifier: string): Scope | undefined;
  unreadableReceiverOf(vertex: Vertex): Instance | undefined;
  /** The one other root module that answers the data source at an address. */
  answering(address: string): AnsweringRoot | undefined;
}

/** What a data source can read of another root module. */
export interface AnsweringRoot {
  resourceAt(address: string): BlockInstance | undefined;
  /** Undefined when it has no such output. */
  output(name: string): Traced | undefined;
  /** The resources whose attributes its outputs may hold. */
  readonly exported: readonly Instance[];
}

/** What an instance needs from the module that holds it. */
export interface ModuleContext {
  readonly root: Root;
  readonly called: CalledModule;
  /** By a name such as `azurerm.hub`. */
  provider(name: string): Instance | undefined;
}

/** What sets an instance apart from the others of its block. */
export interface InstanceIdentity {
  readonly address: string;
  readonly origin: Origin;
  readonly scope: Scope;
  readonly unknownCount: Opaque | undefined;
}

/** One instance of a block, or the stand-in for all of them when their number is unknown. */
export class BlockInstance implements Instance, ArgumentContext {
  readonly type: string;
  readonly address: string;
  readonly origin: Origin;
  readonly stack: string;
  readonly unknownCount: Opaque | undefined;
  readonly arguments: Arguments;
  private readonly scope: Scope;
  private attributes: Map<string, Traced | undefined> | undefined;

  constructor(
    readonly mode: Instance["mode"],
    readonly block: Block,
    private readonly module: ModuleContext,
    { address, origin, scope, unknownCount }: InstanceIdentity,
  ) {
    const { path, planned } = module.root.configuration;
    this.type = block.type;
    this.address = address;
    this.origin = origin;
    this.stack = path;
    this.scope = scope;
    this.unknownCount = unknownCount;
    this.arguments = new BodyArguments(block.body, this, scope, planned && ((name) => this.planned(name)));
  }

  get hasPlan(): boolean {
    return this.module.root.configuration.planned !== undefined;
  }

  get uncounted(): boolean {
    return this.unknownCount !== undefined;
  }

  get outOfView(): OutOfView["reason"] | undefined {
    const { called } = this.block;
    if (this.mode !== "module") return undefined;
    return called && "reason" in called ? called.reason : "not installed";
  }

  get evaluator(): Evaluator {
    return this.module.root.evaluator;
  }

  get vertex(): Vertex {
    return this.module.root.dependencies.vertex(this.module.called, this.block);
  }

  spend(count: number): void {
    this.module.root.budget.spend(count, this.address, this.origin);
  }

  attribute(name: string): Term | undefined {
    const value = this.traced(name);
    return value === undefined ? undefined : plain(value);
  }

  traced(name: string): Traced | undefined {
    const known = (this.attributes ??= new Map<string, Traced | undefined>());
    if (!known.has(name)) {
      known.set(name, CIRCULAR);
      known.set(name, this.evaluateAttribute(name));
    }
    return known.get(name);
  }

  planned(name: string): Term | undefined {
    return this.uncounted ? undefined : this.module.root.configuration.planned?.(this.address, name);
  }

  provider(): Instance | undefined {
    return this.module.provider(bare(this.block.body.provider) || this.type.split("_", 1)[0]!);
  }

  ignoresChanges(argument: string): boolean {
    if (this.block.body.lifecycle === undefined) return false;
    const [lifecycle] = [this.block.body.lifecycle].flat() as ({ ignore_changes?: unknown } | null | undefined)[];
    return [lifecycle?.ignore_changes].flat().some((item) => bare(item) === argument || bare(item) === "all");
  }

  waitsFor(other: Instance): boolean {
    const { root } = this.module;
    const isInSameStack = other instanceof BlockInstance && other.module.root === root;
    return !isInSameStack || root.dependencies.waitsFor(this.vertex, other.vertex);
  }

  unreadableReceiver(): Instance | undefined {
    return this.module.root.unreadableReceiverOf(this.vertex);
  }

  get answer(): Answer | undefined {
    return this.module.root.configuration.answers?.get(this.address);
  }

  /** The resource of another root module that this data source looks up. */
  get found(): BlockInstance | undefined {
    const address = this.answer?.address;
    return address === undefined ? undefined : this.module.root.answering(this.address)?.resourceAt(address);
  }

  /** The root module whose state this data source reads. */
  get remoteState(): AnsweringRoot | undefined {
    return this.answer?.address === undefined ? this.module.root.answering(this.address) : undefined;
  }

  lookedUp(): readonly Instance[] {
    const { found } = this;
    return found ? [found] : (this.remoteState?.exported ?? []);
  }

  private evaluateAttribute(name: string): Traced | undefined {
    const { body } = this.block;
    const isWritten = Object.hasOwn(body, name) && dynamicBlocks(body, name).length === 0;
    const written = isWritten ? this.evaluator.evaluate(body[name], this.scope) : undefined;
    const term = written === undefined ? undefined : plain(written);
    const computed = this.module.root.knowledge.computed(this, name, term);
    if (computed !== undefined) return computed;
    return (term !== undefined && isOpenToPlan(term) ? this.planned(name) : undefined) ?? written;
  }
}
