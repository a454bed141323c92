// A binding ignores an argument that its version of azurerm lacks. This app has the library use every binding that it
// imports, and prints the arguments that it passed and that were not written.
import { created, unused } from "./record-bindings";
import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { App, TerraformStack, Tokenization } from "cdktf";
import { AdvancedNetworkingCluster, ApiServer, Egress, HubVnet, HybridClusterVnet, PodNetwork } from "cdktf-aks-vnet";

const META_ARGUMENTS = ["provider", "dependsOn", "lifecycle", "forEach", "count"];

function missing(given: unknown, written: any, path: string): string[] {
  if (given === undefined) return [];
  if (written === undefined) return [path];
  if (typeof given !== "object" || given === null || Tokenization.isResolvable(given)) return [];
  return Object.entries(given)
    .filter(([key]) => !META_ARGUMENTS.includes(key))
    .flatMap(([key, value]) => missing(value, written[key.replace(/[A-Z]/g, "_$&").toLowerCase()], `${path}.${key}`));
}

const id = (tail: string) =>
  `/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/hub/providers/Microsoft.${tail}`;
const app = new App();
const stack = new TerraformStack(app, "all");
const provider = new AzurermProvider(stack, "azurerm", { features: [{}] });
const place = { resourceGroupName: "all", location: "westeurope", tags: { team: "shop" } };

const spoke = new HybridClusterVnet(stack, "spoke", {
  ...place,
  addressSpace: ["10.1.0.0/16"],
  dnsServers: ["10.0.1.4"],
  egress: Egress.virtualAppliance("10.0.0.4"),
  hub: {
    vnetId: id("Network/virtualNetworks/hub"),
    addressSpace: ["10.0.0.0/16"],
    provider,
    firewallPolicyId: id("Network/firewallPolicies/hub"),
  },
});
const nodes = spoke.addSubnet("nodes", { cidr: "10.1.0.0/20", serviceEndpoints: ["Microsoft.Storage"] });
const endpoint = nodes.addPrivateEndpoint("images", {
  resourceId: id("ContainerRegistry/registries/images"),
  subresource: "registry",
});
const shop = new AdvancedNetworkingCluster(stack, "shop", {
  network: spoke,
  apiServer: ApiServer.privateEndpoint(),
  bootstrapRegistry: { endpoint },
  httpProxy: { url: "http://10.0.0.8:3128" },
  adminGroupObjectIds: ["11111111-1111-1111-1111-111111111111"],
});
shop.addNodePool("apps", { minCount: 1, maxCount: 3, spot: true });
shop.addWorkloadIdentity("api", { namespace: "shop", serviceAccount: "api" });

new HybridClusterVnet(stack, "pooled", {
  ...place,
  ipamPool: { id: id("Network/networkManagers/platform/ipamPools/spokes"), addressCount: 4096 },
  privateSubnets: true,
}).addSubnet("apps", { addressCount: 256 });

const open = new HybridClusterVnet(stack, "open", {
  ...place,
  addressSpace: ["10.2.0.0/16"],
  egress: Egress.natGateway(),
});
new AdvancedNetworkingCluster(stack, "web", {
  network: open,
  podNetwork: PodNetwork.overlay(),
  apiServer: ApiServer.vnetIntegrated(open.addSubnet("api", { cidr: "10.2.200.0/28" }), {
    authorizedRanges: ["203.0.113.0/24"],
  }),
});

new HybridClusterVnet(stack, "vended", {
  ...place,
  addressSpace: ["10.3.0.0/16"],
  subnetsRequireNsg: true,
  virtualHub: { id: id("Network/virtualHubs/hub"), addressPrefix: "10.9.0.0/23", provider },
}).addSubnet("nodes", { cidr: "10.3.0.0/24" });

const existing = HybridClusterVnet.fromExisting(stack, "existing", {
  vnetId: id("Network/virtualNetworks/existing"),
  location: "westeurope",
  addressSpace: ["10.4.0.0/16"],
  subnets: [{ name: "nodes", cidr: "10.4.0.0/20" }],
});
new AdvancedNetworkingCluster(stack, "legacy", {
  network: existing,
  windowsAdmin: { username: "aksadmin", password: "${var.password}" },
}).addWindowsNodePool("win");

new HubVnet(stack, "central", {
  ...place,
  addressSpace: ["10.5.0.0/22"],
  firewall: { cidr: "10.5.0.0/26", zones: ["1"] },
  gatewayCidr: "10.5.0.64/27",
  dnsForwarding: {
    inboundCidr: "10.5.0.96/28",
    outboundCidr: "10.5.0.112/28",
    domains: { "corp.example": ["192.168.0.10"] },
  },
})
  .addSubnet("tools", { cidr: "10.5.1.0/24" })
  .allowTo("mail", "smtp.example.com", { ports: ["587"], priority: 2000 });

// This one shows that a dropped argument is noticed.
const first = created[0];
created.push({ ...first, name: "Control", config: { ...first.config, noSuchArgument: true } });

app.synth();
const dropped = created.flatMap(({ name, config, resource }) =>
  missing(config, (resource as unknown as { synthesizeAttributes(): object }).synthesizeAttributes(), name),
);
console.log(JSON.stringify({ dropped, unused: [...unused] }));
