import { grant } from "../../stand-in/fixtures";
import { clusterId, groupId, networkId, prepare, Sandbox, Scenario } from "../support";

const VNET = networkId("legacy", "virtualNetworks/legacy");
const IDENTITY = `${groupId("legacy")}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/shop`;
const CLUSTER = clusterId("legacy", "shop");

/** A cluster that was made without Terraform, mostly from Azure's defaults. */
function seedCluster({ azure, outside }: Sandbox): void {
  outside.seedVirtualNetwork(VNET, ["10.8.0.0/16"], [{ name: "aks", cidr: "10.8.0.0/22" }]);
  outside.seed(IDENTITY, { principalId: "33333333-3333-3333-3333-333333333333" });
  grant(azure.resources, "Network Contributor", VNET, "network", IDENTITY);

  const pool = {
    vnetSubnetID: `${VNET}/subnets/aks`,
    type: "VirtualMachineScaleSets",
    osType: "Linux",
    osDiskType: "Managed",
    scaleDownMode: "Delete",
  };
  const autoscaled = { enableAutoScaling: true, minCount: 2, maxCount: 10, count: 7 };
  azure.resources.put(CLUSTER, {
    location: "westeurope",
    sku: { name: "Base", tier: "Free" },
    identity: { type: "UserAssigned", userAssignedIdentities: { [IDENTITY]: {} } },
    properties: {
      dnsPrefix: "shop-legacy-1a2b3c",
      enableRBAC: true,
      supportPlan: "KubernetesOfficial",
      autoUpgradeProfile: { nodeOSUpgradeChannel: "NodeImage" },
      networkProfile: { networkPlugin: "azure" },
      agentPoolProfiles: [
        { ...pool, name: "nodepool1", mode: "System", vmSize: "Standard_D2s_v5", count: 3 },
        { ...pool, ...autoscaled, name: "apps", mode: "User", vmSize: "Standard_D4s_v5" },
      ],
    },
  });
}

export const IMPORT: Scenario = {
  name: "an existing cluster and its pool are imported without losing a node",
  async run(sandbox) {
    seedCluster(sandbox);
    const [stack] = await prepare(sandbox, "test/e2e/apps/adopted.ts");
    expect(await stack.plan()).toMatchObject([
      { action: "update", attributes: ["default_node_pool", "oidc_issuer_enabled", "oidc_issuer_url"] },
      { action: "update", attributes: ["temporary_name_for_rotation"] },
    ]);
    await stack.apply();

    expect(await stack.plan()).toEqual([]);
    expect(sandbox.azure.requests.filter(({ method }) => method === "DELETE")).toEqual([]);
    expect(sandbox.azure.resources.get(CLUSTER).properties.agentPoolProfiles).toMatchObject([
      { name: "nodepool1", count: 3 },
      { name: "apps", count: 7 },
    ]);
  },
};
