import { Fn, TerraformStack, Token } from "cdktf";
import type { Construct } from "constructs";
import { CLOUD_PREFIX_LENGTH, cloudOf, OTHER_CLOUDS, PUBLIC_CLOUD } from "../../core/address/cloud";
import { LinkedZone, type ZoneInUse } from "../emit/linked-zone";
import { deployedPath, formerId } from "../emit/moves";
import type { Placement } from "../emit/placement";
import { cleanText, literalName } from "../input/clean";
import type { ClusterNetwork } from "../network/cluster-network";
import {
  cleanResolverVnetId,
  cleanZoneStack,
  placeZone,
  refuseBehindHub,
  refuseOnCreatedVnet,
} from "../network/zone-placement";
import { azureName } from "../wiring/azure-name";
import { isDeferred } from "../wiring/known-values";
import type { ApiServer } from "./api-server";

/**
 * The DNS zone of a private API server. The clusters of one network share a zone that the library creates, because a
 * VNet can be linked to only one zone of each name.
 */
export function apiZone(
  cluster: Construct,
  clusterPlacement: Placement,
  network: ClusterNetwork,
  apiServer: ApiServer,
): ZoneInUse {
  const { privateDnsZoneId, subzone, resolverVnetId, zoneProvider, zoneResourceGroupName } = apiServer.zone ?? {};
  const zoneStack = cleanZoneStack(apiServer.zone?.zoneStack);
  const record = network._record;
  const resolverVnet = cleanResolverVnetId(resolverVnetId);
  if (privateDnsZoneId !== undefined) {
    if (subzone !== undefined)
      throw new Error("A central zone has its name already. Give privateDnsZoneId or subzone.");
    if (zoneResourceGroupName !== undefined)
      throw new Error("A central zone has its resource group already. Give privateDnsZoneId or zoneResourceGroupName.");
    const placement = { ...clusterPlacement, provider: zoneProvider ?? clusterPlacement.provider };
    const place = placeZone(record, { scope: cluster, id: "@zone", placement }, zoneStack);
    const linkName = azureName(80, TerraformStack.of(cluster).node.id, formerId(cluster) ?? cluster.node.id);
    return new LinkedZone(cluster, place, { id: privateDnsZoneId, linkName }).addLinksFor(
      cluster,
      record,
      resolverVnet,
    );
  }

  const labels = [
    ...(subzone === undefined ? [] : [literalName("subzone", subzone)]),
    apiServer.subnet ? "private" : "privatelink",
  ];
  const name = `${labels.join(".")}.${regionalDomain(network.location)}`;
  if (record.estate) {
    refuseBehindHub(record, { zoneStack, zoneResourceGroupName, resolverVnetId });
    const key = `${labels.join("-")}-${isDeferred(network.location) ? "region" : network.location}`;
    return record.estate.hub.apiZone(key, name, {
      network: record,
      scope: record.hub ?? network,
      provider: record.hub?.provider,
    });
  }
  refuseOnCreatedVnet(record, { zoneStack, zoneResourceGroupName });
  const id = `@zone-${labels.join("-")}`;
  const resourceGroupName =
    zoneResourceGroupName === undefined
      ? clusterPlacement.resourceGroupName
      : cleanText("zoneResourceGroupName", zoneResourceGroupName, "dns");
  // The app may have no right to write to the resource group of an existing VNet, so there the zone goes with the
  // cluster.
  const [owner, placement] = record.existing
    ? [cluster, { ...clusterPlacement, resourceGroupName }]
    : [network, record.placement];
  const zone =
    (owner.node.tryFindChild(id) as LinkedZone | undefined) ??
    new LinkedZone(owner, placeZone(record, { scope: owner, id, placement }, zoneStack), {
      name,
      networkId: network.id,
      forApiServer: true,
      sharedPath: record.existing && `${deployedPath(network)}/${id}`,
    });
  return zone.addLinksFor(cluster, record, resolverVnet);
}

function regionalDomain(location: string): string {
  if (!isDeferred(location)) return `${location}.${cloudOf(location).apiSuffix}`;
  const region = Fn.replace(Fn.lower(location), " ", "");
  const suffixes = Object.fromEntries([...OTHER_CLOUDS].map(([prefix, { apiSuffix }]) => [prefix, apiSuffix]));
  const suffix: unknown = Fn.lookup(suffixes, Fn.substr(region, 0, CLOUD_PREFIX_LENGTH), PUBLIC_CLOUD.apiSuffix);
  return `${region}.${Token.asString(suffix)}`;
}
