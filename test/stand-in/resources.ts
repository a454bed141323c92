import { notFound } from "./arm-error";
import { fillInDefaults } from "./defaults";
import { assignSubnetRanges, assignVnetRanges } from "./defaults/ipam";
import { delegateToAks } from "./defaults/network";
import { InlineChildren, splitInlineChildren, withInlineChildren } from "./inline-children";
import { checkBastionSubnets, checkGatewayNotShared, checkGateways, checkNotInUse, checkWrite } from "./preconditions";
import { Kind, kindOf, nameOf, sameId } from "./resource-id";
import { Json, Resource, Store } from "./store";
import { resourcesInTemplate } from "./template";

/** What exists in the stand-in, across all subscriptions. Tests and the provider change it under the same rules. */
export class Resources {
  private readonly store = new Store();

  has(id: string): boolean {
    return this.store.get(id) !== undefined;
  }

  get(id: string): Resource {
    const resource = this.store.get(id);
    if (!resource) throw notFound(id);
    return structuredClone(withInlineChildren(resource, this.store));
  }

  list(kind?: Kind): Resource[] {
    return this.store.all(kind).map(({ id }) => this.get(id));
  }

  ids(kind?: Kind): string[] {
    return this.store.all(kind).map(({ id }) => id);
  }

  put(id: string, body: Json): Resource {
    this.change(() => this.write(id, structuredClone(body)));
    return this.get(id);
  }

  /** Replaces the given top-level fields and the given `properties`, and keeps the rest. */
  patch(id: string, changes: Json): Resource {
    const current = this.get(id);
    return this.put(id, { ...current, ...changes, properties: { ...current.properties, ...changes.properties } });
  }

  /** Azure keeps the record of a deployment that failed, with what was asked for and nothing that came of it. */
  recordFailedDeployment(id: string, body: Json): void {
    const properties = { ...structuredClone(body.properties), provisioningState: "Failed" };
    this.store.set({ ...body, id, name: nameOf(id), properties });
  }

  delete(id: string): void {
    this.change(() => this.remove(id));
  }

  /** A gateway or Bastion can be broken from a rule, a route or a subnet, so every change is judged by what it leaves. */
  private change(apply: () => void): void {
    this.store.atomically(() => {
      apply();
      checkGateways(this.store);
      checkBastionSubnets(this.store);
    });
  }

  private remove(id: string): void {
    checkNotInUse(id, this.store);
    checkGatewayNotShared(id, this.store);
    this.store.deleteWithDescendants(id);
  }

  private write(id: string, body: Json): void {
    const isUpdate = this.has(id);
    const { properties, children } = splitInlineChildren(id, body.properties ?? {});
    const resource: Resource = { ...body, id, name: nameOf(id), properties };

    // The checks of a write need its ranges.
    if (kindOf(id) === "virtualNetworks") assignVnetRanges(resource, this.store);
    if (kindOf(id) === "subnets") assignSubnetRanges(resource, this.store);
    checkWrite(resource, this.store);
    fillInDefaults(resource, this.store);
    this.store.set(resource);

    if (kindOf(id) === "agentPools" && properties.podSubnetID) {
      this.store.set(delegateToAks(this.store.get(properties.podSubnetID)!));
    }
    if (kindOf(id) === "deployments") {
      for (const made of resourcesInTemplate(id, properties)) this.write(made.id, made);
    }
    // Once a cluster exists, its pools are added and removed only through their own IDs.
    if (kindOf(id) === "managedClusters" && isUpdate) return;
    for (const inline of children) this.replaceChildren(id, inline);
  }

  /** A parent's array is the whole truth: this is how inline `route` blocks delete the routes that AKS wrote. */
  private replaceChildren(parentId: string, { kind, bodies }: InlineChildren): void {
    for (const child of this.store.childrenOf(parentId, kind)) {
      if (!bodies.some(({ name }) => sameId(name, child.name))) this.remove(child.id);
    }
    for (const body of bodies) this.write(`${parentId}/${kind}/${body.name}`, body);
  }
}
