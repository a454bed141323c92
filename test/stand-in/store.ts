import { isAtOrBelow, Kind, kindOf, parentOf, sameId } from "./resource-id";

export type Json = Record<string, any>;

export interface Resource extends Json {
  id: string;
  name: string;
  properties: Json;
}

/** Resources by ID, each stored once and with no rules applied. */
export class Store {
  private readonly resources = new Map<string, Resource>();

  get(id: string): Resource | undefined {
    return this.resources.get(id.toLowerCase());
  }

  all(kind?: Kind): Resource[] {
    return [...this.resources.values()].filter(({ id }) => kind === undefined || kindOf(id) === kind);
  }

  childrenOf(parentId: string, kind?: Kind): Resource[] {
    return this.all(kind).filter(({ id }) => sameId(parentOf(id), parentId));
  }

  set(resource: Resource): void {
    this.resources.set(resource.id.toLowerCase(), resource);
  }

  deleteWithDescendants(id: string): void {
    for (const key of this.resources.keys()) {
      if (isAtOrBelow(key, id)) this.resources.delete(key);
    }
  }

  /** Undoes all of `change` if it throws, so that a refused request leaves nothing behind. */
  atomically(change: () => void): void {
    const before = [...this.resources];
    try {
      change();
    } catch (error) {
      this.resources.clear();
      for (const [key, resource] of before) this.resources.set(key, resource);
      throw error;
    }
  }
}
