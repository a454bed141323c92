import { isSymbolic } from "../../core/address/symbol";
import { cached } from "../../core/common/memoize";
import { rootName } from "../../core/common/root-path";
import type { Gap } from "../../core/model/gap";
import type { Resource } from "../../core/model/resource";
import { keyOf } from "../../core/model/resource-key";
import { Unknown } from "../../core/model/value";
import type { Instance } from "../terraform/instance";
import { gapAt, gapContextOf } from "./gaps";
import type { Pointer, RootsMaking } from "./pointers";
import type { Subscriptions } from "./subscriptions";

/** The properties of a resource outside the app that a user can declare. */
const DECLARABLE = new Set(["region", "address space", "DNS servers", "range", "route table", "routes"]);

/**
 * Builds the model of a resource that the app only refers to. `unknown` makes the value for a property that is not
 * known.
 */
export type ExternalResourceFactory<T> = (
  resource: Resource,
  unknown: (property: string) => Unknown,
  pointer: Pointer,
) => T;

/** The resources of one kind, so that every way of referring to one finds the same object. */
export class Registry<T extends Resource> {
  readonly all: T[] = [];
  private readonly byInstance = new Map<Instance, T>();
  private readonly byKey = new Map<string, T[]>();

  constructor(
    private readonly subscriptions: () => Subscriptions,
    private readonly rootsMaking: RootsMaking,
    private readonly noun: string,
    private readonly createExternal: ExternalResourceFactory<T>,
  ) {}

  add(resource: T, instance?: Instance): T {
    this.all.push(resource);
    if (instance) this.byInstance.set(instance, resource);
    cached(this.byKey, resource.key.text, (): T[] => []).push(resource);
    return resource;
  }

  of(instance: Instance): T | undefined {
    return this.byInstance.get(instance);
  }

  find(pointer: Pointer): T | undefined {
    const { target, id, from } = pointer;
    const direct = target && this.byInstance.get(target);
    if (direct) return direct;
    const key = keyOf(id);
    const named = this.byKey.get(key.text) ?? [];
    const [root, rival] = this.rootsMaking(pointer);
    const made = root === undefined ? named : named.filter((one) => one.managed && !rival && one.path.startsWith(root));
    if (root !== undefined && root !== from.stack && made[0]) return made[0];
    const isNear = ({ path }: T): boolean => path.startsWith(`${from.stack}/`);
    const candidates = made.length > 0 ? made : named.filter(({ managed }) => !managed);
    return this.subscriptions().choose(candidates, key, from, isNear)[0];
  }

  resolve(pointer: Pointer): T {
    return this.find(pointer) ?? this.add(this.describeExternal(pointer, this.createExternal));
  }

  describeExternal(pointer: Pointer, createExternal: ExternalResourceFactory<T>): T {
    const { path, fromConstruct } = (pointer.target ?? pointer.from).origin;
    const segments = pointer.id.split("/");
    const [group, last] = [segments[4], segments.at(-1)];
    const spelled = (part: string | undefined): string | undefined => (part && !isSymbolic(part) ? part : undefined);
    const label = spelled(last) ?? pointer.target?.address ?? "(unknown)";
    const holder = pointer.target ?? pointer.from;
    const lookup = holder.mode === "data" && !fromConstruct ? holder : undefined;
    const roots = this.rootsMaking(pointer);
    const unknown = (property: string): Unknown => {
      if (pointer.doubt) return pointer.doubt;
      const name = `${property} of ${this.noun} "${label}"`;
      if (roots.length > 1) {
        const explanation = `The root ${roots.map(rootName).join(" or ")} could make ${this.noun} "${label}", which leaves its ${property} unknown`;
        return new Unknown(path, explanation, false, [{ kind: "rival roots", name, ...gapContextOf(holder) }]);
      }
      const gap: Gap = lookup ? gapAt(lookup) : { kind: "declaration", name, ...gapContextOf(holder) };
      const lookedUp = lookup ? `, which ${lookup.address} refers to` : "";
      const explanation = `The ${gap.inApp ? "app" : "configuration"} does not hold the ${name}${lookedUp}`;
      return new Unknown(path, explanation, false, DECLARABLE.has(property) ? [gap] : []);
    };
    const resource = {
      path,
      label,
      fromConstruct,
      name: spelled(last) ?? unknown("name"),
      resourceGroup: spelled(group) ?? unknown("resource group"),
      key: keyOf(pointer.id),
      managed: false,
    };
    return createExternal(resource, unknown, pointer);
  }
}
