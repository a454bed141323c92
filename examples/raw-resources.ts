// A cluster written as plain provider resources gets every check from one line, and its JSON does not change.
import { KubernetesCluster } from "@cdktf/provider-azurerm/lib/kubernetes-cluster";
import { RoleAssignment } from "@cdktf/provider-azurerm/lib/role-assignment";
import { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { UserAssignedIdentity } from "@cdktf/provider-azurerm/lib/user-assigned-identity";
import { VirtualNetwork } from "@cdktf/provider-azurerm/lib/virtual-network";
import { App, Fn } from "cdktf";
import { NetworkChecks } from "../src";
import { AzureStack } from "./support/azure-stack";

export const app = new App();
const stack = new AzureStack(app, "raw-resources");
const { placement } = stack;

const vnet = new VirtualNetwork(stack, "vnet", { ...placement, name: "legacy", addressSpace: ["10.8.0.0/16"] });
const subnet = new Subnet(stack, "nodes", {
  name: "nodes",
  resourceGroupName: placement.resourceGroupName,
  virtualNetworkName: vnet.name,
  addressPrefixes: [Fn.cidrsubnet("10.8.0.0/16", 6, 0)],
});
const identity = new UserAssignedIdentity(stack, "identity", { ...placement, name: "legacy" });
const role = new RoleAssignment(stack, "role", {
  scope: subnet.id,
  roleDefinitionName: "Network Contributor",
  principalId: identity.principalId,
});
new KubernetesCluster(stack, "cluster", {
  ...placement,
  name: "legacy",
  dnsPrefix: "legacy",
  defaultNodePool: {
    name: "system",
    vmSize: "Standard_D4s_v5",
    nodeCount: 3,
    vnetSubnetId: subnet.id,
    upgradeSettings: { maxSurge: "10%" },
  },
  identity: { type: "UserAssigned", identityIds: [identity.id] },
  networkProfile: { networkPlugin: "azure" },
  oidcIssuerEnabled: true,
  dependsOn: [role],
});

NetworkChecks.attach(stack, { warningsAsErrors: true });

if (require.main === module) app.synth();
