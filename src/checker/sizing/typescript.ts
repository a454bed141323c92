import { addressCount } from "../../core/address/azure-ranges";
import type { Cidr } from "../../core/address/cidr";
import { newAddressSpace, PLACEHOLDERS, type Proposal } from "./proposal";
import type { Site } from "./site";
import { needsPaidTier, type PlannedPool, poolsOf } from "./workload";

/** The proposal as constructs. It expects a `stack`, and a `network` when the VNet exists. */
export function typeScriptOf(proposal: Proposal): string {
  const { workload, ranges, site } = proposal;
  const { host, name } = site;
  const [system, ...userPools] = poolsOf(workload);
  const podNetwork = podNetworkOf(proposal);
  const imports = ["AdvancedNetworkingCluster", !host && "HybridClusterVnet", podNetwork && "PodNetwork"];
  const network = [
    `const network = new HybridClusterVnet(stack, "${name}-vnet", {`,
    `  resourceGroupName: "${PLACEHOLDERS.resourceGroup}",`,
    `  location: "${PLACEHOLDERS.location}",`,
    `  addressSpace: ${newAddressSpace(ranges)},`,
    "});",
  ];
  return [
    `import { ${imports.filter(Boolean).join(", ")} } from "cdktf-aks-vnet";`,
    "",
    ...(host ? [] : network),
    `${needsPaidTier(workload) ? `const ${name} = ` : ""}new AdvancedNetworkingCluster(stack, "${name}", {`,
    "  network,",
    `  subnet: ${addSubnet(site, "nodes", ranges.nodeSubnet)},`,
    ...(podNetwork ? [`  podNetwork: ${podNetwork},`] : []),
    `  serviceCidr: "${ranges.serviceCidr.text}",`,
    `  systemPool: ${poolOptions(system)},`,
    "});",
    ...userPools.map((pool) => `${name}.addNodePool("${pool.label}", ${poolOptions(pool)});`),
    ...(needsPaidTier(workload) ? [`${name}.resource.skuTier = "Standard";`] : []),
  ].join("\n");
}

function podNetworkOf({ ranges: { podSubnet, podCidr }, site }: Proposal): string | undefined {
  if (podSubnet) return `PodNetwork.podSubnet(${addSubnet(site, "pods", podSubnet)})`;
  return podCidr && `PodNetwork.overlay("${podCidr.text}")`;
}

function addSubnet({ name, pooled }: Site, use: "nodes" | "pods", range: Cidr): string {
  const size = pooled ? `addressCount: ${addressCount(range.prefix)}` : `cidr: "${range.text}"`;
  return `network.addSubnet("${name}-${use}", { ${size} })`;
}

function poolOptions({ maxNodes, maxPods }: PlannedPool): string {
  return `{ count: ${maxNodes}, maxPods: ${maxPods} }`;
}
