import { groupBy, groupsOf } from "../../core/common/group";
import { AMBIENT_SUBSCRIPTION, inDifferentSubscriptions, keyOf, type ResourceKey } from "../../core/model/resource-key";
import { allAsAzurerm } from "../azure/azapi/adapter";
import { idText, TERRAFORM_TYPES } from "../azure/resource-ids";
import { type Instance, textOf } from "../terraform/instance";

/** The types whose name and resource group say which one is meant. A child, such as a pool, has a parent's name too. */
const FOUND_BY_NAME = new Set([
  ...Object.values(TERRAFORM_TYPES),
  "azurerm_resource_group",
  "azurerm_public_ip",
  "azurerm_public_ip_prefix",
  "azurerm_key_vault",
  "azurerm_container_registry",
  "azurerm_storage_account",
  "azurerm_network_interface",
  "azurerm_lb",
  "azurerm_private_dns_resolver",
  "azurerm_virtual_network_gateway",
]);

export interface Maker {
  readonly root: string;
  readonly key: ResourceKey;
  /** Undefined for what is written inside another resource, such as an inline subnet. */
  readonly address: string | undefined;
}

export function isFoundByName({ type }: Instance): boolean {
  return FOUND_BY_NAME.has(type);
}

/** What one root makes that another could look up. */
export function madeBy(instances: readonly Instance[]): Maker[] {
  const resources = allAsAzurerm(instances).filter((one) => one.mode === "resource" && isFoundByName(one));
  // A child in an azapi body has the address of its parent, which comes first.
  const mains = new Set(groupsOf(resources, ({ address }) => address).map(([main]) => main));
  return resources.flatMap((resource) => {
    const [root, id] = [resource.stack, idText(resource)];
    const subnets = resource.type === TERRAFORM_TYPES.vnet ? resource.arguments.blocks("subnet") : [];
    return [
      { root, key: keyOf(id), address: mains.has(resource) ? resource.address : undefined },
      ...subnets.map((subnet) => {
        return { root, key: keyOf(`${id}/subnets/${textOf(subnet.get("name")?.term)}`), address: undefined };
      }),
    ];
  });
}

/** Says which root makes the resource that an ID names. */
export class Makers {
  private readonly byKey: Map<string, Maker[]>;

  /** @param statesRead For each root, the roots whose remote state it reads. */
  constructor(
    makers: readonly Maker[],
    private readonly statesRead: ReadonlyMap<string, readonly string[]>,
  ) {
    this.byKey = groupBy(makers, ({ key }) => key.text);
  }

  /** One maker for each root that could be meant. A root means its own resource before any other's. */
  of(id: string, asker: string): Maker[] {
    const key = keyOf(id);
    const possible = (this.byKey.get(key.text) ?? []).filter((maker) => !inDifferentSubscriptions(maker.key, key));
    const preferences: ((maker: Maker) => boolean)[] = [
      // Each root may be run with another ARM_SUBSCRIPTION_ID, so two that name no subscription need not share one.
      (maker) => maker.key.subscription === key.subscription && key.subscription !== AMBIENT_SUBSCRIPTION,
      ({ root }) => root === asker,
      ({ root }) => this.statesRead.get(asker)?.includes(root) ?? false,
    ];
    const likeliest = preferences.reduce(
      (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
      possible,
    );
    return groupsOf(likeliest, ({ root }) => root).map(([first]) => first);
  }
}
