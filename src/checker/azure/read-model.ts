import type { Model } from "../../core/model/model";
import type { Instance } from "../terraform/instance";
import { readAddOns } from "./add-ons";
import { readAssociations, readNatGateways, readOccupants } from "./attachments";
import { type PlannedStack, readChanges } from "./changes";
import { readAksClusters } from "./clusters";
import { readConnections } from "./connections";
import { readControlPlanes } from "./control-planes";
import { readDeclaredRanges } from "./declared-ranges";
import { readFirewalls } from "./firewalls";
import { unknownInModule } from "./gaps";
import { readGateways } from "./gateways";
import { readHosts, readLinkServices } from "./hosts";
import { readLookups } from "./lookups";
import { readNetworks } from "./networks";
import type { RootsMaking } from "./pointers";
import { readPrivateZones } from "./private-zones";
import { readPublicAddresses } from "./public-addresses";
import { Registries } from "./registries";
import { subscriptionId } from "./resource-ids";
import { readIdentities, readRoleAssignments } from "./role-assignments";
import { readRouteTables } from "./route-tables";
import { readRulesets } from "./rulesets";
import { readSecurityGroups } from "./security";
import { readServices } from "./services";
import { settleAddresses } from "./settled-addresses";
import { Source } from "./source";
import { readStackProviders } from "./stack-providers";
import { readSubnetMembers } from "./subnet-members";
import { readTracing } from "./tracing";

/**
 * The instances must have been evaluated with `AZURE_PROVIDERS`, because resources are joined by the IDs that it
 * predicts.
 */
export function readModel(
  instances: readonly Instance[],
  planned?: PlannedStack,
  rootsMaking: RootsMaking = () => [],
): Model {
  const source = new Source(instances);
  const registries = new Registries(source.subscriptions, rootsMaking);
  for (const fields of source.each("azurerm_resource_group")) {
    source.named(fields, "resource group", subscriptionId(fields.instance));
  }

  // Each kind is read before those that refer to it; a reference to anything else is to something outside the app.
  readIdentities(source, registries);
  readRouteTables(source, registries);
  readSecurityGroups(source, registries);
  readNatGateways(source, registries);
  readNetworks(source, registries);
  readLookups(source, registries);
  readAssociations(source, registries);
  readOccupants(source, registries);
  readConnections(source, registries);
  readPrivateZones(source, registries);
  const { clusters, pools } = readAksClusters(source, registries);
  const gateways = readGateways(source, registries, clusters);
  const services = readServices(source, registries, clusters);
  const addOns = readAddOns(source, registries, clusters);
  const controlPlanes = readControlPlanes(source, registries);
  const roleAssignments = readRoleAssignments(source, registries, clusters);
  const { firewalls, firewallRules } = readFirewalls(source, registries);
  const hosts = readHosts(source, registries, clusters);
  const rulesets = readRulesets(source, registries);
  settleAddresses(registries, firewalls, hosts);

  return {
    vnets: registries.vnets.all,
    subnets: registries.subnets.all,
    virtualHubs: registries.virtualHubs.all,
    declaredRanges: readDeclaredRanges(source),
    routeTables: registries.routeTables.all,
    securityGroups: registries.securityGroups.all,
    natGateways: registries.natGateways.all,
    subnetMembers: readSubnetMembers(source, registries),
    privateZones: registries.privateZones.all,
    rulesets,
    hosts,
    linkServices: readLinkServices(source, registries),
    publicAddresses: readPublicAddresses(source),
    firewalls,
    firewallRules,
    clusters: [...clusters.all, ...controlPlanes],
    aksClusters: clusters.all,
    aksPools: pools,
    controlPlanes,
    ...gateways,
    ...addOns,
    roleAssignments,
    services,
    names: source.names,
    malformedValues: [...source.malformed.values()],
    changes: readChanges(instances, planned),
    modulesOutOfView: instances.filter(({ mode }) => mode === "module").map(unknownInModule),
    ambiguousNames: source.subscriptions.doubts,
    providers: readStackProviders(source),
    tracing: readTracing(instances, source, registries),
  };
}
