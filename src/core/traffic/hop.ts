import type { Cidr } from "../address/cidr";
import type { Firewall } from "../model/firewall";
import type { PrivateZone, Route, UserHop, Vnet } from "../model/network";
import type { Element } from "../model/resource";
import type { Direction, SecurityGroup, SecurityRule } from "../model/security";
import { ifKnown, type Unknown, type Value } from "../model/value";
import type { RuleInGroup } from "./firewall/rules";
import type { Packet } from "./packet";

export type HopKind =
  /** Something about an end, such as the address that pods leave with. */
  | "end"
  | "nsg"
  | "route"
  /** Whether a route's next hop is there, and within reach. */
  | "next-hop"
  /** A next hop that is no Azure Firewall in view. */
  | "appliance"
  | "peering"
  | "half-peering"
  /** Whether a peering takes traffic that its far side forwards. */
  | "forwarding"
  | "gateway"
  | "firewall"
  /** A firewall or appliance that only one direction passes. */
  | "one-way"
  /** The way out to the internet, and the way in from it. */
  | "exit"
  | "entry"
  /** A service's own firewall, or an API server's authorized ranges. */
  | "admission"
  | "name"
  | "dns-proxy"
  | "dns-loop";

/** What happens to a packet at one place. Its words are worked out only if someone reads them. */
export interface Step {
  readonly kind: HopKind;
  /** The resources that decide it, the most particular first. */
  readonly elements: readonly Element[];
  /** A sentence without its full stop. */
  readonly text: () => string;
  /** What would let the packet pass, as a clause without its full stop. */
  readonly fix?: (() => string) | undefined;
  /** Whether it blocks for want of something, such as a peering or a firewall rule, which another configuration could add. */
  readonly isLack?: boolean;
  /** Whether networks are known to work this way, although one source says that it stops the packet. */
  readonly seemsHarmless?: boolean;
  readonly vnet?: Vnet | undefined;
  readonly route?: TakenRoute | undefined;
  readonly nsg?: {
    readonly group: SecurityGroup;
    readonly rule: SecurityRule | undefined;
    readonly direction: Direction;
  };
  readonly inspection?: FirewallDecision;
  /** The zone that holds a private record for the name, when the lookup does not see it. */
  readonly missed?: MissedZone | undefined;
}

/** The route that Azure picks for a packet. */
export interface TakenRoute {
  readonly origin: "user" | "gateway" | "system";
  readonly hop: UserHop | "Peering" | "ServiceEndpoint";
  /** What it is a route for: a range, a service tag or a resource's address. */
  readonly target: string;
  readonly prefix?: Cidr;
  /** Set for a user's route. */
  readonly written?: Route;
}

/** What the rules in view of a firewall say of a packet. */
export interface FirewallDecision {
  /** Undefined when the rules are only presumed to be those of the appliance on the way. */
  readonly firewall: Firewall | undefined;
  /** Undefined when no rule matches, and the firewall denies the packet by default. */
  readonly by: RuleInGroup | undefined;
  readonly allowed: Value<boolean>;
  /** Set when the firewall has, or may have, rules that the configuration does not show. */
  readonly otherRules: Unknown | undefined;
}

export interface MissedZone {
  /** "system" is the zone that AKS makes for a private cluster. */
  readonly zone: PrivateZone | "system";
  /** The VNet whose links the lookup sees. Undefined when it happens on a server in no VNet of the configuration. */
  readonly vnet: Vnet | undefined;
}

export type Outcome = "passed" | "blocked" | "unknown";

export interface Hop extends Step {
  readonly outcome: Outcome;
  /** For an unknown hop, the outcome that what is in view points to, if it points to one. */
  readonly leaning?: "passed" | "blocked" | undefined;
  /** For an unknown hop, the value that would settle it. There is none where no configuration could. */
  readonly cause?: Unknown | undefined;
  /** Whether it is unknown only because it turns on which address some party gets. */
  readonly isByChance?: boolean;
  readonly packet: Packet;
}

export function describeRoute({ origin, hop, target, written }: TakenRoute): string {
  if (!written) return `the ${origin} route ${target} -> ${hop}`;
  const appliance = ifKnown(written.appliance);
  return `route "${written.label}" (${target} -> ${hop}${appliance ? ` ${appliance.text}` : ""})`;
}
