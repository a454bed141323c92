import type { Cluster } from "../../../core/model/cluster";
import type { Stop } from "../paths/stops";
import { defineTrafficRule } from "../paths/traffic-rule";
import { nodeAndPodRanges } from "../queries";
import { texts } from "../wording";

export const nsgClusterTraffic = defineTrafficRule({
  id: "nsg-cluster-traffic",
  summary: "An NSG that separates nodes or pods",
  severities: ["error", "warning", "note"],
  why: "Nodes and pods must reach each other. The VirtualNetwork tag does not cover an overlay's pod range, so a deny-all rule cuts pods off, DNS included. A deny that spares UDP 53 and the kubelet, or some addresses, is a warning. When only Azure's default rules stand in an overlay's way it is a note: sources disagree, and clusters run behind such NSGs.",
  fix: "Allow all traffic between the cluster's subnets and its pod range, ahead of any deny.",
  sources: ["aks-overlay", "aks-egress"],
  example: ({ allow, deny }) => ({
    given: [allow("probes", "Inbound", { from: "AzureLoadBalancer", priority: 190 }), deny("rest", "Inbound")],
    right: allow("nodes", "Inbound", { from: "10.40.0.0/22", to: "10.40.0.0/22" }),
    show: ["address_prefixes", "access", "direction", "priority", "source_address_prefix"],
  }),
  word({ flow, hop, severity }, all) {
    // An allow rule that comes before an NSG's own deny also comes before Azure's default rules. So where an NSG has a
    // fatal deny, what its default rules block needs no second finding.
    const isFatalToo = (other: Stop): boolean => other.severity === "error" && other.hop.nsg!.group === hop.nsg!.group;
    if (severity !== "error" && !hop.nsg!.rule && all.some(isFatalToo)) return false;
    return {
      advice: `All traffic within ${texts(nodeAndPodRanges(flow.owner as Cluster)) || "the cluster's subnets"} should pass, inbound and outbound.`,
    };
  },
});
