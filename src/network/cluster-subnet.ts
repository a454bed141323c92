import type { NetworkSecurityGroup } from "@cdktf/provider-azurerm/lib/network-security-group";
import type { RouteTable } from "@cdktf/provider-azurerm/lib/route-table";
import type { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { Fn } from "cdktf";
import { Construct } from "constructs";
import { addressAt } from "../address/cidr";
import { cleanRange } from "./input";
import { intendedRange } from "./known-values";
import { childId } from "./naming";
import type { InboundRuleOptions, SubnetOptions } from "./props";

/** A subnet of a network, whether the library creates it or it exists already. */
export abstract class ClusterSubnet extends Construct {
  /** Its short name, never an ID. */
  readonly name: string;
  /** Its IPv4 range. */
  readonly cidr: string;
  /** Its IPv6 range. */
  readonly ipv6Cidr?: string;

  protected constructor(scope: Construct, name: string, options: SubnetOptions) {
    super(scope, childId(name));
    const what = `Subnet "${name}":`;
    this.name = name;
    this.cidr = cleanRange(`${what} cidr`, options.cidr);
    this.ipv6Cidr = options.ipv6Cidr === undefined ? undefined : cleanRange(`${what} ipv6Cidr`, options.ipv6Cidr);
  }

  /** Its resource ID. */
  abstract get id(): string;

  /** The provider's resource, for every other setting. Throws for an existing subnet. */
  abstract get resource(): Subnet;

  /** Its NSG, when the library creates one. */
  abstract get securityGroup(): NetworkSecurityGroup | undefined;

  /** Its route table, when the library creates one. Read it after the subnet's clusters are declared. */
  abstract get routeTable(): RouteTable | undefined;

  /** The address of Azure's router in this subnet: the network address + 1. */
  get gatewayAddress(): string {
    const range = intendedRange(this.cidr);
    return range ? addressAt(range, 1).text : Fn.cidrhost(this.cidr, 1);
  }

  /**
   * Lets traffic in through the subnet's NSG. AKS never opens that NSG, so a public load balancer service needs this.
   * @param name The name of the security rule.
   */
  abstract allowInbound(name: string, options: InboundRuleOptions): void;
}
