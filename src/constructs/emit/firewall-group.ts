import { isDeepStrictEqual } from "node:util";
import type {
  FirewallPolicyRuleCollectionGroup,
  FirewallPolicyRuleCollectionGroupApplicationRuleCollectionRule as ApplicationRule,
  FirewallPolicyRuleCollectionGroupConfig,
  FirewallPolicyRuleCollectionGroupNetworkRuleCollectionRule as NetworkRule,
} from "@cdktf/provider-azurerm/lib/firewall-policy-rule-collection-group";
import type { Construct } from "constructs";
import { AKS_FQDN_TAG, type EgressRule, windowsEgress } from "../../core/traffic/firewall/required-egress";
import type { FirewallSources } from "../wiring/firewall-sources";
import { type FirewallOpening, isWebTraffic } from "../wiring/openings";
import { writeWith } from "./amend";
import { spreadRanges } from "./assigned-ranges";
import { ManagedChildren } from "./managed-children";
import { onDemand } from "./on-demand";

const WEB = [
  { type: "Http", port: 80 },
  { type: "Https", port: 443 },
];

export interface AddOnRule extends EgressRule {
  readonly sources: string[];
}

export interface FirewallNeeds {
  /** The DNS servers whose queries pass the firewall. */
  readonly divertedServers: readonly string[];
  readonly addOnRules: () => AddOnRule[];
}

const NO_SOURCES: FirewallSources = { dns: [], aks: [], windows: [] };

interface GroupSpec {
  readonly name: string;
  readonly sources: FirewallSources;
  readonly openings: readonly FirewallOpening[];
}

/** A rule collection group in an Azure Firewall policy. It is created only once it has a rule. */
export class FirewallGroup {
  private readonly group: ManagedChildren<GroupSpec, FirewallPolicyRuleCollectionGroup>;
  private readonly openings = new Map<string, FirewallOpening>();
  private sources = NO_SOURCES;
  private addOnRules: AddOnRule[] = [];
  /** The kinds of collection that the library has set. Any other kind is left to the user. */
  private filled = { network: false, application: false };

  /** @param created Called for the provider's resource, each time that one is created. */
  constructor(
    scope: Construct,
    config: FirewallPolicyRuleCollectionGroupConfig,
    private readonly needs: FirewallNeeds,
    created: (group: FirewallPolicyRuleCollectionGroup) => void,
  ) {
    this.group = new ManagedChildren(scope, {
      plural: "groups",
      create: ({ name }) => {
        const group = new onDemand.FirewallPolicyRuleCollectionGroup(scope, name, config);
        created(group);
        // Add-ons are set on a cluster's resource at any time, so the group asks for them whenever it is written.
        writeWith(group, (write) => {
          this.followAddOns(group);
          return write();
        });
        return this.fill(group);
      },
      update: (group) => void this.fill(group),
    });
  }

  get resources(): FirewallPolicyRuleCollectionGroup[] {
    return this.group.children();
  }

  emit(sources: FirewallSources): void {
    this.sources = { ...sources, dns: this.needs.divertedServers.length > 0 ? sources.dns : [] };
    this.update();
  }

  /** Adds, changes or removes the rule of that name. */
  open(name: string, opening: FirewallOpening | undefined): void {
    if (opening) this.openings.set(name, opening);
    else this.openings.delete(name);
    this.update();
  }

  private get sortedOpenings(): FirewallOpening[] {
    return [...this.openings.keys()].sort().map((name) => this.openings.get(name)!);
  }

  private update(): void {
    const { sources, sortedOpenings: openings } = this;
    const isNeeded = sources.dns.length + sources.aks.length + openings.length > 0;
    this.group.set(isNeeded ? [{ name: "firewall-rules", sources, openings }] : []);
  }

  private followAddOns(group: FirewallPolicyRuleCollectionGroup): void {
    const rules = this.needs.addOnRules();
    if (isDeepStrictEqual(rules, this.addOnRules)) return;
    this.addOnRules = rules;
    this.fill(group);
  }

  private fill(group: FirewallPolicyRuleCollectionGroup): FirewallPolicyRuleCollectionGroup {
    const { sources, sortedOpenings: openings } = this;
    const dns = {
      name: "dns",
      protocols: ["UDP", "TCP"],
      sourceAddresses: spreadRanges(sources.dns),
      destinationAddresses: [...this.needs.divertedServers],
      destinationPorts: ["53"],
    };
    const network = [
      ...collection("dns", 100, sources.dns.length > 0 ? [dns] : []),
      ...collection("allowed", 300, openings.filter((opening) => !isForWebHost(opening)).map(networkRule)),
    ];
    const hosts = openings.filter(isForWebHost);
    const application = [
      ...collection("aks", 200, sources.aks.length > 0 ? applicationRules(sources, this.addOnRules) : []),
      ...collection("allowed-hosts", 400, hosts.filter(({ denies }) => !denies).map(hostRule)),
      ...collection("denied-hosts", 150, hosts.filter(({ denies }) => denies).map(hostRule), "Deny"),
    ];
    if (network.length > 0) group.putNetworkRuleCollection(network);
    else if (this.filled.network) group.resetNetworkRuleCollection();
    if (application.length > 0) group.putApplicationRuleCollection(application);
    else if (this.filled.application) group.resetApplicationRuleCollection();
    this.filled = { network: network.length > 0, application: application.length > 0 };
    return group;
  }
}

function collection<Rule>(
  name: string,
  priority: number,
  rule: Rule[],
  action = "Allow",
): { name: string; priority: number; action: string; rule: Rule[] }[] {
  return rule.length > 0 ? [{ name, priority, action, rule }] : [];
}

function isForWebHost(opening: FirewallOpening): boolean {
  return "host" in opening.to && !opening.byAddress && isWebTraffic(opening);
}

function networkRule({ name, sources, protocol, ports, to }: FirewallOpening): NetworkRule {
  return {
    name,
    protocols: [protocol.toUpperCase()],
    sourceAddresses: spreadRanges(sources),
    ...("host" in to ? { destinationFqdns: [to.host] } : { destinationAddresses: spreadRanges(to.addresses) }),
    destinationPorts: [...ports],
  };
}

function hostRule({ name, sources, ports, to }: FirewallOpening): ApplicationRule {
  return {
    name,
    sourceAddresses: spreadRanges(sources),
    destinationFqdns: "host" in to ? [to.host] : [],
    protocols: WEB.filter(({ port }) => ports.includes(String(port))),
  };
}

function applicationRules({ aks, windows }: FirewallSources, addOnRules: readonly AddOnRule[]): ApplicationRule[] {
  const windowsRules = windows.length > 0 ? windowsEgress().map((rule) => ({ ...rule, sources: windows })) : [];
  return [
    { name: "aks", sourceAddresses: spreadRanges(aks), destinationFqdnTags: [AKS_FQDN_TAG], protocols: WEB },
    ...[...windowsRules, ...addOnRules].map(({ name, sources, fqdns, protocol, port }) => ({
      name,
      sourceAddresses: spreadRanges(sources),
      destinationFqdns: fqdns,
      protocols: [{ type: protocol, port }],
    })),
  ];
}
