import {
  FirewallPolicyRuleCollectionGroup,
  type FirewallPolicyRuleCollectionGroupApplicationRuleCollectionRule as ApplicationRule,
  type FirewallPolicyRuleCollectionGroupConfig,
} from "@cdktf/provider-azurerm/lib/firewall-policy-rule-collection-group";
import type { Construct } from "constructs";
import { AKS_FQDN_TAG, windowsEgress } from "../analysis/required-egress";
import { ruleRanges } from "./known-values";

export type FirewallNeed = "dns" | "aks" | "windows";

const WEB = [
  { type: "Http", port: 80 },
  { type: "Https", port: 443 },
];

/** The network's rule collection group in an Azure Firewall policy. It exists once a cluster needs something. */
export class FirewallRules {
  resource: FirewallPolicyRuleCollectionGroup | undefined;
  private readonly sources: Record<FirewallNeed, Set<string>> = { dns: new Set(), aks: new Set(), windows: new Set() };

  constructor(
    private readonly scope: Construct,
    private readonly config: FirewallPolicyRuleCollectionGroupConfig,
    private readonly divertedServers: readonly string[],
  ) {}

  allow(need: FirewallNeed, source: string): void {
    if (this.sources[need].has(source) || (need === "dns" && this.divertedServers.length === 0)) return;
    this.sources[need].add(source);
    this.resource ??= new FirewallPolicyRuleCollectionGroup(this.scope, "firewall-rules", this.config);

    if (need === "dns") {
      const rule = {
        name: "dns",
        protocols: ["UDP", "TCP"],
        sourceAddresses: ruleRanges(this.sources.dns, 4),
        destinationAddresses: [...this.divertedServers],
        destinationPorts: ["53"],
      };
      this.resource.putNetworkRuleCollection([{ name: "dns", priority: 100, action: "Allow", rule: [rule] }]);
    } else {
      this.resource.putApplicationRuleCollection([
        { name: "aks", priority: 200, action: "Allow", rule: this.applicationRules() },
      ]);
    }
  }

  private applicationRules(): ApplicationRule[] {
    const windowsRules = (this.sources.windows.size > 0 ? windowsEgress() : []).map(
      ({ name, fqdns, protocol, port }) => ({
        name,
        sourceAddresses: ruleRanges(this.sources.windows, 4),
        destinationFqdns: fqdns,
        protocols: [{ type: protocol, port }],
      }),
    );
    return [
      {
        name: "aks",
        sourceAddresses: ruleRanges(this.sources.aks, 4),
        destinationFqdnTags: [AKS_FQDN_TAG],
        protocols: WEB,
      },
      ...windowsRules,
    ];
  }
}
