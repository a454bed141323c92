import { normalizeRegion } from "../../core/address/region";
import { type Instance, isList, Opaque, type ProviderKnowledge, type Term } from "../terraform/instance";
import { asAzurerm, computedByAzapi } from "./azapi/adapter";
import { hasUnreadEffect } from "./azapi/requests";
import { inlineSubnets } from "./inline-subnets";
import { predictId, subscriptionId, subscriptionOf, TERRAFORM_TYPES } from "./resource-ids";
import { secretPlaceholder } from "./secrets";

const CLIENT_CONFIGS = ["azurerm_client_config", "azurerm_subscription", "azapi_client_config"];

/** What the azurerm and azapi providers do that a configuration does not show. */
export const AZURE_PROVIDERS: ProviderKnowledge = {
  computed(instance, name, written) {
    const secret = written !== undefined && secretPlaceholder(instance, name);
    if (secret) return secret;
    if (written === undefined && CLIENT_CONFIGS.includes(instance.type) && name.startsWith("subscription_")) {
      return ownSubscription(instance, name);
    }
    if (!instance.type.startsWith("azurerm_")) return computedByAzapi(instance, name);
    if (name === "id") return idOf(instance);
    // In azurerm 5, a subnet exports what its write-only arguments attach.
    if (instance.type === TERRAFORM_TYPES.subnet && /^(route_table|network_security_group)_id$/.test(name)) {
      return instance.arguments.get(`${name}_wo`)?.term;
    }
    if (name === "location" && typeof written === "string") return normalizeRegion(written);
    if (instance.type !== TERRAFORM_TYPES.vnet) return undefined;
    if (name === "subnet") return inlineSubnets(instance);
    // `address_space` is a set, which Terraform sorts.
    const isRanges = name === "address_space" && isList(written) && written.every((item) => typeof item === "string");
    return isRanges ? written.toSorted() : undefined;
  },
  isUnreadable: hasUnreadEffect,
};

/** The data sources in `CLIENT_CONFIGS` return their provider's subscription, from which people build resource IDs. */
function ownSubscription(instance: Instance, attribute: string): Term | undefined {
  if (instance.mode !== "data") return undefined;
  const text = attribute === "subscription_id" ? subscriptionOf(instance.provider()) : subscriptionId(instance);
  const pending = { instance, attribute };
  return new Opaque(`the data source ${instance.address}`, text, { pending, sources: [pending] });
}

function idOf(instance: Instance): Term | undefined {
  // The ID of an association is its subnet's ID. People refer to it to make a cluster wait for the association.
  if (/^azurerm_subnet_\w+_association$/.test(instance.type)) return instance.attribute("subnet_id");
  const text = predictId(instance);
  const pending = { instance: asAzurerm(instance), attribute: "id" };
  return text === undefined ? undefined : new Opaque(`${instance.address}.id`, text, { pending, sources: [pending] });
}
