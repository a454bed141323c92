import { ifKnown, isKnown, type Value } from "../../../core/model/value";
import { policyChain } from "../../../core/traffic/firewall/rules";
import { anyOf } from "../../../core/traffic/match";
import { defineRule } from "../rule";

export const firewallFqdnProxy = defineRule({
  id: "firewall-fqdn-proxy",
  summary: "A network rule that names a host, on a firewall with no DNS proxy",
  severities: ["error"],
  why: "A network rule matches addresses, so the firewall must resolve a host as its clients do, and Azure refuses such a rule without the DNS proxy. Under a parent policy out of view, which may turn it on, it is unchecked.",
  fix: "Turn the DNS proxy on and point the VNet's DNS at the firewall, or use an application rule.",
  sources: ["azure-firewall-dns", "issue-firewall-dns-proxy"],
  example: ({ firewallRule, resource }) => ({
    given: firewallRule({ destination_addresses: undefined, destination_fqdns: ["git.example.com"] }),
    right: resource("firewall_policy", "hub", { dns: { proxy_enabled: true } }),
    show: ["destination_fqdns"],
  }),
  check(model, judge) {
    for (const group of model.firewallRules) {
      const { holder } = group;
      const rules = group.rules.filter(({ kind, hosts }) => kind === "network" && hosts.length > 0);
      if (rules.length === 0) continue;
      const line = policyChain(holder);
      const seen = line.filter((member) => member.managed || member === holder);
      const proxied = anyOf(seen, ({ dnsProxy }) => dnsProxy) as Value<boolean>;
      if (judge.known(proxied) !== false) continue;
      // An unknown list of hosts may turn out to be empty, so only a rule with a known host is reported.
      const rule = rules.find(({ hosts }) => hosts.some(isKnown));
      if (!rule) {
        judge.each(rules.flatMap(({ hosts }) => hosts));
        continue;
      }
      const parent = line.find((member) => !seen.includes(member));
      const host = rule.hosts.map(ifKnown).find((name) => typeof name === "string") ?? "a cluster's fqdn";
      const lack = `Network rule "${rule.label}" names ${host}, but ${holder.kind} "${holder.label}" has no DNS proxy`;
      const fix = `set ${holder.kind === "policy" ? "dns.proxy_enabled" : "dns_proxy_enabled"} to true, and have clients resolve through the firewall.`;
      if (parent)
        judge.outOfView(
          [group, holder],
          `${lack} of its own, and whether its parent "${parent.label}" has one is not known.`,
          `if it has none, ${fix}`,
        );
      else judge.error([group, holder], `${lack}.`, fix);
    }
  },
});
