import { distinct } from "../../core/common/lists";
import { AZURE_PROVIDERS } from "../azure/azure-providers";
import type { RootsMaking } from "../azure/pointers";
import { readModel } from "../azure/read-model";
import { idText } from "../azure/resource-ids";
import type { Reading } from "../pipeline/inspection";
import type { Answer, Configuration, StackConfiguration } from "../terraform/configuration";
import { type Instance, pendingOf, textOf } from "../terraform/instance";
import { RefusedInput } from "../terraform/refused-input";
import { inPathOrder, type RootModule, rootModulesOf } from "../terraform/root-module";
import { isFoundByName, madeBy, type Maker, Makers } from "./makers";
import { States } from "./states";

/** An answer may settle a name that a further look-up needs. Real chains are two or three long. */
const MAX_PASSES = 8;

type Answers = ReadonlyMap<string, Answer>;

/** Several root modules, in which each one's look-ups are answered by the others. */
export class Estate {
  /** The roots that can be evaluated, by their paths. */
  readonly roots: ReadonlyMap<string, RootModule>;
  /** Why each of the others cannot. */
  readonly refusals = new Map<string, RefusedInput>();
  private readonly makers: Makers;

  /** @param configuration Each root's path is a `rootPath`. */
  constructor(configuration: Configuration) {
    let stacks = configuration;
    for (let pass = 1; ; pass++) {
      const roots = rootModulesOf(stacks, AZURE_PROVIDERS);
      const { makers, answers } = this.answerLookUps(roots);
      const isSettled = stacks.every((stack) => answers.has(stack.path) && isAnswered(stack, answers.get(stack.path)!));
      if (isSettled || pass === MAX_PASSES) {
        const readable = roots.filter((root) => answers.has(root.configuration.path));
        this.roots = new Map(readable.map((root) => [root.configuration.path, root]));
        this.makers = makers;
        return;
      }
      stacks = stacks.flatMap((stack) =>
        answers.has(stack.path) ? { ...stack, answers: answers.get(stack.path) } : [],
      );
    }
  }

  get configuration(): Configuration {
    return [...this.roots.values()].map(({ configuration }) => configuration);
  }

  instancesOf(roots: Iterable<string> = this.roots.keys()): Instance[] {
    return [...roots].flatMap((root) => this.roots.get(root)!.instances);
  }

  read(instances: readonly Instance[], planned?: StackConfiguration): Reading {
    const ordered = inPathOrder(instances);
    return { instances: ordered, model: readModel(ordered, planned, this.rootsMaking) };
  }

  /** The other roots in which a root finds something: by a data source, by a remote state, or by an ID or a name. */
  foundBy(root: string): string[] {
    const { instances, configuration } = this.roots.get(root)!;
    // A resource group says nothing of a network, and many roots share one.
    const found = instances
      .filter(({ type }) => type !== "azurerm_resource_group")
      .map(({ address }) => configuration.answers?.get(address)?.roots ?? []);
    readModel(instances, undefined, (pointer) => {
      found.push(this.rootsMaking(pointer));
      return found.at(-1)!;
    });
    return distinct(found.filter(({ length }) => length === 1).flat()).filter(
      (one) => one !== root && this.roots.has(one),
    );
  }

  /** The root that makes a pool's cluster. Empty when none does, or several could. */
  rootsOfCluster(pool: Instance): readonly string[] {
    const id = pool.arguments.get("kubernetes_cluster_id")?.term;
    const roots = this.rootsMaking({ id: textOf(id) ?? "", target: pendingOf(id)?.instance, from: pool });
    return roots.length === 1 ? roots : [];
  }

  private readonly rootsMaking: RootsMaking = ({ id, target, from }) => {
    if (target?.mode === "resource") return [target.stack];
    return this.makers.of(id, (target ?? from).stack).map(({ root }) => root);
  };

  /** A root that cannot be evaluated is left out of `answers`. */
  private answerLookUps(roots: readonly RootModule[]): { makers: Makers; answers: Map<string, Answers> } {
    const made = this.ofEach(roots, ({ instances }) => madeBy(instances));
    const readable = roots.filter(({ configuration }) => made.has(configuration.path));
    const states = new States(readable);
    const remoteStates = this.ofEach(readable, (root) =>
      lookUpsOf(
        root,
        ({ type }) => type === "terraform_remote_state",
        (lookUp) => ({ roots: states.readBy(lookUp) }),
      ),
    );
    const statesRead = new Map(Array.from(remoteStates, ([root, answers]) => [root, certainRoots(answers)]));
    const makers = new Makers([...made.values()].flat(), statesRead);
    const answers = this.ofEach(readable, (root) => {
      const byName = lookUpsOf(root, isFoundByName, (lookUp) =>
        answerOf(makers.of(idText(lookUp), lookUp.stack), lookUp),
      );
      return new Map([...byName, ...remoteStates.get(root.configuration.path)!]);
    });
    return { makers, answers };
  }

  /** Passes over a root that has been refused, or that this work refuses. */
  ofEach<T>(roots: Iterable<RootModule>, work: (root: RootModule) => T): Map<string, T> {
    const results = new Map<string, T>();
    for (const root of roots) {
      const { path } = root.configuration;
      try {
        if (!this.refusals.has(path)) results.set(path, work(root));
      } catch (error) {
        if (!(error instanceof RefusedInput)) throw error;
        this.refusals.set(path, error);
      }
    }
    return results;
  }
}

function lookUpsOf(
  root: RootModule,
  isOfKind: (lookUp: Instance) => boolean,
  answer: (lookUp: Instance) => Answer,
): Answers {
  const lookUps = root.instances.filter((one) => one.mode === "data" && !one.uncounted && isOfKind(one));
  return new Map(lookUps.map((one) => [one.address, answer(one)] as const).filter(([, { roots }]) => roots.length > 0));
}

/** A root's own resources, and those inside another, have no address to give. The model joins them by their IDs. */
function answerOf(makers: readonly Maker[], { stack }: Instance): Answer {
  const [first, rival] = makers;
  const isJoinedById = !rival && (first?.root === stack || first?.address === undefined);
  return { roots: isJoinedById ? [] : makers.map(({ root }) => root), address: first?.address };
}

function certainRoots(answers: Answers): string[] {
  return [...answers.values()].flatMap(({ roots }) => (roots.length === 1 ? roots : []));
}

function isAnswered({ answers: given = new Map() }: StackConfiguration, answers: Answers): boolean {
  return JSON.stringify([...given]) === JSON.stringify([...answers]);
}
