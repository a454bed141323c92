import { NETWORK_CONTRIBUTOR, ZONE_CONTRIBUTOR } from "../../core/roles/roles";
import { tableOf } from "./attachments";
import { shortHash } from "./azure-name";
import { byPath, type ClusterDeclaration, mainUse, type SubnetDeclaration, type SubnetUse } from "./declarations";
import { isGateway } from "./subnet-services";

export const VNET_ROLE = "vnet";

export interface RoleSpec<Subnet> {
  /** Its construct id, and so part of its Terraform address. */
  readonly name: string;
  readonly role: string;
  /** The subnet, or that subnet's table or VNet, or the cluster's zone. */
  readonly scope: "subnet" | "route table" | "vnet" | "zone";
  readonly subnet: Subnet;
}

interface ClusterIn<Subnet extends SubnetDeclaration> extends ClusterDeclaration {
  readonly primarySubnet: Subnet;
  readonly uses: ReadonlyMap<Subnet, ReadonlySet<SubnetUse>>;
  readonly ingress: ReadonlySet<Subnet>;
}

/** The roles that an AKS cluster's identity needs. Subnets that share a table each ask for the role on it. */
export function rolesOf<Subnet extends SubnetDeclaration>(cluster: ClusterIn<Subnet>): RoleSpec<Subnet>[] {
  const { primarySubnet, uses, zone } = cluster;
  const roles = new Map<string, RoleSpec<Subnet>>();
  const need = (id: string, scope: RoleSpec<Subnet>["scope"], subnet: Subnet): void => {
    // An id repeats when a cluster's pools are in several tables or networks. The system pool's subnet comes first and
    // keeps the plain id, and the others get a hash.
    const name = roles.has(id) ? `${id}-${shortHash(subnet.deployedPath, 6)}` : id;
    roles.set(name, { name, role: scope === "zone" ? ZONE_CONTRIBUTOR : NETWORK_CONTRIBUTOR, scope, subnet });
  };

  for (const subnet of new Set([primarySubnet, ...byPath(uses.keys())])) {
    need(`subnet-${subnet.name}`, "subnet", subnet);
    if (mainUse(cluster, subnet) === "nodes" && tableOf(subnet)) need("route-table", "route table", subnet);
  }
  // The cluster needs the role to put an internal load balancer's frontend into a subnet. It does not manage a gateway,
  // so it needs no role on a gateway's subnet.
  for (const subnet of byPath(cluster.ingress)) {
    if (!isGateway(subnet) && !uses.has(subnet)) need(`subnet-${subnet.name}`, "subnet", subnet);
  }
  if (zone) need("zone", "zone", primarySubnet);
  // AKS requires the role on the VNet with any custom zone, even one that is linked already.
  if (zone ?? cluster.managesVnet) need(VNET_ROLE, "vnet", primarySubnet);
  return [...roles.values()];
}
