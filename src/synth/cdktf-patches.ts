// The only file that replaces cdktf's methods or touches its private fields. Each patch says why no public hook
// serves. The apps in test/package/consumer pin them all, on cdktf and on cdktn.
import {
  App,
  type IResolvable,
  type TerraformAsset,
  TerraformElement,
  type TerraformResource,
  TerraformStack,
} from "cdktf";
import type { IConstruct } from "constructs";

/** The two forms in which cdktf writes a stack. */
export type Syntax = "json" | "hcl";

/** What one element adds to its stack's file. */
export type Fragment = Record<string, unknown>;

/** What `addOverride` has put at a path of a stack or an element. cdktf has no getter for it. */
export function overrideAt(construct: IConstruct, ...path: string[]): unknown {
  return ["rawOverrides", ...path].reduce<unknown>(
    (value, key) => (value as Record<string, unknown> | null | undefined)?.[key],
    construct,
  );
}

/** Where an asset, such as a local module, is copied from. cdktf gives only where a synth will copy it to. */
export function sourcePathOf(asset: TerraformAsset): string {
  return (asset as unknown as { sourcePath: string }).sourcePath;
}

/**
 * The expression and the stack that a reference token points at. cdktf reveals the stack only by adding remote state
 * and outputs to the app, which reading must not do.
 */
export function targetOfReference(token: IResolvable): { expression: string; stack: TerraformStack } | undefined {
  const { identifier, originStack } = token as { identifier?: string; originStack?: TerraformStack };
  return originStack && { expression: identifier!, stack: originStack };
}

/**
 * Runs `read`, and then lets the app's elements choose their logical ids again. cdktf remembers an id the first time
 * that it is read, and ignores a later `overrideLogicalId`. The resource would get another address than the deployed one.
 */
export function withoutFixingLogicalIds<Result>(app: IConstruct, read: () => Result): Result {
  const elements = app.node.findAll().filter((construct) => TerraformElement.isTerraformElement(construct));
  const before = elements.map((element) => {
    const { _friendlyUniqueId, _fqnToken } = element as unknown as Record<string, unknown>;
    return { _friendlyUniqueId, _fqnToken };
  });
  try {
    return read();
  } finally {
    elements.forEach((element, at) => Object.assign(element, before[at]));
  }
}

/**
 * Has `choose` give the element's logical id each time that it is read. `overrideLogicalId` takes a fixed id, but this
 * one depends on constructs that may not exist yet. Returns a getter of the id that the element would otherwise have.
 */
export function chooseLogicalIdLate(element: TerraformElement, choose: () => string | undefined): () => string {
  const ownId = (): string =>
    Reflect.get(Object.getPrototypeOf(element) as object, "friendlyUniqueId", element) as string;
  Object.defineProperty(element, "friendlyUniqueId", { get: () => choose() ?? ownId() });
  return ownId;
}

/**
 * Has a stack give an element the logical id that it would have at another place. `overrideLogicalId` would need a call
 * for each element, before anything refers to it, and would bypass a stack's own `allocateLogicalId`.
 * @param idsOf The ids that lead from the stack to that place. Undefined for an element that keeps its own.
 */
export function allocateLogicalIdsAt(
  stack: TerraformStack,
  idsOf: (construct: IConstruct) => string[] | undefined,
): void {
  const allocate = stack.getLogicalId.bind(stack);
  const placed = (construct: IConstruct, scope: IConstruct, id: string): IConstruct => {
    const standIn = Object.create(construct) as IConstruct;
    const place = { id, scope, path: `${scope.node.path}/${id}`, scopes: [...scope.node.scopes, standIn] };
    const node = Object.create(construct.node, Object.getOwnPropertyDescriptors(place)) as unknown;
    return Object.assign(standIn, { node });
  };
  stack.getLogicalId = (element) => {
    const ids = TerraformElement.isTerraformElement(element) ? idsOf(element) : undefined;
    const standIn = ids?.reduce<IConstruct>((scope, id) => placed(element as TerraformElement, scope, id), stack);
    return allocate((standIn as TerraformElement | undefined) ?? element);
  };
}

const unwrappedWriters = new WeakMap<TerraformElement, () => unknown>();

/**
 * Puts `wrapper` around the element's output, in both syntaxes. An aspect could not do this: it runs before the user's
 * later aspects, never for `NetworkReport`, and what it sets is lost when the user sets `lifecycle` or `dependsOn`.
 * Call it once for an element.
 */
export function wrapOutput(
  element: TerraformElement,
  wrapper: (write: () => Fragment, syntax: Syntax) => Fragment,
): void {
  const json = element.toTerraform.bind(element) as () => Fragment;
  const hcl = element.toHclTerraform.bind(element) as () => Fragment;
  unwrappedWriters.set(element, json);
  element.toTerraform = () => wrapper(json, "json");
  element.toHclTerraform = () => wrapper(hcl, "hcl");
}

/**
 * Lets `revise` change the arguments that a binding writes, in both syntaxes and before the user's overrides. A subclass
 * could do that too, but would have to load its binding with the library.
 */
export function reviseArguments(
  resource: TerraformResource,
  revise: (written: Fragment, syntax: Syntax) => Fragment,
): void {
  const writers = resource as unknown as Record<"synthesizeAttributes" | "synthesizeHclAttributes", () => Fragment>;
  const json = writers.synthesizeAttributes.bind(resource);
  const hcl = writers.synthesizeHclAttributes.bind(resource);
  writers.synthesizeAttributes = () => revise(json(), "json");
  writers.synthesizeHclAttributes = () => revise(hcl(), "hcl");
}

/** The element's JSON without the changes that `wrapOutput` makes to it. */
export function unwrappedJsonOf(element: TerraformElement): unknown {
  return unwrappedWriters.has(element) ? unwrappedWriters.get(element)!() : element.toTerraform();
}

/**
 * The last JSON that a stack makes during `write`. Making it again would nearly double the cost of the checks, and the
 * written file has lost NaN and Infinity, which they must refuse.
 */
export function captureJson(stack: TerraformStack, write: () => void): Fragment | undefined {
  let json: Fragment | undefined;
  const own = Object.getOwnPropertyDescriptor(stack, "toTerraform");
  const toTerraform = stack.toTerraform.bind(stack);
  stack.toTerraform = () => (json = toTerraform() as Fragment);
  try {
    write();
    return json;
  } finally {
    if (own) Object.defineProperty(stack, "toTerraform", own);
    else Reflect.deleteProperty(stack, "toTerraform");
  }
}

/**
 * Puts `wrapper` around the synth of every app. cdktf has no hook for the start of a synth, or for its failure. It
 * patches the class and not one app, because jsii calls `App.prototype.synth.call(app)`.
 */
export function wrapAppSynth(wrapper: (app: App, synth: () => void) => void): void {
  const synth = Reflect.get(App.prototype, "synth");
  App.prototype.synth = function (this: App): void {
    wrapper(this, () => synth.call(this));
  };
}

/**
 * Calls `hook` before any stack is validated. cdktf has no hook for a new stack, and `Testing.synth` runs neither the
 * app's aspects nor its validations, so nothing else reaches a stack that is made after `NetworkChecks.attach(app)`.
 */
export function beforeStackValidation(hook: (stack: TerraformStack) => void): void {
  const validate = Reflect.get(TerraformStack.prototype, "runAllValidations");
  TerraformStack.prototype.runAllValidations = function (this: TerraformStack): void {
    hook(this);
    validate.call(this);
  };
}
