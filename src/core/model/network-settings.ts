import { ifKnown, type Value, type Values } from "./value";

/** Whether the subnet's NSG, user-defined routes, both or neither apply to the private endpoints in the subnet. */
export type EndpointPolicies = "Disabled" | "Enabled" | "NetworkSecurityGroupEnabled" | "RouteTableEnabled";

/** A request for addresses from an IPAM pool. */
export interface PoolRequest {
  /** Equal for requests to one pool. */
  readonly pool: string;
  /** The pool's ID as it is written. Its unknown parts are symbols. */
  readonly poolId: string;
  readonly family: Value<4 | 6>;
  readonly addresses: Value<number>;
}

/** Where a VNet or subnet that the app creates takes its addresses from. */
export interface Allocation {
  readonly hasRanges: Value<boolean>;
  readonly requests: Values<PoolRequest>;
}

export interface SubnetSettings {
  readonly serviceEndpoints: Values<string>;
  /** Whether a service endpoint policy limits which storage accounts it may reach. */
  readonly limitsStorage?: boolean;
  readonly endpointPolicies: Value<EndpointPolicies>;
  /** Whether network policies apply to Private Link services, which is a setting apart from that of endpoints. */
  readonly linkServicePolicies: Value<boolean>;
  /** False for a private subnet. */
  readonly defaultOutbound: Value<boolean>;
  readonly allocation?: Allocation;
}

export interface VnetSettings {
  readonly encrypted: Value<boolean>;
  readonly allocation?: Allocation;
}

interface Allocated {
  readonly settings: { readonly allocation?: Allocation };
}

export function isPooled({ settings: { allocation } }: Allocated): boolean {
  return allocation?.hasRanges === false && allocation.requests.length > 0;
}

/** The count of a VNet or subnet that takes all its addresses from one pool. */
export function requestedAddresses(owner: Allocated): number | undefined {
  const [request, second] = isPooled(owner) ? owner.settings.allocation!.requests : [];
  return second ? undefined : ifKnown(ifKnown(request)?.addresses);
}

/** The size of the smallest range that holds this many addresses. */
export function wholeBlock(addresses: number): number {
  return 2 ** Math.ceil(Math.log2(addresses));
}
