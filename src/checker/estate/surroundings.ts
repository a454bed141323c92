// What a root sees of the others when it is judged on its own.
import { groupBy } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { allAsAzurerm, asAzurerm } from "../azure/azapi/adapter";
import { TERRAFORM_TYPES } from "../azure/resource-ids";
import { type Instance, sourcesOf, withoutInstanceKeys } from "../terraform/instance";
import type { Estate } from "./estate";

const POOL = "azurerm_kubernetes_cluster_node_pool";
const PEERING = "azurerm_virtual_network_peering";

/** The resources that add routes, rules, roles, links or subnets to what another root makes. */
const ADDITION =
  /^azurerm_(subnet(_\w+_association)?|route|network_security_rule|role_assignment|key_vault_access_policy|nat_gateway_\w+_association|firewall_\w+_collection(_group)?|private_dns_(zone|resolver)_virtual_network_link|virtual_network_dns_servers|virtual_hub_connection)$|^azapi_update_resource$/;

export interface View {
  /** The root that is judged, and the roots in which it finds something, directly or not. */
  readonly found: ReadonlySet<string>;
  /** Those, and the roots that add to them. */
  readonly roots: ReadonlySet<string>;
}

export class Surroundings {
  private readonly types: Map<string, Set<string>>;
  private readonly finders: Map<string, { readonly finder: string }[]>;

  /** For each root, the others in which it finds something. */
  private readonly found: ReadonlyMap<string, readonly string[]>;

  constructor(private readonly estate: Estate) {
    const found = estate.ofEach(estate.roots.values(), ({ configuration }) => estate.foundBy(configuration.path));
    this.found = found;
    const resourcesOf = (root: string): Instance[] => allAsAzurerm(estate.instancesOf([root])).filter(isResource);
    this.types = new Map([...found.keys()].map((root) => [root, new Set(resourcesOf(root).map(({ type }) => type))]));
    const links = [...found].flatMap(([finder, roots]) => roots.map((root) => ({ finder, root })));
    this.finders = groupBy(links, ({ root }) => root);
  }

  hasNodes(root: string): boolean {
    return this.makes(root, TERRAFORM_TYPES.cluster) || this.makes(root, POOL);
  }

  hasVnet(root: string): boolean {
    return this.makes(root, TERRAFORM_TYPES.vnet);
  }

  viewOf(root: string): View {
    const found = this.withFound([root]);
    if (!this.hasNodes(root)) return { found, roots: found };
    // A spoke that declares no peering may get both halves from the hub's root, which it never looks up.
    const isPeered = [...found].some((one) => this.makes(one, PEERING));
    const peers = isPeered
      ? []
      : this.findersOf(found).filter((one) => this.makes(one, PEERING) && !this.hasNodes(one));
    const reached = this.withFound([...found, ...peers]);
    return { found, roots: new Set([...reached, ...this.findersOf(reached).filter((one) => this.onlyAdds(one))]) };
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
    const all = [...this.found.keys()];
    const named = this.withFound(all.filter((root) => this.estate.instancesOf([root]).some(isEnd)));
    return all.filter((root) => named.size === 0 || named.has(root) || this.hasVnet(root) || !this.hasNodes(root));
  }

  /** A root with a cluster or a VNet of its own may be another's alternative, as a copy for dev is to one for prod. */
  private onlyAdds(root: string): boolean {
    const types = [...this.types.get(root)!];
    return !this.hasNodes(root) && !this.hasVnet(root) && types.some((type) => ADDITION.test(type));
  }

  private makes(root: string, type: string): boolean {
    return this.types.get(root)!.has(type);
  }

  private withFound(roots: readonly string[]): Set<string> {
    const reached = new Set(roots);
    for (const root of reached) for (const next of this.found.get(root)!) if (this.found.has(next)) reached.add(next);
    return reached;
  }

  private findersOf(roots: ReadonlySet<string>): string[] {
    return distinct([...roots].flatMap((root) => this.finders.get(root) ?? []).map(({ finder }) => finder));
  }
}

function isResource({ mode }: Instance): boolean {
  return mode === "resource";
}
