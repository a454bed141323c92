import { certain } from "../../analysis/topology";
import type { AksCluster } from "../../model/cluster";
import type { Judge } from "../judge";

/** Reports each pool that differs from the default pool in whether it names a subnet. */
export function checkAllOrNone(cluster: AksCluster, field: "subnet" | "podSubnet", judge: Judge): void {
  const attribute = field === "subnet" ? "vnet_subnet_id" : "pod_subnet_id";
  const [first, ...others] = cluster.pools;
  for (const pool of others) {
    if (Boolean(pool[field]) === Boolean(first![field])) continue;
    const [having, lacking] = pool[field] ? [pool, first!] : [first!, pool];
    const subnet = judge.known(certain(having[field]!));
    if (!subnet) continue;
    judge.error(
      [pool, cluster],
      `Pool "${having.label}" sets ${attribute} (subnet "${subnet.label}"), but pool "${lacking.label}" does not.`,
      `set ${attribute} on every pool of the cluster, or on none.`,
    );
  }
}
