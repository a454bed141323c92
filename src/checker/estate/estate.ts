import { distinct } from "../../core/common/lists";
import { AZURE_PROVIDERS } from "../azure/azure-providers";
import type { Pointer, RootsMaking } from "../azure/pointers";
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

export interface Reach {
  /** The other roots in which it finds something. */
  readonly found: readonly string[];
  /** What no root is known to make. */
  readonly unanswered: readonly Pointer[];
}

/** Several root modules, in which each one's look-ups are answered by the others. */
export class Estate {
  /** The roots that can be evaluated, by their paths. */
  readonly roots: ReadonlyMap<string, RootModule>;
  /** Why each of the others cannot. */
  readonly refusals = new Map<string, RefusedInput>();
  readonly makers: Makers;

  /**
   * @param configuration Each root's path is a `rootPath`.
   * @param unread The paths of the roots whose files cannot be read.
   */
  constructor(
    configuration: Configuration,
    private readonly unread: readonly string[],
  ) {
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

  /** What a root refers to outside itself: by a data source, by a remote state, or by an ID or a name. */
  reachOf(root: string): Reach {
    const { instances, configuration } = this.roots.get(root)!;
    // A resource group says nothing of a network, and many roots share one.
    const lookUps = instances.filter(({ mode, type }) => mode === "data" && type !== "azurerm_resource_group");
    const answers = lookUps.map(({ address }) => configuration.answers?.get(address)?.roots ?? []);
    const unanswered: Pointer[] = [];
    readModel(instances, undefined, (pointer) => {
      const roots = this.rootsMaking(pointer);
      answers.push(roots);
      if (roots.length === 0) unanswered.push(pointer);
      return roots;
    });
    const found = distinct(answers.filter(({ length }) => length === 1).flat());
    return { found: found.filter((one) => one !== root && this.roots.has(one)), unanswered };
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
    const unread = [...this.unread, ...this.refusals.keys()];
    const states = new States(readable, unread);
    const remoteStates = this.ofEach(readable, (root) =>
      lookUpsOf(
        root,
        ({ type }) => type === "terraform_remote_state",
        (lookUp) => ({ roots: states.readBy(lookUp) }),
      ),
    );
    const statesRead = new Map(Array.from(remoteStates, ([root, answers]) => [root, certainRoots(answers)]));
    const makers = new Makers([...made.values()].flat(), statesRead, unread);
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
