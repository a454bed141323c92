import { applyAndReplan, networkId, prepare, Sandbox, Scenario, sent } from "../support";

const EXAMPLE = "examples/existing-vnet.ts";
const subscriptionId = "00000000-0000-0000-0000-000000000001";
const VNET = networkId("landing-zone", "virtualNetworks/spoke", subscriptionId);
const TABLE = networkId("landing-zone", "routeTables/spoke", subscriptionId);
const OTHER_TABLE = networkId("landing-zone", "routeTables/other", subscriptionId);
const AS_DECLARED = { cidr: "10.4.2.0/24", routeTableId: TABLE };

function seedLandingZone({ outside }: Sandbox, subnet: { cidr: string; routeTableId?: string }): void {
  const egress = { addressPrefix: "0.0.0.0/0", nextHopType: "VirtualAppliance", nextHopIpAddress: "10.100.0.4" };
  for (const table of [TABLE, OTHER_TABLE]) outside.seedRouteTable(table, [{ name: "egress", ...egress }]);
  outside.seedVirtualNetwork(VNET, ["10.4.0.0/22"], [{ name: "aks", ...subnet }]);
}

const asDeclared: Scenario = {
  name: "existing-vnet joins the subnet, and writes nothing to the network",
  covers: EXAMPLE,
  options: { subscriptionId },
  async run(sandbox) {
    seedLandingZone(sandbox, AS_DECLARED);
    await applyAndReplan(sandbox, EXAMPLE);

    expect(sent(sandbox, "managedClusters", "cluster").agentPoolProfiles[0].vnetSubnetID).toBe(`${VNET}/subnets/aks`);
    const writes = sandbox.azure.requests.filter(({ method, path }) => method !== "GET" && /landing-zone/.test(path));
    expect(writes.map(({ path }) => path.replace(/\/[^/]+$/, "")).sort()).toEqual([
      `${TABLE}/providers/Microsoft.Authorization/roleAssignments`,
      `${VNET}/subnets/aks/providers/Microsoft.Authorization/roleAssignments`,
    ]);
  },
};

function mismatch(what: string, actual: { cidr?: string; routeTableId?: string }, message: string): Scenario {
  return {
    name: `an existing subnet with ${what} fails at plan, with both values named`,
    options: { subscriptionId },
    async run(sandbox) {
      seedLandingZone(sandbox, { ...AS_DECLARED, ...actual });
      const [stack] = await prepare(sandbox, EXAMPLE);

      // Terraform wraps its messages.
      const failure = await stack.plan().catch((error: Error) => error.message.replace(/\s+/g, " "));
      expect(failure).toEqual(expect.stringContaining(`Subnet aks is declared ${message}.`));
    },
  };
}

export const EXISTING_NETWORK = [
  asDeclared,
  mismatch("another range", { cidr: "10.4.3.0/25" }, "as 10.4.2.0/24, but Azure has 10.4.3.0/25"),
  mismatch(
    "another route table",
    { routeTableId: OTHER_TABLE },
    `with the route table ${TABLE}, but Azure has ${OTHER_TABLE}`,
  ),
  mismatch("no route table", { routeTableId: undefined }, `with the route table ${TABLE}, but Azure has none`),
];
