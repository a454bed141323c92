import { addressAt, type Cidr, holds } from "../../address/cidr";
import type { Ip } from "../../address/ip";
import type { Rule } from "../rule";

export const dnsServiceIp: Rule = {
  id: "dns-service-ip",
  why: "The cluster's DNS address must lie in the service range, and not be its network address, its first (the kubernetes service has that) or its last. The provider refuses one of the two settings without the other, but only during apply.",
  fix: "Set both, with the address inside the range. Its .10 is the convention.",
  azureCodes: ["DnsServiceIpOutOfServiceCidr", "DnsServiceIpConflicting"],
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const { serviceCidr, serviceCidrs, dnsServiceIp: hasAddress } = cluster.network.written;
      if (serviceCidr && !hasAddress) {
        const range = judge.known(serviceCidr);
        const message = `service_cidr${range ? ` ${range.text}` : ""} is set without dns_service_ip.`;
        judge.error(cluster, message, `set dns_service_ip${range ? ` to ${suggestion(range)}` : " too"}.`);
      } else if (hasAddress && !serviceCidr && serviceCidrs.length === 0) {
        const address = judge.known(cluster.dnsServiceIp);
        const message = `dns_service_ip${address ? ` ${address.text}` : ""} is set without service_cidr.`;
        judge.error(cluster, message, "set service_cidr to a range that holds it.");
      }
    }

    for (const cluster of model.clusters) {
      if (cluster.defaulted.includes("service")) continue;
      const address = judge.known(cluster.dnsServiceIp);
      const range = judge.known(cluster.serviceCidrs[0]);
      const problem = address && range && problemWith(address, range);
      if (!problem) continue;
      const message = `The DNS service address ${address.text} is ${problem} the service CIDR ${range.text}.`;
      judge.error(cluster, message, `use ${suggestion(range)}.`);
    }
  },
};

function problemWith(address: Ip, range: Cidr): string | undefined {
  if (!holds(range, address)) return "outside";
  if (address.value === range.first) return "the network address of";
  if (address.value === range.first + 1n) return "taken by the kubernetes service, as the first address of";
  return address.value === range.last ? "the last address of" : undefined;
}

function suggestion(range: Cidr): string {
  return range.last - range.first > 2n
    ? addressAt(range, range.last - range.first > 10n ? 10 : 2).text
    : "a larger range";
}
