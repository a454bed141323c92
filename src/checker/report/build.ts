import { groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import type { AksCluster, ControlPlane } from "../../core/model/cluster";
import type { Finding, Suppression } from "../../core/model/finding";
import type { Model } from "../../core/model/model";
import { type Element, shownPath } from "../../core/model/resource";
import { ifKnown } from "../../core/model/value";
import { clusterVnet } from "../../core/topology/topology";
import { virtualHubOf } from "../../core/topology/virtual-wan";
import { type CoveredNetwork, coveredNetworks, type InScope, isCovered } from "../pipeline/coverage";
import { addressMap, clusterEntries } from "./address-map";
import type { ControlPlaneSummary, NetworkSummary, ReportData, UncheckedValue } from "./data";
import { endpointPaths } from "./endpoint-paths";
import { estateMap } from "./estate-map";
import { hubRequests } from "./requests";
import { allShown, presentable, shown, UNKNOWN } from "./shown";
import { subnetUses } from "./subnet-use";
import type { BrokenPath } from "./topology/broken-paths";
import { buildTopology } from "./topology/build";
import { trafficPaths } from "./traffic-paths";

export interface ReportInput {
  readonly model: Model;
  readonly inScope: InScope;
  readonly findings: readonly Finding[];
  readonly suppressions: readonly Suppression[];
  /** The paths that the drawing marks. */
  readonly brokenPaths?: readonly BrokenPath[];
}

export function buildReport({ model, inScope, findings, suppressions, brokenPaths = [] }: ReportInput): ReportData {
  const networks = coveredNetworks(model, inScope);
  const withoutVnet = model.aksClusters.filter((cluster) => !clusterVnet(cluster) && isCovered(cluster, inScope));
  const coveredClusters = new Set(networks.flatMap((network) => network.clusterSubnets.map(({ cluster }) => cluster)));
  const covered = [...networks.map(({ vnet }) => vnet), ...withoutVnet];
  const named = new Set([...networks.flatMap(withNeighbours), ...withoutVnet].map(({ path }) => path));
  return presentable({
    topology: buildTopology({ model, inScope, covered, brokenPaths }),
    problems: findings.filter(({ severity }) => severity === "error" || severity === "warning"),
    notes: findings.filter(({ severity }) => severity === "note"),
    unchecked: uncheckedValues(findings),
    suppressions,
    requests: networks.flatMap((network) => hubRequests(network, model)),
    estate: estateMap(model, (path) => inScope(path) || named.has(path)),
    networks: [...networks.map((network) => summarizeNetwork(network, model)), ...withoutVnet.map(summarizeOwnNetwork)],
    controlPlanes: model.controlPlanes.filter((plane) => coveredClusters.has(plane)).map(summarizeControlPlane),
  });
}

function withNeighbours({ vnet, clusters }: CoveredNetwork): Element[] {
  return [vnet, ...clusters, ...vnet.peers, ...vnet.hubConnections.map(({ hub }) => hub)];
}

function uncheckedValues(findings: readonly Finding[]): UncheckedValue[] {
  const unchecked = findings.filter(({ severity }) => severity === "unchecked");
  return groupsOf(unchecked, ({ path, message }) => `${path}\n${message}`).map((group) => ({
    path: group[0].path,
    message: group[0].message,
    rules: distinct(group.map(({ rule }) => rule)),
  }));
}

function summarizeNetwork(network: CoveredNetwork, model: Model): NetworkSummary {
  const { vnet, clusterSubnets } = network;
  const hub = virtualHubOf(vnet);
  return {
    name: vnet.label,
    path: shownPath(vnet.path),
    facts: `${ifKnown(vnet.location) ?? `region ${UNKNOWN}`}${vnet.managed ? "" : ", existing VNet"}${hub ? `, a spoke of Virtual WAN hub "${hub.label}"` : ""}`,
    ...addressMap(network),
    uses: subnetUses(vnet),
    paths: trafficPaths(clusterSubnets, model),
    endpoints: endpointPaths(network, model),
  };
}

function summarizeOwnNetwork(cluster: AksCluster): NetworkSummary {
  return {
    name: cluster.label,
    path: shownPath(cluster.path),
    facts: "a cluster whose VNet AKS creates",
    spaces: [],
    elsewhere: clusterEntries(cluster),
    uses: [],
    paths: [],
    endpoints: [],
  };
}

function summarizeControlPlane(plane: ControlPlane): ControlPlaneSummary {
  return {
    name: plane.label,
    path: shownPath(plane.path),
    subnet: `${plane.subnet.label} (${allShown(plane.subnet.prefixes)})`,
    addresses: plane.addresses.map(shown),
    apiServer: shown(plane.apiServerAddress),
  };
}
