import { rawStack, type Resources } from "../../support/apps";

export type Body = Record<string, any>;

/** Resources by type, less its `azurerm_`, and then by name. Objects merge, lists replace, and `undefined` removes. */
export type Change = Record<string, Record<string, Body | undefined>> | Change[];

export const VARIABLE = "${var.undecided}";

export const ref = (type: string, name: string, attribute = "id") => `\${azurerm_${type}.${name}.${attribute}}`;

export const resource = (type: string, name: string, body: Body | undefined): Change => ({ [type]: { [name]: body } });

/** A resource in the baseline's group and region, whose Azure name is its Terraform name. */
export const inGroup = (type: string, name: string, body: Body = {}) =>
  resource(type, name, { name, resource_group_name: "platform", location: "northeurope", ...body });

/** A resource that names its parent. */
export const childOf = (parentType: string, parent: string, type: string, name: string, body: Body) =>
  resource(type, name, {
    name,
    resource_group_name: "platform",
    [`${parentType}_name`]: ref(parentType, parent, "name"),
    ...body,
  });

export const vnet = (body: Body) => resource("virtual_network", "spoke", body);

export const subnet = (name: string, prefixes: string | string[], body: Body = {}, parent = "spoke") =>
  childOf("virtual_network", parent, "subnet", name, { address_prefixes: [prefixes].flat(), ...body });

export const cluster = (body: Body, name = "shop") => resource("kubernetes_cluster", name, body);

export const profile = (body: Body | undefined, name = "shop") => cluster({ network_profile: body }, name);

export const systemPool = (body: Body) => cluster({ default_node_pool: body });

export const role = (name: string, scope: string, roleName = "Network Contributor") =>
  resource("role_assignment", name, {
    scope,
    role_definition_name: roleName,
    principal_id: ref("user_assigned_identity", "control", "principal_id"),
  });

/** Three nodes with 30 pods each on the subnet's addresses, and one surge node. */
export const newCluster = (name: string, subnetName = "nodes") =>
  inGroup("kubernetes_cluster", name, {
    dns_prefix: name,
    identity: { type: "UserAssigned", identity_ids: [ref("user_assigned_identity", "control")] },
    default_node_pool: {
      name: "system",
      node_count: 3,
      vnet_subnet_id: ref("subnet", subnetName),
      upgrade_settings: { max_surge: "1" },
    },
    network_profile: { network_plugin: "azure", service_cidr: "172.20.0.0/16", dns_service_ip: "172.20.0.10" },
  });

const BASELINE: Change = [
  resource("resource_group", "platform", { name: "platform", location: "northeurope" }),
  inGroup("virtual_network", "spoke", { address_space: ["10.40.0.0/16"] }),
  subnet("nodes", "10.40.0.0/22"),
  inGroup("user_assigned_identity", "control"),
  role("network", ref("resource_group", "platform")),
  newCluster("shop"),
];

/** A correct cluster in its own VNet, with the changes applied in order. */
export function baseline(...changes: Change[]): Resources {
  const types: Body = ([BASELINE, changes] as any[]).flat(Infinity).reduce(merge, {});
  const prerequisites = Object.keys(types)
    .filter((type) => /association$|^route$|^role_assignment$|peering$|link$|collection_group$/.test(type))
    .flatMap((type) => Object.keys(types[type]).map((name) => `azurerm_${type}.${name}`));
  for (const body of Object.values<Body>(types.kubernetes_cluster)) body.depends_on ??= prerequisites;
  return Object.fromEntries(Object.entries(types).map(([type, bodies]) => [`azurerm_${type}`, bodies]));
}

export const stackWith = (...changes: Change[]) => rawStack(baseline(...changes));

function merge(base: Body, change: Body): Body {
  const merged = { ...base };
  for (const [key, value] of Object.entries(change)) {
    if (value === undefined) delete merged[key];
    else merged[key] = typeof value === "object" && !Array.isArray(value) ? merge(base[key] ?? {}, value) : value;
  }
  return merged;
}
