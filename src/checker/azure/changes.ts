import { groupBy } from "../../core/common/group";
import { pathIn } from "../../core/common/root-path";
import { AUTOMATIC_POOLS } from "../../core/model/automatic";
import { type Change, type Changes, currentValue } from "../../core/model/change";
import { keyOf } from "../../core/model/resource-key";
import { ifKnown, Unknown } from "../../core/model/value";
import {
  type Instance,
  isList,
  isRecord,
  type PlannedChange,
  type Term,
  textOf,
  withoutInstanceKeys,
} from "../terraform/instance";
import { changeAsAzurerm } from "./azapi/planned";
import { type PlanSide, predictedId, settingAt } from "./change-settings";
import { deployedSubnetChange } from "./deployed-subnet-changes";
import { findRenames } from "./renames";
import { AUTOMATIC_CLUSTER, TERRAFORM_TYPES } from "./resource-ids";

/** A root module, and what its saved plan does. */
export interface PlannedStack {
  readonly path: string;
  readonly changes?: readonly PlannedChange[];
}

/** A planned change in both forms. The raw form is kept so that inline subnets can be read as changes of their own. */
interface Entry {
  readonly planned: PlannedChange;
  readonly change: Change;
}

export function readChanges(instances: readonly Instance[], stack: PlannedStack = { path: "" }): Changes {
  const own = stack.changes ? instances.filter((instance) => instance.stack === stack.path) : [];
  const instanceAt = instanceFinder(own);
  const byType = groupBy(
    (stack.changes ?? []).map((written) => ({ written, planned: changeAsAzurerm(written) })),
    ({ planned }) => planned.type,
  );
  const entries = (...types: string[]): Entry[] =>
    types
      .flatMap((type) => byType.get(type) ?? [])
      .map(({ written, planned }) => ({
        planned,
        change: readChange(planned, instanceAt, stack, written !== planned),
      }));
  const read = (...types: string[]): Change[] => entries(...types).map(({ change }) => change);

  const ordinary = joinRenamed(read(TERRAFORM_TYPES.cluster));
  const automatic = joinRenamed(read(AUTOMATIC_CLUSTER)).map((cluster) => ({ ...cluster, automatic: true }));
  const vnets = entries(TERRAFORM_TYPES.vnet);
  const deployed = entries("azurerm_resource_group_template_deployment").flatMap(({ planned }) => {
    const subnet = deployedSubnetChange(planned, instanceAt(planned.address));
    if (!subnet) return [];
    const change = readChange(subnet, instanceAt, stack, false);
    // The library's deployment is a child of the subnet's construct. The other rules report at the construct, so this
    // does too.
    return { ...change, path: change.path.replace(/\/@deployment$/, "") };
  });
  // A moved block cannot turn a subnet into a deployment or the reverse, so renames are looked for within each kind
  // only.
  const subnets = [...joinRenamed(read(TERRAFORM_TYPES.subnet)), ...joinRenamed(deployed)];
  const keepingATable = deployed.filter(({ before, after }) =>
    [before, after].every((side) => ifKnown(side("route_table_id"))?.length !== 0),
  );
  const standalone = new Set(subnets.flatMap((subnet) => subnet.before("id")).map((id) => id.toLowerCase()));
  const others = stack.changes ? instances.filter((instance) => instance.stack !== stack.path) : [];
  return {
    clusters: [...ordinary, ...automatic],
    pools: [
      ...ordinary.map(defaultPool),
      ...automatic.flatMap(automaticPools),
      ...joinRenamed(read("azurerm_kubernetes_cluster_node_pool")),
    ],
    vnets: vnets.map(({ change }) => change),
    subnets: [...subnets, ...vnets.flatMap(listedSubnets).filter((one) => !standalone.has(currentValue(one, "id")))],
    tableAssociations: [
      ...read("azurerm_subnet_route_table_association"),
      ...keepingATable,
      ...subnets.flatMap((subnet) => writeOnlyTable(subnet, instanceAt(subnet.address))),
    ],
    natAssociations: [...read("azurerm_subnet_nat_gateway_association"), ...deployed],
    addressAssociations: read(
      "azurerm_nat_gateway_public_ip_association",
      "azurerm_nat_gateway_public_ip_prefix_association",
    ),
    publicAddresses: read("azurerm_public_ip", "azurerm_public_ip_prefix"),
    routeTables: read("azurerm_route_table"),
    firewalls: read("azurerm_firewall"),
    renames: findRenames(read(...byType.keys()), own, stack.path),
    destroysEverything: stack.changes?.every(({ action }) => action === "delete") ?? false,
    unplanned: new Set(others.map(({ origin }) => origin.path)),
  };
}

/** Finds the instance at an address, or else what stands for it: an uncounted block, or a module out of view. */
export function instanceFinder(instances: readonly Instance[]): (address: string) => Instance | undefined {
  const exact = new Map(instances.map((instance) => [instance.address, instance]));
  const standIns = instances.filter(({ uncounted, mode }) => uncounted || mode === "module");
  const byBlock = new Map(standIns.map((instance) => [withoutInstanceKeys(instance.address), instance]));
  return (address) => {
    const steps = withoutInstanceKeys(address).split(".");
    return exact.get(address) ?? steps.map((_, at) => byBlock.get(steps.slice(0, at + 1).join("."))).findLast(Boolean);
  };
}

function readChange(
  planned: PlannedChange,
  instanceAt: (address: string) => Instance | undefined,
  stack: PlannedStack,
  isAzapi: boolean,
): Change {
  const { address, type, action, forcedBy, reason } = planned;
  const nearest = instanceAt(address);
  const instance = nearest?.address === address && !nearest.uncounted ? nearest : undefined;
  const { path, fromConstruct } = nearest?.origin ?? { path: pathIn(stack.path, address) };
  const unknown = (explanation: string): Unknown => new Unknown(path, explanation);
  const before: Change["before"] = (argument) => settingAt(planned.before, argument) ?? [];
  const name = planned.before("name") ?? planned.after("name");
  return {
    path,
    fromConstruct,
    address,
    type,
    label: typeof name === "string" ? name : address,
    action,
    forcedBy,
    reason,
    inSource: instance !== undefined,
    unread: isAzapi ? unknown(`The plan updates ${address}, and what that does is known for azurerm only`) : undefined,
    before,
    after: (argument) =>
      settingAt(planned.after, argument) ??
      predictedId(instance, argument, before(argument)) ??
      unknown(`The new ${argument} of ${address} is known only after the apply`),
  };
}

function defaultPool(cluster: Change): Change {
  const inCluster = (argument: string): string =>
    argument === "kubernetes_cluster_id" ? "id" : `default_node_pool.${argument}`;
  return {
    ...cluster,
    label: cluster.before("default_node_pool.name")[0] ?? cluster.label,
    within: cluster,
    before: (argument) => cluster.before(inCluster(argument)),
    after: (argument) => cluster.after(inCluster(argument)),
  };
}

/**
 * A route table that an azurerm 5 subnet attaches itself, as an association. A plan holds no write-only value, so the new
 * table is read from the source. The provider sends it only when the argument's version changes.
 */
function writeOnlyTable(subnet: Change, instance: Instance | undefined): Change[] {
  const [written, version] = ["route_table_id_wo", "route_table_id_wo_version"];
  const term = instance?.arguments.get(written)?.term;
  if (term === undefined || subnet.action !== "update") return [];
  const deployed = subnet.before("route_table_id");
  const isSent = String(subnet.before(version)) !== String(ifKnown(subnet.after(version)));
  const unknown = new Unknown(subnet.path, `The new ${written} of ${subnet.address} is known only after the apply`);
  const next = typeof term === "string" ? [term] : (predictedId(instance, written, deployed) ?? unknown);
  const side =
    <T>(table: T) =>
    (argument: string) =>
      argument === "subnet_id" ? subnet.before("id") : table;
  return [{ ...subnet, before: side(deployed), after: side(isSent ? next : deployed) }];
}

/** An Automatic cluster's nodes, of which a plan shows only the subnets. */
function automaticPools(cluster: Change): Change[] {
  return Object.values(AUTOMATIC_POOLS).map((subnet) => {
    const inCluster: Readonly<Record<string, string>> = { kubernetes_cluster_id: "id", vnet_subnet_id: subnet };
    return {
      ...cluster,
      within: cluster,
      before: (argument) => (inCluster[argument] ? cluster.before(inCluster[argument]) : []),
      after: (argument) => (inCluster[argument] ? cluster.after(inCluster[argument]) : []),
    };
  });
}

/** A VNet's `subnet` attribute lists all of its subnets, whether they are inline or are managed elsewhere. */
function listedSubnets({ planned, change: vnet }: Entry): Change[] {
  const listed = (term: Term): Record<string, Term>[] => (isList(term) ? term : []).filter(isRecord) as never;
  const next = planned.after("subnet");
  const byName = new Map(listed(next).map((subnet) => [textOf(subnet.name), subnet]));
  const isComplete = isList(next) && !byName.has(undefined) && listed(next).length === next.length;
  const sideOf =
    (subnet: Record<string, Term> | undefined): PlanSide =>
    (name) =>
      subnet?.[name] ?? null;

  return listed(planned.before("subnet")).map((old) => {
    const kept = byName.get(textOf(old.name)) ?? (isComplete ? undefined : old);
    const before: Change["before"] = (argument) => settingAt(sideOf(old), argument) ?? [];
    const after: Change["after"] = (argument) => settingAt(sideOf(kept), argument) ?? vnet.after("subnet");
    const isMoved = String(before("address_prefixes")) !== String(ifKnown(after("address_prefixes")));
    const action = vnet.action !== "update" ? "keep" : !kept ? "delete" : isMoved ? "update" : "keep";
    return { ...vnet, label: before("name")[0] ?? vnet.label, within: vnet, action, before, after };
  });
}

/** Deleting a resource at one address and creating the same one at another is a replacement. */
function joinRenamed(changes: readonly Change[]): Change[] {
  const identity = (read: Change["after"]): string =>
    ["name", "resource_group_name", "virtual_network_name", "kubernetes_cluster_id"]
      .map((argument) => ifKnown(read(argument))?.map((text) => keyOf(text).text) ?? "unknown")
      .join(" ");
  const deleted = groupBy(
    changes.filter(({ action }) => action === "delete"),
    (change) => identity(change.before),
  );
  const joined = new Set<Change>();
  return changes
    .map((change): Change => {
      const former = change.action === "create" ? deleted.get(identity(change.after))?.pop() : undefined;
      if (!former) return change;
      joined.add(former);
      return { ...change, action: "replace", formerAddress: former.address, before: former.before };
    })
    .filter((change) => !joined.has(change));
}
