import { poolWithMostPodAddresses, subnetDemand, VNET_ADDRESS_LIMIT } from "../../../core/capacity/demand";
import { sum } from "../../../core/common/lists";
import { takePodsOffVnet } from "../remedies";
import { defineRule } from "../rule";
import { count } from "../wording";

const MOST_SUBNETS = 3000;
const MOST_DNS_SERVERS = 20;

export const vnetLimits = defineRule({
  id: "vnet-limits",
  summary: "A VNet that is too large, or has too many subnets, DNS servers or addresses in use",
  severities: ["error", "warning"],
  why: "A VNet holds at most 3,000 subnets, 20 DNS servers and 65,536 addresses in use. AKS documents nothing larger than a /8, so that is a warning.",
  fix: "Split the load over several VNets, or take pods off the VNet with an overlay.",
  sources: ["azure-limits", "aks-ip-planning"],
  example: ({ vnet }) => ({ wrong: vnet({ address_space: ["10.0.0.0/7"] }) }),
  check(model, judge) {
    for (const vnet of model.vnets) {
      const limit = (actual: number, most: number, what: string, fix: string): void => {
        if (actual <= most) return;
        judge.error(vnet, `VNet "${vnet.label}" has ${count(actual)} ${what}; Azure's limit is ${count(most)}.`, fix);
      };
      const demands = vnet.subnets.map(subnetDemand);
      const inUse = sum(demands.map(({ atFullScale }) => atFullScale));
      demands.forEach((demand) => judge.each(demand.unknowns));
      limit(vnet.subnets.length, MOST_SUBNETS, "subnets", "move some to another VNet.");
      limit(vnet.dnsServers.length, MOST_DNS_SERVERS, "DNS servers", "list fewer.");
      const pool = poolWithMostPodAddresses(demands.flatMap(({ pools }) => pools));
      const move = pool && takePodsOffVnet(model, pool);
      limit(
        inUse,
        VNET_ADDRESS_LIMIT,
        "addresses in use at full scale",
        `${move ? `${move}, or ` : ""}use more VNets.`,
      );

      for (const space of judge.eachOwn(vnet, vnet.addressSpace)) {
        if (space.family === 4 && space.prefix < 8) {
          judge.warn(
            vnet,
            `VNet "${vnet.label}" (${space.text}) is larger than the /8 that AKS supports.`,
            "use a /8 or smaller.",
          );
        }
      }
    }
  },
});
