import type { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import type { TerraformProvider, TerraformStack } from "cdktf";
import { isDeferred } from "../wiring/known-values";

export function azureProviders(stack: TerraformStack): TerraformProvider[] {
  return stack.allProviders().filter(({ terraformResourceType }) => terraformResourceType === "azurerm");
}

/** The subscription of a provider, or of the stack's default one, where it is a literal. */
export function subscriptionOf(stack: TerraformStack, provider: TerraformProvider | undefined): string | undefined {
  const chosen = provider ?? azureProviders(stack).find(({ alias }) => alias === undefined);
  const id = (chosen as Partial<AzurermProvider> | undefined)?.subscriptionId;
  return id === undefined || isDeferred(id) ? undefined : id.toLowerCase();
}

/**
 * The provider of stack `to` that does the job of one of stack `from`: one for the same subscription, or else one with
 * the same alias that names no other subscription.
 */
export function matchingProvider(
  from: TerraformStack,
  provider: TerraformProvider | undefined,
  to: TerraformStack,
): TerraformProvider | undefined {
  const wanted = subscriptionOf(from, provider);
  const candidates = azureProviders(to);
  return (
    candidates.find((other) => wanted !== undefined && subscriptionOf(to, other) === wanted) ??
    candidates.find((other) => other.alias === provider?.alias && !(wanted && subscriptionOf(to, other)))
  );
}

/** Whether nothing says which of another stack's subscriptions a provider is for. */
export function isAmbiguousIn(
  from: TerraformStack,
  provider: TerraformProvider | undefined,
  to: TerraformStack,
): boolean {
  if (provider?.alias !== undefined || subscriptionOf(from, provider) !== undefined) return false;
  // Two default providers that name no subscription both have the environment's.
  if (subscriptionOf(to, undefined) === undefined) return false;
  return new Set(azureProviders(to).map((other) => subscriptionOf(to, other))).size > 1;
}
