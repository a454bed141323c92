import { groupBy } from "../../../core/common/group";
import type { AksCluster } from "../../../core/model/cluster";
import { worded } from "../../../core/model/terms";
import { ifKnown, isInModule } from "../../../core/model/value";
import { flowsFor, hopsOf } from "../../../core/traffic/flows";
import type { TracedFlow } from "../../../core/traffic/flows/flow";
import type { Judge } from "../judge";
import { closedAppliances } from "../paths/appliances";
import { defineRule } from "../rule";
import { quoted } from "../wording";

const ANNOTATION = "kubernetes.azure.com/set-kube-service-host-fqdn";

export const apiServerBehindFirewall = defineRule({
  id: "api-server-behind-firewall",
  summary: "A public API server that pods must reach through a firewall",
  severities: ["warning"],
  why: "The cluster deploys on a firewall's host rules alone, but pods outside kube-system and gatekeeper-system call a public API server by its address, which takes a network rule for TCP 443. That address is known only after creation, and can change. It is a warning, unless the app holds an Azure Firewall rule for the cluster's fqdn, for AzureCloud in its region or for every address, or a route that takes that tag around the firewall. When the firewall's rules are out of view, it is unchecked.",
  fix: `Make the API server private or VNet-integrated, or add the network rule. If your pods carry the annotation ${ANNOTATION}, suppress this rule.`,
  sources: ["aks-firewall", "aks-egress"],
  example: ({ behindFirewall, cluster, hostRule }) => ({
    given: [behindFirewall, hostRule({ destination_fqdn_tags: ["AzureKubernetesService"] })],
    wrong: cluster({ private_cluster_enabled: false }),
    show: ["outbound_type", "address_prefix", "next_hop_type", "destination_fqdn_tags"],
  }),
  check(model, judge) {
    for (const [cluster, flows] of groupBy(flowsFor(model, "api-address"), ({ owner }) => owner as AksCluster)) {
      const blocked = flows.filter((flow) => isClosed(flow, judge));
      if (blocked.length === 0 || !judge.knows(flows[0].doubt)) continue;
      const calls = `Pods in subnet ${quoted(blocked.map(({ from }) => from.subnet!))} call the public API server by its address, through an appliance`;
      if (blocked.flatMap(closedAppliances).some(({ inspection }) => inspection)) {
        judge.warn(cluster, `${calls} that the configuration does not open for TCP 443 to it.`, fixFor(cluster));
      } else {
        judge.outOfView(cluster, `${calls} whose rules for TCP 443 to it are not known.`, fixFor(cluster));
      }
    }
  },
});

function isClosed(flow: TracedFlow, judge: Judge): boolean {
  judge.unchecked(hopsOf(flow).find(({ kind, cause }) => kind === "route" && cause)?.cause);
  return closedAppliances(flow).some(({ inspection }) => {
    const { firewall, allowed, otherRules } = inspection ?? {};
    return judge.knows(allowed) && judge.knows(firewall && isInModule(otherRules) ? otherRules : undefined);
  });
}

function fixFor(cluster: AksCluster): string {
  const inside = worded(cluster, {
    terraform: "set private_cluster_enabled or turn on VNet integration",
    props: "use ApiServer.privateEndpoint() or ApiServer.vnetIntegrated()",
  });
  return [
    inside,
    `or give such pods the annotation ${ANNOTATION} and suppress this rule`,
    "or allow TCP 443 to the cluster's fqdn by a network rule, in a rule collection group of its own and with the firewall's DNS proxy on",
    `or allow TCP 443 to AzureCloud.${ifKnown(cluster.location) ?? "<region>"}, which ends host filtering for that whole region.`,
  ].join("; ");
}
