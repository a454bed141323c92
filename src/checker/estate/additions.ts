// The resources with which one root adds to what another makes, and the rules that report their absence.

const ON_THE_WAY = ["path-blocked", "service-firewall", "dns-unreachable", "asymmetric-routing"];

const ADDITIONS: readonly (readonly [type: RegExp, mends: readonly string[]])[] = [
  [
    /^azurerm_(role_assignment|key_vault_access_policy)$/,
    [
      "network-role-missing",
      "addon-role-missing",
      "identity-type",
      "kubelet-identity",
      "bootstrap-registry",
      "kms-access",
    ],
  ],
  [
    /^azurerm_(private_dns_\w+_(link|record|rule)|virtual_network_dns_servers|private_endpoint)$/,
    [
      "endpoint-zone-link",
      "private-custom-dns",
      "managed-registry-zone",
      "bootstrap-registry",
      "kms-access",
      ...ON_THE_WAY,
    ],
  ],
  [
    /^azurerm_(route|subnet_route_table_association)$/,
    [
      "udr-table-missing",
      "udr-default-route",
      "dns-via-appliance",
      "private-subnet-egress",
      "appgw-route",
      ...ON_THE_WAY,
    ],
  ],
  [
    /^azurerm_(subnet_nat_gateway|nat_gateway_\w+)_association$/,
    ["nat-gateway-missing", "nat-gateway-addresses", "private-subnet-egress"],
  ],
  [
    /^azurerm_(network_security_rule|subnet_network_security_group_association)$/,
    [
      "nsg-api-server",
      "nsg-cluster-traffic",
      "nsg-dns",
      "nsg-egress",
      "nsg-health-probe",
      "nsg-proxy",
      "appgw-nsg",
      "endpoint-nsg",
      ...ON_THE_WAY,
    ],
  ],
  [
    /^azurerm_firewall_\w+_collection(_group)?$/,
    ["firewall-egress", "api-server-behind-firewall", "dns-via-appliance", "cluster-traffic-diverted", ...ON_THE_WAY],
  ],
  [
    /^azurerm_(virtual_network_peering|virtual_hub_connection)$/,
    ["half-peering", "appliance-placement", "gateway-transit", "private-custom-dns", "gateway-backends", ...ON_THE_WAY],
  ],
  [/^(azurerm_subnet|azapi_update_resource)$/, ["appliance-placement"]],
];

export const MENDABLE = new Set(ADDITIONS.flatMap(([, rules]) => rules));

export function isAddition(type: string): boolean {
  return ADDITIONS.some(([pattern]) => pattern.test(type));
}

/** Whether what the rule reports may only be missing because another root adds it. */
export function isMendable(rule: string): boolean {
  return MENDABLE.has(rule);
}

export function mayMend(type: string, rule: string): boolean {
  return ADDITIONS.some(([pattern, rules]) => pattern.test(type) && rules.includes(rule));
}
