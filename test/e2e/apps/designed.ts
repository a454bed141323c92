// Builds the design in the DESIGN environment variable.
import { App } from "cdktf";
import { AzureStack } from "../../../examples/support/azure-stack";
import {
  AdvancedNetworkingCluster,
  ApiServer,
  DataPlane,
  Egress,
  HybridClusterVnet,
  NetworkPolicy,
  NextHop,
  PodNetwork,
} from "../../../src";
import type { Design } from "./design";

const FIREWALL = "10.1.255.4";
const EGRESS = {
  loadBalancer: Egress.loadBalancer(),
  natGateway: Egress.natGateway(),
  firewall: Egress.virtualAppliance(FIREWALL, { publicAddresses: ["198.51.100.7"] }),
};

const design: Design = JSON.parse(process.env.DESIGN!);
const app = new App();
const stack = new AzureStack(app, "designed");

const network = new HybridClusterVnet(stack, "network", {
  ...stack.placement,
  addressSpace: design.addressSpace,
  dnsServers: design.dnsServers,
  egress: EGRESS[design.egress],
  hub: design.hub,
  routes: design.inspectVnet
    ? [{ name: "inspect-vnet", addressPrefix: design.addressSpace[0], nextHop: NextHop.virtualAppliance(FIREWALL) }]
    : [],
});
for (const [name, cidr] of Object.entries(design.subnets)) network.addSubnet(name, { cidr });

const cluster = new AdvancedNetworkingCluster(stack, "cluster", {
  network,
  name: design.name,
  podNetwork: design.overlay ? PodNetwork.overlay(design.overlay) : PodNetwork.nodeSubnet(),
  dataPlane: design.cilium ? DataPlane.CILIUM : undefined,
  serviceCidr: design.serviceCidr,
  networkPolicy: design.networkPolicy as NetworkPolicy | undefined,
  apiServer: design.privateApiServer
    ? ApiServer.privateEndpoint()
    : ApiServer.publicEndpoint({ authorizedRanges: design.authorizedRanges }),
  windowsAdmin: design.windowsAdmin,
  systemPool: design.systemPool,
  tags: design.tags,
});
for (const { name, windows, subnet, ...rest } of design.pools) {
  const options = { ...rest, subnet: subnet === undefined ? undefined : network.subnet(subnet) };
  if (windows) cluster.addWindowsNodePool(name, options);
  else cluster.addNodePool(name, options);
}

app.synth();
