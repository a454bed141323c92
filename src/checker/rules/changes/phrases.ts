import { distinct } from "../../../core/common/lists";
import type { Change, Setting } from "../../../core/model/change";
import { worded } from "../../../core/model/terms";
import { isKnown, type Value } from "../../../core/model/value";
import type { Subject } from "../judge";
import { listed } from "../wording";
import { type Difference, differenceIn, isSensitiveValue } from "./planned";

/**
 * The prop that sets each argument, by the last part of the argument's path. An argument that is not listed has no
 * prop, and users set it on the construct's resource.
 */
export const CHANGE_PROPS: Readonly<Record<string, string>> = {
  address_prefixes: "cidr",
  address_space: "addressSpace",
  admin_password: "windowsAdmin.password",
  authorized_ip_ranges: "authorizedRanges",
  azure_active_directory_role_based_access_control: "adminGroupObjectIds",
  dns_servers: "dnsServers",
  dns_service_ip: "dnsServiceIp",
  ip_versions: "dualStack",
  max_pods: "maxPods",
  network_data_plane: "dataPlane",
  network_plugin: "podNetwork",
  network_plugin_mode: "podNetwork",
  network_policy: "networkPolicy",
  only_critical_addons_enabled: "criticalAddonsOnly",
  outbound_type: "egress",
  pod_cidr: "podNetwork",
  pod_cidrs: "podNetwork",
  pod_subnet_id: "podSubnet",
  priority: "spot",
  private_cluster_enabled: "apiServer",
  private_dns_zone_id: "apiServer",
  resource_group_name: "resourceGroupName",
  service_cidr: "serviceCidr",
  service_cidrs: "serviceCidr",
  subnet_id: "apiServer",
  virtual_network_integration_enabled: "apiServer",
  vm_size: "vmSize",
  vnet_subnet_id: "subnet",
  windows_profile: "windowsAdmin",
};

/** Values that may hold a credential though no plan marks them, or that are too long to read. */
const NEVER_SHOWN = /proxy|certificate|password|secret|linux_profile|service_principal|^(sensitive_)?body|^replace_/;

export function settingName(change: Change, argument: string): string {
  const inCluster = change.within?.before("default_node_pool").length ? `default_node_pool.${argument}` : argument;
  const last = argument.split(".").at(-1)!;
  const prop = argument === "windows_profile.admin_username" ? "windowsAdmin.username" : CHANGE_PROPS[last];
  const ofSystemPool =
    inCluster.startsWith("default_node_pool.") && (prop ?? ["name", "zones"].find((one) => one === last));
  return worded(change, {
    terraform: inCluster,
    props: ofSystemPool ? `systemPool.${ofSystemPool}` : (prop ?? inCluster),
  });
}

/** "max_pods changes from 30 to 50, and vm_size changes from A to B" */
export function describeDifferences(change: Change, differences: readonly Difference<Value<Setting>>[]): string {
  const phrases = differences.map(({ argument, from, to }) => {
    const isHidden =
      NEVER_SHOWN.test(argument) || [from, to].flat().some((item) => isKnown(item) && isSensitiveValue(item));
    const next = isKnown(to) ? shown(to, from) : "a value that only the apply will know";
    const values = isHidden ? "" : ` from ${shown(from, isKnown(to) ? to : [])} to ${next}`;
    return `${settingName(change, argument)} changes${values}`;
  });
  return listed(distinct(phrases), ", and ");
}

/** 'On cluster "shop", max_pods changes from 30 to 50' */
export function describeUpdate(noun: string, change: Change, differences: readonly Difference[]): string {
  return `On ${noun} "${change.label}", ${describeDifferences(change, differences)}`;
}

/**
 * A value as a finding prints it. A block shows only the items that differ from `other`, and a resource ID shows only
 * its name.
 */
function shown(setting: Setting, other: Setting): string {
  const isBlock = setting.includes("{}");
  const items = isBlock ? setting.filter((item) => !item.endsWith("{}") && !other.includes(item)) : setting;
  return listed(items.map((item) => item.replace(/\/subscriptions\/.*\//i, ""))) || (isBlock ? "its defaults" : "none");
}

const REASONS: Readonly<Record<string, string>> = {
  replace_because_tainted: "Terraform has marked it as tainted, as it does after a failed create",
  replace_by_request: "the plan was made with -replace",
  replace_by_triggers: "something in its replace_triggered_by changes",
};

/** Why a resource is replaced, and how to keep it. */
export function replacement(change: Change): { cause: string; undo: string } {
  const { formerAddress, address, forcedBy, reason = "" } = change;
  if (formerAddress) {
    const undo = worded(change, {
      terraform: "add a moved block from the old address to the new",
      props: "give the construct that moved its earlier path as movedFrom",
    });
    return { cause: `its address changes from ${formerAddress} to ${address}`, undo };
  }
  const forcing = forcedBy.map((argument) => differenceIn(change, argument) ?? { argument, from: [], to: [] });
  // Attributes that Azure computes are unknown on the new resource, so they all seem to change. They are named as the
  // cause only when no known value changes.
  const known = forcing.filter(({ to }) => isKnown(to));
  const causes = known.length > 0 ? known : forcing;
  if (causes.length > 0) {
    const names = distinct(causes.map(({ argument }) => settingName(change, argument)));
    return { cause: describeDifferences(change, causes), undo: `put ${listed(names, " and ")} back` };
  }
  const undo = reason === "replace_because_tainted" ? "run `terraform untaint` if it is sound" : "plan without that";
  return { cause: REASONS[reason] ?? "the plan gives no reason", undo };
}

export const CLUSTER_LOSS = "The running cluster is deleted, with all its pools and workloads.";

/** `--allow-replace` and `--allow-destroy` match a finding by the addresses among its paths. */
export function withAddresses(change: Change, ...others: Change[]): Subject {
  return [change, ...[change, ...others].map(({ address }) => ({ path: address }))];
}

export function acceptance({ address }: Change, option: "replace" | "destroy" = "replace"): string {
  const word = /^[\w.-]+$/.test(address) ? address : `'${address.replaceAll("'", "'\\''")}'`;
  return `If this is meant, pass --allow-${option} ${word} for this run.`;
}
