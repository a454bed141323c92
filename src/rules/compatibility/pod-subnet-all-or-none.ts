import type { Rule } from "../rule";
import { checkAllOrNone } from "./all-or-none";

export const podSubnetAllOrNone: Rule = {
  id: "pod-subnet-all-or-none",
  why: "Either every pool of a cluster has a pod subnet or none has.",
  fix: "Give every pool a pod subnet. Pools may share one.",
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      const mode = judge.known(cluster.mode);
      if (mode === "node-subnet" || mode === "pod-subnet") checkAllOrNone(cluster, "podSubnet", judge);
    }
  },
};
