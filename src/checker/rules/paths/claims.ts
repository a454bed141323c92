// Which rule reports a hop that stops an implied flow.
import { distinct } from "../../../core/common/lists";
import { isKnown } from "../../../core/model/value";
import type { ImpliedFlow, Purpose } from "../../../core/traffic/flows/flow";
import type { Hop, HopKind } from "../../../core/traffic/hop";

/** A rule's id. `false` leaves the hop unreported, because another flow or another rule shows the same fault. */
type Claim = string | false | ((hop: Hop, flow: ImpliedFlow) => string | false);

/** These are wrong whatever the flow. */
const STRUCTURAL: Partial<Record<HopKind, string>> = {
  "half-peering": "half-peering",
  forwarding: "forwarded-traffic",
  "next-hop": "appliance-placement",
  "one-way": "asymmetric-routing",
  "dns-loop": "dns-loop",
};

const ANY = "path-blocked";

/** For a flow that is there to try one NSG. */
const onlyNsg = (rule: string): Claims => ({ nsg: rule, end: rule, other: false, "one-way": false });

/** A subnet has no route to what its own NSG's default rules deny, and the missing route is the fault. */
const isDefaultOutbound = ({ nsg }: Hop): boolean => nsg?.direction === "Outbound" && !nsg.rule;

/** udr-next-hop and asymmetric-routing judge a default route that leads nowhere, and vnetlocal-outside-vnet its own. */
function egressRoute({ route, packet }: Hop): string | false {
  const isDefault = packet.source.party.role === "nodes" && route?.prefix?.prefix === 0;
  return !isDefault && route?.hop !== "VnetLocal" && ANY;
}

/** The rules on outbound types and NAT gateways judge the nodes' own way out. */
const atFirewall = ({ packet, elements }: Hop): string | false =>
  (packet.source.party.firewall ?? "dnsProxy" in elements[0]!) && ANY;

type Claims = Partial<Record<HopKind, Claim>> & { readonly other: Claim };

const CLAIMS: Record<Purpose, Claims> = {
  // cluster-traffic-diverted reads these flows' routes itself.
  "cluster-traffic": { ...onlyNsg("nsg-cluster-traffic"), "next-hop": false, forwarding: false },
  dns: {
    nsg: (hop) => !isDefaultOutbound(hop) && "nsg-dns",
    // vnetlocal-outside-vnet reports its route as an error for this.
    route: ({ route }) => route?.hop !== "VnetLocal" && "dns-unreachable",
    firewall: false,
    other: "dns-unreachable",
  },
  "dns-upstream": { other: ANY },
  gmsa: { other: "gmsa" },
  "api-server": { nsg: "nsg-api-server", end: "nsg-api-server", other: ANY },
  "api-name": { other: false },
  "api-address": { other: false },
  "api-client": { other: ANY },
  egress: {
    nsg: "nsg-egress",
    route: (hop, { weight }) => weight === "vital" && egressRoute(hop),
    exit: atFirewall,
    other: false,
  },
  "egress-host": {
    nsg: (_, { host }) => host!.port !== 443 && "nsg-egress",
    route: egressRoute,
    exit: atFirewall,
    other: false,
  },
  "direct-egress": {
    exit: "private-subnet-egress",
    route: "private-subnet-egress",
    end: "private-subnet-egress",
    other: false,
  },
  "machine-egress": { exit: "private-subnet-egress", other: false },
  proxy: { nsg: "nsg-proxy", other: ANY },
  "named-proxy": { ...onlyNsg("nsg-proxy"), "half-peering": false, forwarding: false, "next-hop": false },
  "health-probe": onlyNsg("nsg-health-probe"),
  ingress: { nsg: ANY, other: false },
  dnat: { entry: false, other: ANY },
  "gateway-management": onlyNsg("appgw-nsg"),
  "gateway-probe": onlyNsg("appgw-nsg"),
  "gateway-listener": { ...onlyNsg("appgw-nsg"), "half-peering": false },
  "gateway-backend": { other: "gateway-backends" },
  endpoint: { nsg: "endpoint-nsg", end: "endpoint-nsg", other: ANY },
  "endpoint-name": { other: false, "one-way": false },
  service: {
    // service-endpoint-missing reports a listed subnet that lacks its service endpoint.
    admission: (_, { target, from }) =>
      !target!.subnetRules.some(({ subnet }) => subnet === from.subnet && target!.publicAccess !== false) &&
      "service-firewall",
    route: (_, { to }) => (isKnown(to) && "endpoint" in to ? "service-firewall" : ANY),
    other: ANY,
  },
  kms: { other: "kms-access" },
  // An NSG or a firewall may mean to narrow what another rule allows.
  allowed: { route: ANY, other: false },
  route: { other: false },
  "return-path": { other: false },
  "forwarding-rule": { other: false },
};

export function isStructural({ kind }: Hop): boolean {
  return kind in STRUCTURAL;
}

export function claimOf(flow: ImpliedFlow, hop: Hop): string | undefined {
  // A sender's own queries are flows of their own.
  const isOwnQuery =
    hop.packet.isLookup && hop.packet.source.party === flow.from && !/^(name|dns-loop)$/.test(hop.kind);
  if (isOwnQuery) return undefined;
  const claims = CLAIMS[flow.purpose];
  const claim = claims[hop.kind] ?? STRUCTURAL[hop.kind] ?? claims.other;
  return (typeof claim === "function" ? claim(hop, flow) : claim) || undefined;
}

/** The rules that a flow leaves unchecked when its destination is unknown. */
export function rulesOf({ purpose }: ImpliedFlow): string[] {
  return distinct(Object.values(CLAIMS[purpose]).map((claim) => (typeof claim === "string" ? claim : undefined)));
}
