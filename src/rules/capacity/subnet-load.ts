import { SMALLEST_SUBNET, usableAddresses } from "../../address/azure-ranges";
import { type Demand, subnetDemand } from "../../analysis/capacity";
import type { Model } from "../../model/model";
import type { Subnet } from "../../model/network";
import { firstUnknown, knownItems } from "../../model/value";
import type { Judge } from "../judge";
import { count, texts } from "../wording";

export interface SubnetLoad {
  readonly subnet: Subnet;
  readonly usable: number;
  readonly demand: Demand;
  /** "10.1.0.0/24 has 251 usable addresses" */
  readonly supply: string;
}

/** The subnets that hold nodes, or only pods. Their known demand may be a lower bound, which still proves an overflow. */
export function subnetLoads(model: Model, holding: "nodes" | "pods", judge: Judge): SubnetLoad[] {
  return model.subnets.flatMap((subnet) => {
    const holds = subnet.nodePools.length > 0 ? "nodes" : subnet.podPools.length > 0 && "pods";
    if (holds !== holding || !judge.knows(firstUnknown(subnet.prefixes))) return [];
    const ranges = knownItems(subnet.prefixes).filter((range) => range.family === 4);
    if (ranges.length === 0 || ranges.some((range) => range.prefix > SMALLEST_SUBNET)) return [];
    const demand = subnetDemand(subnet);
    judge.each(demand.unknowns);
    const usable = ranges.reduce((total, range) => total + usableAddresses(range), 0);
    return { subnet, usable, demand, supply: `${texts(ranges)} has ${count(usable)} usable addresses` };
  });
}
