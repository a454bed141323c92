import { AdvancedNetworkingCluster, Egress } from "../../../src";
import {
  allow,
  APPLIANCE,
  associate,
  authorized,
  behindFirewall as behindOwnFirewall,
  cluster,
  customZone,
  delegatedTo,
  deny,
  dnsServers,
  editPool,
  firewallRule,
  forcedTunnel,
  hostRule,
  integrated,
  kubenet,
  natEgress,
  newCluster,
  nsg,
  overlay,
  peer,
  pool,
  privateCluster,
  privateEndpoint,
  ref,
  resource,
  role,
  route,
  subnet,
  table,
  vnet,
  zoneLink,
} from "../../../src/checker/rules/examples/changes";
import { newStack } from "../../support/apps";
import { times, VARIABLE } from "../support/baseline";
import { type Cases, RETIRING } from "../support/case";
import { newNetwork } from "../support/constructs";

const identity = (type: string) => cluster({ identity: { type } });
const systemAssigned = [
  cluster({ identity: { type: "SystemAssigned", identity_ids: undefined }, depends_on: [] }),
  resource("role_assignment", "network", {
    principal_id: ref("kubernetes_cluster", "shop", "identity[0].principal_id"),
  }),
];
const userAssigned = [
  newCluster("shop"),
  role("network", ref("resource_group", "platform")),
  cluster({ depends_on: undefined }),
];
const subnetRoleOnly = role("network", ref("subnet", "nodes"));
const waitsFor = (...addresses: string[]) =>
  cluster({ depends_on: ["role_assignment.network", ...addresses].map((address) => `azurerm_${address}`) });
const ownFirewall = [
  behindOwnFirewall,
  hostRule({ destination_fqdn_tags: ["AzureKubernetesService"] }),
  firewallRule(),
  cluster({ private_cluster_enabled: false }),
];
const hubResolver = [peer("hub", "10.50.0.0/22"), dnsServers("10.50.1.4")];
const offices = (count: number) => authorized(...times(count, (n) => `198.18.${n >> 8}.${n % 256}/32`));
const allowPods = ["Inbound", "Outbound"].map((direction) =>
  allow(`pods${direction}`, direction, { to: "192.168.0.0/16", priority: 210 }),
);
const withinVnet = { from: "VirtualNetwork", to: "VirtualNetwork" };

// Set on the resource, since ApiServer.publicEndpoint() would add the firewall's address itself.
const behindFirewall = (range: string) => () => {
  const stack = newStack();
  const network = newNetwork(stack, {
    egress: Egress.virtualAppliance(APPLIANCE, { publicAddresses: ["203.0.113.7"] }),
  });
  const appliance = network.addSubnet("appliance", { cidr: "10.40.250.0/26", routed: false });
  appliance.allowInbound("forwarded", { sources: ["10.40.0.0/16"], destinations: ["*"], ports: ["*"], priority: 2000 });
  new AdvancedNetworkingCluster(stack, "shop", { network }).resource.putApiServerAccessProfile({
    authorizedIpRanges: [range],
  });
  return stack;
};

const ruleGroup = (name: string, priority: number) =>
  resource("firewall_policy_rule_collection_group", name, {
    name,
    priority,
    firewall_policy_id: ref("firewall_policy", "hub"),
  });

export const accessCases: Cases = {
  "identity-type": [
    {
      when: "a system identity has a kubenet table",
      given: [
        systemAssigned,
        kubenet(),
        table(),
        cluster({ depends_on: ["azurerm_subnet_route_table_association.nodes"] }),
      ],
      error: ["SystemAssigned", '"egress"'],
      fix: "UserAssigned",
      beside: RETIRING,
      legal: [userAssigned, kubenet()],
      unknown: identity(VARIABLE),
    },
    {
      when: "a system identity has a custom zone",
      given: [systemAssigned, customZone()],
      error: ["privatelink.northeurope.azmk8s.io"],
      fix: "UserAssigned",
      legal: userAssigned,
    },
    {
      when: "a system identity has a custom subnet",
      given: systemAssigned,
      note: ["SystemAssigned"],
      fix: "UserAssigned",
      legal: cluster({ default_node_pool: { vnet_subnet_id: undefined } }),
    },
    {
      when: "a system identity gets no network role",
      given: [systemAssigned, resource("role_assignment", "network", undefined)],
      warning: ["SystemAssigned", 'Network Contributor on subnet "nodes"'],
      fix: "identity[0].principal_id",
      legal: cluster({ default_node_pool: { vnet_subnet_id: undefined } }),
    },
  ],
  "network-role-missing": [
    {
      when: "the role on the subnet is too weak",
      given: role("network", ref("subnet", "nodes"), "Reader"),
      warning: ['"control"', 'Network Contributor role on subnet "nodes"'],
      fix: "azurerm_role_assignment",
      legal: role("network", ref("virtual_network", "spoke"), "Contributor"),
      unknown: role("network", ref("subnet", "nodes"), VARIABLE),
    },
    {
      when: "the role went to the kubelet's identity",
      given: [
        cluster({ depends_on: [] }),
        resource("role_assignment", "network", {
          principal_id: ref("kubernetes_cluster", "shop", "kubelet_identity[0].object_id"),
        }),
      ],
      warning: ['subnet "nodes"'],
      fix: "azurerm_role_assignment",
      legal: userAssigned,
      unknown: resource("role_assignment", "network", { principal_id: VARIABLE }),
    },
    {
      when: "a role on the VNet leaves out kubenet's table",
      given: [kubenet(), table(), role("network", ref("virtual_network", "spoke"))],
      error: ['route table "egress"'],
      fix: "that route table as its scope",
      beside: RETIRING,
      legal: role("table", ref("route_table", "egress")),
    },
    {
      when: "another plugin's table has none",
      given: [table(), subnetRoleOnly],
      warning: ['route table "egress"'],
      fix: "route table",
      legal: role("table", ref("route_table", "egress")),
    },
    {
      when: "a custom zone has none",
      given: [customZone(), zoneLink("spoke"), subnetRoleOnly],
      error: ["Private DNS Zone Contributor", "privatelink.northeurope.azmk8s.io"],
      fix: "the cluster's depends_on",
      legal: role("zone", ref("private_dns_zone", "api"), "Private DNS Zone Contributor"),
    },
    {
      when: "AKS must link the zone, with no role on the VNet",
      given: [
        customZone(),
        subnetRoleOnly,
        role("zone", ref("private_dns_zone", "api"), "Private DNS Zone Contributor"),
      ],
      warning: ['VNet "spoke"'],
      fix: "that VNet",
      legal: zoneLink("spoke"),
    },
  ],
  "cluster-ordering": [
    {
      when: "the cluster does not wait for its role",
      given: cluster({ depends_on: [] }),
      note: ["azurerm_role_assignment.network"],
      fix: "depends_on",
      legal: waitsFor(),
    },
    {
      when: "it does not wait for its routes",
      given: [forcedTunnel, waitsFor()],
      warning: ["azurerm_route.default", "azurerm_subnet_route_table_association.nodes"],
      fix: "depends_on",
      legal: [
        resource("subnet_route_table_association", "nodes", { depends_on: ["azurerm_route.default"] }),
        waitsFor("subnet_route_table_association.nodes", "firewall_policy_rule_collection_group.api"),
      ],
    },
    {
      when: "it does not wait for a peering or a zone link",
      given: [hubResolver, customZone(), zoneLink("hub"), waitsFor()],
      warning: ["peering.to_hub", "link.api_hub"],
      fix: "depends_on",
      legal: cluster({ depends_on: undefined }),
    },
    {
      when: "a pool does not wait for its own subnet's table",
      given: [
        table(),
        subnet("apps", "10.40.4.0/22"),
        associate("apps", "route_table", "egress"),
        pool("apps", { vnet_subnet_id: ref("subnet", "apps") }),
        waitsFor("subnet_route_table_association.nodes", "firewall_policy_rule_collection_group.api"),
      ],
      note: ['Pool "apps"', "association.apps"],
      fix: "depends_on",
      legal: editPool("apps", { depends_on: ["azurerm_subnet_route_table_association.apps"] }),
    },
  ],
  "private-zone-name": [
    {
      when: "the zone is for another region",
      given: customZone("privatelink.eastus.azmk8s.io"),
      error: ["eastus", "northeurope"],
      fix: "privatelink.northeurope.azmk8s.io",
      legal: [cluster({ location: "North Europe" }), customZone()],
      unknown: customZone(VARIABLE),
    },
    {
      when: "a zone in China has the public cloud's suffix",
      given: [
        vnet({ location: "chinaeast3" }),
        cluster({ location: "chinaeast3" }),
        customZone("privatelink.chinaeast3.azmk8s.io"),
      ],
      warning: ["another cloud"],
      fix: "privatelink.chinaeast3.cx.prod.service.azk8s.cn",
      legal: customZone("privatelink.chinaeast3.cx.prod.service.azk8s.cn"),
    },
    {
      when: "the zone has another form",
      given: customZone("aks.corp.example"),
      error: ["aks.corp.example"],
      fix: "privatelink.northeurope.azmk8s.io",
      legal: customZone("corp.privatelink.northeurope.azmk8s.io"),
    },
    {
      when: "the subzone has 33 characters",
      given: customZone(`${"z".repeat(33)}.privatelink.northeurope.azmk8s.io`),
      error: ["over 32"],
      fix: "name it",
      legal: customZone(`${"z".repeat(32)}.privatelink.northeurope.azmk8s.io`),
    },
    {
      when: "the form is for VNet integration",
      given: customZone("private.northeurope.azmk8s.io"),
      error: ["VNet integration"],
      fix: "privatelink.",
      legal: integrated(),
    },
    {
      when: "there is no zone and no public name",
      given: [privateCluster, cluster({ private_dns_zone_id: "None" })],
      error: ['"None"'],
      fix: "private_cluster_public_fqdn_enabled",
      legal: cluster({ private_cluster_public_fqdn_enabled: true }),
      unknown: cluster({ private_dns_zone_id: VARIABLE }),
    },
  ],
  "private-custom-dns": [
    {
      when: "the System zone has resolvers in the hub",
      given: [privateCluster, hubResolver],
      error: ["10.50.1.4", '"spoke"'],
      fix: "custom zone",
      legal: integrated(),
      unknown: dnsServers(VARIABLE),
    },
    {
      when: "the System zone has resolvers in the VNet",
      given: [privateCluster, dnsServers("10.40.200.4")],
      warning: ["10.40.200.4"],
      fix: "168.63.129.16",
      legal: dnsServers("168.63.129.16"),
    },
    {
      when: "the hub may forward to a resolver in the VNet",
      given: [
        privateCluster,
        hubResolver,
        subnet("inbound", "10.40.9.0/28", delegatedTo("Microsoft.Network/dnsResolvers")),
      ],
      warning: ["10.50.1.4"],
      fix: "forward",
      legal: cluster({ private_cluster_enabled: false }),
    },
    {
      when: "a custom zone is not linked to the resolvers",
      given: [customZone(), zoneLink("spoke"), hubResolver],
      warning: ["privatelink.northeurope.azmk8s.io", "10.50.1.4"],
      fix: "link it there",
      legal: zoneLink("hub"),
    },
  ],
  "api-subnet": [
    {
      when: "it is a /29",
      given: integrated("10.40.8.0/29"),
      error: ["10.40.8.0/29", "need 9"],
      fix: "10.40.4.0/28 is free",
      legal: integrated("10.40.8.0/28"),
      unknown: integrated(VARIABLE),
    },
    {
      when: "two clusters share a /28",
      given: [newCluster("blog"), integrated(), integrated("10.40.8.0/28", "blog")],
      error: ["11 usable", "2 clusters x 9"],
      fix: "/27",
      legal: integrated("10.40.8.0/27"),
    },
    {
      when: "it is not delegated",
      given: [integrated(), subnet("api", "10.40.8.0/28", { delegation: undefined })],
      error: ['"api"', "not delegated"],
      fix: "Microsoft.ContainerService/managedClusters",
      legal: integrated(),
      unknown: subnet("api", "10.40.8.0/28", delegatedTo(VARIABLE)),
    },
    {
      when: "it holds something else",
      given: [integrated(), privateEndpoint("vault", "api")],
      error: ["private endpoint vault"],
      fix: "of its own",
      legal: privateEndpoint("vault"),
    },
  ],
  "authorized-ranges": [
    {
      when: "the cluster is private",
      given: [privateCluster, authorized("198.51.100.0/24")],
      error: ["198.51.100.0/24"],
      fix: "remove",
      legal: authorized(),
      unknown: authorized(VARIABLE),
    },
    { when: "there are over 200", given: offices(201), error: ["201", "200"], fix: "merge", legal: offices(200) },
    {
      when: "VNet integration has over 2,000",
      given: [integrated(), offices(2001)],
      error: ["2,001", "2,000"],
      fix: "merge",
      legal: offices(2000),
    },
    {
      when: "the firewall's declared address is left out",
      given: behindFirewall("198.51.100.0/24"),
      error: ["203.0.113.7"],
      fix: "add it",
      legal: behindFirewall("203.0.113.0/24"),
    },
    {
      when: "a literal may or may not be the firewall's address",
      given: [ownFirewall, authorized("198.51.100.0/24")],
      warning: ["198.51.100.0/24", "firewall"],
      fix: "the ip_address of its azurerm_public_ip",
      legal: authorized("0.0.0.0/0"),
      unknown: authorized(VARIABLE),
    },
    {
      when: "the NAT gateway's address is not referred to",
      given: [natEgress, authorized("198.51.100.0/24")],
      warning: ["NAT gateway"],
      fix: "ip_address",
      legal: authorized("198.51.100.0/24", `${ref("public_ip", "exit", "ip_address")}/32`),
    },
  ],
  "nsg-cluster-traffic": [
    {
      when: "a deny-all separates the nodes",
      given: [allow("probes", "Inbound", { from: "AzureLoadBalancer", priority: 190 }), deny("closed", "Inbound")],
      error: ['"closed"', "from 10.40.0.0/22 to 10.40.0.0/22"],
      fix: "inbound rule with a priority below 4000",
      legal: allow("vnet", "Inbound", withinVnet),
      unknown: allow("vnet", "Inbound", { from: VARIABLE }),
    },
    {
      when: "VirtualNetwork leaves out an overlay's pods",
      given: [
        overlay(),
        allow("probes", "Inbound", { from: "AzureLoadBalancer", priority: 190 }),
        allow("vnet", "Inbound", withinVnet),
        deny("closed", "Inbound"),
      ],
      error: ['"closed"', "192.168.0.0/16"],
      fix: "within 10.40.0.0/22, 192.168.0.0/16 should pass, inbound and outbound",
      legal: allowPods,
    },
    {
      when: "a deny names kubenet's pods",
      given: [kubenet(), deny("private", "Outbound", { to: "192.168.0.0/16" })],
      error: ['"private"', "outbound"],
      fix: "outbound rule",
      beside: RETIRING,
      legal: allow("vnet", "Outbound", withinVnet),
    },
    {
      when: "only the default rules block an overlay",
      given: [overlay(), nsg()],
      note: ["DenyAllOutbound", "192.168.0.0/16"],
      fix: "inbound and outbound",
      legal: allowPods,
    },
    {
      when: "only HTTPS is closed",
      given: deny("web", "Inbound", { ports: "443" }),
      warning: ["TCP 443"],
      fix: "inbound rule",
      legal: deny("web", "Inbound", { ports: "22" }),
    },
    {
      when: "only some nodes are cut off",
      given: deny("lab", "Inbound", { from: "10.40.2.0/24" }),
      warning: ["some addresses"],
      fix: "inbound rule",
      legal: deny("lab", "Inbound", { from: "Internet" }),
    },
  ],
  "nsg-dns": [
    {
      when: "the nodes' NSG denies their server",
      given: [hubResolver, deny("hub", "Outbound", { to: "10.50.0.0/22" })],
      warning: ['"hub"', "UDP 53", "10.50.1.4", "bypass the sender's NSG"],
      fix: "to 10.50.1.4",
      legal: allow("dns", "Outbound", { to: "10.50.1.4", ports: "53" }),
      unknown: deny("hub", "Outbound", { to: VARIABLE }),
    },
    {
      when: "the server's own NSG denies the nodes",
      given: [dnsServers("10.40.200.4"), deny("closed", "Inbound", { on: "servers" })],
      error: ['NSG "servers"', "inbound"],
      fix: "from 10.40.0.0/22",
      legal: allow("queries", "Inbound", { on: "servers", ports: "53" }),
    },
    {
      when: "a rule denies Azure's resolver by its tag",
      given: deny("platform", "Outbound", { to: "AzurePlatformDNS" }),
      error: ["AzurePlatformDNS"],
      fix: 'delete "platform"',
      legal: dnsServers("10.40.200.4"),
    },
    {
      when: "only TCP is denied",
      given: [hubResolver, deny("hub", "Outbound", { to: "10.50.0.0/22", protocol: "Tcp" })],
      warning: ["TCP 53"],
      fix: "10.50.1.4",
      legal: deny("hub", "Outbound", { to: "10.50.0.0/22", protocol: "Icmp" }),
    },
    {
      when: "another server remains",
      given: [dnsServers("10.40.200.4", "10.40.201.4"), deny("first", "Outbound", { to: "10.40.200.4" })],
      warning: ["10.40.200.4"],
      fix: "outbound rule",
      legal: dnsServers("10.40.201.4"),
    },
  ],
  "nsg-egress": [
    {
      when: "the internet is denied",
      given: deny("offline", "Outbound", { to: "Internet" }),
      error: ['"offline"', "TCP 443"],
      fix: "to Internet",
      legal: allow("https", "Outbound", { to: "Internet", ports: "443", protocol: "Tcp" }),
      unknown: deny("offline", "Outbound", { to: "Internet", ports: VARIABLE }),
    },
    {
      when: "a NAT gateway's allow comes too late",
      given: [
        natEgress,
        deny("offline", "Outbound", { to: "Internet" }),
        allow("https", "Outbound", { ports: "443", priority: 4001 }),
      ],
      error: ['"offline"'],
      fix: "below 4000",
      legal: allow("https", "Outbound", { to: "AzureCloud", ports: "443", priority: 3999 }),
    },
    {
      when: "an HTTP proxy may carry the traffic",
      given: [
        cluster({ http_proxy_config: { https_proxy: "http://proxy.example:3128", no_proxy: ["10.40.0.0/16"] } }),
        deny("offline", "Outbound", { to: "Internet" }),
      ],
      warning: ['"offline"'],
      fix: "outbound rule",
      legal: deny("offline", "Outbound", { to: "Internet", ports: "80" }),
    },
    {
      when: "the deny comes before a firewall",
      given: [forcedTunnel, deny("offline", "Outbound", { to: "Internet" })],
      warning: ['"offline"', "TCP 443"],
      fix: "to Internet",
      legal: allow("vnet", "Outbound", withinVnet),
    },
    {
      when: "only VirtualNetwork is allowed out, with no default route",
      given: [allow("vnet", "Outbound", withinVnet), deny("closed", "Outbound")],
      error: ['"closed"'],
      fix: "to Internet",
      legal: route("default", "0.0.0.0/0", "Internet"),
    },
  ],
  "nsg-api-server": [
    {
      when: "the nodes cannot reach port 4443",
      given: [integrated(), deny("high", "Inbound", { on: "api", ports: "1024-9000" })],
      error: ["TCP 4443", "10.40.8.0/28"],
      fix: "from 10.40.0.0/22",
      legal: allow("nodes", "Inbound", { on: "api", ports: "4443" }),
      unknown: deny("high", "Inbound", { on: "api", ports: VARIABLE }),
    },
    {
      when: "the load balancer cannot probe it",
      given: [
        integrated(),
        allow("nodes", "Inbound", { on: "api", from: "10.40.0.0/22" }),
        deny("closed", "Inbound", { on: "api" }),
      ],
      error: ["TCP 9988"],
      fix: "from AzureLoadBalancer",
      legal: allow("probe", "Inbound", { on: "api", from: "AzureLoadBalancer", ports: "9988", priority: 210 }),
    },
    {
      when: "only the VirtualNetwork tag could let the probes in",
      given: [
        integrated(),
        allow("vnet", "Inbound", { on: "api", ...withinVnet }),
        deny("closed", "Inbound", { on: "api" }),
      ],
      warning: ["TCP 9988", "unless the VirtualNetwork tag holds"],
      fix: "from AzureLoadBalancer",
      legal: allow("probe", "Inbound", { on: "api", from: "AzureLoadBalancer", ports: "9988", priority: 210 }),
    },
    {
      when: "the nodes' own NSG holds some of them back",
      given: [integrated(), deny("lab", "Outbound", { from: "10.40.2.0/24", to: "10.40.8.0/28" })],
      warning: ["outbound TCP 443", "some addresses"],
      fix: "outbound rule",
      legal: deny("lab", "Outbound", { from: "10.40.2.0/24", to: "10.40.8.16/28" }),
    },
  ],
  "rule-priority": [
    {
      when: "two rules in one direction share it",
      given: [allow("web", "Inbound"), allow("ssh", "Inbound")],
      error: ['"ssh" and "web"', "200"],
      fix: "another",
      legal: allow("ssh", "Outbound"),
      unknown: allow("ssh", "Inbound", { priority: VARIABLE }),
    },
    {
      when: "it is over 4096",
      given: allow("web", "Inbound", { priority: 4097 }),
      error: ["4097"],
      fix: "100 to 4096",
      legal: allow("web", "Inbound", { priority: 4096 }),
    },
    {
      when: "it is under 100",
      given: allow("web", "Inbound", { priority: 99 }),
      error: ["99"],
      fix: "100 to 4096",
      legal: allow("web", "Inbound", { priority: 100 }),
    },
    {
      when: "two groups of a firewall policy share it",
      given: [ruleGroup("aks", 5000), ruleGroup("web", 5000)],
      error: ['"aks" and "web"', "5000"],
      fix: "another",
      legal: ruleGroup("web", 5001),
    },
  ],
};
