import type { Cidr } from "../address/cidr";
import { distinct } from "../common/lists";
import type { Child, Resource } from "./resource";
import type { ServiceTag } from "./service-tag";
import { Unknown, type Value, type Values } from "./value";

export type Direction = "Inbound" | "Outbound";

/** A range, a service tag or `*`. */
export type AddressPattern = Cidr | ServiceTag;

/** The addresses of an application security group's members, which a rule names in place of a range. */
export class MembersOf extends Unknown {
  constructor(
    /** The group's ID, in lower case. */
    readonly group: string,
    path: string,
  ) {
    super(path, "The members of an application security group are not known");
  }
}

/** The ranges that an IPAM pool assigns to a subnet or a VNet. Their digits are unknown, but not who is in them. */
export class AssignedTo extends Unknown {
  constructor(
    /** The path of the subnet or VNet. */
    readonly owner: string,
    { path, explanation, gaps }: Unknown,
  ) {
    super(path, explanation, false, gaps);
  }
}

export const LOWEST_PRIORITY = 100;
export const HIGHEST_PORT = 65535;

/** The protocols of an NSG rule, as the provider spells them. */
export const RULE_PROTOCOLS = ["Tcp", "Udp", "Icmp", "Esp", "Ah", "*"];

export interface PortRange {
  readonly from: number;
  readonly to: number;
}

/** What a rule of an NSG or of a firewall matches. An address of `*` is held as a service tag named `*`. */
export interface TrafficMatch {
  /** Lower case; `*` matches any. */
  readonly protocols: Values<string>;
  readonly sources: Values<AddressPattern>;
  readonly destinations: Values<AddressPattern>;
  readonly ports: Values<PortRange>;
}

export interface SecurityRule extends Child, TrafficMatch {
  readonly priority: Value<number>;
  readonly direction: Value<Direction>;
  readonly allows: Value<boolean>;
  readonly sourcePorts: Values<PortRange>;
}

export interface SecurityGroup extends Resource {
  readonly rules: SecurityRule[];
  hasInlineRules: Value<boolean>;
}

export function isEveryPort({ from, to }: PortRange): boolean {
  return from <= 1 && to === HIGHEST_PORT;
}

/** Splits `range` wherever one of `cuts` begins or ends, and gives the first port of each part. */
export function firstPortsOfParts(range: PortRange, cuts: readonly PortRange[]): number[] {
  const edges = cuts.flatMap(({ from, to }) => [from, to + 1]);
  return distinct([range.from, ...edges.filter((port) => range.from < port && port <= range.to)]);
}

export function parsePortRange(text: string): PortRange | undefined {
  if (text === "*") return { from: 0, to: HIGHEST_PORT };
  const [, from, to = from] = /^(\d+)(?:\s*-\s*(\d+))?$/.exec(text) ?? [];
  return from === undefined ? undefined : { from: Number(from), to: Number(to) };
}
