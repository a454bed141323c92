import { Fn } from "cdktf";
import { RESERVED_AT_START } from "../../core/address/azure-ranges";
import { addressAt } from "../../core/address/cidr";
import { cleanOptions, requireObject, wrongType } from "../../synth/arguments";
import type { PropKeys } from "../../synth/prop-keys";
import type { FirewallSettings } from "../emit/hub-firewall";
import type { ResolverSettings } from "../emit/hub-resolver";
import { cleanAddress, cleanChoice, cleanList, cleanRange, cleanText } from "../input/clean";
import { intendedRange } from "../wiring/known-values";
import { type DnsForwardingOptions, type FirewallOptions, FirewallTier, type HubVnetProps } from "./props";

const HUB_KEYS: PropKeys<HubVnetProps> = {
  props: {
    resourceGroupName: [],
    location: [],
    addressSpace: [],
    name: [],
    firewall: [],
    gatewayCidr: [],
    onPremisesRanges: [],
    gatewayType: [],
    dnsForwarding: [],
    bastionCidr: [],
    privateSubnets: [],
    tags: [],
    zoneTags: [],
    provider: [],
    movedFrom: [],
  },
  // A spoke takes these, so they are easy to give to a hub.
  refused: {
    egress: "A hub's way out is its firewall, so remove it.",
    dnsServers: "A hub resolves for itself, so remove it, and name your servers' domains in dnsForwarding.",
    ipamPool:
      "A hub's firewall and resolver need addresses that are known before the deploy, so remove it, and give addressSpace.",
    routes: "Remove it, and call addRoute() on the hub's subnets.",
    ...Object.fromEntries(
      ["hub", "hubVnet", "virtualHub"].map((prop) => [prop, "Remove it, and join two hubs with peerWith()."]),
    ),
    subnetsRequireNsg:
      "A hub cannot create its subnets by a template, so remove it, and exempt the hub from that policy.",
  },
};
const FIREWALL_KEYS: PropKeys<FirewallOptions> = {
  props: { cidr: [], tier: ["skuTier"], addressCount: [], zones: [] },
};
const FORWARDING_KEYS: PropKeys<DnsForwardingOptions> = { props: { inboundCidr: [], outboundCidr: [], domains: [] } };

const MOST_ADDRESSES = 250;
const MOST_SERVERS = 6;

export interface HubSettings {
  readonly props: HubVnetProps;
  readonly firewall: FirewallSettings | undefined;
  readonly resolver: ResolverSettings | undefined;
  readonly gatewayCidr: string | undefined;
  readonly bastionCidr: string | undefined;
  readonly onPremisesRanges: string[];
}

export function cleanHubSettings(given: HubVnetProps): HubSettings {
  const props = cleanOptions(
    "The props argument",
    given,
    '{ location: "westeurope", addressSpace: ["10.0.0.0/22"] }',
    HUB_KEYS,
  );
  const range = (name: "gatewayCidr" | "bastionCidr"): string | undefined =>
    props[name] === undefined ? undefined : cleanRange(name, props[name]);
  const gatewayCidr = range("gatewayCidr");
  const needsGateway = (["onPremisesRanges", "gatewayType"] as const).find(
    (name) => props[name] !== undefined && props[name].length > 0,
  );
  if (needsGateway && gatewayCidr === undefined) {
    throw new Error(
      `The hub has ${needsGateway}, but no subnet for a gateway. Give it a gatewayCidr, or remove ${needsGateway}.`,
    );
  }
  const firewall = props.firewall === undefined ? undefined : cleanFirewall(props.firewall);
  return {
    props,
    firewall,
    resolver: props.dnsForwarding === undefined ? undefined : cleanForwarding(props.dnsForwarding, firewall),
    gatewayCidr,
    bastionCidr: range("bastionCidr"),
    onPremisesRanges: cleanList("onPremisesRanges", props.onPremisesRanges, cleanRange),
  };
}

function firstUsableAddress(cidr: string): string {
  const range = intendedRange(cidr);
  return range ? addressAt(range, RESERVED_AT_START).text : Fn.cidrhost(cidr, RESERVED_AT_START);
}

function cleanFirewall(given: FirewallOptions): FirewallSettings {
  const options = cleanOptions("firewall", given, '{ cidr: "10.0.0.0/26" }', FIREWALL_KEYS);
  const { addressCount = 1, zones } = options;
  if (!Number.isInteger(addressCount) || addressCount < 1 || addressCount > MOST_ADDRESSES) {
    throw wrongType("firewall.addressCount", addressCount, `a literal whole number from 1 to ${MOST_ADDRESSES}`);
  }
  const cidr = cleanRange("firewall.cidr", options.cidr);
  return {
    cidr,
    privateAddress: firstUsableAddress(cidr),
    tier: cleanChoice("firewall.tier", options.tier, "FirewallTier", FirewallTier) ?? FirewallTier.STANDARD,
    addressCount,
    zones:
      zones === undefined ? undefined : cleanList("firewall.zones", zones, (what, zone) => cleanText(what, zone, "1")),
  };
}

function cleanForwarding(given: DnsForwardingOptions, firewall: FirewallSettings | undefined): ResolverSettings {
  const options = cleanOptions("dnsForwarding", given, "{ inboundCidr, outboundCidr, domains }", FORWARDING_KEYS);
  const inboundCidr = cleanRange("dnsForwarding.inboundCidr", options.inboundCidr);
  const inboundAddress = firstUsableAddress(inboundCidr);
  const domains = new Map<string, string[]>();
  const written = requireObject("dnsForwarding.domains", options.domains, '{ "corp.example": ["192.168.0.10"] }');
  for (const [typed, list] of Object.entries(written)) {
    const what = `dnsForwarding.domains["${typed}"]`;
    const domain = typed.trim().toLowerCase().replace(/\.$/, "");
    if (!/^[a-z\d_-]+(\.[a-z\d_-]+)*$/.test(domain))
      throw wrongType("A key of dnsForwarding.domains", typed, 'a literal domain, such as "corp.example"');
    if (domains.has(domain))
      throw new Error(`dnsForwarding.domains has "${domain}" twice. Give all its servers under one key.`);
    const servers = cleanList(what, list, cleanAddress);
    if (servers.length === 0 || servers.length > MOST_SERVERS) {
      throw new Error(
        `${what} has ${servers.length} servers. Give from 1 to ${MOST_SERVERS}, which is what Azure takes.`,
      );
    }
    const own = servers.find((server) => [inboundAddress, firewall?.privateAddress, "168.63.129.16"].includes(server));
    if (own)
      throw new Error(
        `${what} has ${own}, which would send its queries back to the hub's resolver. Give the domain's own servers.`,
      );
    domains.set(domain, servers);
  }
  return {
    inboundCidr,
    outboundCidr: cleanRange("dnsForwarding.outboundCidr", options.outboundCidr),
    inboundAddress,
    domains,
  };
}
