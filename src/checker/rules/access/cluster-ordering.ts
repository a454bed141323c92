import { holds, overlaps } from "../../../core/address/cidr";
import { distinct } from "../../../core/common/lists";
import { memoize } from "../../../core/common/memoize";
import type { AksCluster, AksPool, Ordered } from "../../../core/model/cluster";
import type { Model } from "../../../core/model/model";
import { type Association, isServiceTag, type Route, type Subnet } from "../../../core/model/network";
import { type Element, type Resource, shownPath } from "../../../core/model/resource";
import { ifKnown, isKnown, knownItems } from "../../../core/model/value";
import { encryptionNeeds, operatorNeeds } from "../../../core/roles/identity-roles";
import { assignmentsFor, customApiZone, type RoleNeed, roleNeeds } from "../../../core/roles/roles";
import { clusterSubnets, clusterVnet, routesOwnEgress } from "../../../core/topology/topology";
import { vnetOfResolver } from "../../../core/traffic/dns/resolvers";
import { firewallPrerequisites } from "../../../core/traffic/firewall/prerequisites";
import { neededPeers } from "../../../core/traffic/needed-peers";
import { defineRule } from "../rule";
import { setting } from "../terms";
import { listed } from "../wording";

export const clusterOrdering = defineRule({
  id: "cluster-ordering",
  summary: "A cluster that Terraform may create before what it needs",
  severities: ["warning", "note"],
  why: "A cluster refers to its subnet, but not to the routes, associations, roles, peerings, hub connections, zone links, firewall and firewall rules that it needs, so Terraform creates them side by side and the first deploy is a race. A peering counts when it leads to a gateway, a next hop or a DNS server. It is a warning where creation fails without the resource. It is a note for what a cluster needs only once it runs: a role on a node or pod subnet, and a route table or NAT gateway that its egress, DNS and pod network do not rest on. A cluster needs nothing from an NSG, which may be attached at any time.",
  fix: "List them in depends_on, which is `resource.dependsOn` on a construct. `node.addDependency()` has no effect on Terraform's order.",
  sources: ["aks-kubenet", "issue-route-table-first"],
  example: ({ cluster }) => ({
    wrong: cluster({ depends_on: [] }),
    right: cluster({ depends_on: ["azurerm_role_assignment.network"] }),
    show: ["role_definition_name"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const reported = new Set<string>();
      for (const pool of cluster.pools) {
        const dependent = dependentOf(cluster, pool);
        const early = prerequisites(model, cluster, pool).filter(
          ({ element }) => !reported.has(element.path) && !dependent.waitsFor(element),
        );
        if (early.length === 0) continue;
        const missing = distinct(early.map(({ element }) => element.path));
        missing.forEach((path) => reported.add(path));
        const who = pool.isDefault ? "The cluster" : `Pool "${pool.label}"`;
        judge.report(
          early.some(({ isVital }) => isVital) ? "warning" : "note",
          dependent,
          `${who} may be created before ${listed(missing.map(shownPath))}.`,
          `add them to its ${setting(pool, "depends_on")}.`,
        );
      }
    }
  },
});

interface Prerequisite {
  readonly element: Element;
  /** Whether creation fails without it. */
  readonly isVital: boolean;
}

function needed(elements: readonly Element[], isVital = true): Prerequisite[] {
  return elements.map((element) => ({ element, isVital }));
}

/** The default pool is created with its cluster. */
function dependentOf(cluster: AksCluster, pool: AksPool): Ordered {
  return pool.isDefault ? cluster : pool;
}

function prerequisites(model: Model, cluster: AksCluster, pool: AksPool): Prerequisite[] {
  const subnets = distinct([pool.subnet, pool.podSubnet, pool.isDefault ? cluster.apiServer.subnet : undefined]);
  const concerns = (resource: Resource): boolean => {
    if ("vnet" in resource) return subnets.includes(resource as Subnet);
    return (
      (cluster.pools.find(({ nodePublicPrefix }) => nodePublicPrefix?.resource === resource) ?? cluster.pools[0]) ===
      pool
    );
  };
  return [
    ...subnets.flatMap((subnet) => subnetPrerequisites(model, cluster, subnet, dependentOf(cluster, pool))),
    ...roles(model, cluster, pool, concerns),
    ...(pool.isDefault ? needed(connections(cluster)) : []),
  ];
}

function subnetPrerequisites(model: Model, cluster: AksCluster, subnet: Subnet, dependent: Ordered): Prerequisite[] {
  const addresses = knownItems(ifKnown(subnet.natGateway)?.addressAssociations ?? []);
  const routes = ifKnown(subnet.routeTable)?.routes ?? [];
  const attaching = (kind: Association["attaches"]): Element[] =>
    subnet.associations.filter(({ attaches }) => attaches === kind);
  const {
    mode,
    network: { outboundType },
  } = cluster;
  const needsRoutes =
    routesOwnEgress(cluster) !== false || !isKnown(mode) || mode === "kubenet" || subnet.vnet.dnsServers.length > 0;
  const needsGateway = !isKnown(outboundType) || outboundType === "userassignednatgateway";
  return [
    ...needed(attaching("route table"), needsRoutes),
    ...needed(attaching("NAT gateway"), needsGateway),
    ...needed(
      routes.filter((route) => isKnown(route.name) && matters(route, cluster)),
      needsRoutes,
    ),
    // One address gives nodes their egress. Further ones may have to wait for the cluster's authorized ranges.
    ...needed(addresses.some((address) => dependent.waitsFor(address)) ? [] : addresses, needsGateway),
    ...needed(firewallPrerequisites(model, cluster, subnet)),
  ];
}

/**
 * Whether the cluster needs the route. A shared table may hold VnetLocal routes for other clusters' subnets, and the
 * cluster need not wait for those.
 */
function matters({ hop, prefix }: Route, cluster: AksCluster): boolean {
  if (hop !== "VnetLocal" || !isKnown(prefix) || isServiceTag(prefix)) return true;
  return clusterSubnets(cluster).some(
    ({ prefixes, vnet }) =>
      knownItems(prefixes).some((range) => overlaps(range, prefix)) ||
      knownItems(vnet.dnsServers).some((server) => holds(prefix, server)),
  );
}

const needsOf = memoize((cluster: AksCluster) =>
  knownItems([...roleNeeds(cluster), ...operatorNeeds(cluster), ...encryptionNeeds(cluster)]),
);

/**
 * The role assignments that the pool must wait for. A system-assigned identity and an add-on's identity exist only
 * after the cluster does, so their roles are left out. When several assignments give the same role, waiting for any of
 * them is enough.
 */
function roles(
  model: Model,
  cluster: AksCluster,
  pool: AksPool,
  concerns: (resource: Resource) => boolean,
): Prerequisite[] {
  if (ifKnown(cluster.identity)?.kind !== "user") return [];
  return needsOf(cluster)
    .filter(({ resource }) => concerns(resource))
    .flatMap((need) => {
      const assignments = ifKnown(assignmentsFor(model, cluster, need)) ?? [];
      return assignments.some((role) => pool.waitsFor(role))
        ? []
        : needed(assignments.slice(0, 1), !isUsedOnlyLater(cluster, need));
    });
}

/** AKS itself puts nodes and pods into their subnets. The identity uses these roles later, as for a load balancer. */
function isUsedOnlyLater({ apiServer }: AksCluster, { target, resource, checkedAtCreation }: RoleNeed): boolean {
  return !checkedAtCreation && (target === "route table" || (target === "subnet" && resource !== apiServer.subnet));
}

function connections(cluster: AksCluster): Element[] {
  const vnet = clusterVnet(cluster);
  if (!vnet) return [];
  const peers = neededPeers(cluster, vnet);
  const outbound = vnet.peerings.filter(({ remote }) => peers.has(remote));
  const inbound = [...peers].flatMap((peer) => peer.peerings.filter(({ remote }) => remote === vnet));
  const hubs = vnet.hubConnections.flatMap((connection) => [
    connection.managed ? connection : undefined,
    routesOwnEgress(cluster) === true ? connection.hub.intent : undefined,
  ]);
  const resolvers = knownItems(vnet.dnsServers).map((server) => vnetOfResolver(vnet, server));
  const resolving = new Set([vnet, ...peers, ...resolvers]);
  const links = customApiZone(cluster)?.links.filter((link) => resolving.has(link.vnet)) ?? [];
  return [...outbound, ...inbound, ...distinct(hubs), ...links];
}
