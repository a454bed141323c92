import { type TerraformResource, TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { API_SERVER_PORTS, API_SERVER_PROBE_PORT } from "../analysis/traffic-match";
import { ruleRanges } from "./known-values";
import { azureName } from "./naming";
import { rangesOf, type SubnetUse, type WiredSubnet } from "./wiring";

export interface TenancyOptions {
  /** Whether the cluster is AKS, and so needs AKS's hosts through the firewall. */
  readonly managed: boolean;
  /** The pod ranges that lie outside the VNet. */
  readonly podRanges: readonly string[];
  /** From `ownTableName`, for a cluster with a route table to itself. */
  readonly ownTable: string | undefined;
}

/** Follows from the cluster's construct path alone, so that no change of its props swaps the table, which AKS refuses. */
export function ownTableName(cluster: Construct, network: Construct): string {
  const stack = TerraformStack.of(cluster);
  const { scopes } = cluster.node;
  const first = scopes.indexOf(stack) + (stack === TerraformStack.of(network) ? 1 : 0);
  return azureName(48, ...scopes.slice(first).map((scope) => scope.node.id));
}

/** One cluster's place in a network: it makes each subnet that the cluster uses fit to be used. */
export class Tenancy {
  private readonly uses = new Map<WiredSubnet, SubnetUse>();

  constructor(private readonly options: TenancyOptions) {}

  use(subnet: WiredSubnet, use: SubnetUse): void {
    if (this.uses.has(subnet)) return;
    this.uses.set(subnet, use);
    subnet.host(use, this.options.ownTable);
    if (use !== "api-server") {
      subnet.network.hub?.firewall?.allow("dns", subnet.cidr);
      if (this.options.managed) subnet.network.hub?.firewall?.allow("aks", subnet.cidr);
    }

    const ranges = [...[...this.uses.keys()].flatMap(rangesOf), ...this.options.podRanges];
    const byFamily = { 4: ruleRanges(ranges, 4), 6: ruleRanges(ranges, 6) };
    for (const [member, memberUse] of this.uses) {
      if (memberUse === "api-server") allowApiServerTraffic(member, byFamily[4]);
      else allowClusterTraffic(member, byFamily);
      if (member.network !== subnet.network) continue;
      subnet.network.routing?.keepLocal(member, subnet);
      subnet.network.routing?.keepLocal(subnet, member);
    }
  }

  useForWindows(subnet: WiredSubnet): void {
    subnet.network.hub?.firewall?.allow("windows", subnet.cidr);
  }

  /** Everything in the network that must exist before nodes can start in the subnets. By default, in all of them. */
  prerequisites(subnets: readonly WiredSubnet[] = [...this.uses.keys()]): TerraformResource[] {
    const networks = [...new Set(subnets.map((subnet) => subnet.network))];
    return [
      ...subnets.flatMap((subnet) => subnet.prerequisites()),
      ...networks.flatMap(({ routing, nat, hub }) => [
        ...(routing?.routesFor(subnets) ?? []),
        ...(nat ? [nat.addressAssociation] : []),
        ...(hub?.prerequisites ?? []),
      ]),
    ];
  }
}

// Azure's default rules do not cover a pod range, and a deny-all that someone adds later would override them.
function allowClusterTraffic(subnet: WiredSubnet, byFamily: Record<4 | 6, string[]>): void {
  for (const family of [4, 6] as const) {
    const ranges = byFamily[family];
    if (ranges.length === 0) continue;
    for (const direction of ["Inbound", "Outbound"] as const) {
      subnet.permit({
        name: `allow-cluster-${direction.toLowerCase()}${family === 6 ? "-ipv6" : ""}`,
        priority: family === 4 ? 1000 : 1001,
        direction,
        protocol: "*",
        ports: ["*"],
        sources: ranges,
        destinations: ranges,
        merge: family,
      });
    }
  }
}

function allowApiServerTraffic(subnet: WiredSubnet, sources: string[]): void {
  const destinations = ruleRanges([subnet.cidr], 4);
  if (destinations.length === 0) return;

  const inbound = { direction: "Inbound", protocol: "Tcp", destinations } as const;
  subnet.permit({
    ...inbound,
    name: "allow-api-server",
    priority: 1010,
    ports: API_SERVER_PORTS.map(String),
    sources,
    merge: 4,
  });
  subnet.permit({
    ...inbound,
    name: "allow-api-server-probes",
    priority: 1011,
    ports: [String(API_SERVER_PROBE_PORT)],
    sources: ["AzureLoadBalancer"],
    merge: "keep",
  });
}
