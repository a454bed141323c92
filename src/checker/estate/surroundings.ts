// What a root sees of the others when it is judged on its own.
import { groupBy } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { cached } from "../../core/common/memoize";
import { allAsAzurerm, asAzurerm } from "../azure/azapi/adapter";
import { TERRAFORM_TYPES } from "../azure/resource-ids";
import { type Instance, sourcesOf, withoutInstanceKeys } from "../terraform/instance";
import { isAddition } from "./additions";
import type { Estate, Reach } from "./estate";

const POOL = "azurerm_kubernetes_cluster_node_pool";
const PEERING = "azurerm_virtual_network_peering";

export interface View {
  /** The root that is judged, and the roots in which it finds something, directly or not. */
  readonly found: ReadonlySet<string>;
  /** Those, and the roots that add to them. */
  readonly roots: ReadonlySet<string>;
}

export class Surroundings {
  private readonly types: Map<string, Set<string>>;
  private readonly additions = new Map<string, string[]>();
  private readonly finders: Map<string, { readonly finder: string }[]>;

  private readonly reaches: ReadonlyMap<string, Reach>;

  constructor(private readonly estate: Estate) {
    this.reaches = estate.ofEach(estate.roots.values(), ({ configuration }) => estate.reachOf(configuration.path));
    const resourcesOf = (root: string): Instance[] => allAsAzurerm(estate.instancesOf([root])).filter(isResource);
    this.types = new Map(this.roots.map((root) => [root, new Set(resourcesOf(root).map(({ type }) => type))]));
    const links = [...this.reaches].flatMap(([finder, { found }]) => found.map((root) => ({ finder, root })));
    this.finders = groupBy(links, ({ root }) => root);
  }

  get roots(): string[] {
    return [...this.reaches.keys()];
  }

  reachOf(root: string): Reach {
    return this.reaches.get(root)!;
  }

  additionsOf(root: string): string[] {
    return cached(this.additions, root, () => [...this.types.get(root)!].filter(isAddition));
  }

  hasNodes(root: string): boolean {
    return this.makes(root, TERRAFORM_TYPES.cluster) || this.makes(root, POOL);
  }

  hasVnet(root: string): boolean {
    return this.makes(root, TERRAFORM_TYPES.vnet);
  }

  /**
   * A root that only adds to others is in their views. One with a cluster or a VNet of its own is not, since it may be
   * another's alternative, as a copy for dev is to one for prod.
   */
  viewOf(root: string): View {
    const found = this.withFound([root]);
    if (!this.hasNodes(root) && !this.hasVnet(root)) return { found, roots: found };
    const adders = this.addersTo(found).filter((one) => !this.hasNodes(one));
    // A spoke that declares no peering may get both halves from the hub's root, which it never looks up.
    const isUnpeered = this.hasNodes(root) && ![...found].some((one) => this.makes(one, PEERING));
    const peers = adders.filter((one) => this.makes(one, PEERING) && (isUnpeered || !this.hasVnet(one)));
    const reached = this.withFound([...found, ...peers]);
    const onlyAdd = this.addersTo(reached).filter((one) => !this.hasNodes(one) && !this.hasVnet(one));
    return { found, roots: new Set([...reached, ...onlyAdd]) };
  }

  /** The roots outside a view that add to it, less the alternatives of the root's own cluster. */
  furtherAdders(root: string, { roots }: View): string[] {
    return this.addersTo(roots).filter((one) => !roots.has(one) && !(this.hasNodes(one) && this.hasNodes(root)));
  }

  /** The instances of a view, less the clusters of other roots. A cluster stays if the root adds a pool to it. */
  instancesSeenBy(root: string, { roots }: View): Instance[] {
    const instances = this.estate.instancesOf(roots);
    const pools = instances.filter((one) => one.stack === root && isResource(one) && asAzurerm(one).type === POOL);
    const hosts = new Set(pools.flatMap((pool) => this.estate.rootsOfCluster(asAzurerm(pool))));
    const isForeign = (instance: Instance): boolean =>
      isResource(instance) &&
      [TERRAFORM_TYPES.cluster, POOL].includes(asAzurerm(instance).type) &&
      instance.stack !== root &&
      !hosts.has(instance.stack);
    // Without its cluster, a role of a cluster's own identity could be taken for anyone's.
    const isRoleOfForeign = (instance: Instance): boolean =>
      instance.type === "azurerm_role_assignment" &&
      sourcesOf(instance.attribute("principal_id")).some((source) => isForeign(source.instance));
    return instances.filter((one) => !isForeign(one) && !isRoleOfForeign(one));
  }

  /**
   * The roots that a trace reads. Traffic may cross any network, but a root that only puts clusters into another's may be
   * the alternative of one that an end names.
   */
  rootsAround(ends: readonly string[]): string[] {
    const isEnd = ({ address, origin }: Instance): boolean =>
      ends.some((end) => [address, origin.path].some((name) => name === end || withoutInstanceKeys(name) === end));
    const all = this.roots;
    const named = this.withFound(all.filter((root) => this.estate.instancesOf([root]).some(isEnd)));
    return all.filter((root) => named.size === 0 || named.has(root) || this.hasVnet(root) || !this.hasNodes(root));
  }

  private makes(root: string, type: string): boolean {
    return this.types.get(root)!.has(type);
  }

  private withFound(roots: readonly string[]): Set<string> {
    const reached = new Set(roots);
    for (const root of reached)
      for (const next of this.reachOf(root).found) if (this.reaches.has(next)) reached.add(next);
    return reached;
  }

  private addersTo(roots: ReadonlySet<string>): string[] {
    const finders = distinct([...roots].flatMap((root) => this.finders.get(root) ?? []).map(({ finder }) => finder));
    return finders.filter((finder) => this.additionsOf(finder).length > 0);
  }
}

function isResource({ mode }: Instance): boolean {
  return mode === "resource";
}
