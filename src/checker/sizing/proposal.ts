import { compareCidrs } from "../../core/address/cidr";
import { distinct } from "../../core/common/lists";
import type { Ranges } from "./placement";
import type { Site } from "./site";
import type { Workload } from "./workload";

/** All that the code to paste is written from. */
export interface Proposal {
  readonly workload: Workload;
  readonly ranges: Ranges;
  readonly site: Site;
}

/** What the code says where only its reader knows the answer. */
export const PLACEHOLDERS = { resourceGroup: "my-group", location: "westeurope", vnet: "my-vnet", pool: "my-pool-id" };

/** A new VNet takes just its subnets, so that the rest of the block stays free for others. */
export function newAddressSpace({ nodeSubnet, podSubnet }: Ranges): string {
  const blocks = distinct([nodeSubnet, podSubnet]).sort(compareCidrs);
  return `[${blocks.map(({ text }) => `"${text}"`).join(", ")}]`;
}
