import { groupBy, groupsOf } from "../../core/common/group";
import {
  AMBIENT_SUBSCRIPTION,
  inDifferentSubscriptions,
  isSymbolic,
  keyOf,
  mayBeSame,
  type ResourceKey,
} from "../../core/model/resource-key";
import { allAsAzurerm } from "../azure/azapi/adapter";
import { idText, TERRAFORM_TYPES } from "../azure/resource-ids";
import { type Instance, textOf } from "../terraform/instance";
import { isNearerTwin, mayAnswer } from "./kinship";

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
  /** By root, what it makes under a name that is not known. */
  private readonly unnamed: Map<string, Maker[]>;

  /**
   * @param statesRead For each root, the roots whose remote state it reads.
   * @param unread The roots that cannot be read.
   */
  constructor(
    readonly all: readonly Maker[],
    private readonly statesRead: ReadonlyMap<string, readonly string[]>,
    private readonly unread: readonly string[],
  ) {
    this.byKey = groupBy(all, ({ key }) => key.text);
    this.unnamed = groupBy(
      all.filter(({ key }) => isSymbolic(key.text)),
      ({ root }) => root,
    );
  }

  /** One maker for each root that could be meant. A root means its own resource before any other's. */
  of(id: string, asker: string): Maker[] {
    const key = keyOf(id);
    const possible = (this.byKey.get(key.text) ?? []).filter(
      (maker) => mayAnswer(maker.root, asker) && !inDifferentSubscriptions(maker.key, key),
    );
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
    const makers = groupsOf(likeliest, ({ root }) => root).map(([first]) => first);
    const [only, rival] = makers;
    if (!only || rival || only.root === asker || this.statesRead.get(asker)?.includes(only.root)) return makers;
    return [only, ...this.twinsOf(only, asker).map((root) => ({ root, key, address: undefined }))];
  }

  private twinsOf({ root, key }: Maker, asker: string): string[] {
    return [...this.unread, ...this.unnamed.keys()]
      .filter((other) => isNearerTwin(other, root, asker))
      .filter((twin) => this.unnamed.get(twin)?.some((maker) => mayBeSame(maker.key, key)) ?? true);
  }
}
