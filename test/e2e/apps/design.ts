import type { Environment } from "../support/command-runner";
import type { NodePoolOptions, SystemPoolOptions } from "../../../src";

export const DESIGNED_APP = "test/e2e/apps/designed.ts";

export interface PoolDesign extends Omit<NodePoolOptions, "subnet" | "podSubnet"> {
  readonly name: string;
  readonly windows?: boolean;
  readonly subnet?: string;
}

/** A network and its cluster as plain data, so that a test can hand one app a different version on each run. */
export interface Design {
  readonly addressSpace: string[];
  /** Ranges by name. The cluster is in `nodes`. */
  readonly subnets: Record<string, string>;
  readonly dnsServers?: string[];
  readonly egress: "loadBalancer" | "natGateway" | "firewall";
  /** Whether traffic within the VNet goes through the firewall too. */
  readonly inspectVnet?: boolean;
  /** A hub to peer with, in the same subscription. */
  readonly hub?: { readonly vnetId: string; readonly addressSpace: string[] };
  readonly name?: string;
  /** The pod range of an overlay. */
  readonly overlay?: string;
  readonly cilium?: boolean;
  readonly serviceCidr?: string;
  readonly networkPolicy?: "azure" | "calico" | "cilium";
  readonly privateApiServer?: boolean;
  readonly authorizedRanges?: string[];
  readonly windowsAdmin?: { readonly username: string; readonly password: string };
  readonly tags?: Record<string, string>;
  readonly systemPool?: Omit<SystemPoolOptions, "subnet" | "podSubnet">;
  readonly pools: PoolDesign[];
}

/** The environment that makes the app build this design. */
export function environmentFor(design: Design): Environment {
  return { DESIGN: JSON.stringify(design) };
}
