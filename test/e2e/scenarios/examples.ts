import { appCommand, applyAndReplan, clusterId, networkId, Scenario, sent, subnetId } from "../support";

const overlayCilium: Scenario = {
  name: "overlay-cilium sends both address families, and federates its workload identity",
  covers: "examples/overlay-cilium.ts",
  async run(sandbox) {
    await applyAndReplan(sandbox, "examples/overlay-cilium.ts");

    expect(sent(sandbox, "managedClusters", "cluster").networkProfile).toMatchObject({
      networkPlugin: "azure",
      networkPluginMode: "overlay",
      networkDataplane: "cilium",
      podCidrs: ["100.64.0.0/14", "fd12:3456:789a::/64"],
      serviceCidrs: ["172.29.0.0/16", "fd12:3456:789a:1::/108"],
    });
    expect(sent(sandbox, "agentPools", "batch").scaleSetPriority).toBe("Spot");
    const cluster = sandbox.azure.resources.get(clusterId("overlay-cilium", "cluster"));
    expect(sent(sandbox, "federatedIdentityCredentials", "kubernetes")).toMatchObject({
      issuer: cluster.properties.oidcIssuerProfile.issuerURL,
      subject: "system:serviceaccount:shop:api",
    });
  },
};

const podSubnet: Scenario = {
  name: "pod-subnet puts nodes, pods and the API server each in their own subnet",
  covers: "examples/pod-subnet.ts",
  async run(sandbox) {
    await applyAndReplan(sandbox, "examples/pod-subnet.ts");

    const placement = { vnetSubnetID: subnetId("pod-subnet", "nodes"), podSubnetID: subnetId("pod-subnet", "pods") };
    expect(sent(sandbox, "managedClusters", "cluster")).toMatchObject({
      agentPoolProfiles: [placement],
      apiServerAccessProfile: { enableVnetIntegration: true, subnetId: subnetId("pod-subnet", "api-server") },
    });
    expect(sent(sandbox, "agentPools", "apps")).toMatchObject(placement);
  },
};

const selfManaged: Scenario = {
  name: "self-managed gives outputs that parse as JSON and hold the real IDs",
  covers: "examples/self-managed.ts",
  async run(sandbox) {
    const [stack] = await applyAndReplan(sandbox, "examples/self-managed.ts");
    const outputs = await stack.output();
    const { resources } = sandbox.azure;
    const nodes = resources.get(subnetId("self-managed", "nodes"));
    const masters = resources.get(subnetId("self-managed", "control-plane"));

    expect(JSON.parse(outputs.aks_engine_api_model).properties).toMatchObject({
      masterProfile: { vnetSubnetId: masters.id, firstConsecutiveStaticIP: "10.201.150.10" },
      agentPoolProfiles: [{ vnetSubnetId: nodes.id }, { vnetSubnetId: nodes.id }],
    });

    // The cloud provider builds these IDs from the short names.
    const config = JSON.parse(outputs.azure_json);
    const table = networkId(config.routeTableResourceGroup, `routeTables/${config.routeTableName}`);
    const group = networkId(config.securityGroupResourceGroup, `networkSecurityGroups/${config.securityGroupName}`);
    const subnet = `virtualNetworks/${config.vnetName}/subnets/${config.subnetName}`;
    expect(networkId(config.vnetResourceGroup, subnet)).toBe(nodes.id);
    expect(nodes.properties).toMatchObject({ routeTable: { id: table }, networkSecurityGroup: { id: group } });
    expect(masters.properties.routeTable.id).toBe(table);
  },
};

const separateStacks: Scenario = {
  name: "separate-stacks deploys the cluster into the other stack's subnet",
  covers: "examples/separate-stacks.ts",
  async run(sandbox) {
    // The dependent stack is named first: the CLI must work the order out.
    await sandbox.cdktf.deploy(appCommand("examples/separate-stacks.ts"), { stacks: ["shop", "platform"] });

    expect(await sandbox.stack("platform").plan()).toEqual([]);
    expect(await sandbox.stack("shop").plan()).toEqual([]);
    expect(sandbox.azure.resources.get(clusterId("shop", "cluster")).properties.agentPoolProfiles).toMatchObject([
      { name: "system", vnetSubnetID: subnetId("platform", "shop") },
      { name: "apps", vnetSubnetID: subnetId("platform", "shop") },
    ]);
  },
};

export const EXAMPLES = [separateStacks, overlayCilium, podSubnet, selfManaged];
