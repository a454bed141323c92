import { NetworkReport } from "../../src";
import type { Edit } from "../../src/checker/rules/examples/change";
import {
  childOf,
  deny,
  dnsServers,
  forcedTunnel,
  GROUP,
  inGroup,
  integrated,
  kms,
  peer,
  privateEndpoint,
  ref,
  resource,
  serviceZone,
  storage,
  subnet,
  vaultEndpoint,
  zoneLink,
} from "../../src/checker/rules/examples/changes";
import { htmlOf, HUB, rowsUnder, visibleText } from "../report/support";
import { findingsOf, problemsOf, verdicts } from "../support/apps";
import { admitting, closedVault, editEndpoint, hubResolver, linkedVault, links } from "./cases/services";
import { stackWith, VARIABLE } from "./support/baseline";

const CENTRAL = `${HUB}/privateDnsZones/privatelink.vaultcore.azure.net`;
const inZone = (id: string) => [
  vaultEndpoint(),
  closedVault,
  editEndpoint({ private_dns_zone_group: { private_dns_zone_ids: [id] } }),
];
const noGroup = editEndpoint({ private_dns_zone_group: undefined });

test.each<[string, Edit]>([
  ["an endpoint in a node subnet", [linkedVault(), closedVault]],
  ["a deny in a node subnet that also holds an endpoint", [linkedVault(), deny("ssh", "Inbound", { ports: "22" })]],
  [
    "a zone linked only to the hub that holds the DNS servers",
    [vaultEndpoint(), hubResolver, zoneLink("hub", "vault")],
  ],
  ["0.0.0.0/0 to a firewall with policies disabled", [forcedTunnel, links(), linkedVault("links")]],
  ["a private KMS vault with no endpoint in view", [kms("Private"), closedVault, integrated()]],
  ["a closed service that the cluster has no role on", admitting()],
  ["an endpoint to a Private Link service", privateEndpoint("partner")],
  [
    "a record written by hand",
    [
      linkedVault(),
      noGroup,
      resource("private_dns_a_record", "vault", {
        zone_name: ref("private_dns_zone", "vault", "name"),
        resource_group_name: GROUP,
        records: [ref("private_endpoint", "vault", "private_service_connection[0].private_ip_address")],
      }),
    ],
  ],
  [
    "Cosmos DB's own zone for tables",
    [
      linkedVault(),
      serviceZone("privatelink.table.cosmos.azure.com"),
      editEndpoint({ private_service_connection: { subresource_names: ["Table"] } }),
    ],
  ],
  [
    "an unlinked zone in a VNet that has nothing to do with the cluster",
    [
      inGroup("virtual_network", "far", { address_space: ["10.60.0.0/22"] }),
      subnet("far", "10.60.0.0/24", {}, "far"),
      vaultEndpoint("far"),
    ],
  ],
])("%s passes", (_, change) => {
  expect(problemsOf(stackWith(change))).toEqual([]);
});

test.each<[string, Edit, string]>([
  ["a vault that is still open", vaultEndpoint(), "warning"],
  ["a central zone", inZone(CENTRAL), "unchecked"],
  ["a central zone behind DNS servers out of view", [inZone(CENTRAL), dnsServers("203.0.113.53")], "unchecked"],
  ["a zone that is a variable", inZone(VARIABLE), "unchecked"],
  [
    "a closed vault in a peer, which the cluster has no role on",
    [peer("hub", "10.50.0.0/22"), subnet("shared", "10.50.0.0/24", {}, "hub"), vaultEndpoint("shared"), closedVault],
    "warning",
  ],
  [
    "a VNet with a forwarding ruleset",
    [
      vaultEndpoint(),
      closedVault,
      resource("private_dns_resolver_virtual_network_link", "hub", {
        virtual_network_id: ref("virtual_network", "spoke"),
      }),
    ],
    "unchecked",
  ],
])("a missing link is no error for %s", (_, change, severity) => {
  const findings = findingsOf(stackWith(change)).filter(({ rule }) => rule === "endpoint-zone-link");
  expect(verdicts(findings)).toEqual([`${severity} endpoint-zone-link`]);
});

const nodes = ref("subnet", "nodes");

test.each<[string, Edit]>([
  [
    "Microsoft.Storage",
    [
      storage(),
      resource("storage_account_network_rules", "files", {
        storage_account_id: ref("storage_account", "files"),
        default_action: "Deny",
        virtual_network_subnet_ids: [nodes],
      }),
    ],
  ],
  [
    "Microsoft.Sql",
    childOf("virtual_network", "spoke", "postgresql_virtual_network_rule", "nodes", { subnet_id: nodes }),
  ],
  ["Microsoft.AzureCosmosDB", inGroup("cosmosdb_account", "orders", { virtual_network_rule: [{ id: nodes }] })],
  [
    "Microsoft.ServiceBus",
    inGroup("servicebus_namespace", "bus", { network_rule_set: { network_rules: [{ subnet_id: nodes }] } }),
  ],
  [
    "Microsoft.EventHub",
    inGroup("eventhub_namespace", "events", { network_rulesets: [{ virtual_network_rule: [{ subnet_id: nodes }] }] }),
  ],
  [
    "Microsoft.CognitiveServices",
    inGroup("cognitive_account", "ai", { network_acls: { virtual_network_rules: [{ subnet_id: nodes }] } }),
  ],
])("a rule needs the %s service endpoint", (service, change) => {
  expect(problemsOf(stackWith(change)).map(({ message }) => message)).toEqual([expect.stringContaining(service)]);
  expect(problemsOf(stackWith(change, resource("subnet", "nodes", { service_endpoints: [service] })))).toEqual([]);
});

describe("the report", () => {
  const linkRequests = (...changes: Edit[]) =>
    NetworkReport.of(stackWith(changes)).hubRequests.filter((request) => request.startsWith("Link"));

  test("shows how each endpoint's name is resolved", () => {
    const zone = "privatelink.vaultcore.azure.net";
    expect(rowsUnder("Resolver", stackWith(linkedVault()))).toEqual([
      ["vault", "nodes", zone, "Azure's own resolver", 'linked to "spoke"'],
    ]);
    const broken = stackWith(linkedVault(), hubResolver);
    expect(rowsUnder("Resolver", broken)).toEqual([["vault", "nodes", zone, "10.50.1.4", 'not linked to "hub"']]);
    expect(visibleText(htmlOf(broken))).toContain(`${zone} 10.50.1.4 not linked to "hub"`);
  });

  test("asks a central zone's owner to link it where the nodes resolve", () => {
    expect(linkRequests(inZone(CENTRAL))).toEqual([
      expect.stringContaining(`to VNet "spoke", unless it is linked already.\n- Zone: ${CENTRAL}\n`),
    ]);
    expect(linkRequests(inZone(CENTRAL), hubResolver)).toEqual([expect.stringMatching(/to VNet "hub"[^]*10.50.1.4/)]);
    expect(linkRequests(inZone(CENTRAL), dnsServers("203.0.113.53"))).toEqual([
      expect.stringContaining('the VNet that resolves names for "spoke"'),
    ]);
  });

  test("asks nothing for a zone that the app holds or links", () => {
    const link = resource("private_dns_zone_virtual_network_link", "central", {
      name: "spoke",
      private_dns_zone_id: CENTRAL,
      virtual_network_id: ref("virtual_network", "spoke"),
    });
    expect(linkRequests(vaultEndpoint())).toEqual([]);
    expect(linkRequests(inZone(CENTRAL), link)).toEqual([]);
  });
});
