// What the examples leave out: IDs and ranges that only Terraform knows, and resources that other teams own.
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { DataAzurermVirtualNetwork } from "@cdktf/provider-azurerm/lib/data-azurerm-virtual-network";
import { App, TerraformOutput, TerraformVariable } from "cdktf";
import { AzureStack } from "../../../examples/support/azure-stack";
import {
  AdvancedNetworkingCluster,
  ApiServer,
  Egress,
  HybridClusterVnet,
  PodNetwork,
  SelfManagedControlPlane,
} from "../../../src";

const location = "westeurope";
const app = new App();

function variable(stack: AzureStack, name: string): string {
  return new TerraformVariable(stack, name, { type: "string" }).stringValue;
}

function hubProvider(stack: AzureStack): AzurermProvider {
  const subscriptionId = variable(stack, "hub_subscription_id");
  return new AzurermProvider(stack, "hub", { alias: "hub", subscriptionId, features: [{}] });
}

/** A private dual-stack cluster whose VNet, route table, identity and DNS zone all exist, and are named by variables. */
function borrowed(stack: AzureStack): void {
  const network = HybridClusterVnet.fromExisting(stack, "network", {
    vnetId: variable(stack, "vnet_id"),
    location,
    addressSpace: ["10.20.0.0/16", "fd00:20::/48"],
    subnets: [{ name: "nodes", cidr: variable(stack, "node_cidr"), ipv6Cidr: "fd00:20:0:1::/64" }],
    routeTable: { id: variable(stack, "route_table_id") },
  });
  new AdvancedNetworkingCluster(stack, "cluster", {
    network,
    resourceGroupName: stack.placement.resourceGroupName,
    podNetwork: PodNetwork.overlay(),
    dualStack: true,
    identity: { id: variable(stack, "identity_id"), principalId: variable(stack, "principal_id") },
    apiServer: ApiServer.privateEndpoint({
      privateDnsZoneId: variable(stack, "zone_id"),
      resolverVnetId: variable(stack, "hub_id"),
      zoneProvider: hubProvider(stack),
    }),
  });
}

/** A private API server inside a spoke whose hub comes from a data source. */
function integrated(stack: AzureStack): void {
  const provider = hubProvider(stack);
  const hub = new DataAzurermVirtualNetwork(stack, "hub-vnet", {
    provider,
    name: "hub",
    resourceGroupName: "connectivity",
  });
  const network = new HybridClusterVnet(stack, "network", {
    ...stack.placement,
    addressSpace: ["10.21.0.0/20"],
    dnsServers: [variable(stack, "dns_server")],
    egress: Egress.virtualAppliance(variable(stack, "firewall_address")),
    hub: {
      vnetId: hub.id,
      addressSpace: hub.addressSpace,
      provider,
      gatewayTransit: true,
      firewallPolicyId: variable(stack, "firewall_policy_id"),
    },
  });
  const apiSubnet = network.addSubnet("api-server", { cidr: "10.21.8.0/28" });
  new AdvancedNetworkingCluster(stack, "cluster", {
    network,
    apiServer: ApiServer.vnetIntegrated(apiSubnet, { privateCluster: true }),
  });
}

/** A kubenet control plane in an existing VNet, which has to look its NSG and route table up. */
function selfManaged(stack: AzureStack): void {
  const network = HybridClusterVnet.fromExisting(stack, "network", {
    vnetId: variable(stack, "vnet_id"),
    location,
    addressSpace: ["10.20.0.0/16"],
    subnets: [
      { name: "masters", cidr: "10.20.255.0/24" },
      { name: "workers", cidr: "10.20.32.0/19" },
    ],
  });
  const controlPlane = new SelfManagedControlPlane(stack, "control-plane", {
    network,
    subnet: network.subnet("masters"),
    nodeSubnet: network.subnet("workers"),
    resourceGroupName: stack.placement.resourceGroupName,
    count: 3,
    podNetwork: PodNetwork.kubenet(),
  });
  new TerraformOutput(stack, "azure_json", { value: JSON.stringify(controlPlane.cloudProviderConfig) });
  new TerraformOutput(stack, "api_model", { value: JSON.stringify(controlPlane.aksEngineApiModel) });
}

borrowed(new AzureStack(app, "borrowed"));
integrated(new AzureStack(app, "integrated"));
selfManaged(new AzureStack(app, "self-managed"));

app.synth();
