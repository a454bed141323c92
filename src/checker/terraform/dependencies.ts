import { cached } from "../../core/common/memoize";
import type { CalledModule } from "./call-tree";
import { bare, type Block, variableName } from "./configuration";
import type { InstanceBudget } from "./limits";
import { referencesIn, type Traversal, traversalOf } from "./references";

/** A node of the dependency graph: a block in one module call. Terraform orders whole blocks, not their instances. */
export class Vertex {
  constructor(
    readonly module: CalledModule,
    readonly block: Block,
    /**
     * A module call has two nodes. Its `start` comes before every block in the module, and the `whole` comes after them
     * all.
     */
    readonly part: "whole" | "start",
  ) {}
}

/** Which blocks of one root module wait for which, through the inputs and outputs of the modules that it calls. */
export class Dependencies {
  private readonly vertices = { whole: new Map<CalledModule, Vertices>(), start: new Map<CalledModule, Vertices>() };
  private readonly direct = new Map<Vertex, Set<Vertex>>();
  private readonly indirect = new Map<Vertex, Search>();

  constructor(private readonly budget: InstanceBudget) {}

  vertex(module: CalledModule, block: Block, part: Vertex["part"] = "whole"): Vertex {
    const ofModule = cached(this.vertices[part], module, (): Vertices => new Map());
    return cached(ofModule, block, () => {
      // The graph includes module calls that have no instances, and their number can grow exponentially with depth.
      // Each one counts against the limit on instances.
      if (part === "start") this.budget.spend(1, block.address, block.origin);
      return new Vertex(module, block, part);
    });
  }

  waitsFor(vertex: Vertex, other: Vertex): boolean {
    // Most questions are answered by depends_on, with no need to read a whole body.
    const listed = vertex.block.body.depends_on;
    if (vertex.module === other.module && Array.isArray(listed) && listed.includes(other.block.address)) return true;
    const next = (from: Vertex): Set<Vertex> => cached(this.direct, from, () => new Set(this.awaitedBy(from)));
    return cached(this.indirect, vertex, () => new Search(next(vertex), next)).finds(other);
  }

  /**
   * The blocks whose values a block receives, directly or through locals, variables and outputs.
   * @param seen The blocks that earlier calls found. They are left out of the result, and the result is added to the
   * set, so that inputs which many blocks share are visited only once.
   */
  inputsOf({ module, block }: Vertex, seen: Set<Vertex>): Set<Vertex> {
    const unseen = (vertices: Vertex[]): Vertex[] => vertices.filter((vertex) => !seen.has(vertex));
    const inputs = reach(unseen(this.mentionedIn(module, block.body)), (vertex) => unseen(this.passedOnBy(vertex)));
    for (const input of inputs) seen.add(input);
    return inputs;
  }

  private awaitedBy({ module, block, part }: Vertex): Vertex[] {
    const { body } = block;
    const start = module.caller ? [this.vertex(module.caller.module, module.caller.block, "start")] : [];
    const child = module.child(block);
    if (child && part === "whole") {
      return [this.vertex(module, block, "start"), ...child.configuration.blocks.map((one) => this.vertex(child, one))];
    }
    if (block.mode === "variable") return [...start, ...this.argumentFor(module, block)];
    const { depends_on: listed, ...rest } = body;
    return [
      ...start,
      ...this.mentionedIn(module, child ? [body.count, body.for_each] : rest),
      ...this.listedIn(module, listed),
    ];
  }

  /** In `depends_on`, naming a module's output makes the block wait for the whole module. */
  private listedIn(module: CalledModule, dependsOn: unknown): Vertex[] {
    return [dependsOn ?? []].flat().flatMap((item) => {
      const { root, keys } = traversalOf(bare(item));
      return this.resolve(module, { root, keys: root === "module" ? keys.slice(0, 1) : keys });
    });
  }

  private passedOnBy({ module, block }: Vertex): Vertex[] {
    if (block.mode === "local" || block.mode === "output") return this.mentionedIn(module, block.body.value);
    if (block.mode === "variable") return this.argumentFor(module, block);
    const child = module.child(block);
    const outputs = child?.configuration.blocks.filter(({ mode }) => mode === "output") ?? [];
    return outputs.map((output) => this.vertex(child!, output));
  }

  private argumentFor({ caller }: CalledModule, variable: Block): Vertex[] {
    if (!caller) return [];
    const argument = caller.block.body[variableName(variable)];
    const fromEach = referencesIn(argument).some(({ root }) => root === "each");
    return this.mentionedIn(caller.module, fromEach ? [argument, caller.block.body.for_each] : argument);
  }

  private mentionedIn(module: CalledModule, written: unknown): Vertex[] {
    return referencesIn(written).flatMap((traversal) => this.resolve(module, traversal));
  }

  private resolve(module: CalledModule, { root, keys }: Traversal): Vertex[] {
    const block = module.blocks.get(root === "data" ? `data.${keys[0]}.${keys[1]}` : `${root}.${keys[0]}`);
    if (!block) return [];
    const child = module.child(block);
    const isRepeated = (block.body.count ?? block.body.for_each) !== undefined;
    const output = child?.blocks.get(`output.${keys[isRepeated ? 2 : 1] ?? ""}`);
    return [child && output ? this.vertex(child, output) : this.vertex(module, block)];
  }
}

type Vertices = Map<Block, Vertex>;

/** A breadth-first search that goes only as far as each question needs, since a step may have a module parsed. */
class Search {
  private readonly reached: Set<Vertex>;
  /** An iterator over a set also visits what is added meanwhile. */
  private readonly unvisited: Iterator<Vertex, undefined>;

  constructor(
    first: Iterable<Vertex>,
    private readonly next: (vertex: Vertex) => Iterable<Vertex>,
  ) {
    this.reached = new Set(first);
    this.unvisited = this.reached.values();
  }

  finds(wanted: Vertex): boolean {
    while (!this.reached.has(wanted)) {
      const { value: vertex } = this.unvisited.next();
      if (!vertex) return false;
      for (const further of this.next(vertex)) this.reached.add(further);
    }
    return true;
  }
}

function reach(first: Iterable<Vertex>, next: (vertex: Vertex) => Iterable<Vertex>): Set<Vertex> {
  const reached = new Set(first);
  for (const vertex of reached) for (const further of next(vertex)) reached.add(further);
  return reached;
}
