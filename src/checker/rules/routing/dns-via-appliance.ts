import type { Cluster } from "../../../core/model/cluster";
import { addRoute, wiringOf } from "../../../core/model/terms";
import { flowsFor, hopsOf } from "../../../core/traffic/flows";
import { describeRoute } from "../../../core/traffic/hop";
import type { Party } from "../../../core/traffic/party";
import { closedAppliances } from "../paths/appliances";
import { brokenHop } from "../paths/traffic-rule";
import { clusterPrefixes } from "../queries";
import { defineRule } from "../rule";
import { texts } from "../wording";

export const dnsViaAppliance = defineRule({
  id: "dns-via-appliance",
  summary: "DNS queries that pass a firewall which may not allow them",
  severities: ["warning"],
  why: "When a route sends DNS queries to a firewall, the firewall must pass port 53 over TCP as well as UDP. It is a warning when the app holds Azure Firewall rules for the nodes and none does, and unchecked when the rules are out of view.",
  fix: "Ask for the firewall rule that the finding spells out, or add a route exception.",
  azureCodes: ["VMExtensionError_K8SAPIServerDNSLookupFail"],
  sources: ["support-dns-lookup", "aks-egress"],
  example: ({ dnsServers, firewallRule, route }) => ({
    given: [dnsServers("10.40.200.4"), route("inspect", "10.40.200.0/24"), firewallRule()],
    right: route("dns", "10.40.200.4/32", "VnetLocal"),
    show: ["dns_servers", "address_prefix", "next_hop_type"],
  }),
  check(model, judge) {
    for (const flow of flowsFor(model, "dns")) {
      const { owner, from, to } = flow;
      judge.each(hopsOf(flow).flatMap(({ kind, cause }) => (kind === "route" || kind === "end" ? (cause ?? []) : [])));
      const [closed] = closedAppliances(flow);
      if (!closed) continue;
      const { route, branch, hop, inspection } = closed;
      const server = (to as Party).text;
      const way = route ? `an appliance, by ${describeRoute(route)}` : "the firewall of a Virtual WAN hub";
      const exception =
        (to as Party).vnet === from.vnet ? `, or ${addRoute(wiringOf(from.subnet!), `${server}/32`, "VnetLocal")}` : "";
      const detour = `Queries to DNS server ${server} go through ${way}.`;
      const fix = `allow UDP and TCP 53 from ${texts(clusterPrefixes(owner as Cluster)) || "the cluster's subnets"} to ${server} on the appliance${exception}.`;
      if (!inspection) {
        judge.outOfView(owner, `${detour} Whether it passes them is not known.`, fix);
        continue;
      }
      judge.report(
        "warning",
        owner,
        `${detour}${hop.outcome === "blocked" ? " Its rules do not pass both UDP and TCP 53." : ""}`,
        fix,
        hop.outcome === "blocked" ? brokenHop("dns-via-appliance", flow, branch, hop) : undefined,
      );
    }
  },
});
