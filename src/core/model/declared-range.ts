import type { Cidr } from "../address/cidr";
import type { Element } from "./resource";
import type { Value } from "./value";

/** Address space that a resource names outside any VNet, whether or not anything is connected to it yet. */
export interface DeclaredRange extends Element {
  readonly kind: "on-premises" | "vpn-clients" | "ipam-pool" | "allocated" | "route";
  readonly label: string;
  readonly range: Value<Cidr>;
}
