import { ruleRanges } from "../network/known-values";
import type { WiredSubnet } from "../network/wiring";

const ETCD_PORTS = ["2379-2380"];
// aks-engine serves the API on 443; kubeadm and Cluster API on 6443.
const API_PORTS = ["443", "6443"];

/** Lets only control-plane nodes reach etcd, and the cluster's subnets reach the API server. */
export function protectControlPlane(subnet: WiredSubnet, nodeSubnets: readonly WiredSubnet[]): void {
  const own = ruleRanges([subnet.cidr], 4);
  if (own.length === 0) return;

  const inbound = { direction: "Inbound", protocol: "Tcp", destinations: own } as const;
  const clients = ruleRanges([...own, ...nodeSubnets.map(({ cidr }) => cidr)], 4);
  subnet.permit({ ...inbound, name: "allow-etcd", priority: 900, ports: ETCD_PORTS, sources: own, merge: 4 });
  // Azure's default rules let the whole VNet in, so an allow alone would restrict nothing.
  subnet.permit({
    ...inbound,
    name: "deny-etcd",
    priority: 901,
    access: "Deny",
    ports: ETCD_PORTS,
    sources: ["*"],
    merge: "keep",
  });
  subnet.permit({ ...inbound, name: "allow-kube-api", priority: 910, ports: API_PORTS, sources: clients, merge: 4 });
}
