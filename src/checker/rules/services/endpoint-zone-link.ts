import type { Ip } from "../../../core/address/ip";
import { groupsOf } from "../../../core/common/group";
import { distinct } from "../../../core/common/lists";
import type { AksCluster } from "../../../core/model/cluster";
import type { Model } from "../../../core/model/model";
import type { PrivateZone, Vnet } from "../../../core/model/network";
import { worded } from "../../../core/model/terms";
import { ifKnown, knownItems } from "../../../core/model/value";
import { endpointsFor, isUsedBy, type PlacedEndpoint } from "../../../core/topology/endpoints";
import { clusterVnet } from "../../../core/topology/topology";
import { linkedVnets } from "../../../core/topology/zone-links";
import { recordZone, usualZone } from "../../../core/traffic/dns/endpoint-records";
import { flowsFor } from "../../../core/traffic/flows";
import type { TracedFlow } from "../../../core/traffic/flows/flow";
import type { Hop } from "../../../core/traffic/hop";
import type { Branch } from "../../../core/traffic/trace";
import type { Judge } from "../judge";
import { brokenHop } from "../paths/traffic-rule";
import { defineRule } from "../rule";
import { quoted, texts } from "../wording";

export const endpointZoneLink = defineRule({
  id: "endpoint-zone-link",
  summary: "A private endpoint whose name the nodes cannot resolve",
  severities: ["error", "warning"],
  why: "Nodes find an endpoint only if it has a record in a zone that is linked to the VNet that resolves for them: their own with Azure's DNS, and otherwise the DNS servers'. Without that they call the public address. It is an error when the app holds the zone, the nodes use Azure's DNS and the service has public access off. The links of a zone that is made elsewhere are unchecked.",
  fix: "Give the endpoint a zone group, and link the zone to the VNet that resolves.",
  sources: ["azure-endpoint-zones"],
  example: ({ vault, vaultEndpoint, zoneLink }) => ({
    given: [vaultEndpoint(), vault({ public_network_access_enabled: false })],
    right: zoneLink("spoke", "vault"),
    show: ["public_network_access_enabled", "private_dns_zone_ids"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      // An endpoint to a user's own Private Link service has no subresource, and so no DNS name to resolve.
      const named = endpointsFor(model, cluster).filter(({ subresource }) => judge.known(subresource));
      for (const endpoint of named) if (endpoint.zones.length === 0) reportNoZone(endpoint, cluster, judge);
      judge.each(named.flatMap((endpoint) => recordZone(endpoint) ?? []));
      const misses = flowsFor(model, "endpoint-name", cluster).flatMap((flow) => missOf(flow, judge) ?? []);
      for (const same of groupsOf(misses, ({ zone, home }) => `${zone.key.text} ${home?.path}`))
        report(model, cluster, same, judge);
    }
  },
});

function reportNoZone(endpoint: PlacedEndpoint, cluster: AksCluster, judge: Judge<"warning">): void {
  const zone = usualZone(endpoint);
  judge.warn(
    [endpoint, cluster],
    `Private endpoint "${endpoint.label}" has no private_dns_zone_group, so nothing in view gives it a record.`,
    `add one with ${zone ? `zone "${zone}"` : "its service's zone"}. If a policy adds it, list private_dns_zone_group in ignore_changes.`,
  );
}

/** A lookup that does not see the zone with the endpoint's record. */
interface Miss {
  readonly flow: TracedFlow;
  readonly branch: Branch;
  readonly hop: Hop;
  readonly zone: PrivateZone;
  /** The VNet whose links the lookup sees. Undefined when no VNet in the configuration holds the servers. */
  readonly home: Vnet | undefined;
}

function missOf(flow: TracedFlow, judge: Judge): Miss | undefined {
  const [branch] = flow.branches as [Branch];
  const lookup = branch.hops.filter(({ kind }) => kind === "name");
  const hop = lookup.find(({ missed }) => missed);
  if (!judge.knows(lookup.find(({ cause }) => cause)?.cause) || !hop) return undefined;
  return { flow, branch, hop, zone: hop.missed!.zone as PrivateZone, home: hop.missed!.vnet };
}

function report(model: Model, cluster: AksCluster, misses: [Miss, ...Miss[]], judge: Judge<"error" | "warning">): void {
  const [{ zone, home, flow, branch, hop }] = misses;
  const endpoints = distinct(misses.map((miss) => miss.flow.endpoint!)) as [PlacedEndpoint, ...PlacedEndpoint[]];
  const servers = knownItems(flow.dnsServers!);
  const isCutOff = (endpoint: PlacedEndpoint): boolean =>
    ifKnown(endpoint.service)?.publicAccess === false &&
    (endpoint.subnet.vnet === clusterVnet(cluster) || isUsedBy(endpoint, cluster));
  // A VNet can be linked to only one zone of each name. If it has another, someone may keep the endpoint's record there.
  const hasZoneOfSameName =
    home && model.privateZones.some((other) => other.name === zone.name && linkedVnets(other).has(home));
  if (!zone.managed && !hasZoneOfSameName) {
    judge.outOfView(
      [endpoints[0], ...endpoints, cluster],
      `Zone "${zone.label}" of private endpoint ${quoted(endpoints)} is made elsewhere, so whether it is linked to ${place(home, servers)} is not known.`,
      `if it is not, have the zone's owner add the link, or ${link(endpoints[0])}.`,
    );
    return;
  }
  const fatal = zone.managed && servers.length === 0 && !hasZoneOfSameName && endpoints.some(isCutOff);
  judge.report(
    fatal ? "error" : "warning",
    [zone.managed ? zone : endpoints[0], ...endpoints, cluster],
    `Zone "${zone.label}" of private endpoint ${quoted(endpoints)} is not linked to ${place(home, servers)}, so nodes get ${hasZoneOfSameName ? "no address" : "the public address"}${fatal ? ", which is closed" : ""}.`,
    hasZoneOfSameName ? `use the zone of that name that "${home.label}" is linked to.` : `${link(endpoints[0])}.`,
    { ...brokenHop("endpoint-zone-link", flow, branch, hop), key: `${zone.key.text} ${home?.path}` },
  );
}

function place(home: Vnet | undefined, servers: readonly Ip[]): string {
  if (!home) return `the VNet of the DNS servers ${texts(servers)}`;
  return `VNet "${home.label}"${servers.length > 0 ? `, which holds the DNS servers ${texts(servers)}` : ""}`;
}

function link(endpoint: PlacedEndpoint): string {
  return worded(endpoint, {
    terraform: "link it there with an azurerm_private_dns_zone_virtual_network_link",
    props: "link it there, by giving the endpoint that VNet's ID as resolverVnetId",
  });
}
