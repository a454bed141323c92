// A private cluster with Windows pools in a spoke: all egress through the hub's firewall, DNS on the hub's resolver.
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { App, TerraformVariable } from "cdktf";
import { AdvancedNetworkingCluster, ApiServer, Egress, HybridClusterVnet, NextHop } from "../src";
import { AzureStack } from "./support/azure-stack";

const HUB_SUBSCRIPTION = "11111111-1111-1111-1111-111111111111";
const HUB = `/subscriptions/${HUB_SUBSCRIPTION}/resourceGroups/connectivity/providers/Microsoft.Network`;
const FIREWALL = "10.100.0.4";

export const app = new App();
const stack = new AzureStack(app, "spoke");
const hubProvider = new AzurermProvider(stack, "hub", {
  alias: "hub",
  subscriptionId: HUB_SUBSCRIPTION,
  features: [{}],
});
const password = new TerraformVariable(stack, "windows_admin_password", { type: "string", sensitive: true });

const network = new HybridClusterVnet(stack, "network", {
  ...stack.placement,
  addressSpace: ["10.101.0.0/20"],
  dnsServers: ["10.100.1.4"],
  egress: Egress.virtualAppliance(FIREWALL),
  routes: [{ name: "inspect-hub", addressPrefix: "10.100.0.0/22", nextHop: NextHop.virtualAppliance(FIREWALL) }],
  onPremisesRanges: ["192.168.0.0/20"],
  hub: {
    vnetId: `${HUB}/virtualNetworks/hub`,
    addressSpace: ["10.100.0.0/22"],
    provider: hubProvider,
    firewallPolicyId: `${HUB}/firewallPolicies/hub`,
  },
});

const cluster = new AdvancedNetworkingCluster(stack, "payments", {
  network,
  systemPool: { minCount: 3, maxCount: 5 },
  apiServer: ApiServer.privateEndpoint(),
  adminGroupObjectIds: ["22222222-2222-2222-2222-222222222222"],
  windowsAdmin: { username: "aksadmin", password: password.stringValue },
});
cluster.addNodePool("apps", { vmSize: "Standard_D8s_v5", minCount: 2, maxCount: 20 });
cluster.addWindowsNodePool("web", { count: 2 });
cluster.addWindowsNodePool("jobs", {
  minCount: 1,
  maxCount: 6,
  subnet: network.addSubnet("jobs", { cidr: "10.101.8.0/23" }),
});

if (require.main === module) app.synth();
