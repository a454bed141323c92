import type { IConstruct } from "constructs";
import {
  AdvancedNetworkingCluster,
  type AdvancedNetworkingClusterProps,
  HybridClusterVnet,
  type HybridClusterVnetProps,
  NetworkReport,
} from "../../src";
import { newStack } from "../support/apps";

export const HUB_SUBSCRIPTION = "11111111-1111-1111-1111-111111111111";
export const HUB = `/subscriptions/${HUB_SUBSCRIPTION}/resourceGroups/Connectivity/providers/Microsoft.Network`;
export const FIREWALL = "10.100.0.4";
export const hub = { vnetId: `${HUB}/virtualNetworks/Hub`, addressSpace: ["10.100.0.0/22"] };
export const windowsAdmin = { username: "aksadmin", password: "${var.password}" };

/** VNet 10.1.0.0/16 with one cluster, whose nodes are in 10.1.0.0/22. */
export function spoke(
  networkProps: Partial<HybridClusterVnetProps> = {},
  clusterProps: Partial<AdvancedNetworkingClusterProps> = {},
  stack = newStack(),
) {
  const network = new HybridClusterVnet(stack, "spoke", {
    resourceGroupName: "apps",
    location: "West Europe",
    addressSpace: ["10.1.0.0/16"],
    ...networkProps,
  });
  const subnet = network.addSubnet("nodes", { cidr: "10.1.0.0/22" });
  const cluster = new AdvancedNetworkingCluster(stack, "shop", { network, subnet, ...clusterProps });
  return { stack, network, cluster };
}

export const markdownOf = (scope: IConstruct) => NetworkReport.of(scope).toMarkdown();

export const htmlOf = (scope: IConstruct) => NetworkReport.of(scope).toHtml();

/** What a reader sees of a page, on one line. */
export const visibleText = (html: string) =>
  html
    .replace(/<head>.*<\/head>/s, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(lt|gt|quot|amp);/g, (_, name: string) => ({ lt: "<", gt: ">", quot: '"', amp: "&" })[name]!)
    .replace(/\s+/g, " ");

/** The rows of the Markdown tables that have the heading, without their formatting. */
export function rowsUnder(heading: string, scope: IConstruct) {
  return markdownOf(scope)
    .trimEnd()
    .split("\n\n")
    .filter((block) => block.split("\n")[0]!.includes(`| ${heading} |`))
    .flatMap((table) => table.split("\n").slice(2))
    .map((row) =>
      row
        .replace(/\*\*|`|↳ /g, "")
        .slice(2, -2)
        .split(" | "),
    );
}
