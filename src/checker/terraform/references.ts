import { parseTemplate } from "./expression/parser";
import { childrenOf, type Expression, type Step } from "./expression/syntax";
import { isRecord } from "./instance";

/** `module.net["a"].subnets[each.key].id` has the root `module` and the keys `net`, `a` and `subnets`. */
export interface Traversal {
  readonly root: string;
  readonly keys: readonly (string | number)[];
}

/** Nearly all that cdktf writes is of this form, which needs no parser. */
const PLAIN_REFERENCE = /^\$\{[a-zA-Z_][\w-]*(?:\.[a-zA-Z_][\w-]*)+\}$/;

/** Reads a chain of names, such as an entry of `depends_on`. An index ends it. */
export function traversalOf(text: string): Traversal {
  const keys = text.split("[", 1)[0]!.split(".");
  return traversal(keys.shift()!, keys);
}

/** `resource.TYPE.NAME` is Terraform's long form of `TYPE.NAME`. */
function traversal(root: string, keys: Traversal["keys"]): Traversal {
  const [type] = keys;
  return root === "resource" && typeof type === "string" ? { root: type, keys: keys.slice(1) } : { root, keys };
}

/**
 * The references in a value of Terraform JSON, in both branches of a conditional. A loop's own variables are left out.
 */
export function referencesIn(written: unknown): Traversal[] {
  const found: Traversal[] = [];
  const values = [written];
  for (const value of values) {
    if (typeof value === "string") {
      if (!value.includes("{")) continue;
      if (PLAIN_REFERENCE.test(value)) found.push(traversalOf(value.slice(2, -1)));
      else collect(parseTemplate(value), found);
    } else if (Array.isArray(value)) for (const item of value) values.push(item);
    else if (isRecord(value)) for (const key in value) values.push(key, value[key]);
  }
  return found;
}

// This uses a queue, because a long chain of operators makes a tree deep enough to overflow the stack.
function collect(whole: Expression, found: Traversal[]): void {
  const queue: [Expression, bound: readonly (string | undefined)[]][] = [[whole, []]];
  for (const [expression, bound] of queue) {
    const [head, steps] = expression.kind === "access" ? [expression.target, expression.steps] : [expression, []];
    if (head.kind === "name" && !bound.includes(head.name)) found.push(traversal(head.name, leadingKeys(steps)));
    const loop = expression.kind === "loop" ? expression : undefined;
    for (const child of childrenOf(expression)) {
      if (child === head && head.kind === "name") continue;
      queue.push([child, loop && child !== loop.collection ? [...bound, loop.keyName, loop.valueName] : bound]);
    }
  }
}

function leadingKeys(steps: readonly Step[]): (string | number)[] {
  const keys: (string | number)[] = [];
  for (const step of steps) {
    if (step === "splat") break;
    if (step.kind === "number") keys.push(Number(step.digits));
    else if (step.kind === "literal") keys.push(String(step.value));
    else break;
  }
  return keys;
}
