import { Egress } from "../../../src";
import {
  behindFirewall,
  cluster,
  firewallRule,
  hostRule,
  inGroup,
  resource,
} from "../../../src/checker/rules/examples/changes";
import { HUB } from "../../support/constructs";
import { VARIABLE } from "../support/baseline";
import type { Cases } from "../support/case";
import { withConstructs } from "../support/constructs";

const TAG = { destination_fqdn_tags: ["AzureKubernetesService"] };
const block = (priority, host = "*.microsoft.com") =>
  hostRule({ destination_fqdns: [host] }, { name: "block", priority, action: "Deny" });
const byName = (host) => firewallRule({ destination_addresses: undefined, destination_fqdns: [host] });

export const egressCases: Cases = {
  "managed-registry-zone": [
    {
      when: "a construct's DNS servers are in the hub",
      given: withConstructs({ egress: Egress.none(), hub: HUB, dnsServers: ["10.0.2.4"] }),
      error: ['"shop"', "10.0.2.4"],
      fix: "bootstrapRegistry",
      legal: withConstructs({ egress: Egress.none(), hub: HUB, dnsServers: ["10.40.0.10"] }),
    },
  ],
  "firewall-egress": [
    {
      when: "a deny comes before the tag",
      given: [behindFirewall, hostRule(TAG), block(999)],
      error: ['"block"', 'firewall "hub"', "mcr.microsoft.com", "packages.microsoft.com"],
      fix: "put ahead of it an application rule from 10.40.0.0/22",
      legal: block(1001),
      unknown: block(VARIABLE),
    },
    {
      when: "an add-on's hosts are not named",
      given: [behindFirewall, hostRule(TAG), cluster({ azure_policy_enabled: true })],
      warning: ["data.policy.core.windows.net", "azure_policy_enabled"],
      fix: "those hosts",
      legal: hostRule({ destination_fqdns: ["*.windows.net", "*visualstudio.com"] }, { name: "more", priority: 1100 }),
      unknown: cluster({ azure_policy_enabled: VARIABLE }),
    },
  ],
  "firewall-fqdn-proxy": [
    {
      when: "the proxy is off",
      given: [byName("git.example.com"), inGroup("firewall_policy", "hub", { dns: { proxy_enabled: false } })],
      error: ["git.example.com", 'policy "hub"'],
      fix: "dns.proxy_enabled",
      legal: resource("firewall_policy", "hub", { dns: { proxy_enabled: true } }),
      unknown: resource("firewall_policy", "hub", { dns: { proxy_enabled: VARIABLE } }),
    },
  ],
};
