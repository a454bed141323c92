import { serviceSubnetPrefix } from "../../address/azure-ranges";
import { groupBy } from "../../common/group";
import { isAksCluster, isAksPool } from "../../model/cluster";
import type { Host } from "../../model/host";
import type { Model } from "../../model/model";
import type { Subnet, Vnet } from "../../model/network";
import { ifKnown } from "../../model/value";
import { poolsIn } from "../../topology/subnets";
import { clusterVnet } from "../../topology/topology";
import { tcp } from "../match";
import { hostParty, plainHosts } from "../parties/private";
import { internet } from "../parties/public";
import type { Party } from "../party";
import { internetRoute } from "../routes/survey";
import { alongInternetRoutes } from "./egress";
import { type ImpliedFlow, nodesOf } from "./flow";

/** From each private subnet, whatever goes straight to the internet and is not AKS's to provide for. */
export function machineEgress(model: Model): ImpliedFlow[] {
  const subnets = model.subnets.filter((subnet) => lostDefaultAccess(model, subnet));
  if (subnets.length === 0) return [];
  const hostsIn = groupBy(model.hosts, ({ subnet }) => subnet);
  return subnets.flatMap((subnet) => {
    const machines = machinesIn(model, subnet, hostsIn.get(subnet) ?? []);
    const route = ifKnown(internetRoute(model, subnet).route);
    if (route && route.hop !== "Internet") {
      const ways = machines.flatMap((machine) => alongInternetRoutes(model, machine, true));
      return ways.map((way): ImpliedFlow => ({ ...way, purpose: "machine-egress", owner: subnet }));
    }
    const flow = (from: Party, weight: ImpliedFlow["weight"]): ImpliedFlow => ({
      purpose: "machine-egress",
      owner: subnet,
      need: "machines need for their updates and for Azure's APIs",
      weight,
      from,
      to: internet(model),
      service: tcp(443),
    });
    if (machines.length > 0) return machines.map((machine) => flow(machine, "meant"));
    return mayGetMachines(subnet) ? flow(plainHosts(subnet), "seeming") : [];
  });
}

function lostDefaultAccess(model: Model, subnet: Subnet): boolean {
  const { settings, natGateway, delegations, label, vnet } = subnet;
  if (settings.defaultOutbound !== false || natGateway) return false;
  const isForService = delegations.length > 0 || serviceSubnetPrefix(label) !== undefined;
  return !isForService && !isIsolated(model, vnet);
}

function isIsolated(model: Model, vnet: Vnet): boolean {
  return (
    vnet.isIsolated ??
    model.aksClusters.some(
      (cluster) =>
        clusterVnet(cluster) === vnet && ["none", "block"].some((type) => type === cluster.network.outboundType),
    )
  );
}

/** AKS gives its own nodes their egress, and other flows follow that. */
function machinesIn(model: Model, subnet: Subnet, hosts: readonly Host[]): Party[] {
  const nodes = model.clusters.filter((cluster) => !isAksCluster(cluster)).flatMap(nodesOf);
  return [...hosts.map(hostParty), ...nodes.filter((party) => party.subnet === subnet)];
}

/** Whether the subnet shows no other use, such as nodes, private endpoints or a load balancer's frontends. */
function mayGetMachines(subnet: Subnet): boolean {
  const isForEndpoints = subnet.settings.endpointPolicies !== "Disabled";
  return !poolsIn(subnet).some(isAksPool) && subnet.occupants.length === 0 && !isForEndpoints;
}
