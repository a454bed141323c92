import { addressCount, DNS_SERVICE_OFFSET } from "../../core/address/azure-ranges";
import { addressAt, type Cidr } from "../../core/address/cidr";
import { rootOf } from "../../core/common/root-path";
import { AKS_DELEGATION, type Vnet } from "../../core/model/network";
import { isKnown, type Value } from "../../core/model/value";
import { type Arguments, block, resource } from "./hcl-syntax";
import type { Pooled } from "./pooled";
import { newAddressSpace, PLACEHOLDERS, type Proposal } from "./proposal";
import type { Site } from "./site";
import { needsPaidTier, type PlannedPool, poolsOf, SURGE_PERCENT } from "./workload";

const ROOT_LEVEL = /^(data\.)?azurerm_(\w+)\.[\w-]+(\[(\d+|"[\w.-]+")\])?$/;

const INLINE_SUBNETS =
  "# The VNet lists its subnets inline, so its next apply would delete an azurerm_subnet. Write these in that list.";
const UPGRADE_SETTINGS = block("upgrade_settings", { max_surge: `"${SURGE_PERCENT}%"` });
const DELEGATION = block(
  "delegation",
  { name: '"aks"' },
  block("service_delegation", {
    name: `"${AKS_DELEGATION}"`,
    actions: '["Microsoft.Network/virtualNetworks/subnets/join/action"]',
  }),
);

/** Expressions for the VNet's arguments. */
type VnetTerms = Record<"name" | "resource_group_name" | "location", string>;

/** The proposal as azurerm's resources, with the surge and rotation that the constructs would set. */
export function hclOf(proposal: Proposal): string {
  const { workload, ranges, site } = proposal;
  const { host, name } = site;
  const vnet = host ? termsOf(host) : referenceTo(`azurerm_virtual_network.${name}`);
  const [, ...userPools] = poolsOf(workload);
  return [
    ...(host ? [] : [newVnet(proposal)]),
    ...(host?.hasInlineSubnets === true ? [INLINE_SUBNETS] : []),
    ...subnet(site, "nodes", ranges.nodeSubnet, vnet),
    ...(ranges.podSubnet ? subnet(site, "pods", ranges.podSubnet, vnet, DELEGATION) : []),
    resource("user_assigned_identity", name, { ...vnet, name: `"${name}"` }),
    cluster(proposal, vnet),
    ...userPools.map((pool) =>
      resource(
        "kubernetes_cluster_node_pool",
        `${name}_${pool.label}`,
        { kubernetes_cluster_id: `azurerm_kubernetes_cluster.${name}.id`, ...poolArguments(pool, proposal) },
        UPGRADE_SETTINGS,
      ),
    ),
  ].join("\n\n");
}

function referenceTo(address: string): VnetTerms {
  return {
    name: `${address}.name`,
    resource_group_name: `${address}.resource_group_name`,
    location: `${address}.location`,
  };
}

/** What is inside a module or a construct has no address that pasted code could use. */
function addressOf(path: string, type: "virtual_network" | "subnet"): string | undefined {
  return [path, path.slice(rootOf(path).length)].find((text) => ROOT_LEVEL.exec(text)?.[2] === type);
}

function literal(value: Value<string>, placeholder: string): string {
  return `"${isKnown(value) && /^[\p{L}\p{N}_.()/ -]+$/u.test(value) ? value : placeholder}"`;
}

function termsOf({ path, name, resourceGroup, location }: Vnet): VnetTerms {
  const address = addressOf(path, "virtual_network");
  if (address) return referenceTo(address);
  return {
    name: literal(name, PLACEHOLDERS.vnet),
    resource_group_name: literal(resourceGroup, PLACEHOLDERS.resourceGroup),
    location: literal(location, PLACEHOLDERS.location),
  };
}

function newVnet({ ranges, site: { name } }: Proposal): string {
  return resource("virtual_network", name, {
    name: `"${name}-vnet"`,
    resource_group_name: `"${PLACEHOLDERS.resourceGroup}"`,
    location: `"${PLACEHOLDERS.location}"`,
    address_space: newAddressSpace(ranges),
  });
}

function poolRequest({ user, request }: Pooled, range: Cidr): string {
  const hasOnePool = user.settings.allocation?.requests.length === 1;
  const address = hasOnePool && addressOf(user.path, "vnet" in user ? "subnet" : "virtual_network");
  return block("ip_address_pool", {
    id: address ? `${address}.ip_address_pool[0].id` : literal(request?.poolId ?? "", PLACEHOLDERS.pool),
    number_of_ip_addresses: `"${addressCount(range.prefix)}"`,
  });
}

/** A subnet, and the cluster's role on it. */
function subnet(site: Site, use: "nodes" | "pods", range: Cidr, vnet: VnetTerms, ...nested: string[]): string[] {
  const { name, pooled } = site;
  const values = {
    name: `"${name}-${use}"`,
    resource_group_name: vnet.resource_group_name,
    virtual_network_name: vnet.name,
    address_prefixes: pooled ? undefined : `["${range.text}"]`,
  };
  return [
    resource("subnet", `${name}_${use}`, values, ...(pooled ? [poolRequest(pooled, range)] : []), ...nested),
    resource("role_assignment", `${name}_${use}`, {
      scope: `azurerm_subnet.${name}_${use}.id`,
      role_definition_name: '"Network Contributor"',
      principal_id: `azurerm_user_assigned_identity.${name}.principal_id`,
    }),
  ];
}

function cluster(proposal: Proposal, vnet: VnetTerms): string {
  const { workload, ranges, site } = proposal;
  const { name } = site;
  const roles = ["nodes", ...(ranges.podSubnet ? ["pods"] : [])].map((use) => `azurerm_role_assignment.${name}_${use}`);
  return resource(
    "kubernetes_cluster",
    name,
    {
      ...vnet,
      name: `"${name}"`,
      dns_prefix: `"${name}"`,
      sku_tier: needsPaidTier(workload) ? '"Standard"' : undefined,
      depends_on: `[${roles.join(", ")}]`,
    },
    block("default_node_pool", poolArguments(poolsOf(workload)[0], proposal), UPGRADE_SETTINGS),
    block("network_profile", {
      network_plugin: '"azure"',
      network_plugin_mode: ranges.podCidr && '"overlay"',
      pod_cidr: ranges.podCidr && `"${ranges.podCidr.text}"`,
      service_cidr: `"${ranges.serviceCidr.text}"`,
      dns_service_ip: `"${addressAt(ranges.serviceCidr, DNS_SERVICE_OFFSET).text}"`,
    }),
    block("identity", { type: '"UserAssigned"', identity_ids: `[azurerm_user_assigned_identity.${name}.id]` }),
    "# azurerm 5 requires this block. Remove it for a version before 4.57.",
    block("node_provisioning_profile", { mode: '"Manual"' }),
  );
}

function poolArguments(pool: PlannedPool, { ranges, site: { name } }: Proposal): Arguments {
  return {
    name: `"${pool.label}"`,
    vm_size: '"Standard_D4s_v5"',
    node_count: pool.maxNodes,
    max_pods: pool.maxPods,
    vnet_subnet_id: `azurerm_subnet.${name}_nodes.id`,
    pod_subnet_id: ranges.podSubnet && `azurerm_subnet.${name}_pods.id`,
    temporary_name_for_rotation: `"${pool.rotationName}"`,
  };
}
