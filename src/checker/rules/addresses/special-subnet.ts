import { ANYWHERE, serviceSubnetPrefix, SMALLEST_SUBNET } from "../../../core/address/azure-ranges";
import type { Subnet } from "../../../core/model/network";
import type { SubnetMember } from "../../../core/model/subnet-member";
import { isGatewaySubnet, poolsIn } from "../../../core/topology/subnets";
import { defaultRoute } from "../../../core/traffic/routes/tables";
import type { Judge } from "../judge";
import { sizedRange } from "../queries";
import { defineRule } from "../rule";
import { quoted, useBlock, withPools } from "../wording";

/** Subnets that are known to deploy at less than the documented size, each with the longest prefix that does. */
const TOLERATED = new Map([
  ["gatewaysubnet", { prefix: SMALLEST_SUBNET, requiredBy: "every gateway SKU but Basic needs" }],
  ["azurebastionsubnet", { prefix: 27, requiredBy: "Bastion's documentation asks for" }],
  ["routeserversubnet", { prefix: 27, requiredBy: "Route Server's documentation asks for" }],
]);

export const specialSubnet = defineRule({
  id: "special-subnet",
  summary: "An Azure service's subnet that the service cannot use",
  severities: ["error", "warning"],
  why: "AzureFirewallSubnet, AzureFirewallManagementSubnet, AzureBastionSubnet and RouteServerSubnet need a /26, and GatewaySubnet a /27. None of them may hold nodes. A smaller GatewaySubnet suits the Basic SKU only, and a /27 for Bastion or Route Server is below the documented size but still in use: both are warnings. Each service needs its subnet to have that name. An NSG is an error on AzureFirewallSubnet, and a warning on the others but Bastion's. A gateway cannot work with its default route diverted.",
  fix: "Give the service a subnet of the right name and size, and keep nodes, NSGs and the nodes' route table off it.",
  sources: [
    "provider-firewall",
    "provider-bastion",
    "provider-route-server",
    "azure-firewall-faq",
    "azure-gateway-subnet",
  ],
  example: ({ subnet }) => ({
    wrong: subnet("firewall", "10.40.9.0/27", { name: "AzureFirewallSubnet" }),
    right: subnet("firewall", "10.40.9.0/26", { name: "AzureFirewallSubnet" }),
    show: ["firewall.name"],
  }),
  check(model, judge) {
    for (const member of model.subnetMembers) checkName(member, judge);
    for (const subnet of model.subnets) {
      const longest = serviceSubnetPrefix(subnet.label);
      if (longest === undefined) continue;
      const pools = poolsIn(subnet);
      if (pools.length > 0) {
        const message = `"${subnet.label}" is reserved for its Azure service, but pool ${quoted(pools)} uses it.`;
        judge.error(withPools(subnet), message, "give the pool a subnet of its own.");
      }
      checkAttachments(subnet, judge);
      const range = judge.known(sizedRange(subnet));
      if (!range || range.prefix <= longest || range.prefix > SMALLEST_SUBNET) continue;
      const tolerated = TOLERATED.get(subnet.label.toLowerCase());
      judge.report(
        tolerated && range.prefix <= tolerated.prefix ? "warning" : "error",
        subnet,
        `"${subnet.label}" is ${range.text}; ${tolerated?.requiredBy ?? "its service needs"} a /${longest}.`,
        `${useBlock(model, subnet, longest)} or larger.`,
      );
    }
  },
});

function checkName(member: SubnetMember, judge: Judge<"error">): void {
  const { subnet, subnetName, title } = member;
  if (!subnetName || !judge.knows(subnet) || !judge.knows(subnet.name)) return;
  if (subnet.name.toLowerCase() === subnetName.toLowerCase()) return;
  judge.error(
    [member, subnet],
    `Subnet "${subnet.name}" holds ${title}, whose subnet must be named "${subnetName}".`,
    `put it in a subnet of its own, named "${subnetName}".`,
  );
}

function checkAttachments(subnet: Subnet, judge: Judge<"error" | "warning">): void {
  const name = subnet.label.toLowerCase();
  if (!subnet.managed || name === "azurebastionsubnet") return;
  const group = judge.known(subnet.securityGroup);
  if (group) {
    const message = `"${subnet.label}" has NSG "${group.label}", which Azure does not support there.`;
    judge.report(
      name === "azurefirewallsubnet" ? "error" : "warning",
      [subnet, group],
      message,
      "take the NSG off that subnet.",
    );
  }
  const table = isGatewaySubnet(subnet) && subnet.vnet.ownGateways.length > 0 && judge.known(subnet.routeTable);
  const route = table && judge.known(defaultRoute(table));
  if (!route || !judge.knows(route.hop) || route.hop === "Internet") return;
  judge.error(
    [subnet, route],
    `"${subnet.label}" has route table "${table.label}", which sends ${ANYWHERE.text} to ${route.hop}, and so cuts the gateway off from Azure.`,
    "give the subnet a table of its own, with routes for private ranges only.",
  );
}
