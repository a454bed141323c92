import { HIGHEST_MAX_PODS, LOWEST_MAX_PODS } from "../checker/rules/capacity/max-pods";
import { CLUSTER_NODE_LIMIT } from "../checker/rules/capacity/node-limit";
import { FEWEST_PODS } from "../checker/rules/capacity/pool-min-pods";
import { count, plural, texts } from "../checker/rules/wording";
import { canStart, POD_NETWORKS, type Workload } from "../checker/sizing/workload";
import { AKS_RESERVED_RANGES, isPrivateRange, PRIVATE_RANGES } from "../core/address/azure-ranges";
import { type Cidr, overlaps, parseCidr } from "../core/address/cidr";
import { freeBlocks } from "../core/address/free-blocks";
import { Malformed } from "../core/address/parsed";
import { oneOf, usageError } from "./usage";

export interface SizeQuestion {
  readonly workload: Workload;
  readonly within: Cidr | undefined;
}

type Written = Record<"nodes" | "podNetwork" | "maxPods" | "within", string | undefined>;

/** Reads the options of "size", and refuses a cluster that no range could make valid. */
export function sizeQuestion({ nodes, podNetwork = "node-subnet", maxPods, within }: Written): SizeQuestion {
  if (nodes === undefined) throw usageError('"size" needs --nodes, as in "size --nodes 50 --within 10.1.0.0/16".');
  const workload = {
    nodes: wholeNumber("--nodes", nodes, 1, CLUSTER_NODE_LIMIT),
    podNetwork: oneOf("--pod-network", podNetwork, POD_NETWORKS),
    maxPods: maxPods === undefined ? undefined : wholeNumber("--max-pods", maxPods, LOWEST_MAX_PODS, HIGHEST_MAX_PODS),
  };
  if (!canStart(workload)) {
    throw usageError(
      `A system pool needs room for ${FEWEST_PODS} pods, so ${plural(workload.nodes, "node")} cannot have --max-pods ${maxPods}. Use ${Math.ceil(FEWEST_PODS / workload.nodes)} or more.`,
    );
  }
  return { workload, within: within === undefined ? undefined : privateBlock(within) };
}

function wholeNumber(option: string, written: string, lowest: number, highest: number): number {
  const number = Number(written);
  if (/^\d+$/.test(written) && number >= lowest && number <= highest) return number;
  throw usageError(
    `${option} cannot be ${JSON.stringify(written)}. AKS takes ${lowest} to ${count(highest)}; write the number in digits alone.`,
  );
}

function privateBlock(written: string): Cidr {
  const refusal = (problem: string): Error => usageError(`--within ${JSON.stringify(written)} ${problem}.`);
  const block = parseCidr(written);
  if (block instanceof Malformed) throw refusal(`${block.cause}: ${block.fix}`);
  if (block.family === 6) throw refusal("is IPv6, where every subnet is a /64. Give an IPv4 range");
  if (freeBlocks(block, AKS_RESERVED_RANGES).length === 0) {
    const reserved = AKS_RESERVED_RANGES.filter((range) => overlaps(range, block));
    throw refusal(`is in ${texts(reserved)}, which AKS reserves. Give another range`);
  }
  if (!isPrivateRange(block))
    throw refusal(`is not all private space. Give a range in one of ${texts(PRIVATE_RANGES)}`);
  return block;
}
