const { AdvancedNetworkingCluster, Egress, HybridClusterVnet, PodNetwork } = require("../../lib");
const { spoke } = require("./spoke");

const location = "westeurope";

/** A network behind a firewall, and a cluster with a system, a Linux and a Windows pool. */
exports.addSpoke = (stack, n) => {
  const { name, resourceGroupName, space, firewall, windowsAdmin } = spoke(n);
  const egress = Egress.virtualAppliance(firewall);
  const network = new HybridClusterVnet(stack, `${name}-net`, {
    resourceGroupName,
    location,
    addressSpace: [space],
    egress,
  });
  const cluster = new AdvancedNetworkingCluster(stack, name, { network, windowsAdmin });
  cluster.addNodePool("apps", { minCount: 2, maxCount: 20 });
  cluster.addWindowsNodePool("win", { count: 2 });
};

function wideNetwork(stack) {
  const egress = Egress.virtualAppliance("10.255.255.4");
  const network = new HybridClusterVnet(stack, "network", {
    resourceGroupName: "group",
    location,
    addressSpace: ["10.0.0.0/8"],
    egress,
  });
  return { network, addSubnet: (n) => network.addSubnet(`subnet${n}`, { cidr: `10.${n >> 8}.${n & 255}.0/24` }) };
}

exports.addSubnets = (stack, count) => {
  const { network, addSubnet } = wideNetwork(stack);
  const [subnet] = Array.from({ length: count }, (_, n) => addSubnet(n));
  new AdvancedNetworkingCluster(stack, "cluster", { network, subnet });
};

/** Clusters that share one VNet, each in a subnet of its own. */
exports.addTenants = (stack, count) => {
  const { network, addSubnet } = wideNetwork(stack);
  for (let n = 0; n < count; n++) {
    new AdvancedNetworkingCluster(stack, `aks${n}`, {
      network,
      subnet: addSubnet(n),
      podNetwork: PodNetwork.overlay(),
    });
  }
};
