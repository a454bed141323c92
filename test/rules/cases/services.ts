import type { ExampleBody } from "../../../src/checker/rules/examples/change";
import {
  allow,
  cluster,
  delegatedTo,
  deny,
  dnsServers,
  inGroup,
  integrated,
  kms,
  kubeletRole,
  nodeSubnet,
  peer,
  podSubnet,
  privateEndpoint,
  ref,
  resource,
  route,
  routingIntent,
  serviceZone,
  storage,
  subnet,
  vault,
  vaultEndpoint,
  zoneLink,
} from "../../../src/checker/rules/examples/changes";
import { times, VARIABLE } from "../support/baseline";
import type { Cases } from "../support/case";
import { wan } from "./hubs";

export const links = (policies?: string, range = "10.40.9.0/27") =>
  subnet("links", range, { private_endpoint_network_policies: policies });

export const linkedVault = (subnetName?: string) => [vaultEndpoint(subnetName), zoneLink("spoke", "vault")];

export const editEndpoint = (body: ExampleBody) => resource("private_endpoint", "vault", body);

export const hubResolver = [peer("hub", "10.50.0.0/22"), dnsServers("10.50.1.4")];

export const closedVault = vault({ public_network_access_enabled: false });

export const admitting = (...subnets: string[]) =>
  storage({
    network_rules: { default_action: "Deny", virtual_network_subnet_ids: subnets.map((name) => ref("subnet", name)) },
  });

export const endpointsOf = (name: string, ...services: string[]) =>
  resource("subnet", name, { service_endpoints: services });

export const usesStorage = kubeletRole(ref("storage_account", "files"));

const registryEndpoint = (name: string) =>
  resource("private_endpoint", name, {
    private_service_connection: { subresource_names: ["registry"] },
    lifecycle: { ignore_changes: ["private_dns_zone_group"] },
  });

const sqlRule = (body: ExampleBody) =>
  resource("mssql_virtual_network_rule", "nodes", { server_id: VARIABLE, subnet_id: ref("subnet", "nodes"), ...body });

export const serviceCases: Cases = {
  "endpoint-subnet": [
    {
      when: "the subnet is delegated",
      given: [subnet("apps", "10.40.9.0/26", delegatedTo("Microsoft.Web/serverFarms")), privateEndpoint("db", "apps")],
      error: ['"db"', '"apps"', "Microsoft.Web/serverFarms"],
      fix: "no delegation",
      legal: privateEndpoint("db", "nodes"),
      unknown: resource("subnet", "apps", delegatedTo(VARIABLE)),
    },
    {
      when: "AKS will delegate the subnet",
      given: [podSubnet(), resource("subnet", "pods", { delegation: undefined }), privateEndpoint("db", "pods")],
      error: ["holds pods"],
      fix: "no delegation",
      legal: privateEndpoint("db", "nodes"),
    },
    {
      when: "two registries need four addresses of a /29",
      given: [
        links(undefined, "10.40.9.0/29"),
        times(2, (n) => [privateEndpoint(`r${n}`, "links"), registryEndpoint(`r${n}`)]),
      ],
      error: ["3 usable", "needs 4", "2 for private endpoint r0"],
      fix: "use a /28",
      legal: resource("private_endpoint", "r1", { private_service_connection: undefined }),
    },
  ],
  "endpoint-zone-name": [
    {
      when: "a vault's record goes to the zone of its public name",
      given: [linkedVault(), closedVault, serviceZone("privatelink.vault.azure.net")],
      warning: ['"privatelink.vault.azure.net"', '"privatelink.vaultcore.azure.net"'],
      fix: "privatelink.vaultcore.azure.net",
      legal: serviceZone("PrivateLink.VaultCore.azure.net"),
      unknown: serviceZone(VARIABLE),
    },
  ],
  "endpoint-zone-link": [
    {
      when: "a closed vault's zone is linked to nothing",
      given: [vaultEndpoint(), closedVault],
      error: ["privatelink.vaultcore.azure.net", '"spoke"', "closed"],
      fix: "azurerm_private_dns_zone_virtual_network_link",
      legal: zoneLink("spoke", "vault"),
      unknown: [
        zoneLink("spoke", "vault"),
        resource("private_dns_zone_virtual_network_link", "vault_spoke", { virtual_network_id: VARIABLE }),
      ],
    },
    {
      when: "the zone is linked to the spoke, and the hub resolves",
      given: [linkedVault(), closedVault, hubResolver],
      warning: ['VNet "hub"', "10.50.1.4"],
      fix: "link it there",
      legal: zoneLink("hub", "vault"),
      unknown: dnsServers(VARIABLE),
    },
    {
      when: "there is no zone group",
      given: [linkedVault(), editEndpoint({ private_dns_zone_group: undefined })],
      warning: ["no private_dns_zone_group"],
      fix: "privatelink.vaultcore.azure.net",
      legal: editEndpoint({ lifecycle: { ignore_changes: ["private_dns_zone_group"] } }),
    },
  ],
  "endpoint-policies": [
    {
      when: "an NSG denies traffic to a subnet of endpoints",
      given: [links("RouteTableEnabled"), privateEndpoint("db", "links"), deny("rest", "Inbound", { on: "links" })],
      warning: ["RouteTableEnabled", '"rest"'],
      fix: '"Enabled"',
      legal: links("NetworkSecurityGroupEnabled"),
      unknown: links(VARIABLE),
    },
    {
      when: "a route sends the endpoints' subnet to a firewall",
      given: [links(), privateEndpoint("db", "links"), route("inspect", "10.40.9.0/27")],
      warning: ["Disabled", 'route "inspect"'],
      fix: '"Enabled"',
      legal: route("inspect", "10.0.0.0/8"),
    },
    {
      when: "a hub secures private traffic",
      given: [wan, routingIntent("PrivateTraffic"), links(), privateEndpoint("db", "links")],
      warning: ['hub "wan"'],
      fix: '"Enabled"',
      legal: links("RouteTableEnabled"),
    },
  ],
  "endpoint-nsg": [
    {
      when: "the endpoints' NSG admits nobody",
      given: [links("Enabled"), linkedVault("links"), deny("rest", "Inbound", { on: "links" })],
      warning: ['"rest"', "TCP 443 from 10.40.0.0/22 to 10.40.9.0/27"],
      fix: "add an inbound rule",
      legal: allow("nodes", "Inbound", { on: "links", from: "10.40.0.0/22", ports: "443" }),
      unknown: links(VARIABLE),
    },
    {
      when: "the nodes' NSG stops the calls, whatever the policies",
      given: [links(), linkedVault("links"), deny("links", "Outbound", { to: "10.40.9.0/27" })],
      warning: ["denies outbound TCP 443"],
      fix: "add an outbound rule",
      legal: deny("links", "Outbound", { to: "10.40.9.0/27", ports: "22" }),
    },
  ],
  "service-endpoint-missing": [
    {
      when: "a storage account admits a subnet with another service's endpoint",
      given: [admitting("nodes"), endpointsOf("nodes", "Microsoft.KeyVault")],
      error: ['storage account "files"', '"nodes"', "Microsoft.Storage"],
      fix: '"Microsoft.Storage"',
      legal: endpointsOf("nodes", "Microsoft.Storage.Global"),
      unknown: endpointsOf("nodes", VARIABLE),
    },
    {
      when: "a vault does",
      given: vault({ network_acls: { default_action: "Deny", virtual_network_subnet_ids: [ref("subnet", "nodes")] } }),
      error: ["Microsoft.KeyVault"],
      fix: "service_endpoint block",
      legal: nodeSubnet("10.40.0.0/22", { service_endpoint: [{ service: "Microsoft.KeyVault" }] }),
    },
    {
      when: "a SQL server outside the app does",
      given: sqlRule({}),
      error: ["a SQL server", "Microsoft.Sql"],
      fix: '"Microsoft.Sql"',
      legal: sqlRule({ ignore_missing_vnet_service_endpoint: true }),
      unknown: sqlRule({ ignore_missing_vnet_service_endpoint: VARIABLE }),
    },
  ],
  "service-firewall": [
    {
      when: "it admits the nodes, and pods have a subnet of their own",
      given: [podSubnet(), usesStorage, admitting("nodes"), endpointsOf("nodes", "Microsoft.Storage")],
      warning: ['"files"', 'subnet "pods"'],
      fix: "Microsoft.Storage",
      legal: [admitting("nodes", "pods"), endpointsOf("pods", "Microsoft.Storage")],
      unknown: storage({ network_rules: { virtual_network_subnet_ids: VARIABLE } }),
    },
    {
      when: "a storage account in the cluster's region lists addresses",
      given: [usesStorage, admitting(), storage({ network_rules: { ip_rules: ["203.0.113.7"] } })],
      warning: ['subnet "nodes"'],
      fix: "private endpoint",
      legal: storage({ location: "westeurope" }),
    },
    {
      when: "a workload's vault is closed and has no endpoint",
      given: [
        closedVault,
        inGroup("user_assigned_identity", "app"),
        inGroup("federated_identity_credential", "app", {
          parent_id: ref("user_assigned_identity", "app"),
          issuer: ref("kubernetes_cluster", "shop", "oidc_issuer_url"),
        }),
        resource("key_vault_access_policy", "app", {
          key_vault_id: ref("key_vault", "secrets"),
          object_id: ref("user_assigned_identity", "app", "principal_id"),
        }),
      ],
      warning: ['key vault "secrets"', "public access off"],
      fix: "private endpoint",
      legal: linkedVault(),
      unknown: vault({ public_network_access_enabled: VARIABLE }),
    },
  ],
  "kms-access": [
    {
      when: "the identity is system-assigned",
      given: [
        kms("Public"),
        cluster({ identity: { type: "SystemAssigned", identity_ids: undefined } }),
        resource("role_assignment", "network", {
          principal_id: ref("kubernetes_cluster", "shop", "identity[0].principal_id"),
        }),
      ],
      error: ["system-assigned"],

      fix: "UserAssigned",
      legal: cluster({ key_management_service: undefined }),
    },
    {
      when: "public access meets a vault that limits networks",
      given: [kms("Public"), vault({ network_acls: { default_action: "Deny" } })],
      error: ['"Public"', '"secrets"'],
      fix: "virtual_network_integration_enabled",
      legal: [kms("Private"), integrated()],
      unknown: kms(VARIABLE),
    },
    {
      when: "the API server's NSG blocks the vault's endpoint",
      given: [
        kms("Private"),
        integrated(),
        links(),
        linkedVault("links"),
        deny("links", "Outbound", { on: "api", to: "10.40.9.0/27" }),
      ],
      error: ["TCP 443 from 10.40.8.0/28 to 10.40.9.0/27"],
      fix: "add an outbound rule",
      legal: allow("vault", "Outbound", { on: "api", ports: "443" }),
    },
    {
      when: "it blocks some of the addresses that the endpoint may get",
      given: [
        kms("Private"),
        integrated(),
        links(),
        linkedVault("links"),
        deny("links", "Outbound", { on: "api", to: "10.40.9.0/28" }),
      ],
      warning: ["for some addresses"],
      fix: "add an outbound rule",
      legal: editEndpoint({ ip_configuration: [{ name: "vault", private_ip_address: "10.40.9.20" }] }),
    },
  ],
};
