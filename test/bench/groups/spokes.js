const { HubVnet, HybridClusterVnet } = require("../../../lib");
const { growth } = require("../growth");

const PLACEMENT = { resourceGroupName: "group", location: "westeurope" };

module.exports = growth({
  input: "spokes with allowTo on a HubVnet",
  size: 80,
  build(stack, count) {
    const hubVnet = new HubVnet(stack, "hub", {
      ...PLACEMENT,
      addressSpace: ["10.0.0.0/22"],
      firewall: { cidr: "10.0.0.0/26" },
      gatewayCidr: "10.0.0.64/27",
      onPremisesRanges: ["192.168.0.0/20"],
    });
    for (let n = 1; n <= count; n++) {
      const spoke = new HybridClusterVnet(stack, `spoke${n}`, {
        ...PLACEMENT,
        addressSpace: [`10.${n}.0.0/20`],
        hubVnet,
      });
      const [apps] = [0, 1, 2, 3].map((at) => spoke.addSubnet(`subnet${at}`, { cidr: `10.${n}.${at}.0/24` }));
      apps.allowTo("orders", "192.168.1.4", { ports: ["5432"], priority: 2000 });
      apps.allowTo("stock", "192.168.1.5", { ports: ["1433"], priority: 2010 });
    }
  },
});
