// The resources in view that an update may be aimed at, found by their Azure IDs.
import type { ResourceKind } from "../../../core/address/resource-id";
import { isSymbolic, symbolFor } from "../../../core/address/symbol";
import { groupBy } from "../../../core/common/group";
import { cached } from "../../../core/common/memoize";
import { inDifferentSubscriptions, keyOf, mayBeSame, type ResourceKey } from "../../../core/model/resource-key";
import { type Instance, textOf } from "../../terraform/instance";
import { idByName, idText, TERRAFORM_TYPES } from "../resource-ids";
import type { Subscriptions } from "../subscriptions";
import { childResourceId, parentIdOf } from "./ids";
import { type AzureKind, SUBNET, VNET } from "./kinds";

export interface UpdateTarget {
  readonly id: string;
  readonly key: ResourceKey;
  readonly instance: Instance;
  /** Set for a child that is a block of the instance. */
  readonly inline?: { readonly block: string; readonly index: number };
}

/** The types of the facts that constructs declare for a subnet or a VNet that has no azurerm resource. */
const FACTS = new Map([
  [SUBNET, ["deployed_subnet", "declared_subnet"]],
  [VNET, ["declared_network"]],
]);

interface Index {
  readonly all: readonly UpdateTarget[];
  readonly byKey: ReadonlyMap<string, readonly UpdateTarget[]>;
  readonly byParent: ReadonlyMap<string, readonly UpdateTarget[]>;
  readonly byInstance: ReadonlyMap<Instance | undefined, readonly UpdateTarget[]>;
}

export class UpdateTargets {
  private readonly byType: Map<string, Instance[]>;
  private readonly indexes = new Map<AzureKind, Index>();

  constructor(
    instances: readonly Instance[],
    private readonly subscriptions: Subscriptions,
  ) {
    this.byType = groupBy(instances, ({ type }) => type);
  }

  /** The ID under which a reference's target is found here. */
  idOf(kind: AzureKind, instance: Instance): string | undefined {
    return this.index(kind).byInstance.get(instance)?.[0]?.id;
  }

  /**
   * The targets that have this ID. One Azure resource may appear several times, such as a resource and a data source
   * for it.
   */
  at(kind: AzureKind, id: string, from: Instance): UpdateTarget[] {
    const key = keyOf(withAzureType(id, kind));
    return this.subscriptions.choose(
      this.index(kind).byKey.get(key.text) ?? [],
      key,
      from,
      ({ instance }) => instance.stack === from.stack,
    );
  }

  /** The targets that may turn out to have this ID once its unknown parts are known. */
  possiblyAt(kind: AzureKind, id: string): UpdateTarget[] {
    const key = keyOf(id);
    return this.index(kind).all.filter((target) => mayEqual(target.key, key));
  }

  childrenOf(kind: AzureKind, parentId: string): UpdateTarget[] {
    const key = keyOf(parentId);
    return (this.index(kind).byParent.get(key.text) ?? []).filter((one) => !inDifferentSubscriptions(one.key, key));
  }

  private index(kind: AzureKind): Index {
    return cached(this.indexes, kind, () => {
      const all = [...this.standalone(kind), ...this.inline(kind)];
      return {
        all,
        byKey: groupBy(all, ({ key }) => key.text),
        byParent: groupBy(all, ({ id }) => keyOf(parentIdOf(id)).text),
        byInstance: groupBy(all, ({ instance, inline }) => (inline ? undefined : instance)),
      };
    });
  }

  private standalone(kind: AzureKind): UpdateTarget[] {
    return [kind.terraformType, ...(FACTS.get(kind) ?? [])]
      .flatMap((type) => this.byType.get(type) ?? [])
      .map((instance) => {
        const id = azureIdOf(instance, kind);
        return { id, key: keyOf(id), instance };
      });
  }

  private inline(kind: AzureKind): UpdateTarget[] {
    const block = kind.parent?.block;
    if (!block) return [];
    return this.index(kind.parent.kind).all.flatMap(({ id: parentId, instance }) =>
      instance.arguments.blocks(block).map((args, index) => {
        const id = childResourceId(parentId, kind, textOf(args.get("name")?.term) ?? symbolFor(`${block} ${index}`));
        return { id, key: keyOf(id), instance, inline: { block, index } };
      }),
    );
  }
}

function azureIdOf(instance: Instance, kind: AzureKind): string {
  const { parent } = kind;
  if (!parent || kind === SUBNET || instance.uncounted) return withAzureType(idText(instance), kind);
  const [parentKind] = Object.entries(TERRAFORM_TYPES).find(([, type]) => type === parent.kind.terraformType)!;
  const parentId =
    textOf(instance.attribute(parent.idArgument)) ??
    idByName(instance, parent.nameArgument ?? parent.idArgument, parentKind as ResourceKind);
  return childResourceId(parentId, kind, textOf(instance.attribute("name")) ?? symbolFor(instance.origin.path));
}

/** For most azurerm types, the predicted ID has the Terraform type where Azure's type belongs. This puts Azure's in. */
function withAzureType(id: string, { terraformType, azureType }: AzureKind): string {
  return id.replace(`/providers/other/${terraformType}/`, `/providers/${azureType}/`);
}

function mayEqual(a: ResourceKey, b: ResourceKey): boolean {
  if (a.segments && b.segments) return mayBeSame(a, b);
  // Below a parent that is unknown, the last name may still tell them apart.
  const names = [a, b].map(({ text }) => text.split("/").at(-1)!);
  return names.some(isSymbolic) || names[0] === names[1];
}
