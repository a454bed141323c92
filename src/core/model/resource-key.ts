import { isSymbolic, symbolFor } from "../address/symbol";

export { isSymbolic, symbolFor };

/**
 * An Azure resource ID as lower-case segments, for comparison. A part that is unknown at synth time is a placeholder
 * from `symbolFor`, which equals itself and might equal anything else.
 */
export interface ResourceKey {
  readonly subscription: string;
  /** Everything after the subscription; undefined when even the shape of the ID is unknown. */
  readonly segments: readonly string[] | undefined;
  /** Equal for equal `segments`. */
  readonly text: string;
}

/** The subscription of a provider that takes it from the environment. */
export const AMBIENT_SUBSCRIPTION = symbolFor("ambient");

export function keyOf(id: string): ResourceKey {
  const text = id.trim().toLowerCase();
  const parts = text.replace(/\/$/, "").split("/");
  const [subscription, segments] = [parts[2], parts.slice(3)];
  if (!text.startsWith("/subscriptions/") || !subscription) {
    return { subscription: symbolFor(text), segments: undefined, text };
  }
  return { subscription, segments, text: segments.join("/") };
}

export function inDifferentSubscriptions(a: ResourceKey, b: ResourceKey): boolean {
  return differ(a.subscription, b.subscription);
}

/** Whether `resource` is `scope` or lies below it; undefined when that turns on an unknown part. */
export function isWithin(resource: ResourceKey, scope: ResourceKey): boolean | undefined {
  if (!resource.segments || !scope.segments) return `${resource.text}/`.startsWith(`${scope.text}/`) || undefined;
  const { segments } = resource;
  if (inDifferentSubscriptions(resource, scope) || scope.segments.length > segments.length) return false;
  if (scope.segments.some((segment, at) => differ(segment, segments[at]!))) return false;
  return scope.segments.every((segment, at) => segment === segments[at]) || undefined;
}

/** Whether the two may turn out to be one resource. */
export function mayBeSame(a: ResourceKey, b: ResourceKey): boolean {
  return a.segments?.length === b.segments?.length && isWithin(a, b) !== false;
}

function differ(a: string, b: string): boolean {
  return a !== b && !isSymbolic(a) && !isSymbolic(b);
}
