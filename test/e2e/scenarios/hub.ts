import {
  appCommand,
  changeFindings,
  networkId,
  prepare,
  refusals,
  Sandbox,
  Scenario,
  shortAddress,
  stripOrdering,
  TerraformStack,
} from "../support";

// Changes that last this long are met by any that fail to wait for them, which the stand-in then refuses.
const WRITE_MS = 1_000;

function slowFirewall({ azure }: Sandbox): void {
  for (const kind of ["azureFirewalls", "firewallPolicies", "ruleCollectionGroups"] as const) {
    azure.pacing.slowDown([kind], WRITE_MS);
  }
}

const SPOKES = ["data", "dev", "prod"];
const WRAPPED_ESTATE = "test/e2e/apps/wrapped-estate.ts";

const estate: Scenario = {
  name: "company-estate deploys its hub and then its spokes, re-plans empty also once wrapped and renamed, and destroys in reverse",
  covers: "examples/company-estate.ts",
  async run(sandbox) {
    const { resources } = sandbox.azure;
    slowFirewall(sandbox);
    await prepare(sandbox, "examples/company-estate.ts");
    const [platform, ...spokes] = ["platform", ...SPOKES].map((name) => sandbox.stack(name));

    await platform.apply();
    // Side by side, as cdktf runs them. The provider's lock on a policy does not reach from one stack to another.
    await Promise.all(spokes.map((stack) => stack.apply()));
    for (const stack of [platform, ...spokes]) expect(await stack.plan()).toEqual([]);

    const [firewall] = resources.list("azureFirewalls");
    const { privateIPAddress } = firewall.properties.ipConfigurations[0].properties;
    for (const name of SPOKES) {
      expect(resources.get(networkId(name, "virtualNetworks/network")).properties).toMatchObject({
        dhcpOptions: { dnsServers: [privateIPAddress] },
        virtualNetworkPeerings: [{ properties: { useRemoteGateways: true } }],
      });
    }
    const nextHops = resources.list("routes").flatMap(({ properties }) => properties.nextHopIpAddress || []);
    expect(new Set(nextHops)).toEqual(new Set([privateIPAddress]));

    await sandbox.synth(appCommand(WRAPPED_ESTATE), { FORGETS_HUB: "yes" });
    await platform.plan();
    expect(changeFindings(platform)).toMatchObject([
      { rule: "change-renames", fix: expect.stringContaining('movedFrom: "hub"') },
    ]);

    await sandbox.synth(appCommand(WRAPPED_ESTATE));
    await Promise.all([platform, ...spokes].map(async (stack) => expect(await stack.hasChanges()).toBe(false)));

    await Promise.all(spokes.map((stack) => stack.destroy()));
    await platform.destroy();
    expect(resources.ids()).toEqual([]);
    expect(refusals(sandbox)).toEqual([]);
  },
};

const CHANGING_HUB = "test/e2e/apps/changing-hub.ts";

/** Applies another form of the app. Resolves to its plan, sorted, as "action type.name". */
async function change(sandbox: Sandbox, stack: TerraformStack, form: string): Promise<string[]> {
  await sandbox.synth(appCommand(CHANGING_HUB), { WITH: form });
  const plan = await stack.plan();
  await stack.apply();
  return plan.map(({ action, address }) => `${action} ${shortAddress(address)}`).sort();
}

const changingHub: Scenario = {
  name: "a hub's spoke needs its depends_on on the gateway, and is untouched as another spoke and a flow come and go",
  async run(sandbox) {
    const { azure } = sandbox;
    slowFirewall(sandbox);
    const [stack] = await prepare(sandbox, CHANGING_HUB);

    // A gateway that fails stands for one that is not ready, and takes no time.
    azure.failNext("virtualNetworkGateways");
    await expect(stack.apply()).rejects.toThrow("AnotherOperationInProgress");
    expect(azure.puts("virtualNetworkPeerings")).toEqual([]);

    await stripOrdering(stack, "azurerm_virtual_network_peering", "azurerm_virtual_network_gateway.");
    azure.failNext("virtualNetworkGateways");
    await expect(stack.apply()).rejects.toThrow("RemoteVnetHasNoGateways");
    const provoked = refusals(sandbox);
    expect(provoked).toEqual(["AnotherOperationInProgress", "AnotherOperationInProgress", "RemoteVnetHasNoGateways"]);

    await sandbox.synth(appCommand(CHANGING_HUB));
    await stack.apply();
    const before = azure.resources.list();

    const spoke = await change(sandbox, stack, "spoke");
    expect(spoke).toContain("create virtual_network_peering.lab_hub_to-hub");
    expect(spoke.filter((line) => !/^create \w+\.(lab|hub_spoke-estate-lab)/.test(line))).toEqual([]);

    const flow = await change(sandbox, stack, "flow");
    expect(flow).toEqual([
      expect.stringMatching(/^create firewall_policy_rule_collection_group\.hub_spoke-estate-lab/),
      expect.stringMatching(/^create network_security_rule\.hub_tools_nsg_builds/),
      expect.stringMatching(/^create network_security_rule\.lab_apps_nsg_builds/),
      expect.stringMatching(/^create network_security_rule\.lab_apps_nsg_erp/),
    ]);

    const removal = await change(sandbox, stack, "");
    expect(removal).toEqual([...spoke, ...flow].map((line) => line.replace("create", "delete")).sort());
    expect(azure.resources.list()).toEqual(before);

    await stack.destroy();
    expect(azure.resources.ids()).toEqual([]);
    expect(refusals(sandbox)).toEqual(provoked);
  },
};

export const HUBS = [estate, changingHub];
