import { ANYWHERE } from "../../../core/address/azure-ranges";
import { contains } from "../../../core/address/cidr";
import { distinct } from "../../../core/common/lists";
import type { AksCluster } from "../../../core/model/cluster";
import type { AddressUse } from "../../../core/model/network";
import type { Model } from "../../../core/model/model";
import { worded } from "../../../core/model/terms";
import { ifKnown, isKnown, knownItems } from "../../../core/model/value";
import { clusterVnet, nodeSubnets } from "../../../core/topology/topology";
import type { Judge } from "../judge";
import { defineRule } from "../rule";
import { setting } from "../terms";
import { count, quoted, texts } from "../wording";

export const authorizedRanges = defineRule({
  id: "authorized-ranges",
  summary: "Authorized ranges that AKS refuses, or that lock the nodes out",
  severities: ["error", "warning"],
  why: "Authorized ranges apply to a public API server only, and number at most 200 (2,000 with VNet integration). Nodes come in through their egress address, and AKS adds only the load balancer's by itself. Every address of a NAT gateway counts, and nodes with public IPs need a prefix that is listed. When a literal range could be that address it is a warning, and when the address is made elsewhere it is unchecked. A network of constructs can declare it, so there it stays a warning. A service tag, a preview that only azapi can send, is a warning too.",
  fix: "Add the firewall's or NAT gateway's public address.",
  sources: ["aks-authorized-ranges"],
  example: ({ authorized, natEgress, ref }) => ({
    given: natEgress,
    wrong: authorized("198.51.100.0/24"),
    right: authorized("198.51.100.0/24", `${ref("public_ip", "exit", "ip_address")}/32`),
    show: ["outbound_type", "public_ip_address_id"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const { authorizedRanges: ranges, authorizedTags: tags, isPrivate, integrated } = cluster.apiServer;
      if (ranges.length === 0 || !judge.knows(isPrivate) || !judge.knows(integrated)) continue;
      const most = integrated ? 2000 : 200;
      if (isPrivate) {
        const known = [...judge.each(ranges), ...tags.map((text) => ({ text }))];
        if (known.length === 0) continue;
        judge.error(
          cluster,
          `The cluster is private, but has ${setting(cluster, "authorized_ip_ranges")} (${texts(known)}).`,
          "remove them.",
        );
      } else if (ranges.length > most) {
        judge.error(
          cluster,
          `There are ${count(ranges.length)} ${setting(cluster, "authorized_ip_ranges")}; the limit is ${count(most)}.`,
          "merge some.",
        );
      } else if (!integrated) {
        checkEgressAddress(model, cluster, judge);
      }
      if (tags.length > 0) {
        judge.warn(
          cluster,
          `authorized_ip_ranges has the service tag ${tags.join(", ")}, which AKS takes only as a preview.`,
          "list ranges in its place, or register for the preview and suppress this rule.",
        );
      }
    }
  },
});

function checkEgressAddress(model: Model, cluster: AksCluster, judge: Judge<"error" | "warning">): void {
  const { authorizedRanges: ranges, authorizedSources } = cluster.apiServer;
  const outbound = judge.known(cluster.network.outboundType);
  const nat = outbound === "userassignednatgateway";
  const authorized = knownItems(ranges);
  if (authorized.some((range) => contains(range, ANYWHERE))) return;
  // A NAT gateway or a default route takes precedence over a node's own address.
  if (outbound === "loadbalancer") checkNodeAddresses(cluster, judge);
  if (!nat && outbound !== "userdefinedrouting") return;

  const declared = clusterVnet(cluster)?.egressAddresses ?? [];
  const missing = judge.each(declared).filter((address) => !authorized.some((range) => contains(range, address)));
  if (declared.length > 0) {
    if (missing.length === 0 || !judge.knowsAll(ranges)) return;
    judge.error(
      cluster,
      `${setting(cluster, "authorized_ip_ranges")} leaves out ${texts(missing)}, where the nodes' traffic leaves.`,
      "add it.",
    );
    return;
  }

  const uses = distinct(
    nodeSubnets(cluster).flatMap((subnet) => ifKnown(subnet.natGateway)?.addressAssociations ?? []),
  );
  if (nat && uses.length > 0 && uses.every(isKnown)) {
    checkListed(cluster, knownItems(uses), "the NAT gateway", addNatAddress(cluster), judge);
    return;
  }
  const isListed = !nat && authorizedSources.length > 0;
  if (isListed || !judge.knowsAll(ranges)) return;
  const message = `${setting(cluster, "authorized_ip_ranges")} (${texts(authorized)}) is not known to hold the public address of the ${nat ? "NAT gateway" : "firewall"}, without which nodes cannot reach the API server.`;
  const fix = nat ? addNatAddress(cluster) : addFirewallAddress(cluster);
  const isInView = nat
    ? nodeSubnets(cluster).some(({ natGateway }) => ifKnown(natGateway)?.managed)
    : model.firewalls.length > 0;
  if (isInView || clusterVnet(cluster)?.fromConstruct) judge.warn(cluster, message, fix);
  else judge.outOfView(cluster, message, fix);
}

function checkNodeAddresses(cluster: AksCluster, judge: Judge<"error" | "warning">): void {
  // If the whole list of ranges is unknown, it may turn out to be empty, which admits every address. So the error needs
  // at least one range that is sure to be there.
  const { authorizedRanges: ranges, authorizedInView } = cluster.apiServer;
  for (const pool of cluster.pools.filter(({ nodePublicIps }) => judge.known(nodePublicIps))) {
    if (pool.nodePublicPrefix) {
      const fix = `add the ip_prefix of its azurerm_public_ip_prefix. ${OR_SUPPRESS}`;
      checkListed(cluster, [pool.nodePublicPrefix], `pool "${pool.label}"`, fix, judge);
    } else if (ranges.some(isKnown) || authorizedInView || judge.knowsAll(ranges)) {
      judge.error(
        [pool, cluster],
        `The nodes of pool "${pool.label}" have public IPs from no prefix, so ${setting(cluster, "authorized_ip_ranges")} cannot admit them.`,
        "set its node_public_ip_prefix_id, and add that prefix's ip_prefix to the ranges.",
      );
    }
  }
}

function checkListed(
  cluster: AksCluster,
  uses: readonly AddressUse[],
  owner: string,
  fix: string,
  judge: Judge<"error" | "warning">,
): void {
  const { authorizedRanges: ranges, authorizedSources, authorizedInView } = cluster.apiServer;
  const missing = uses.filter(({ source, address }) => {
    const { drawnFrom, ipv6 } = ifKnown(address) ?? {};
    return ipv6 !== true && !authorizedSources.some((listed) => listed === source || listed === drawnFrom);
  });
  if (missing.length === 0 || (!authorizedInView && !judge.knowsAll(ranges))) return;
  const addresses = knownItems(missing.map(({ address }) => address));
  const literals = knownItems(ranges);
  const isSure = addresses.length > 0 && literals.length === 0;
  const written = literals.length > 0 ? ` (${texts(literals)})` : "";
  const named = addresses.length > 0 ? ` ${quoted(addresses)}` : "";
  const message = `${setting(cluster, "authorized_ip_ranges")}${written} ${isSure ? "leaves out" : "is not known to hold"} the public address${named} of ${owner}, without which nodes cannot reach the API server.`;
  if (addresses.length === 0) judge.outOfView(cluster, message, fix);
  else judge.report(isSure ? "error" : "warning", cluster, message, fix);
}

const OR_SUPPRESS = "If it is listed as a literal, suppress this rule.";

function addNatAddress(cluster: AksCluster): string {
  const gateway = nodeSubnets(cluster)
    .map((subnet) => ifKnown(subnet.natGateway))
    .find(Boolean);
  const address = worded(gateway ?? {}, {
    terraform: "the ip_address of its azurerm_public_ip",
    props: "each of the network's natGatewayAddresses",
  });
  return `add ${address}, as a /32. ${OR_SUPPRESS}`;
}

function addFirewallAddress(cluster: AksCluster): string {
  return worded(clusterVnet(cluster) ?? cluster, {
    terraform: `add the ip_address of its azurerm_public_ip, as a /32. ${OR_SUPPRESS}`,
    props: `${cluster.fromConstruct ? "" : "add it, and "}declare it in the publicAddresses of the network's egress.`,
  });
}
