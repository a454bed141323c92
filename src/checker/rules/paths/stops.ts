import { isPrivateRange } from "../../../core/address/azure-ranges";
import { groupBy } from "../../../core/common/group";
import { distinct } from "../../../core/common/lists";
import { cached, memoize } from "../../../core/common/memoize";
import type { AksCluster, Cluster } from "../../../core/model/cluster";
import type { Model } from "../../../core/model/model";
import type { Route } from "../../../core/model/network";
import { isKnownRange } from "../../../core/model/service-tag";
import { ifKnown, isKnown, type Unknown } from "../../../core/model/value";
import { clusterVnet, routesOwnEgress } from "../../../core/topology/topology";
import { isNarrow } from "../../../core/traffic/cover";
import { tracedFlows } from "../../../core/traffic/flows";
import type { TracedFlow } from "../../../core/traffic/flows/flow";
import type { Hop } from "../../../core/traffic/hop";
import type { Branch } from "../../../core/traffic/trace";
import type { DecidedSeverity } from "../judge";
import { claimOf, isStructural, rulesOf } from "./claims";

/** A hop that stops an implied flow, or that what is in view says would stop it. */
export interface Stop {
  readonly flow: TracedFlow;
  readonly branch: Branch;
  readonly hop: Hop;
  readonly severity: DecidedSeverity;
  /** False when some addresses get through. */
  readonly isTotal: boolean;
}

interface Claimed {
  readonly stops: Stop[];
  /** The values that leave a flow of the rule undecided. */
  readonly unknowns: Unknown[];
}

export function isStopping({ outcome, leaning, cause }: Hop): boolean {
  return outcome === "blocked" || (leaning === "blocked" && !cause);
}

const byRule = memoize((model: Model) => {
  const claimed = new Map<string, Claimed>();
  const claimedBy = (rule: string): Claimed => cached(claimed, rule, () => ({ stops: [], unknowns: [] }));
  const flows = tracedFlows(model);
  const isCut = memoize((flow: TracedFlow) =>
    flow.branches.every(({ hops }) => hops.some((hop) => isStopping(hop) && claimOf(flow, hop))),
  );
  const groups = groupBy(flows, (flow) => flow.group ?? flow);

  for (const flow of flows.filter(({ branches }) => branches.some(({ verdict }) => verdict !== "reachable"))) {
    // An end with no usable address is reported once, by the rule about its range.
    if (
      [flow.from, flow.to].some(
        (end) => "spans" in end && !isKnown(end.spans) && end.spans.malformed && flow.purpose !== "route",
      )
    )
      continue;
    const isGroupCut = groups.get(flow.group ?? flow)!.every(isCut);
    for (const branch of flow.branches) {
      for (const hop of branch.hops) {
        if (hop.outcome === "passed" || hop.leaning === "passed") continue;
        const rules = hop.cause === flow.to ? rulesOf(flow) : distinct([claimOf(flow, hop)]);
        const cause = isStopping(hop) ? flow.doubt : hop.cause;
        // What only seems to be needed is no reason to fail a run that treats unchecked findings as errors.
        if (cause && flow.weight !== "seeming") rules.forEach((rule) => claimedBy(rule).unknowns.push(cause));
        if (cause || !isStopping(hop) || (flow.isAnyEnough && !isGroupCut && !isStructural(hop))) continue;
        const isTotal = isCut(flow) || (!hop.isByChance && coversBothEnds(branch));
        const severity = severityOf(flow, hop, isTotal && (!flow.group || isGroupCut));
        rules.forEach((rule) => claimedBy(rule).stops.push({ flow, branch, hop, severity, isTotal }));
      }
    }
  }
  return claimed;
});

export function claimedBy(model: Model, rule: string): Claimed {
  return byRule(model).get(rule) ?? { stops: [], unknowns: [] };
}

function coversBothEnds({ packet: { source, destination } }: Branch): boolean {
  return [source, destination].every(({ address }) => !isKnown(address) || address.isWhole);
}

function severityOf(flow: TracedFlow, hop: Hop, isCutOff: boolean): DecidedSeverity {
  if (flow.weight === "vital" && isCutOff && hop.outcome === "blocked" && !mayBeMendedElsewhere(flow, hop))
    return "error";
  if (hop.seemsHarmless) return "note";
  // A machine with no connection to a cluster may use its role through `az aks command invoke`.
  const isUnconnectedClient =
    flow.purpose === "api-client" && (hop.route?.origin === "system" || hop.kind === "name") && !areNear(flow);
  // Servers often have a subnet that another configuration adds.
  const isServerElsewhere =
    hop.outcome === "unknown" && hop.kind === "end" && hop.packet.destination.party.role === "vacant";
  return (flow.weight === "seeming" && !isStructural(hop)) || isUnconnectedClient || isServerElsewhere
    ? "note"
    : "warning";
}

function areNear({ from: { vnet }, owner }: TracedFlow): boolean {
  const home = clusterVnet(owner as Cluster);
  return home !== undefined && (vnet === home || home.peers.has(vnet!));
}

/** Whether the hop is a lack that another configuration could fill, or a block that may be meant for other traffic. */
function mayBeMendedElsewhere({ purpose, from }: TracedFlow, hop: Hop): boolean {
  if (hop.isLack) return true;
  // The appliance of a cluster that routes its own egress may be a proxy.
  if (hop.kind === "nsg") return purpose === "egress" && routesOwnEgress(from.cluster as AksCluster) === true;
  if (hop.kind !== "route") return false;
  if (purpose === "proxy") return hop.route?.origin === "system";
  // Routes for service tags or narrow ranges may lead to all the hosts that the nodes call.
  const routes = ifKnown(from.subnet?.routeTable)?.routes ?? [];
  const isForSomeHosts = ({ prefix, hop: next }: Route): boolean =>
    next !== "None" && (!isKnownRange(prefix) || (isNarrow(prefix) && !isPrivateRange(prefix)));
  return purpose.startsWith("egress") && routes.some(isForSomeHosts);
}
