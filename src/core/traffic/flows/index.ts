import { groupBy } from "../../common/group";
import { memoize } from "../../common/memoize";
import { isHostedPool } from "../../model/automatic";
import type { Model } from "../../model/model";
import type { Element } from "../../model/resource";
import type { Hop } from "../hop";
import { follow } from "../trace";
import { clientFlows, privateApiFlows, publicApiFlows } from "./api-server";
import { clusterTraffic } from "./cluster-traffic";
import { clusterDns, forwardedNames, gmsaDns, upstreamDns } from "./dns";
import { directEgress, hostFlows, nodeEgress, proxyFlows } from "./egress";
import type { ImpliedFlow, Purpose, TracedFlow } from "./flow";
import { backendFlows, dedicatedSubnets, gatewayFlows } from "./gateways";
import { dnatFlows, healthProbes, ingressFlows } from "./ingress";
import { machineEgress } from "./machines";
import { endpointFlows, kmsFlows, serviceFlows } from "./services";
import { allowedFlows, applianceRoutes, divertedNeighbours, onPremisesPaths } from "./structure";

/** Every flow that the configuration implies, with the way that it takes. */
export const tracedFlows = memoize((model: Model): readonly TracedFlow[] => {
  const flows = [
    ...model.clusters.flatMap((cluster) => [
      ...clusterTraffic(model, cluster),
      ...clusterDns(model, cluster),
      ...healthProbes(cluster),
      ...onPremisesPaths(model, cluster),
      ...allowedFlows(model, cluster),
    ]),
    ...model.aksClusters.flatMap((cluster) => [
      ...privateApiFlows(model, cluster),
      ...publicApiFlows(cluster),
      ...nodeEgress(cluster),
      ...hostFlows(model, cluster),
      ...directEgress(model, cluster),
      ...proxyFlows(model, cluster),
      ...gmsaDns(model, cluster),
      ...endpointFlows(model, cluster),
      ...kmsFlows(model, cluster),
    ]),
    ...model.services.all.flatMap((service) => serviceFlows(model, service)),
    ...model.hosts.flatMap(clientFlows),
    ...machineEgress(model),
    ...dedicatedSubnets(model).flatMap((home) => gatewayFlows(model, home)),
    ...backendFlows(model),
    ...model.publicAddresses.flatMap((address) => ingressFlows(model, address)),
    ...model.firewalls.flatMap((firewall) => [...dnatFlows(model, firewall), ...upstreamDns(model, firewall)]),
    ...model.rulesets.flatMap((ruleset) => forwardedNames(model, ruleset)),
    ...model.subnets.flatMap((subnet) => divertedNeighbours(model, subnet)),
  ].filter((flow) => !isForAbsentWorkloads(flow));
  return [...applianceRoutes(model), ...flows.map((flow) => Object.assign(flow, { branches: follow(model, flow) }))];
});

const FOR_WORKLOADS: readonly Purpose[] = [
  "health-probe",
  "ingress",
  "dnat",
  "gateway-backend",
  "endpoint",
  "endpoint-name",
  "service",
];

/** No workload of the user's runs on the system nodes that AKS hosts, so they need none of its traffic. */
function isForAbsentWorkloads({ purpose, from, to }: ImpliedFlow): boolean {
  return (
    FOR_WORKLOADS.includes(purpose) &&
    [from, to].some((end) => "pools" in end && end.pools?.length && end.pools.every(isHostedPool))
  );
}

const byPurpose = memoize((model: Model) => groupBy(tracedFlows(model), ({ purpose }) => purpose));
const byOwner = memoize((model: Model) => groupBy(tracedFlows(model), ({ owner }) => owner));

/** The flows of one purpose: all of them, or those of one cluster or gateway. */
export function flowsFor(model: Model, purpose: Purpose, owner?: Element): readonly TracedFlow[] {
  if (!owner) return byPurpose(model).get(purpose) ?? [];
  return (
    byOwner(model)
      .get(owner)
      ?.filter((flow) => flow.purpose === purpose) ?? []
  );
}

export function hopsOf({ branches }: TracedFlow): Hop[] {
  return branches.flatMap(({ hops }) => hops);
}
