import type { Edit, ExampleBody } from "../../../src/checker/rules/examples/change";
import {
  allow,
  applicationGateway,
  associate,
  behindFirewall,
  childOf,
  cluster,
  delegatedTo,
  deny,
  dnsServers,
  firewallRule,
  forcedTunnel,
  forwardingRule,
  hostRule,
  inGroup,
  kubeletRole,
  nodeSubnet,
  nsg,
  onPremises,
  peer,
  pool,
  privateCluster,
  profile,
  ref,
  resolver,
  resource,
  role,
  route,
  rulesetLink,
  serverSubnet,
  serviceZone,
  storage,
  subnet,
  table,
  vaultEndpoint,
  zoneLink,
} from "../../../src/checker/rules/examples/changes";
import { VARIABLE } from "../support/baseline";
import type { Cases } from "../support/case";
import { classicHub, transit } from "./hubs";

const FIREWALL = ref("firewall", "hub", "ip_configuration[0].private_ip_address");
const firewalled = [behindFirewall, hostRule({ destination_fqdn_tags: ["AzureKubernetesService"] })];
const half = (name: string, body: ExampleBody | undefined) => resource("virtual_network_peering", name, body);
const hub = peer("hub", "10.50.0.0/22");
const hosts = (...names: string[]) => hostRule({ destination_fqdns: names }, { name: "more", priority: 1100 });

const routeFrom = (subnetName: string, prefix: string): Edit => [
  inGroup("route_table", subnetName),
  associate(subnetName, "route_table", subnetName),
  childOf("route_table", subnetName, "route", `from_${subnetName}`, {
    address_prefix: prefix,
    next_hop_type: "VirtualAppliance",
    next_hop_in_ip_address: FIREWALL,
  }),
];

const card = (name: string, subnetName: string, body: ExampleBody = {}, address?: string) =>
  inGroup("network_interface", name, {
    ip_configuration: {
      subnet_id: ref("subnet", subnetName),
      private_ip_address_allocation: address ? "Static" : "Dynamic",
      private_ip_address: address,
    },
    ...body,
  });

const buildAgent = (vnet: string) => [
  privateCluster,
  cluster({ private_cluster_public_fqdn_enabled: true }),
  subnet("agents", "10.50.1.0/24", {}, vnet),
  card("agent", "agents"),
  inGroup("linux_virtual_machine", "agent", { network_interface_ids: [ref("network_interface", "agent")] }),
  resource("role_assignment", "agent", {
    scope: ref("kubernetes_cluster", "shop"),
    role_definition_name: "Azure Kubernetes Service Cluster User Role",
    principal_id: ref("linux_virtual_machine", "agent", "identity[0].principal_id"),
  }),
  // The role is on the cluster, so the cluster cannot wait for it.
  cluster({ depends_on: ["azurerm_role_assignment.network"] }),
];

const registry = (body: ExampleBody = {}) => [
  inGroup("container_registry", "images", { sku: "Premium", ...body }),
  kubeletRole(ref("container_registry", "images"), "AcrPull"),
];

const dnat = (target: string) =>
  resource("firewall_policy_rule_collection_group", "inbound", {
    name: "inbound",
    firewall_policy_id: ref("firewall_policy", "hub"),
    priority: 500,
    nat_rule_collection: {
      name: "inbound",
      priority: 100,
      action: "Dnat",
      rule: {
        name: "web",
        protocols: ["TCP"],
        source_addresses: ["*"],
        destination_address: ref("public_ip", "firewall", "ip_address"),
        destination_ports: ["443"],
        translated_address: target,
        translated_port: 8443,
      },
    },
  });

const ingressAddress = [
  inGroup("public_ip", "ingress", { allocation_method: "Static" }),
  role("ingress", ref("public_ip", "ingress")),
];

const sqlServer = (policy: string) => [
  nodeSubnet("10.40.0.0/22", { service_endpoints: ["Microsoft.Sql"] }),
  inGroup("mssql_server", "orders", { connection_policy: policy }),
  resource("mssql_virtual_network_rule", "nodes", {
    name: "nodes",
    server_id: ref("mssql_server", "orders"),
    subnet_id: ref("subnet", "nodes"),
  }),
];

const admitting = (...subnets: string[]) =>
  storage({
    network_rules: { default_action: "Deny", virtual_network_subnet_ids: subnets.map((name) => ref("subnet", name)) },
  });
const STORAGE_ENDPOINT = { service_endpoints: ["Microsoft.Storage"] };

const linkService = inGroup("private_link_service", "ingress", {
  nat_ip_configuration: { name: "first", subnet_id: ref("subnet", "link") },
});

export const pathCases: Cases = {
  "half-peering": [
    {
      when: "the hub that holds the DNS server has no half",
      given: [hub, dnsServers("10.50.1.4"), half("from_hub", undefined)],
      warning: ['"to_hub"', 'VNet "hub" has no peering back', "nodes need for DNS"],
      fix: 'from "hub" to "spoke"',
      legal: hub,
    },
    {
      when: "the cluster's own VNet has no half",
      given: [hub, half("to_hub", undefined)],
      warning: ['"from_hub"', 'VNet "spoke" has no peering back'],
      fix: 'from "spoke" to "hub"',
      legal: hub,
      unknown: [hub, half("to_hub", { remote_virtual_network_id: VARIABLE })],
    },
  ],
  "forwarded-traffic": [
    {
      when: "the setting is left at its default",
      given: [
        forcedTunnel,
        hub,
        route("default", "0.0.0.0/0", "10.50.0.4"),
        half("to_hub", { allow_forwarded_traffic: undefined }),
      ],
      warning: ['"to_hub"', "allow_forwarded_traffic"],
      fix: 'true on "to_hub"',
      legal: half("to_hub", { allow_forwarded_traffic: true }),
      unknown: half("to_hub", { allow_forwarded_traffic: VARIABLE }),
    },
    {
      when: "only an Azure Firewall's replies are forwarded",
      given: [
        behindFirewall,
        hostRule({ destination_fqdn_tags: ["AzureKubernetesService"] }),
        hub,
        subnet("AzureFirewallSubnet", "10.50.0.0/26", {}, "hub"),
        half("to_hub", { allow_forwarded_traffic: false }),
      ],
      note: ['"to_hub"', "replies"],
      fix: 'true on "to_hub"',
      legal: half("to_hub", { allow_forwarded_traffic: true }),
    },
  ],
  "dns-loop": [
    {
      when: "the ruleset forwards every name to its own VNet's endpoint",
      given: [resolver, forwardingRule(".", "10.40.251.4"), rulesetLink("spoke")],
      warning: ['"corp"', '"main"', "loop"],
      fix: 'delete link "spoke"',
      legal: [serverSubnet, forwardingRule(".", "10.40.200.4")],
    },
    {
      when: "the rule names the endpoint by reference",
      given: [
        resolver,
        forwardingRule(
          "corp.example.",
          ref("private_dns_resolver_inbound_endpoint", "main", "ip_configurations[0].private_ip_address"),
        ),
        rulesetLink("spoke"),
      ],
      warning: ["corp.example", "loop"],
      fix: "move that rule",
      legal: resource("private_dns_resolver_forwarding_rule", "corp", { enabled: false }),
    },
  ],
  "appliance-placement": [
    {
      when: "no subnet of the hub holds the next hop",
      given: [forcedTunnel, hub, subnet("edge", "10.50.0.0/26", {}, "hub"), route("default", "0.0.0.0/0", "10.50.3.4")],
      warning: ["10.50.3.4", 'no subnet in view of VNet "hub"'],
      fix: "add the appliance's subnet",
      legal: route("default", "0.0.0.0/0", "10.50.0.4"),
    },
    {
      when: "the appliance's interface does not forward",
      given: [
        forcedTunnel,
        serverSubnet,
        card("router", "servers", {}, "10.40.200.4"),
        route("default", "0.0.0.0/0", ref("network_interface", "router", "private_ip_address")),
      ],
      error: ["10.40.200.4", '"router"', "IP forwarding off"],
      fix: "ip_forwarding_enabled",
      legal: card("router", "servers", { ip_forwarding_enabled: true }, "10.40.200.4"),
    },
  ],
  "dns-unreachable": [
    {
      when: "the server is a firewall with its DNS proxy off",
      given: [firewalled, dnsServers(FIREWALL)],
      error: ["10.40.250.4", "DNS proxy is off"],
      fix: "dns.proxy_enabled",
      legal: resource("firewall_policy", "hub", { dns: { proxy_enabled: true } }),
      unknown: resource("firewall_policy", "hub", { dns: { proxy_enabled: VARIABLE } }),
    },
    {
      when: "no subnet holds the server",
      given: dnsServers("10.40.99.4"),
      note: ["10.40.99.4", "No subnet in view"],
      fix: "add the subnet",
      legal: dnsServers("10.40.200.4"),
    },
  ],
  "asymmetric-routing": [
    {
      when: "a gateway's requests pass the firewall, and the nodes answer directly",
      given: [
        firewalled,
        applicationGateway(),
        resource("application_gateway", "web", {
          backend_address_pool: { ip_addresses: ["10.40.3.250"] },
          backend_http_settings: { port: 80 },
        }),
        routeFrom("gateway", "10.40.0.0/22"),
        firewallRule({ destination_addresses: ["10.40.0.0/22"], destination_ports: ["80"] }),
      ],
      warning: ['Subnet "nodes" answers gateway "web"', '"from_gateway"', "That would stop TCP 80"],
      fix: 'give subnet "nodes" a route for 10.40.9.0/24 to 10.40.250.4',
      legal: route("gateway", "10.40.9.0/24", FIREWALL),
    },
    {
      when: "the nodes answer a site through the firewall, which its gateway goes around",
      given: [firewalled, onPremises("192.168.0.0/20"), table({ bgp_route_propagation_enabled: false })],
      warning: ["on-premises (192.168.0.0/20)", 'firewall "hub"'],
      fix: 'give subnet "GatewaySubnet" a route for 10.40.0.0/22 to 10.40.250.4',
      legal: routeFrom("GatewaySubnet", "10.40.0.0/22"),
    },
    {
      when: "DNAT leads to a public ingress address, whose nodes answer by their default route",
      given: [firewalled, ingressAddress, dnat(ref("public_ip", "ingress", "ip_address"))],
      warning: ['public IP "firewall"', 'DNAT rule "web"'],
      fix: "as a /32, to Internet",
      legal: route("back", `${ref("public_ip", "firewall", "ip_address")}/32`, "Internet"),
    },
  ],
  "path-blocked": [
    {
      when: "two halves to None beat the default route",
      given: [forcedTunnel, route("low", "0.0.0.0/1", "None"), route("high", "128.0.0.0/1", "None")],
      error: ["/1 -> None", "nodes need for their images"],
      fix: "delete or narrow that route",
      legal: [route("low", "10.90.0.0/16", "None"), route("high", "10.91.0.0/16", "None")],
      also: ["error path-blocked"],
    },
    {
      when: "a route drops the way to an endpoint",
      given: [
        subnet("links", "10.40.9.0/27", { private_endpoint_network_policies: "Enabled" }),
        vaultEndpoint("links"),
        zoneLink("spoke", "vault"),
        route("quarantine", "10.40.9.0/24", "None"),
      ],
      warning: ['"quarantine"', 'private endpoint "vault"'],
      fix: "delete or narrow that route",
      legal: route("quarantine", "10.40.10.0/24", "None"),
      unknown: route("quarantine", VARIABLE, "None"),
    },
    {
      when: "the firewall denies the HTTP proxy",
      given: [
        behindFirewall,
        cluster({ http_proxy_config: { https_proxy: "http://203.0.113.8:3128", no_proxy: ["10.40.0.0/16"] } }),
      ],
      warning: ['firewall "hub"', "TCP 3128", "203.0.113.8"],
      fix: "add a network rule",
      legal: firewallRule({ destination_addresses: ["203.0.113.8"], destination_ports: ["3128"] }),
    },
    {
      when: "the firewall allows a registry, but not the storage of its layers",
      given: [
        behindFirewall,
        registry(),
        hostRule({ destination_fqdns: ["*.microsoft.com", "*.microsoftonline.com", "*.azure.com", "*edge.net"] }),
        hosts("images.azurecr.io"),
      ],
      warning: ["blob.core.windows.net", 'layers of registry "images"'],
      fix: "add an application rule",
      legal: [registry({ data_endpoint_enabled: true }), hosts("images.azurecr.io", "*.data.azurecr.io")],
    },
    {
      when: "an NSG lets out a SQL server's first port, and not those that it redirects to",
      given: [
        sqlServer("Redirect"),
        allow("sql", "Outbound", { to: "Sql.NorthEurope", ports: "1433" }),
        allow("web", "Outbound", { to: "Internet", ports: "443", priority: 210 }),
        deny("rest", "Outbound", { to: "Internet" }),
      ],
      warning: ['"rest"', "TCP 11000-11999", '"orders"'],
      fix: "to Sql",
      legal: sqlServer("Proxy"),
    },
    {
      when: "an NSG keeps a machine from the private cluster that it has a role on",
      given: [hub, buildAgent("hub"), deny("rest", "Outbound", { on: "agents" })],
      warning: ['NSG "agents"', 'private cluster "shop"'],
      fix: "add an outbound rule",
      legal: allow("api", "Outbound", { on: "agents", to: "10.40.0.0/22", ports: "443" }),
    },
    {
      when: "such a machine's network is connected to nothing",
      given: [inGroup("virtual_network", "hub", { address_space: ["10.50.0.0/22"] }), buildAgent("hub")],
      note: ['"agents"', "no route"],
      fix: 'peer VNet "hub" with "spoke"',
      legal: hub,
    },
    {
      when: "the rule for the ingress address names the probes' tag in its place",
      given: [ingressAddress, allow("web", "Inbound", { from: "Internet", to: "AzureLoadBalancer", ports: "443" })],
      warning: ["DenyAllInbound", "public_ip.ingress"],
      fix: "add an inbound rule",
      legal: allow("web", "Inbound", { from: "Internet", to: ref("public_ip", "ingress", "ip_address"), ports: "443" }),
    },
    {
      when: "an NSG denies what a DNAT rule passes on",
      given: [firewalled, dnat("10.40.3.250"), nsg(), deny("alt", "Inbound", { ports: "8443" })],
      warning: ['"alt"', "TCP 8443 from 10.40.250.0/26", 'DNAT rule "web"'],
      fix: "add an inbound rule",
      legal: deny("alt", "Inbound", { ports: "8080" }),
    },
    {
      when: "a database's zone is not linked to the cluster's VNet",
      given: [
        hub,
        subnet("db", "10.50.2.0/26", delegatedTo("Microsoft.DBforPostgreSQL/flexibleServers"), "hub"),
        serviceZone("shop.postgres.database.azure.com"),
        zoneLink("hub", "vault"),
        inGroup("postgresql_flexible_server", "orders", {
          delegated_subnet_id: ref("subnet", "db"),
          private_dns_zone_id: ref("private_dns_zone", "vault"),
        }),
      ],
      note: ['zone "shop.postgres.database.azure.com" is not linked to VNet "spoke"'],
      fix: "link zone",
      legal: zoneLink("spoke", "vault"),
    },
    {
      when: "an NSG expects a site, and the spoke does not use the hub's gateway",
      given: [
        classicHub("hub", "10.50"),
        inGroup("local_network_gateway", "office", { address_space: ["192.168.0.0/20"] }),
        inGroup("virtual_network_gateway_connection", "office", {
          virtual_network_gateway_id: ref("virtual_network_gateway", "hub"),
          local_network_gateway_id: ref("local_network_gateway", "office"),
        }),
        allow("office", "Inbound", { from: "192.168.0.0/20", ports: "443" }),
      ],
      note: ['"to_hub" has use_remote_gateways off', 'rule "office" allows'],
      fix: "use_remote_gateways to true",
      legal: transit("hub"),
    },
  ],
  "service-firewall": [
    {
      when: "it lists one pool's subnet, and not another's",
      given: [
        nodeSubnet("10.40.0.0/22", STORAGE_ENDPOINT),
        subnet("extra", "10.40.4.0/22", STORAGE_ENDPOINT),
        pool("extra", { vnet_subnet_id: ref("subnet", "extra") }),
        admitting("nodes"),
      ],
      warning: ['"files"', 'subnet "extra"'],
      fix: 'admit "extra"',
      legal: admitting("nodes", "extra"),
    },
  ],
  "endpoint-zone-name": [
    {
      when: "a Managed Redis cache registers in the zone of Redis Enterprise",
      given: [
        inGroup("managed_redis", "cache"),
        vaultEndpoint(),
        resource("private_endpoint", "vault", {
          private_service_connection: {
            private_connection_resource_id: ref("managed_redis", "cache"),
            subresource_names: ["redisEnterprise"],
          },
        }),
        serviceZone("privatelink.redisenterprise.cache.azure.net"),
        zoneLink("spoke", "vault"),
      ],
      warning: ["redisenterprise.cache", '"privatelink.redis.azure.net"'],
      fix: "privatelink.redis.azure.net",
      legal: serviceZone("privatelink.redis.azure.net"),
    },
  ],
  "link-service-policies": [
    {
      when: "only the policies for private endpoints are off",
      given: [subnet("link", "10.40.9.0/27", { private_endpoint_network_policies: "Disabled" }), linkService],
      error: ['"link"', '"ingress"'],
      fix: "false",
      legal: subnet("link", "10.40.9.0/27", { private_link_service_network_policies_enabled: false }),
      unknown: subnet("link", "10.40.9.0/27", { private_link_service_network_policies_enabled: VARIABLE }),
    },
  ],
  "outbound-address-in-use": [
    {
      when: "a network interface has the address",
      given: [
        inGroup("public_ip", "exit", { allocation_method: "Static" }),
        profile({ load_balancer_profile: { outbound_ip_address_ids: [ref("public_ip", "exit")] } }),
        serverSubnet,
        card("jump", "servers", {
          ip_configuration: { subnet_id: ref("subnet", "servers"), public_ip_address_id: ref("public_ip", "exit") },
        }),
      ],
      error: ['"exit"', 'network interface "jump"'],
      fix: "of its own",
      legal: resource("network_interface", "jump", undefined),
    },
  ],
};
