import { cached } from "../../core/common/memoize";
import { comparePaths } from "../../core/common/path-order";
import type { AnsweringRoot, BlockInstance, Root } from "./block-instance";
import { CalledModule } from "./call-tree";
import { type Configuration, type StackConfiguration, stackIndex } from "./configuration";
import { Dependencies, type Vertex } from "./dependencies";
import { Evaluator, type Scope } from "./evaluator";
import type { Instance, ProviderKnowledge, Term } from "./instance";
import { InstanceBudget } from "./limits";
import { ModuleInstance } from "./module-instance";
import { plain, type Traced } from "./traced";

/**
 * The instances of every stack, sorted by path so that no result depends on the order of declaration.
 * @throws RefusedInput. Reading an instance's arguments later may throw it too.
 */
export function instancesOf(configuration: Configuration, knowledge: ProviderKnowledge): Instance[] {
  return inPathOrder(rootModulesOf(configuration, knowledge).flatMap((root) => root.instances));
}

/** Nothing is evaluated until a root's instances are asked for. */
export function rootModulesOf(configuration: Configuration, knowledge: ProviderKnowledge): RootModule[] {
  const roots: RootModule[] = [];
  const byPath = new Map<string, RootModule>();
  for (const stack of configuration) {
    roots.push(new RootModule(stack, { inOrder: roots, byPath }, knowledge));
    byPath.set(stack.path, roots.at(-1)!);
  }
  return roots;
}

export function inPathOrder<T extends Instance>(instances: readonly T[]): T[] {
  return instances.toSorted(({ origin: a }, { origin: b }) => comparePaths(a, b));
}

interface Stacks {
  readonly inOrder: readonly RootModule[];
  readonly byPath: ReadonlyMap<string, RootModule>;
}

export class RootModule implements Root, AnsweringRoot {
  readonly budget = new InstanceBudget();
  readonly dependencies = new Dependencies(this.budget);
  readonly evaluator: Evaluator;
  private readonly module: ModuleInstance;
  private readonly resources = new Map<string, BlockInstance | undefined>();
  private collected: BlockInstance[] | undefined;
  private receivers: Map<Vertex, Instance> | undefined;

  constructor(
    readonly configuration: StackConfiguration,
    private readonly stacks: Stacks,
    readonly knowledge: ProviderKnowledge,
  ) {
    this.evaluator = new Evaluator(`value of ${configuration.path}`, configuration.files);
    this.module = new ModuleInstance(this, new CalledModule(configuration));
  }

  get instances(): BlockInstance[] {
    return (this.collected ??= this.module.collectInstances([]));
  }

  otherStack(identifier: string): Scope | undefined {
    return this.stacks.inOrder[stackIndex(identifier) ?? -1]?.module;
  }

  answering(address: string): AnsweringRoot | undefined {
    const [root, rival] = this.configuration.answers?.get(address)?.roots ?? [];
    return root === undefined || rival !== undefined ? undefined : this.stacks.byPath.get(root);
  }

  resourceAt(address: string): BlockInstance | undefined {
    return cached(this.resources, address, () => this.module.resourceAt(address));
  }

  output(name: string): Traced | undefined {
    return this.module.output(name);
  }

  get exported(): Instance[] {
    const { called } = this.module;
    const seen = new Set<Vertex>();
    for (const block of this.configuration.blocks) {
      if (block.mode === "output") this.dependencies.inputsOf(this.dependencies.vertex(called, block), seen);
    }
    return this.instances.filter(({ mode, vertex }) => mode === "resource" && seen.has(vertex));
  }

  /** The type of its backend, and the settings that are written in the source. */
  get backend(): { readonly type: string; readonly settings: Term } | undefined {
    const block = this.configuration.blocks.find(({ mode }) => mode === "backend");
    return block && { type: block.type, settings: plain(this.evaluator.evaluate(block.body, this.module)) };
  }

  unreadableReceiverOf(vertex: Vertex): Instance | undefined {
    return (this.receivers ??= this.findReceivers()).get(vertex);
  }

  private findReceivers(): Map<Vertex, Instance> {
    const unreadable = this.instances.filter(
      (one) => one.mode === "module" || (one.mode === "resource" && this.knowledge.isUnreadable(one)),
    );
    const oneOfEachBlock = new Map(inPathOrder(unreadable).map((one) => [one.vertex, one]));
    const receivers = new Map<Vertex, Instance>();
    const seen = new Set<Vertex>();
    for (const [vertex, receiver] of oneOfEachBlock) {
      for (const input of this.dependencies.inputsOf(vertex, seen)) receivers.set(input, receiver);
    }
    return receivers;
  }
}
