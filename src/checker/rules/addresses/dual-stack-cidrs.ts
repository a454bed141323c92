import type { AksCluster } from "../../../core/model/cluster";
import { requestedAddresses } from "../../../core/model/network-settings";
import { worded } from "../../../core/model/terms";
import { knownItems } from "../../../core/model/value";
import { poolsIn } from "../../../core/topology/subnets";
import { ipv4Prefix, isDualStack, nodeSubnets } from "../../../core/topology/topology";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { texts, withPools } from "../wording";

export const dualStackCidrs = defineRule({
  id: "dual-stack-cidrs",
  summary: "IP families and ranges that do not match",
  severities: ["error"],
  why: "A cluster is IPv4, or IPv4 and then IPv6. Its lists of ranges follow the same order, the IPv6 service range is a /108 or smaller, and each node subnet has a prefix of each family.",
  fix: "List IPv4 first and IPv6 second everywhere, and add a /64 to the node subnets.",
  sources: ["aks-dual-stack"],
  example: ({ dualStack, nodeSubnet }) => ({
    given: dualStack,
    wrong: nodeSubnet("10.40.0.0/22"),
    show: ["address_space", "ip_versions"],
  }),
  check(model, judge) {
    for (const subnet of model.subnets) {
      if (poolsIn(subnet).length === 0 || ipv4Prefix(subnet)) continue;
      judge.error(
        withPools(subnet),
        `Subnet "${subnet.label}" holds a pool, but has no IPv4 prefix.`,
        worded(subnet, {
          terraform: "add one to its address_prefixes.",
          props: "give it one as cidr, and the IPv6 prefix as ipv6Cidr.",
        }),
      );
    }
    for (const cluster of model.aksClusters) {
      if (!judge.knowsAll(cluster.network.ipVersions)) continue;
      const versions = knownItems(cluster.network.ipVersions).join(", ") || "ipv4";
      if (versions !== "ipv4" && versions !== "ipv4, ipv6") {
        const message = `ip_versions is [${versions.replaceAll("ip", "IP")}].`;
        judge.error(cluster, message, 'use ["IPv4"] or ["IPv4", "IPv6"].');
        continue;
      }
      checkLists(cluster, versions, judge);
      if (isDualStack(cluster)) checkIpv6(cluster, judge);
    }
  },
});

function checkLists(cluster: AksCluster, versions: string, judge: Judge<"error">): void {
  const { written } = cluster.network;
  const lists = [
    ["service_cidr", written.serviceCidr ? [written.serviceCidr] : [], "ipv4"],
    ["pod_cidr", written.podCidr ? [written.podCidr] : [], "ipv4"],
    ["service_cidrs", written.serviceCidrs, versions],
    ["pod_cidrs", written.podCidrs, versions],
  ] as const;
  for (const [name, list, expected] of lists) {
    if (list.length === 0 || !judge.knowsAll(list)) continue;
    const ranges = knownItems(list);
    if (ranges.map(({ family }) => `ipv${family}`).join(", ") === expected) continue;
    const wanted = expected === "ipv4" ? "one IPv4 range" : "an IPv4 range and then an IPv6 range";
    judge.error(
      cluster,
      `${name} holds ${texts(ranges)}, where the cluster's IP versions call for ${wanted}.`,
      `give ${wanted}.`,
    );
  }
}

function checkIpv6(cluster: AksCluster, judge: Judge<"error">): void {
  for (const range of knownItems(cluster.serviceCidrs)) {
    if (range.family === 4 || range.prefix >= 108) continue;
    judge.error(cluster, `The IPv6 service CIDR ${range.text} is larger than a /108.`, "use a /108 or smaller.");
  }
  for (const subnet of nodeSubnets(cluster)) {
    const hasIpv6 = knownItems(subnet.prefixes).some(({ family }) => family === 6);
    if (requestedAddresses(subnet) !== undefined) {
      judge.error(
        [subnet, cluster],
        `Subnet "${subnet.label}" holds nodes of a dual-stack cluster, but its one IPAM pool gives it only one IP version.`,
        worded(subnet, {
          terraform: "give it an IPv4 and an IPv6 range as address_prefixes, in place of the pool.",
          props: "give it a cidr and an ipv6Cidr in place of addressCount, in a network with an addressSpace.",
        }),
      );
      continue;
    }
    if (hasIpv6 || !judge.knowsAll(subnet.prefixes)) continue;
    judge.error(
      [subnet, cluster],
      `Subnet "${subnet.label}" holds nodes of a dual-stack cluster, but has no IPv6 prefix.`,
      worded(subnet, {
        terraform: "add an IPv6 range to the VNet's address space, and a /64 of it to the subnet's address_prefixes.",
        props: "add an IPv6 range to the VNet's address space, and give the subnet a /64 of it as ipv6Cidr.",
        existing: "have the VNet's owner add a /64, and declare it in addressSpace and as the subnet's ipv6Cidr.",
      }),
    );
  }
}
