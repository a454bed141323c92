import { comparePaths } from "../../core/common/path-order";
import type { BlockInstance, Root } from "./block-instance";
import { CalledModule } from "./call-tree";
import { type Configuration, type StackConfiguration, stackIndex } from "./configuration";
import { Dependencies, type Vertex } from "./dependencies";
import { Evaluator, type Scope } from "./evaluator";
import type { Instance, ProviderKnowledge } from "./instance";
import { InstanceBudget } from "./limits";
import { ModuleInstance } from "./module-instance";

/**
 * The instances of every stack, sorted by path so that no result depends on the order of declaration.
 * @throws RefusedInput. Reading an instance's arguments later may throw it too.
 */
export function instancesOf(configuration: Configuration, knowledge: ProviderKnowledge): Instance[] {
  const roots: RootModule[] = [];
  for (const stack of configuration) roots.push(new RootModule(stack, roots, knowledge));
  return roots.flatMap((root) => root.instances).sort(byPath);
}

function byPath({ origin: a }: Instance, { origin: b }: Instance): number {
  return comparePaths(a, b);
}

class RootModule implements Root {
  readonly budget = new InstanceBudget();
  readonly dependencies = new Dependencies(this.budget);
  readonly evaluator: Evaluator;
  private readonly module: ModuleInstance;
  private collected: BlockInstance[] | undefined;
  private receivers: Map<Vertex, Instance> | undefined;

  constructor(
    readonly configuration: StackConfiguration,
    private readonly stacks: readonly RootModule[],
    readonly knowledge: ProviderKnowledge,
  ) {
    this.evaluator = new Evaluator(`value of ${configuration.path}`, configuration.files);
    this.module = new ModuleInstance(this, new CalledModule(configuration));
  }

  get instances(): BlockInstance[] {
    return (this.collected ??= this.module.collectInstances([]));
  }

  otherStack(identifier: string): Scope | undefined {
    return this.stacks[stackIndex(identifier) ?? -1]?.module;
  }

  unreadableReceiverOf(vertex: Vertex): Instance | undefined {
    return (this.receivers ??= this.findReceivers()).get(vertex);
  }

  private findReceivers(): Map<Vertex, Instance> {
    const unreadable = this.instances.filter(
      (one) => one.mode === "module" || (one.mode === "resource" && this.knowledge.isUnreadable(one)),
    );
    const oneOfEachBlock = new Map(unreadable.sort(byPath).map((one) => [one.vertex, one]));
    const receivers = new Map<Vertex, Instance>();
    const seen = new Set<Vertex>();
    for (const [vertex, receiver] of oneOfEachBlock) {
      for (const input of this.dependencies.inputsOf(vertex, seen)) receivers.set(input, receiver);
    }
    return receivers;
  }
}
