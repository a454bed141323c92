// examples/company-estate.ts after a refactoring: every construct is inside a company's own, under another id.
import { PublicIp } from "@cdktf/provider-azurerm/lib/public-ip";
import { VirtualNetworkGateway } from "@cdktf/provider-azurerm/lib/virtual-network-gateway";
import { App } from "cdktf";
import { Construct } from "constructs";
import { AzureStack } from "../../../examples/support/azure-stack";
import { AdvancedNetworkingCluster, ApiServer, HubVnet, HybridClusterVnet } from "../../../src";

const app = new App();
const platform = new AzureStack(app, "platform");
const hub = new HubVnet(new Construct(platform, "connectivity"), "vnet", {
  ...platform.placement,
  movedFrom: process.env.FORGETS_HUB ? undefined : "hub",
  addressSpace: ["10.100.0.0/22"],
  firewall: { cidr: "10.100.0.0/26" },
  gatewayCidr: "10.100.0.64/27",
  onPremisesRanges: ["192.168.0.0/20"],
  dnsForwarding: {
    inboundCidr: "10.100.0.96/28",
    outboundCidr: "10.100.0.112/28",
    domains: { "corp.example": ["192.168.0.10"] },
  },
});

const vpn = { ...platform.placement, name: "vpn" };
const address = new PublicIp(platform, "vpn-address", { ...vpn, zones: ["1", "2", "3"], allocationMethod: "Static" });
const ipConfiguration = [{ subnetId: hub.gatewaySubnet!.id, publicIpAddressId: address.id }];
hub.useGateway(new VirtualNetworkGateway(platform, "vpn", { ...vpn, type: "Vpn", sku: "VpnGw1AZ", ipConfiguration }));

class Spoke extends Construct {
  readonly network: HybridClusterVnet;

  constructor(stack: AzureStack, range: string) {
    super(stack, "spoke");
    const props = { ...stack.placement, addressSpace: [range], hubVnet: hub };
    this.network = new HybridClusterVnet(this, "vnet", { ...props, movedFrom: "network" });
  }
}

function cluster(name: string, range: string): AdvancedNetworkingCluster {
  const spoke = new Spoke(new AzureStack(app, name), range);
  const apiServer = ApiServer.privateEndpoint();
  return new AdvancedNetworkingCluster(spoke, "aks", { network: spoke.network, apiServer, movedFrom: name });
}

const db = new Spoke(new AzureStack(app, "data"), "10.103.0.0/22").network.addSubnet("db", { cidr: "10.103.0.0/24" });
db.denyInbound("others", { sources: ["*"], ports: ["*"], priority: 4000 });

cluster("dev", "10.101.0.0/20");
cluster("prod", "10.102.0.0/20").allowTo("orders", db, { ports: ["5432"], priority: 2000 });

app.synth();
