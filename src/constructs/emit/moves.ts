// A construct's path decides its resources' Terraform addresses, and many of their Azure names. One that has moved goes
// on deriving them from its earlier path. `moved` blocks would not do: they keep no name, and cdktf names the outputs
// that other stacks read after the addresses.
import { TerraformElement, TerraformResource, TerraformStack } from "cdktf";
import type { Construct, IConstruct } from "constructs";
import { groupsOf } from "../../core/common/group";
import { wrongType } from "../../synth/arguments";
import { allocateLogicalIdsAt } from "../../synth/cdktf-patches";
import { perPass } from "../../synth/per-pass";
import { cleanText } from "../input/clean";
import { isDeferred } from "../wiring/known-values";

/** For each construct that has moved, the ids that led to it from its stack. */
const formerIds = new WeakMap<IConstruct, readonly string[]>();
const stacksWithMoves = new WeakSet<TerraformStack>();

/** Call it before the construct has any child. */
export function declareMove(construct: Construct, movedFrom: string | undefined): void {
  if (movedFrom === undefined) return;
  const stack = TerraformStack.of(construct);
  const ids = cleanFormerPath(movedFrom, stack);
  const [problem] = clashesOfPath(construct, ids);
  if (problem) throw new Error(problem);
  formerIds.set(construct, ids);
  construct.node.addValidation({ validate: () => clashesOf(construct, ids) });
  if (stacksWithMoves.has(stack)) return;
  stacksWithMoves.add(stack);
  allocateLogicalIdsAt(stack, idsIfMoved);
}

/** The path that addresses and names are derived from: the construct's own, unless it or a scope of it has moved. */
export function deployedPath(construct: IConstruct): string {
  const ids = idsIfMoved(construct);
  return ids ? [TerraformStack.of(construct).node.path, ...ids].join("/") : construct.node.path;
}

/** The id that the construct had before it moved. Undefined when it has not. */
export function formerId(construct: IConstruct): string | undefined {
  return formerIds.get(construct)?.at(-1);
}

function idsIfMoved(construct: IConstruct): string[] | undefined {
  const below: string[] = [];
  for (let scope: IConstruct | undefined = construct; scope; scope = scope.node.scope) {
    const former = formerIds.get(scope);
    if (former) return [...former, ...below.reverse()];
    below.push(scope.node.id);
  }
  return undefined;
}

function cleanFormerPath(given: string, stack: TerraformStack): string[] {
  const path = cleanText("movedFrom", given, "shop");
  const ids = path.replace(/^\.?\/|\/$/g, "").split("/");
  if (isDeferred(path) || ids.some((id) => ["", ".", ".."].includes(id))) {
    throw wrongType(
      "movedFrom",
      path,
      'the construct\'s earlier path below its stack, as a literal such as "team/shop"',
    );
  }
  // Findings show whole paths, and cdktf those of resources. One copied from there would plan to destroy the construct.
  const prefix = `${stack.node.path}/`;
  const meant = (path.startsWith(prefix) ? path.slice(prefix.length) : path).replace(/\/Default$/, "");
  if (meant === path || path.startsWith("./")) return ids;
  throw new Error(
    `movedFrom is "${path}", which holds the stack's or a resource's id. Write "${meant}", or "./${path}" if constructs in the stack had just those ids.`,
  );
}

/** A wrapper may take over the id of what it wraps. */
function clashesOfPath(construct: IConstruct, ids: readonly string[]): string[] {
  const stack = TerraformStack.of(construct);
  const holder = ids.reduce<IConstruct | undefined>((scope, id) => scope?.node.tryFindChild(id), stack);
  const from = `${construct.node.path} has movedFrom "${ids.join("/")}"`;
  if (holder === construct) return [`${from}, which is where it is now. Give its earlier path, or remove movedFrom.`];
  if (!holder || idsIfMoved(holder) || construct.node.scopes.includes(holder)) return [];
  return [`${from}, but ${holder.node.path} is still there. Remove that construct, or give it another id.`];
}

function clashesOf(construct: IConstruct, ids: readonly string[]): string[] {
  const ofPath = clashesOfPath(construct, ids);
  if (ofPath.length > 0) return ofPath;
  const isOwn = (element: IConstruct): boolean => element.node.scopes.includes(construct);
  const twins = twinsIn(TerraformStack.of(construct)).find((same) => same.some(isOwn));
  if (!twins) return [];
  const paths = twins.map(({ node }) => node.path).join(" and ");
  return [
    `With movedFrom "${ids.join("/")}" on ${construct.node.path}, ${paths} would be one resource. Give each construct its own earlier path.`,
  ];
}

/** cdktf would merge two blocks of one address without a word. */
const twinsIn = perPass((stack: TerraformStack) => {
  const elements = stack.node.findAll().filter((construct) => TerraformElement.isTerraformElement(construct));
  return groupsOf(elements, blockOf).filter(({ length }) => length > 1);
});

/** Different paths may give one address, since cdktf leaves "Default" and punctuation out. */
function blockOf(element: TerraformElement): string {
  const type = (element as Partial<TerraformResource>).terraformResourceType ?? element.constructor.name;
  return `${TerraformResource.isTerraformResource(element)} ${type} ${element.friendlyUniqueId}`;
}
