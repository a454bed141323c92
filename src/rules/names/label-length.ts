import { clusterSubnets } from "../../analysis/topology";
import type { Rule } from "../rule";

const LONGEST_LABEL = 63;

export const labelLength: Rule = {
  id: "label-length",
  why: "With an overlay or a pod subnet, AKS puts the names of the VNet, its resource group and the subnets into Kubernetes labels, which hold 63 characters.",
  fix: "Shorten the name.",
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const mode = judge.known(cluster.mode);
      if (mode !== "overlay" && mode !== "pod-subnet") continue;
      for (const subnet of clusterSubnets(cluster)) {
        const { vnet } = subnet;
        for (const [owner, what, value] of [
          [subnet, "subnet", subnet.name],
          [vnet, "VNet", vnet.name],
          [vnet, "resource group", vnet.resourceGroup],
        ] as const) {
          const name = judge.known(value);
          if (name === undefined || name.length <= LONGEST_LABEL) continue;
          const message = `The ${what} name "${name}" has ${name.length} characters, too many for the node label that AKS makes of it.`;
          judge.error([owner, cluster], message, `use at most ${LONGEST_LABEL}.`);
        }
      }
    }
  },
};
