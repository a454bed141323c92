import { isPrivateRange } from "../../address/azure-ranges";
import type { Rule } from "../rule";
import { moveClusterRange } from "../wording";

export const podCidrPublic: Rule = {
  id: "pod-cidr-public",
  why: "An overlay pod range in public space hides those internet hosts from every pod, and Microsoft does not support it. Always a warning.",
  fix: "Use a range from RFC 1918 or 100.64.0.0/10.",
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      if (judge.known(cluster.mode) !== "overlay") continue;
      for (const range of judge.each(cluster.podCidrs)) {
        if (range.family === 6 || isPrivateRange(range)) continue;
        const message = `The pod CIDR ${range.text} is public space, so pods cannot reach the internet hosts there.`;
        judge.warn(cluster, message, moveClusterRange(cluster, "pod", range));
      }
    }
  },
};
