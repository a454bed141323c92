import { addressCount } from "../../core/address/azure-ranges";
import type { Cidr } from "../../core/address/cidr";
import type { Ranged } from "../../core/address/range-index";
import { type Demand, pooledBlock } from "../../core/capacity/demand";
import { freeClusterBlock, freeSubnetBlock } from "../../core/capacity/free-space";
import { isAutomaticCluster } from "../../core/model/automatic";
import type { AksCluster, Cluster, Pool } from "../../core/model/cluster";
import type { Model } from "../../core/model/model";
import type { Subnet, Vnet } from "../../core/model/network";
import { requestedAddresses, wholeBlock } from "../../core/model/network-settings";
import type { Named } from "../../core/model/resource";
import { worded } from "../../core/model/terms";
import { Unknown } from "../../core/model/value";
import { poolsIn } from "../../core/topology/subnets";
import type { Subject } from "./judge";

const LONGEST_LIST = 8;
const RANGE_PROPS = {
  4: { service: "serviceCidr", pod: "podNetwork" },
  6: { service: "ipv6ServiceCidr", pod: "ipv6PodCidr" },
};

export function count(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(number: number, noun: string): string {
  return `${count(number)} ${nounFor(number, noun)}`;
}

/** The noun alone, in the singular or the plural. */
export function nounFor(number: number, noun: string): string {
  return number === 1 ? noun : `${noun}s`;
}

export function listed(items: readonly string[], separator = ", "): string {
  const rest = items.length - LONGEST_LIST;
  return [...items.slice(0, LONGEST_LIST), ...(rest > 0 ? [`${rest} more`] : [])].join(separator);
}

/** "a, b and 3 more" */
export function someOf(items: readonly string[], most: number): string {
  const more = items.length - most;
  return `${items.slice(0, most).join(", ")}${more > 0 ? ` and ${count(more)} more` : ""}`;
}

export function quoted(items: readonly Named[]): string {
  return listed(items.map(({ label }) => `"${label}"`));
}

export function texts(ranges: readonly { text: string }[]): string {
  return listed(ranges.map(({ text }) => text));
}

/** Each subnet's name, with its range in brackets. */
export function listedSubnets(subnets: readonly Ranged<Subnet>[]): string {
  return listed(subnets.map(({ owner, range }) => `"${owner.label}" (${range.text})`));
}

/** Names a service or pod range, and says so when it is there only because the configuration omits it. */
export function clusterRange(cluster: Cluster, kind: "service" | "pod", range: Cidr): string {
  const why = isAutomaticCluster(cluster) ? "this resource sets none" : "none is set";
  const omitted = cluster.defaulted.includes(kind) ? ` (Azure's default, as ${why})` : "";
  return `The ${kind} CIDR ${range.text}${omitted}`;
}

/**
 * How bad a clash of a service or pod range is. No source says that an Automatic cluster gets the API's default ranges
 * even where they clash.
 */
export function clashSeverity(cluster: Cluster, kind: "service" | "pod"): "error" | "warning" {
  return isAutomaticCluster(cluster) && cluster.defaulted.includes(kind) ? "warning" : "error";
}

/** The advice for a setting that azurerm's Automatic cluster has no argument for. */
export function byAzapi(what: string): string {
  return `write the cluster as an azapi_resource, which can ask for ${what}`;
}

/** Suggests another place for a service or pod range. */
export function moveClusterRange(cluster: Cluster, kind: "service" | "pod", range: Cidr): string {
  if (isAutomaticCluster(cluster)) {
    return `keep the network out of ${range.text}, or ${byAzapi(`another ${kind} range`)}.`;
  }
  const prefix = Math.max(range.prefix, kind === "service" ? 16 : 12);
  const free = range.family === 4 ? freeClusterBlock(cluster, kind, range, prefix) : undefined;
  const dns = kind === "service" && range.family === 4 ? `, ${withDnsAddress(cluster)}` : "";
  return `give ${rangeSetting(cluster, kind, range)} a range that nothing else uses${freeBlockHint(free)}${dns}.`;
}

/** The prop or argument that holds a service or pod range. */
export function rangeSetting(cluster: Cluster | AksCluster, kind: "service" | "pod", { family }: Cidr): string {
  const [single, list] = [`${kind}Cidr`, `${kind}Cidrs`] as const;
  const written = "network" in cluster ? cluster.network.written : undefined;
  const inList = family === 6 || (written !== undefined && written[list].length > 0);
  const andSingle = family === 4 && written?.[single] ? `${kind}_cidr and ` : "";
  return worded(cluster, {
    terraform: inList ? `${andSingle}${kind}_cidrs` : `${kind}_cidr`,
    props: RANGE_PROPS[family][kind],
  });
}

/**
 * The clause that moves the DNS service address with the service range. A construct derives that address unless the
 * user gives it, while the provider always needs it with the range.
 */
export function withDnsAddress(cluster: Cluster): string {
  return worded(cluster, { terraform: "and set dns_service_ip inside it", props: "and move any dnsServiceIp with it" });
}

/** "system 5 nodes x 31 + apps 20 nodes x 31" */
export function arithmetic({ pools, others }: Demand): string {
  const shared = new Set(pools.map(({ pool }) => pool.clusterLabel)).size > 1;
  const name = (pool: Pool): string => (shared ? `${pool.clusterLabel}/${pool.label}` : pool.label);
  const terms = [
    ...pools.map(({ pool, nodes, perNode }) => ({
      size: nodes * perNode,
      text: `${name(pool)} ${plural(nodes, "node")}${perNode > 1 ? ` x ${perNode}` : ""}`,
    })),
    ...others.map(({ label, addresses }) => ({ size: addresses, text: `${addresses} for ${label}` })),
  ];
  // A list that is cut short must not hide what takes the most.
  const ordered = terms.length > LONGEST_LIST ? terms.toSorted((a, b) => b.size - a.size) : terms;
  return listed(
    ordered.map(({ text }) => text),
    " + ",
  );
}

/** "system 5 nodes x 31 + 31 for surge" */
export function arithmeticWithSurge(demand: Demand): string {
  const surge = demand.duringUpgrade - demand.atFullScale;
  return `${arithmetic(demand)}${surge > 0 ? ` + ${surge} for surge` : ""}`;
}

/** "use a /22 (10.101.4.0/22 is free)" */
export function useBlock(model: Model, subnet: Subnet, prefix: number): string {
  if (pooledBlock(subnet)) return raiseCounts(subnet, addressCount(prefix));
  const free = freeSubnetBlock(model, subnet, prefix);
  const use = subnet.managed ? "use" : "ask the VNet's owner for";
  return `${use} a /${prefix} (${free ? `${free.text} is free` : "none is known to be free, so add address space to the VNet"})`;
}

/** A subnet takes its addresses out of its VNet's, so that count may have to rise too. */
function raiseCounts(subnet: Subnet, addresses: number): string {
  const own = worded(subnet, {
    terraform: `set number_of_ip_addresses to "${addresses}"`,
    props: `set addressCount to ${addresses}`,
  });
  const { vnet } = subnet;
  const others = vnet.subnets.filter((other) => other !== subnet);
  const needed = others.reduce((sum, other) => sum + (requestedAddresses(other) ?? 0), addresses);
  return needed > (requestedAddresses(vnet) ?? needed) ? `${own} and ${vnetCount(vnet, needed)}` : own;
}

/** The VNet's request to its pool, with the smallest block that holds these addresses. */
export function vnetCount(vnet: Vnet, addresses: number): string {
  const block = wholeBlock(addresses);
  return worded(vnet, {
    terraform: `the VNet's number_of_ip_addresses to "${block}"`,
    props: `the network's ipamPool.addressCount to ${block}`,
  });
}

/** The part of a fix that names a free block. It is empty when none is known. */
export function freeBlockHint(free: Cidr | undefined): string {
  return free ? ` (${free.text} is free)` : "";
}

export function withPools(subnet: Subnet): Subject {
  return [subnet, ...poolsIn(subnet)];
}

export function servicePrincipalRoles({ path }: AksCluster): Unknown {
  return new Unknown(path, "The roles of a service principal are not known");
}
