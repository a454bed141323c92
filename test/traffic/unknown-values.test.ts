import { type Body, foreignId, set, UNKNOWN } from "./support/estate";
import { allow, allowHost, deny, dnat, FW, group, INSPECTED, policy, rules, RULES } from "./support/firewalls";
import { aRecord, cname, forwarding, link, RESOLVER, rulesetLink, zone } from "./support/names";
import {
  allowIn,
  denyIn,
  denyOut,
  dnsServers,
  half,
  HUB,
  natGateway,
  nic,
  nsg,
  peer,
  PEERS,
  privateSubnet,
  publicIp,
  publicNic,
  routes,
  subnet,
  vnet,
  VPN,
} from "./support/networks";
import { scenarios } from "./support/scenarios";
import { AKS, authorized, BLOB, cluster, ENDPOINT, endpoint, endpointPolicies, storage } from "./support/services";

const CALL = "web > db 443";
const MAYBE = { count: "${var.unknown ? 1 : 0}" };

scenarios("an unknown in an NSG", PEERS, [
  ...[
    "source_address_prefix",
    "destination_address_prefix",
    "destination_port_range",
    "source_port_range",
    "protocol",
    "direction",
    "access",
  ].map((name) => [name, nsg("db", { ...denyIn(), [name]: UNKNOWN }), CALL, "unknown"] as const),
  ["the list of rules", [nsg("db"), set("network_security_group.db", { security_rule: UNKNOWN })], CALL, "unknown"],
  [
    "whether it is attached",
    [nsg("db", denyIn()), set("subnet_network_security_group_association.db", MAYBE)],
    CALL,
    "unknown",
  ],
  ["a priority that decides the order", nsg("db", allowIn(), { ...denyIn(), priority: UNKNOWN }), CALL, "unknown"],
  [
    "any priority comes before the default rules",
    nsg("db", { ...denyIn(), priority: UNKNOWN }),
    CALL,
    "blocked",
    "network_security_group.db",
  ],
  ["a rule for another port does not matter", nsg("db", denyIn(UNKNOWN, "*", "22")), CALL, "reachable"],
  ["nor does a later rule", nsg("db", allowIn(), denyIn(UNKNOWN)), CALL, "reachable"],
  ["nor one that does the same as the next", nsg("db", denyIn(UNKNOWN), denyIn()), CALL, "blocked"],
  [
    "a certain block after it wins",
    [nsg("web", denyOut(UNKNOWN)), nsg("db", denyIn())],
    CALL,
    "blocked",
    "network_security_group.db",
  ],
  [
    "so does a certain block of the reply",
    [nsg("db", denyIn(UNKNOWN)), routes("db", { "10.1.0.0/16": "None" })],
    CALL,
    "blocked",
    "route_table.db",
  ],
  [
    "blocked for some and unknown for the rest is unknown",
    nsg("db", denyIn("10.1.0.0/25"), denyIn(UNKNOWN)),
    CALL,
    "unknown",
  ],
]);

const unknownRange = (name: string) => set(`subnet.${name}`, { address_prefixes: [UNKNOWN] });

scenarios("an unknown in the network", PEERS, [
  ["a route's prefix", routes("web", { [UNKNOWN]: "None" }), CALL, "unknown"],
  ["a prefix on the way back", routes("db", { [UNKNOWN]: "None" }), CALL, "unknown"],
  ["a route's appliance", routes("web", { "10.2.0.0/16": UNKNOWN }), CALL, "unknown"],
  [
    "a route's type",
    routes("web", {}, { route: [{ name: "r", address_prefix: "10.2.0.0/16", next_hop_type: UNKNOWN }] }),
    CALL,
    "unknown",
  ],
  [
    "whether a table is attached",
    [routes("web", { "10.2.0.0/16": "None" }), set("subnet_route_table_association.web", MAYBE)],
    CALL,
    "unknown",
  ],
  ["the appliance of a route that loses does not matter", routes("web", { "0.0.0.0/0": UNKNOWN }), CALL, "reachable"],
  [
    "a callee that denies everyone beats an unknown route",
    [routes("web", { [UNKNOWN]: "None" }), nsg("db", denyIn())],
    CALL,
    "blocked",
    "network_security_group.db",
  ],
  ["a peering's access", half("data", "app", { allow_virtual_network_access: UNKNOWN }), CALL, "unknown"],
  ["whether a half exists", half("data", "app", MAYBE), CALL, "unknown"],
  ["a half's far end", half("data", "app", { remote_virtual_network_id: UNKNOWN }), CALL, "unknown"],
  [
    "forwarding does not matter to direct traffic",
    half("data", "app", { allow_forwarded_traffic: UNKNOWN }),
    CALL,
    "reachable",
  ],
  [
    "ranges do not matter between open peers",
    [unknownRange("web"), unknownRange("db"), vnet("data", UNKNOWN), nsg("db")],
    CALL,
    "reachable",
  ],
  ["a range that a rule may hold", [unknownRange("web"), nsg("db", denyIn("10.1.0.0/25"))], CALL, "unknown"],
  ["a range that a route may hold", [unknownRange("db"), routes("web", { "10.2.0.0/25": "None" })], CALL, "unknown"],
  ["a range that may hold the address", unknownRange("db"), "web > 10.2.0.9 443", "unknown"],
  [
    "a machine's address, which may be the one called",
    [nic("vm", "db", UNKNOWN), nsg("db", denyIn("*", "10.2.0.9"))],
    "web > network_interface.vm 443",
    "unknown",
  ],
  [
    "default outbound access",
    set("subnet.web", { default_outbound_access_enabled: UNKNOWN }),
    "web > internet 443",
    "unknown",
  ],
  [
    "it does not matter behind a NAT gateway",
    [natGateway("web"), set("subnet.web", { default_outbound_access_enabled: UNKNOWN })],
    "web > internet 443",
    "reachable",
  ],
  [
    "whether a NAT gateway is attached",
    [natGateway("web"), privateSubnet("web"), set("subnet_nat_gateway_association.nat", MAYBE)],
    "web > internet 443",
    "unknown",
  ],
  [
    "a public address's SKU",
    [publicNic("vm", "web", "10.1.0.9"), publicIp("vm", { sku: UNKNOWN })],
    "internet > public_ip.vm 443",
    "unknown",
  ],
]);

scenarios(
  "an unknown in a hub",
  [INSPECTED, rules(allow())],
  [
    ["a rule's source", rules(allow(UNKNOWN)), CALL, "unknown"],
    ["a rule's destination", rules(allow("*", UNKNOWN)), CALL, "unknown"],
    ["a rule's port", rules(allow("*", "*", UNKNOWN)), CALL, "unknown"],
    ["a rule's protocol", rules(allow("*", "*", "*", { protocols: [UNKNOWN] })), CALL, "unknown"],
    ["a collection's action", rules({ ...allow(), action: UNKNOWN }), CALL, "unknown"],
    ["a collection's priority", rules(deny(), { ...allow(), priority: UNKNOWN }), CALL, "unknown"],
    ["a group's priority", group("other", "fw", UNKNOWN, deny()), CALL, "unknown"],
    ["whether a group exists", set(RULES, MAYBE), CALL, "unknown"],
    ["a host name", rules(allow("*", "*", "22"), allowHost(UNKNOWN)), "web > www.example.com 443", "unknown"],
    ["a DNAT target", rules(dnat(443, UNKNOWN, 443)), "internet > public_ip.fw 443", "unknown"],
    ["a priority among allows does not matter", group("other", "fw", UNKNOWN, allow()), CALL, "reachable"],
    ["the private ranges", [policy({ private_ip_ranges: UNKNOWN }), routes("db", {})], CALL, "unknown"],
    [
      "the private ranges, which may hold the internet",
      policy({ private_ip_ranges: UNKNOWN }),
      "web > internet 443",
      "unknown",
    ],
    [
      "a callee that denies everyone beats unknown private ranges",
      [policy({ private_ip_ranges: UNKNOWN }), nsg("db", denyIn())],
      CALL,
      "blocked",
      "network_security_group.db",
    ],
    ["forwarding", half("data", "hub", { allow_forwarded_traffic: UNKNOWN }), CALL, "unknown"],
    [
      "an appliance's IP forwarding",
      [
        nic("nva", "tools", "10.0.1.4"),
        set("network_interface.nva", { ip_forwarding_enabled: UNKNOWN }),
        routes("web", { "0.0.0.0/0": "10.0.1.4" }),
      ],
      CALL,
      "unknown",
    ],
    [
      "whether a spoke uses the gateway",
      [VPN, routes("web", {}), peer("app", "hub", { use_remote_gateways: UNKNOWN }, { allow_gateway_transit: true })],
      "web > 192.168.0.9 443",
      "unknown",
    ],
    [
      "the DNS proxy",
      [policy({ dns: { proxy_enabled: UNKNOWN } }), dnsServers("app", FW)],
      "web > www.example.com 443",
      "unknown",
    ],
  ],
);

const FETCH = `web > ${BLOB} 443`;

scenarios(
  "an unknown in a service or a cluster",
  [PEERS, storage()],
  [
    ["public access", storage({ public_network_access_enabled: UNKNOWN }), FETCH, "unknown"],
    ["the default action", storage({ network_rules: { default_action: UNKNOWN } }), FETCH, "unknown"],
    [
      "an IP rule",
      storage({ network_rules: { default_action: "Deny", ip_rules: [UNKNOWN] } }),
      `internet > ${BLOB} 443`,
      "unknown",
    ],
    ["service endpoints", [privateSubnet("web"), set("subnet.web", { service_endpoints: UNKNOWN })], FETCH, "unknown"],
    [
      "endpoint policies under an NSG that denies",
      [endpoint("db"), endpointPolicies("db", UNKNOWN), nsg("db", denyIn())],
      `web > ${ENDPOINT} 443`,
      "unknown",
    ],
    [
      "endpoint policies do not matter under an NSG that allows",
      [endpoint("db"), endpointPolicies("db", UNKNOWN), nsg("db")],
      `web > ${ENDPOINT} 443`,
      "reachable",
    ],
    [
      "endpoint policies under a route",
      [endpoint("db"), endpointPolicies("db", UNKNOWN), routes("web", { "10.2.0.0/16": "None" })],
      `web > ${ENDPOINT} 443`,
      "unknown",
    ],
    [
      "the outbound type",
      [privateSubnet("web"), cluster({ network: { outbound_type: UNKNOWN } })],
      `${AKS} > internet 443`,
      "unknown",
    ],
    ["an authorized range", [cluster(), authorized(UNKNOWN)], `internet > ${AKS} 443`, "unknown"],
    [
      "whether a cluster is private",
      [cluster(), set(AKS, { private_cluster_enabled: UNKNOWN })],
      `internet > ${AKS} 443`,
      "unknown",
    ],
    ["a pool's subnet", cluster({ pool: { vnet_subnet_id: UNKNOWN } }), `${AKS} > db 443`, "unknown"],
  ],
);

const BY_NAME = "web > db.corp.internal 443";

scenarios(
  "an unknown in a name",
  [PEERS, zone("corp", "corp.internal"), link("corp", "app"), aRecord("corp", "db", "10.2.0.9")],
  [
    ["the VNet's servers", set("virtual_network.app", { dns_servers: UNKNOWN }), BY_NAME, "unknown"],
    ["they do not matter to an address", set("virtual_network.app", { dns_servers: UNKNOWN }), CALL, "reachable"],
    ["the zone's name", zone("corp", UNKNOWN), BY_NAME, "unknown"],
    ["the link's VNet", link("corp", "app", { virtual_network_id: UNKNOWN }), BY_NAME, "unknown"],
    ["whether the link exists", link("corp", "app", MAYBE), BY_NAME, "unknown"],
    ["the record's name", set("private_dns_a_record.db", { name: UNKNOWN }), BY_NAME, "unknown"],
    ["the record's address", aRecord("corp", "db", UNKNOWN), BY_NAME, "unknown"],
    ["whether the record exists", set("private_dns_a_record.db", MAYBE), BY_NAME, "unknown"],
    ["a CNAME's target", cname("corp", "alias", UNKNOWN), "web > alias.corp.internal 443", "unknown"],
    [
      "a forwarding rule's domain",
      [HUB, RESOLVER, rulesetLink("app"), forwarding("rule", UNKNOWN, "10.9.0.53")],
      "web > www.example.com 443",
      "unknown",
    ],
  ],
);

const listing = (rule: Body, list: string) => ({
  ...rule,
  source_address_prefix: undefined,
  source_address_prefixes: `\${${list}}`,
});

scenarios("a list with an unknown part", PEERS, [
  ["matches by its known part", nsg("db", listing(denyIn(), 'concat(var.unknown, ["10.1.0.0/16"])')), CALL, "blocked"],
  ["may match by the rest", nsg("db", listing(denyIn(), 'concat(var.unknown, ["10.9.0.0/16"])')), CALL, "unknown"],
  [
    "is one of several lists",
    nsg("db", listing(denyIn(), 'element([["10.1.0.0/16"], ["10.9.0.0/16"]], var.unknown)')),
    CALL,
    "unknown",
  ],
]);

const POOL = { ip_address_pool: [{ id: foreignId("ipamPools"), number_of_ip_addresses: "256" }] };
const assignedTo = (address: string) => `azurerm_${address}.ip_address_pool[0].allocated_ip_address_prefixes`;
const denying = (list: string) => nsg("db", listing(denyIn(), list));
const POOLED = [
  PEERS,
  set("virtual_network.app", { address_space: undefined, ...POOL }),
  ["web", "jobs"].map((name) => subnet("app", name, "", { address_prefixes: undefined, ...POOL })),
];

scenarios("the ranges that a pool assigns", POOLED, [
  ["hold their subnet", denying(assignedTo("subnet.web")), CALL, "blocked", "network_security_group.db"],
  ["hold no other subnet", denying(assignedTo("subnet.jobs")), CALL, "reachable"],
  ["hold each subnet of their VNet", denying(assignedTo("virtual_network.app")), CALL, "blocked"],
  ["count in a longer list", denying(`concat(["10.9.0.0/16"], ${assignedTo("subnet.web")})`), CALL, "blocked"],
  ["may be in a literal range", denying('["10.1.0.0/16"]'), CALL, "unknown"],
  ["may be more than their first", denying(`[${assignedTo("subnet.web")}[0]]`), CALL, "unknown"],
]);
