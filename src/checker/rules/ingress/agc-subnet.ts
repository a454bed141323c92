import { blockSize, type Cidr } from "../../../core/address/cidr";
import type { AksCluster } from "../../../core/model/cluster";
import { CONTAINER_GATEWAY_DELEGATION, type ContainerGateway } from "../../../core/model/gateway";
import type { Model } from "../../../core/model/model";
import type { Subnet } from "../../../core/model/network";
import { worded } from "../../../core/model/terms";
import { knownItems } from "../../../core/model/value";
import {
  clustersServedFrom,
  containerGatewaySubnets,
  gatewayKindToMove,
  isClaimedByCluster,
  isDelegatedTo,
  occupantLabels,
  unassociatedContainerSubnets,
} from "../../../core/topology/gateway-subnets";
import { clusterVnet, ifSureToExist } from "../../../core/topology/topology";
import type { Judge } from "../judge";
import { sizedRange } from "../queries";
import { moveToOverlay } from "../remedies";
import { defineRule } from "../rule";
import { listed, plural, quoted, useBlock } from "../wording";

const PREFIX_PER_ASSOCIATION = 24;

interface AssociationSubnet {
  readonly subnet: Subnet;
  readonly gateways: readonly ContainerGateway[];
}

type Fault = readonly [problem: string, fix: string];

export const agcSubnet = defineRule({
  id: "agc-subnet",
  summary: "A subnet or cluster that Application Gateway for Containers cannot use",
  severities: ["error", "warning"],
  why: "The subnet of an association is delegated to traffic controllers, holds nothing else, and has 256 addresses for each association. Kubenet is not supported. With an overlay, the subnet is exactly a /24 with one association, in the nodes' own VNet. Nothing in Terraform ties the gateway to a cluster, so it is refused only when no cluster in its VNet, or failing that in a peered one, can use it. In a VNet that is someone else's, that is a warning. A delegated subnet is judged even with no association, which the controller may make itself; what turns on the cluster is then a warning, unless a federated credential shows that controller.",
  fix: `Give each association a /24 in the nodes' VNet, delegated to ${CONTAINER_GATEWAY_DELEGATION}.`,
  azureCodes: ["AppGwForContainersAssociationSubnetNotDelegatedToTrafficController"],
  sources: ["gateway-containers-network"],
  example: ({ containerGateway, resource }) => ({
    given: containerGateway(),
    wrong: resource("subnet", "containers", { delegation: undefined }),
    show: ["subnet_id"],
  }),
  check(model, judge) {
    for (const home of judge.each(containerGatewaySubnets(model))) {
      const { subnet } = home;
      if (isClaimedByCluster(model, subnet) || gatewayKindToMove(model, subnet) === "application") continue;
      const delegated = judge.known(isDelegatedTo(subnet, CONTAINER_GATEWAY_DELEGATION));
      const others = judge.each(home.otherOccupants);
      if (others.length > 0) {
        // node-subnet-delegated reports a pool in a subnet that is meant for the gateway.
        if ((delegated && subnet.nodePools.length > 0) || !judge.knows(ifSureToExist(subnet))) continue;
        const fix = `move the association to a /24 of its own, ${worded(subnet, {
          terraform: `delegated to ${CONTAINER_GATEWAY_DELEGATION}`,
          props: "with the purpose SubnetPurpose.GATEWAY_FOR_CONTAINERS",
        })}`;
        report("error", home, [`also holds ${listed(others)}`, fix], judge);
        continue;
      }
      if (delegated === false) {
        const instead = knownItems(subnet.delegations).map((other) => `, in place of ${other}`);
        report(
          "error",
          home,
          [
            `is not delegated to ${CONTAINER_GATEWAY_DELEGATION}`,
            worded(subnet, {
              terraform: `add that delegation${instead.join("")}`,
              props: "give it the purpose SubnetPurpose.GATEWAY_FOR_CONTAINERS, with no delegation",
              existing: "have its owner add that delegation",
            }),
          ],
          judge,
        );
      }
      checkFit(model, home, subnet.vnet.managed, judge);
    }
    const isTied = model.gatewayControllers.some(({ cluster }) => cluster);
    for (const subnet of unassociatedContainerSubnets(model)) {
      // Other rules report a delegated subnet that holds anything else.
      if (isClaimedByCluster(model, subnet) || knownItems(occupantLabels(subnet)).length > 0) continue;
      checkFit(model, { subnet, gateways: [] }, isTied && subnet.vnet.managed, judge);
    }
  },
});

function report(
  severity: "error" | "warning",
  { subnet, gateways }: AssociationSubnet,
  [problem, fix]: Fault,
  judge: Judge<"error" | "warning">,
): void {
  const owner =
    gateways.length > 0 ? ` of gateway for containers ${quoted(gateways)}` : ", which is for a gateway for containers,";
  judge.report(severity, [subnet, ...gateways], `Subnet "${subnet.label}"${owner} ${problem}.`, `${fix}.`);
}

/** @param clustersInView Whether the clusters that are nearest to the subnet are sure to be those that use it. */
function checkFit(
  model: Model,
  home: AssociationSubnet,
  clustersInView: boolean,
  judge: Judge<"error" | "warning">,
): void {
  const range = judge.known(sizedRange(home.subnet));
  const faults = clustersServedFrom(model, home.subnet).map((cluster) =>
    incompatibility(model, home, range, cluster, judge),
  );
  const incompatible = faults.includes(undefined) ? undefined : faults[0];
  const short = range && shortage(model, home, range);
  if (incompatible && (clustersInView || !short))
    report(clustersInView ? "error" : "warning", home, incompatible, judge);
  else if (short) report("error", home, short, judge);
}

function shortage(model: Model, { subnet, gateways }: AssociationSubnet, range: Cidr): Fault | undefined {
  const associations = Math.max(gateways.length, 1);
  const prefix = PREFIX_PER_ASSOCIATION - Math.ceil(Math.log2(associations));
  if (range.prefix <= prefix) return undefined;
  return [
    `(${range.text}) has ${blockSize(4, range.prefix)} addresses, too few for ${plural(associations, "association")} x 256`,
    useBlock(model, subnet, prefix),
  ];
}

function incompatibility(
  model: Model,
  home: AssociationSubnet,
  range: Cidr | undefined,
  cluster: AksCluster,
  judge: Judge,
): Fault | undefined {
  const { subnet, gateways } = home;
  const mode = judge.known(cluster.mode);
  if (mode === "kubenet")
    return [`serves cluster "${cluster.label}", whose kubenet it does not support`, moveToOverlay(cluster)];
  if (mode !== "overlay") return undefined;
  const serves = `serves overlay cluster "${cluster.label}", but`;
  if (clusterVnet(cluster) !== subnet.vnet) {
    return [
      `${serves} is in the peered VNet "${subnet.vnet.label}"`,
      "move the association to a /24 in the nodes' VNet",
    ];
  }
  if (gateways.length > 1) return [`${serves} holds more than one association`, "give each a /24 of its own"];
  return range && range.prefix < PREFIX_PER_ASSOCIATION
    ? [`${serves} ${range.text} is not exactly a /24`, useBlock(model, subnet, PREFIX_PER_ASSOCIATION)]
    : undefined;
}
