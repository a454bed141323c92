// Rules and routes are derived from a subnet's props, so they do not follow a range that is overridden on its resource.
import type { FirewallPolicyRuleCollectionGroup } from "@cdktf/provider-azurerm/lib/firewall-policy-rule-collection-group";
import type { NetworkSecurityRule } from "@cdktf/provider-azurerm/lib/network-security-rule";
import { Route } from "@cdktf/provider-azurerm/lib/route";
import type { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { type TerraformResource, Token, Tokenization } from "cdktf";
import { listed } from "../../checker/rules/wording";
import { distinct } from "../../core/common/lists";
import { overrideAt } from "../../synth/cdktf-patches";
import { unspreadRanges } from "../emit/assigned-ranges";
import { connectedTo } from "../emit/openings";
import type { SubnetRecord } from "../emit/records";
import { rangesOf } from "../wiring/declarations";
import { isDeferred, knownRange } from "../wiring/known-values";

type Overrides = Record<string, unknown>;

/** @param subnetsOfApp Called only if a range is overridden. */
export function rangeOverrideErrors(
  subnet: SubnetRecord,
  resource: Subnet,
  subnetsOfApp: () => SubnetRecord[],
): string[] {
  const hasPool = textsOf(resource, "ip_address_pool", resource.ipAddressPoolInput).length > 0;
  if (subnet.pooled) {
    if (hasPool) return [];
    return [
      `An override takes subnet "${subnet.name}" off its IPAM pool, but the library reads its range from there. Remove the override, and give addSubnet() a cidr in place of addressCount.`,
    ];
  }
  const declared = rangesOf(subnet);
  const written = textsOf(resource, "address_prefixes", resource.addressPrefixesInput);
  const current = written.map((range) => knownRange(range)?.text ?? range);
  const dropped = declared.filter((range) => !current.includes(range));
  // Rules are for one IP version each, so those for `cidr` lack nothing when an IPv6 range is added.
  const added = current.filter((range) => !declared.includes(range) && knownRange(range)?.family !== 6);
  if (dropped.length + added.length === 0) return [];
  const isBehind = (named: readonly string[]): boolean =>
    named.some((range) => dropped.includes(range)) ||
    (named.includes(subnet.cidr) && !added.every((range) => named.includes(range)));
  const stale = derivedAround(subnet, subnetsOfApp(), isBehind).map(({ node }) => node.path);
  if (stale.length === 0) return [];
  const [now, fix] = hasPool
    ? ["a range from an IPAM pool", "give the network the pool, and addSubnet() an addressCount"]
    : [shown(current) || "no range", "give addSubnet() the range that you want, or add a second subnet"];
  return [
    `An override gives subnet "${subnet.name}" ${now}, but ${listed(stale)} would stay on ${shown(dropped) || shown([subnet.cidr])}. Remove the override, and ${fix}.`,
  ];
}

function shown(ranges: string[]): string {
  return Token.isUnresolved(ranges) || ranges.some(isDeferred) ? "a computed range" : listed(ranges);
}

/** The NSG rules, routes and firewall rules that the library derived near the subnet, and that have such an argument. */
function derivedAround(
  subnet: SubnetRecord,
  subnetsOfApp: SubnetRecord[],
  isBehind: (named: readonly string[]) => boolean,
): TerraformResource[] {
  const lags = (resource: TerraformResource, inputs: Record<string, unknown>): boolean =>
    Object.entries(inputs).some(([argument, input]) => isBehind(textsOf(resource, argument, input)));
  return [
    ...securityRulesAround(subnet, subnetsOfApp).filter((rule) =>
      lags(rule, {
        source_address_prefixes: rule.sourceAddressPrefixesInput,
        destination_address_prefixes: rule.destinationAddressPrefixesInput,
      }),
    ),
    ...derivedRoutes(subnet).filter((route) => lags(route, { address_prefix: route.addressPrefixInput })),
    ...firewallGroupsAround(subnet).filter((group) =>
      lags(group, {
        network_rule_collection: group.networkRuleCollectionInput,
        application_rule_collection: group.applicationRuleCollectionInput,
      }),
    ),
  ];
}

/**
 * The user's own rules count too, since a rule that was given `subnet.cidr` looks like one with a literal. In a network
 * that cannot reach this one, the same range means another subnet.
 */
function securityRulesAround({ network }: SubnetRecord, subnetsOfApp: SubnetRecord[]): NetworkSecurityRule[] {
  const connected = new Set(connectedTo(network));
  const hub = network.hub?.vnetId;
  return subnetsOfApp
    .filter(({ network: other }) => connected.has(other) || (hub !== undefined && other.hub?.vnetId === hub))
    .flatMap(({ resources }) => resources.security?.rules.children() ?? []);
}

/** Every route of the network that the user did not declare. */
function derivedRoutes({ network }: SubnetRecord): Route[] {
  const declared = [network.routing?.routes ?? [], ...network.subnets.map(({ routes }) => routes)].flat();
  return network.scope.node
    .findAll()
    .filter((child) => child instanceof Route)
    .filter(({ nameInput }) => !declared.some(({ name }) => name === nameInput));
}

function firewallGroupsAround({ network }: SubnetRecord): FirewallPolicyRuleCollectionGroup[] {
  const groups = connectedTo(network).flatMap(({ firewall, openings }) => [
    firewall,
    ...openings.map(({ group }) => group),
  ]);
  return distinct(groups).flatMap((group) => group.resources);
}

/**
 * Every string in an argument, as it will be written. An override may be made on the resource or on its stack, and cdktf
 * appends a list from `addOverride` to the one that is there.
 */
function textsOf(resource: TerraformResource, argument: string, input: unknown): string[] {
  const onStack = overrideAt(resource.cdktfStack, "resource", resource.terraformResourceType) as Overrides | undefined;
  const layers = [overrideAt(resource), onStack?.[resource.friendlyUniqueId] ?? {}] as Overrides[];
  return textsIn(
    layers
      .filter((overrides) => argument in overrides)
      .reduce((value, { [argument]: override }) => (Array.isArray(override) ? [value, override] : override), input),
  );
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (Tokenization.isResolvable(value)) return [Token.asString(value)];
  if (Array.isArray(value)) return unspreadRanges(value).flatMap(textsIn);
  return value instanceof Object ? Object.values(value).flatMap(textsIn) : [];
}
