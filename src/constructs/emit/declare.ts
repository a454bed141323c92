// Every declaration becomes resources through this file. It records the declaration, asks wiring/ what the affected
// subnets now need, and creates, updates or removes their resources. That happens at once rather than at synth, so that
// users' aspects and `findAll()` see the whole tree.
import { groupBy, groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { AKS_DELEGATION } from "../../core/model/network";
import { EXISTING_TABLE, isReserved, sharesEgress, tableOf, undeclaredTablePurpose } from "../wiring/attachments";
import type { SecurityRuleSpec, SubnetUse } from "../wiring/declarations";
import { firewallSourcesOf } from "../wiring/firewall-sources";
import { rolesOf, type RoleSpec } from "../wiring/roles";
import { mayLeadTo } from "../wiring/openings";
import type { RouteSpec } from "../wiring/routing-policy";
import { securityRulesOf } from "../wiring/security-rules";
import { delegationOf, holdsEndpoints, isGateway } from "../wiring/subnet-services";
import { applyOpening, connectedTo } from "./openings";
import { allowTrafficOfAppliances } from "./peering";
import type { ClusterRecord, NetworkRecord, OpeningRecord, SubnetRecord } from "./records";

export function declareSubnet(
  subnet: Omit<SubnetRecord, "rules" | "openings" | "routes" | "clusters" | "ingressOf" | "hasEndpoints">,
): SubnetRecord {
  const record: SubnetRecord = {
    ...subnet,
    rules: [],
    openings: new Map(),
    routes: [],
    clusters: new Set(),
    ingressOf: new Set(),
    hasEndpoints: false,
  };
  const { subnets } = subnet.network;
  subnets.push(record);
  emitSubnets(holdsEndpoints(record) || isGateway(record) ? subnets : [record]);
  emitOpenings(connectedTo(record.network), ({ to }) => mayLeadTo(to, record));
  return record;
}

export function declareEndpoint(subnet: SubnetRecord): void {
  if (subnet.hasEndpoints) return;
  subnet.hasEndpoints = true;
  emitSubnets(subnet.network.subnets);
}

export function declareIngress(cluster: ClusterRecord, subnet: SubnetRecord): void {
  if (!isGateway(subnet)) {
    if (isReserved(subnet)) throw noLoadBalancer(subnet, "is reserved for its Azure service");
    const service = delegationOf(subnet)?.service;
    if (service !== undefined) throw noLoadBalancer(subnet, `is delegated to ${service}`);
  }
  cluster.ingress.add(subnet);
  subnet.ingressOf.add(cluster);
  emitSubnets(distinct([...cluster.uses.keys(), ...cluster.ingress]));
  emitRoles(cluster);
}

function noLoadBalancer({ name }: SubnetRecord, reason: string): Error {
  return new Error(
    `Subnet "${name}" ${reason}, so it cannot hold a load balancer. Give addIngressSubnet() a plain subnet.`,
  );
}

export function declareRule(subnet: SubnetRecord, rule: SecurityRuleSpec): void {
  subnet.rules.push(rule);
  emitSubnets([subnet]);
}

export function declareRoute(subnet: SubnetRecord, route: RouteSpec): void {
  subnet.routes.push(route);
  const { network } = subnet;
  network.tables.emit([subnet]);
  emitOpenings([network]);
  if (route.nextHopInIpAddress === undefined) return;
  network.appliances.push(route.nextHopInIpAddress);
  for (const [peer, halves] of network.peerings) {
    const toPeer = halves.find((half) => half.remoteVirtualNetworkIdInput === peer.id);
    if (toPeer) allowTrafficOfAppliances(toPeer, network, peer);
  }
}

export function declareUse(cluster: ClusterRecord, subnet: SubnetRecord, use: SubnetUse): void {
  if (isGateway(subnet)) {
    throw new Error(
      `Subnet "${subnet.name}" is for ${subnet.purpose}, and a gateway shares its subnet with nothing. Give ${cluster.path} another subnet, and pass this one to addIngressSubnet().`,
    );
  }
  if (subnet.ingressOf.size > 0 && (use === "pods" || use === "api-server")) {
    throw noLoadBalancer(subnet, `is delegated to ${AKS_DELEGATION}`);
  }
  const uses = cluster.uses.get(subnet) ?? new Set();
  if (uses.has(use)) return;
  const tableBefore = tableOf(subnet);
  cluster.uses.set(subnet, uses.add(use));
  subnet.clusters.add(cluster);

  const endpointSubnets = subnet.network.subnets.filter(({ purpose }) => purpose === "PRIVATE_ENDPOINTS");
  emitSubnets(distinct([...cluster.uses.keys(), ...cluster.ingress, ...endpointSubnets]));
  subnet.network.firewall?.emit(firewallSourcesOf(subnet.network));
  emitOpenings([subnet.network]);
  (tableOf(subnet) === tableBefore ? [cluster] : [...subnet.clusters]).forEach(emitRoles);
}

export function declareOpening(opening: OpeningRecord): void {
  opening.network.openings.push(opening);
  emitSubnets(applyOpening(opening));
}

/** A peering takes the firewall off the way between two networks. */
export function declarePeering(near: NetworkRecord, far: NetworkRecord): void {
  emitOpenings([near, far]);
}

function emitOpenings(
  networks: readonly NetworkRecord[],
  isAffected: (opening: OpeningRecord) => boolean = () => true,
): void {
  const affected = networks.flatMap(({ openings }) => openings).filter(isAffected);
  if (affected.length > 0) emitSubnets(distinct(affected.flatMap(applyOpening)));
}

export function routeTableIdOf(subnet: SubnetRecord): string | undefined {
  const { tables, existingTable } = subnet.network;
  return existingTable && tableOf(subnet) === EXISTING_TABLE ? existingTable.id : tables.of(subnet)?.id;
}

function emitSubnets(changed: readonly SubnetRecord[]): void {
  for (const [network, subnets] of groupBy(changed, (subnet) => subnet.network)) network.tables.emit(subnets);
  for (const [subnet, rules] of securityRulesOf(changed)) {
    const { tables } = subnet.network;
    const nat = subnet.network.nat && sharesEgress(subnet) ? subnet.network.nat : undefined;
    subnet.resources.emit({
      rules,
      routeTableId: routeTableIdOf(subnet),
      tablePurpose: subnet.existing ? undeclaredTablePurpose(subnet) : undefined,
      natGatewayId: nat?.id,
      egress: () => [...(tables.of(subnet)?.keptRoutes ?? []), ...(nat?.prerequisites.slice(0, 1) ?? [])],
      delegation: delegationOf(subnet),
    });
  }
}

function emitRoles(cluster: ClusterRecord): void {
  if (!cluster.roles) return;
  const grants = rolesOf(cluster).map((spec) => ({ name: spec.name, role: spec.role, scope: idOf(spec, cluster) }));
  // Azure refuses a second assignment of the same role on the same scope.
  cluster.roles.set(groupsOf(grants, ({ scope }) => scope).map(([first]) => first));
}

function idOf({ scope, subnet }: RoleSpec<SubnetRecord>, { zone }: ClusterRecord): string {
  switch (scope) {
    case "subnet":
      return subnet.resources.id;
    case "route table":
      return routeTableIdOf(subnet)!;
    case "vnet":
      return subnet.network.id;
    case "zone":
      return zone!.id;
  }
}
