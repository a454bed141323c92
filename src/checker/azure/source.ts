import { groupBy } from "../../core/common/group";
import { isRootPath } from "../../core/common/root-path";
import type { AzureName, MalformedValue, NameKind } from "../../core/model/model";
import type { Element, Named, Resource } from "../../core/model/resource";
import { keyOf } from "../../core/model/resource-key";
import { ifKnown, Unknown } from "../../core/model/value";
import type { Arguments, Instance } from "../terraform/instance";
import { allAsAzurerm } from "./azapi/adapter";
import { Updates } from "./azapi/updates";
import { type FieldContext, Fields, isNonFinite, NOT_FINITE } from "./fields";
import { bareName } from "./formats";
import { gapAt } from "./gaps";
import { groupId, idText } from "./resource-ids";
import { Subscriptions } from "./subscriptions";

/** The instances of an app, as the readers of each resource type need them. */
export class Source implements FieldContext {
  readonly malformed = new Map<string, MalformedValue>();
  readonly names: AzureName[] = [];
  readonly subscriptions: Subscriptions;
  private readonly updates: Updates | undefined;
  private readonly byType: Map<string, Instance[]>;
  private readonly lookups: Map<string, Instance[]>;
  private receiversInOtherRoots: Map<Instance, Instance> | undefined;
  private readonly byPath = new Map<string, Instance>();

  constructor(instances: readonly Instance[]) {
    this.lookups = groupBy(
      instances.filter(({ mode }) => mode === "data"),
      ({ type }) => type,
    );
    for (const instance of instances) {
      if (instance.mode === "resource") this.byPath.set(instance.origin.path, instance);
    }
    this.subscriptions = new Subscriptions(instances);
    const usesAzapi = instances.some(({ type }) => type.startsWith("azapi_"));
    const all = allAsAzurerm(instances);
    this.updates = usesAzapi ? new Updates(all, this.subscriptions) : undefined;
    this.byType = groupBy(
      [...all, ...(this.updates?.added ?? [])].filter(({ mode }) => mode === "resource" || mode === "fact"),
      ({ type }) => type,
    );
  }

  /** The resources or facts of the given types. */
  each(...types: string[]): Fields[] {
    return types
      .flatMap((type) => this.byType.get(type) ?? [])
      .map((instance) => {
        const fields = new Fields(this, instance);
        const count = fields.term("count");
        if (isNonFinite(count)) fields.refuse("kind", "count", count, NOT_FINITE);
        return fields;
      });
  }

  argumentsOf(instance: Instance, before = instance.arguments): Arguments {
    return this.updates?.appliedTo(instance, before) ?? before;
  }

  /** A module or azapi resource that the checks cannot read, and that receives the instance by reference or by ID. */
  receiverOf(instance: Instance): Instance | undefined {
    const receiver = instance.unreadableReceiver() ?? this.updates?.unreadWriterOf(instance);
    return receiver ?? (this.receiversInOtherRoots ??= this.findReceiversOfLookUps()).get(instance);
  }

  /** What receives a data source also receives the resources of another root module that it stands for. */
  private findReceiversOfLookUps(): Map<Instance, Instance> {
    const received = [...this.lookups.values()].flat().flatMap((lookUp) => {
      const receiver = isRootPath(lookUp.stack) ? lookUp.unreadableReceiver() : undefined;
      return receiver ? lookUp.lookedUp().map((resource) => [resource, receiver] as const) : [];
    });
    return new Map(received);
  }

  dataSources(...types: string[]): Instance[] {
    return types.flatMap((type) => this.lookups.get(type) ?? []);
  }

  /** Reads the name of something that the app creates, and records it for the naming rules. */
  named(fields: Fields, kind: NameKind, parent: string): Named {
    return this.recorded(nameOf(fields), kind, parent);
  }

  /** Reads what every resource in a resource group has. */
  resource(fields: Fields, kind: NameKind, parent = groupId(fields.instance)): Resource {
    return this.recorded(resourceOf(fields), kind, parent);
  }

  private recorded<T extends Named>(named: T, kind: NameKind, parent: string): T {
    const { path, fromConstruct, name, label } = named;
    this.subscriptions.noteName(named, kind, parent);
    this.names.push({ path, fromConstruct, name, label, kind, parent: parent.toLowerCase() });
    return named;
  }

  /** Set when the resource is passed to a module out of view or to an azapi type that is not read, which may attach anything to it. */
  outsideInfluence({ path, label }: Named): Unknown | undefined {
    const instance = this.byPath.get(path);
    const receiver = instance && this.receiverOf(instance);
    if (!receiver) return undefined;
    const explanation = `"${label}" is passed to ${receiver.address}, which the checks cannot read`;
    return new Unknown(path, explanation, false, receiver.mode === "module" ? [gapAt(receiver)] : []);
  }

  waitsFor(instance: Instance): (element: Element) => boolean {
    return ({ path }) => {
      const other = this.byPath.get(path);
      return !other || instance.waitsFor(other);
    };
  }
}

export function nameOf(fields: Fields): Named {
  const name = fields.required("name", bareName);
  const { origin, address } = fields.instance;
  return { path: origin.path, fromConstruct: origin.fromConstruct, name, label: ifKnown(name) ?? address };
}

/** The key under which the children of this resource are compared for duplicate names. */
export function parentKey({ key, path }: Resource): string {
  return `${key.text} ${path}`;
}

export function resourceOf(fields: Fields): Resource {
  const resourceGroup = fields.required("resource_group_name", bareName);
  return { key: keyOf(idText(fields.instance)), resourceGroup, managed: true, ...nameOf(fields) };
}
