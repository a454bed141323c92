import type { Element } from "./resource";
import type { Unknown, Value } from "./value";

/**
 * An argument as text: one item for a scalar, any number for a list or a block, and none when it is unset. A sensitive
 * value is replaced by a placeholder, which equals only itself.
 */
export type Setting = readonly string[];

/** What a saved plan does to one Azure resource. Its path is that of the closest match in the configuration. */
export interface Change extends Element {
  readonly address: string;
  /** Its azurerm type, even when azapi writes it. */
  readonly type: string;
  /** Its Azure name today, or else the planned one. */
  readonly label: string;
  readonly action: "create" | "keep" | "update" | "replace" | "delete";
  /**
   * The arguments that force its replacement. When there are none, `reason` gives the cause, such as
   * `replace_because_tainted`.
   */
  readonly forcedBy: readonly string[];
  readonly reason: string | undefined;
  /** Set when it is replaced because its address changed. */
  readonly formerAddress?: string;
  /** Whether the configuration holds the resource, in which case the other rules check its planned state. */
  readonly inSource: boolean;
  /** Set for a part of another resource: a default pool, or a subnet that only its VNet lists. */
  readonly within?: Change;
  /** Set for an Automatic cluster, whose arguments are its own. */
  readonly automatic?: boolean;
  /** Set when the checks read only the resource's name, ranges and subnets, and so cannot judge an update of it. */
  readonly unread?: Unknown;
  /** The value of an argument before and after the change, by a dotted path such as `network_profile.outbound_type`. */
  readonly before: (argument: string) => Setting;
  readonly after: (argument: string) => Value<Setting>;
}

/** One resource that a plan deletes at its old address and creates at its new one. */
export interface Move {
  readonly deleted: Change;
  readonly created: Change;
}

/** A construct, a module call or a resource that has a new place in the configuration, which Terraform was not told. */
export interface Rename extends Element {
  readonly kind: "network" | "cluster";
  /** The first is the one that shows the rename: the VNet or the cluster, if that moves. */
  readonly moves: readonly [Move, ...Move[]];
  /** False when the Azure name changes too, so that a new resource may have been meant. */
  readonly keepsName: boolean;
  /** A construct's earlier path as `movedFrom` takes it, when the old addresses prove it. */
  readonly formerPath?: string | undefined;
  /** Set when a whole module call moves. */
  readonly module?: { readonly from: string; readonly to: string } | undefined;
}

/** The resources of a saved plan, changed or not. Every list is empty without a plan. */
export interface Changes {
  readonly clusters: readonly Change[];
  readonly pools: readonly Change[];
  readonly vnets: readonly Change[];
  readonly subnets: readonly Change[];
  readonly tableAssociations: readonly Change[];
  readonly natAssociations: readonly Change[];
  /** What gives a NAT gateway a public IP or a prefix. */
  readonly addressAssociations: readonly Change[];
  readonly publicAddresses: readonly Change[];
  readonly routeTables: readonly Change[];
  readonly firewalls: readonly Change[];
  readonly renames: readonly Rename[];
  /** Whether the plan leaves no resource of any type, as `terraform plan -destroy` does. */
  readonly destroysEverything: boolean;
  /** The paths of the clusters and pools in the app's other stacks, of which the plan says nothing. */
  readonly unplanned: ReadonlySet<string>;
}

/** A single value as it is deployed, in lower case. Empty when it is unset. */
export function currentValue(change: Change, argument: string): string {
  return change.before(argument)[0]?.toLowerCase() ?? "";
}
