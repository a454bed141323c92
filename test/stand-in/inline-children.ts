import { Kind, kindOf } from "./resource-id";
import { Json, Resource, Store } from "./store";

/** Children that have their own ID and also appear as an array among their parent's properties. */
const INLINE_ARRAYS: Partial<Record<Kind, Record<string, Kind>>> = {
  virtualNetworks: { subnets: "subnets", virtualNetworkPeerings: "virtualNetworkPeerings" },
  routeTables: { routes: "routes" },
  networkSecurityGroups: { securityRules: "securityRules" },
  managedClusters: { agentPoolProfiles: "agentPools" },
};

export interface InlineChildren {
  readonly kind: Kind;
  readonly bodies: Json[];
}

function inlineArraysOf(id: string): [property: string, kind: Kind][] {
  return Object.entries(INLINE_ARRAYS[kindOf(id)] ?? {});
}

/** Separates a request's own properties from the child arrays it carries. */
export function splitInlineChildren(id: string, sent: Json): { properties: Json; children: InlineChildren[] } {
  const properties = { ...sent };
  const children: InlineChildren[] = [];
  for (const [property, kind] of inlineArraysOf(id)) {
    const entries: Json[] | undefined = properties[property];
    delete properties[property];
    if (entries) children.push({ kind, bodies: kind === "agentPools" ? entries.map(profileToPool) : entries });
  }
  return { properties, children };
}

export function withInlineChildren(resource: Resource, store: Store): Resource {
  const properties = { ...resource.properties };
  for (const [property, kind] of inlineArraysOf(resource.id)) {
    const children = store.childrenOf(resource.id, kind);
    properties[property] = kind === "agentPools" ? children.map(poolToProfile) : children;
  }
  return { ...resource, properties };
}

function profileToPool({ name, ...properties }: Json): Json {
  return { name, properties };
}

function poolToProfile({ name, properties }: Json): Json {
  return { name, ...properties };
}
