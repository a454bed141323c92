// The clusters that a network's rename would cut off.
import { distinct } from "../../../core/common/lists";
import type { Rename } from "../../../core/model/change";
import type { Model } from "../../../core/model/model";
import type { Vnet } from "../../../core/model/network";
import { isGatewaySubnet, poolsIn } from "../../../core/topology/subnets";
import { clusterVnet } from "../../../core/topology/topology";
import { type Dependents, dependentsAmong } from "./dependents";
import { clusterOf, occupantsDuring } from "./planned";
import { networkRenameOf, renameReplacing } from "./renames";

export const FIREWALL = "azurerm_firewall";

/** The plan's own IDs count as well as the configuration, which may be out of view. */
export function reachOf(model: Model, rename: Rename): Dependents & { readonly isHub: boolean } {
  const { changes } = model;
  const vnets = vnetsOf(model, rename);
  const isHub =
    rename.moves.some(({ deleted }) => deleted.type === FIREWALL) ||
    vnets.some(({ managed, subnets }) => managed && subnets.some(isGatewaySubnet));
  // An ordinary peer under a new name may be a replacement that was meant, and its loss stops no cluster.
  const served = new Set(vnets.flatMap((vnet) => [vnet, ...(isHub || rename.keepsName ? vnet.peers : [])]));
  const subnets = changes.subnets.filter((subnet) => networkRenameOf(changes, subnet) === rename);
  const subnetPaths = new Set(subnets.filter(({ within }) => !within).map(({ path }) => path));
  const pools = new Set(model.subnets.filter(({ path }) => subnetPaths.has(path)).flatMap(poolsIn));
  const { running, unseen } = dependentsAmong(
    changes,
    model.clusters.filter(
      (cluster) => served.has(clusterVnet(cluster)!) || cluster.pools.some((pool) => pools.has(pool)),
    ),
  );
  const occupants = subnets.flatMap((subnet) => occupantsDuring(changes, subnet));
  const replaced = changes.clusters.filter((one) => !one.formerAddress && renameReplacing(changes, one) === rename);
  return {
    running: distinct([...running, ...occupants.map((one) => clusterOf(changes, one) ?? one), ...replaced]),
    unseen,
    isHub,
  };
}

/** The VNets that the rename is of, or whose firewall it is of, as the configuration has them now. */
function vnetsOf({ vnets, firewalls }: Model, { path, moves }: Rename): Vnet[] {
  const paths = new Set([path, ...moves.map(({ created }) => created.path)]);
  return distinct([
    ...vnets.filter((vnet) => paths.has(vnet.path)),
    ...firewalls.filter((firewall) => paths.has(firewall.path)).map(({ subnet }) => subnet?.vnet),
  ]);
}
