import { inspectConfiguration, NO_POLICY } from "../../src/checker/pipeline/inspection";
import { baseline } from "../../src/checker/rules/examples/baseline";
import type { Edit } from "../../src/checker/rules/examples/change";
import {
  cluster,
  customZone,
  dnsServers,
  peer,
  privateCluster,
  resource,
} from "../../src/checker/rules/examples/changes";
import { folderOf } from "../terraform/support";

const findingsIn = (document: object) => inspectConfiguration([folderOf(document)], NO_POLICY, [""]).findings;

test("resources join across instances of modules, by ID and by name", () => {
  const place = { location: "westeurope", resource_group_name: "rg" };
  const vnet = {
    variable: { name: {} },
    resource: { azurerm_virtual_network: { this: { ...place, name: "${var.name}", address_space: ["10.1.0.0/16"] } } },
  };
  const subnet = {
    variable: { vnet: {}, name: {} },
    resource: {
      azurerm_subnet: {
        this: {
          resource_group_name: "rg",
          virtual_network_name: "${var.vnet}",
          name: "${var.name}",
          address_prefixes: ["10.1.0.0/24"],
        },
      },
    },
  };
  const findings = findingsIn({
    module: {
      vnet: { source: vnet, for_each: { hub: 0, spoke: 0 }, name: "${each.key}" },
      subnet: {
        source: subnet,
        for_each: { one: "hub", two: "spoke", three: "spoke" },
        name: "${each.key}",
        vnet: "${each.value}",
      },
    },
  });
  expect(findings).toMatchObject([{ rule: "subnet-overlap", message: expect.stringMatching(/two.*three|three.*two/) }]);
});

describe("what a module out of view might supply is not reported missing:", () => {
  const noRole: Edit = { role_assignment: { network: undefined } };
  const systemAssigned = cluster({ identity: { type: "SystemAssigned", identity_ids: undefined } });
  const behindHub = [privateCluster, peer("hub", "10.50.0.0/22"), dnsServers("10.50.1.4"), customZone()];
  const zone = Object.keys(baseline(behindHub).azurerm_private_dns_zone!)[0];

  const verdicts = (rule: string, change: Edit, given?: string) =>
    findingsIn({
      resource: baseline(change),
      module: { far: { source: "not installed", given: given && `\${${given}}` } },
    })
      .filter((finding) => finding.rule === rule)
      .map(({ severity, fix }) => (severity === "unchecked" ? fix : "fault"));
  const INSTALL = ["run `terraform init`, which installs module.far."];

  test.each<[string, string, Edit, string]>([
    ["a role", "network-role-missing", noRole, "azurerm_user_assigned_identity.control.principal_id"],

    [
      "an association",
      "udr-table-missing",
      cluster({ network_profile: { outbound_type: "userDefinedRouting" } }),
      "azurerm_subnet.nodes",
    ],
    ["a zone's link", "private-custom-dns", behindHub, `azurerm_private_dns_zone.${zone}.name`],
  ])("%s", (_, rule, change, given) => {
    expect(verdicts(rule, change)).toEqual(["fault"]);
    expect(verdicts(rule, change, given)).toEqual(INSTALL);
  });

  test("a system identity's role", () => {
    const [change, given] = [[noRole, systemAssigned], "azurerm_kubernetes_cluster.shop.identity"];
    const findings = (module: object) =>
      findingsIn({ resource: baseline(change), module }).filter(({ severity }) => severity === "warning");
    expect(findings({})).toMatchObject([{ rule: "identity-type" }]);
    expect(findings({ far: { source: "not installed", given: `\${${given}}` } })).toEqual([]);
    expect(verdicts("network-role-missing", change, given)).toEqual(INSTALL);
  });

  test("a role of the identity that it makes", () => {
    const identity = cluster({ identity: { identity_ids: ["${module.far.identity_id}"] } });
    expect(verdicts("network-role-missing", [noRole, identity])).toEqual(INSTALL);
  });
});

test.each([
  ["var.range", "set range with --var or --var-file"],
  ["data.toy_ranges.all.first", "--plan, which holds what data.toy_ranges.all reads"],
  ["module.far.range", "correct the source of module.far"],
])("a range from %s says how to settle it", (expression, fix) => {
  const findings = findingsIn({
    variable: { range: {} },
    data: { toy_ranges: { all: {} } },
    module: { far: { source: "missing" } },
    resource: baseline(resource("subnet", "nodes", { address_prefixes: [`\${cidrsubnet(${expression}, 1, 0)}`] })),
  });
  expect(findings.find(({ rule }) => rule === "subnet-capacity")).toMatchObject({
    severity: "unchecked",
    fix: expect.stringContaining(fix),
  });
});
