import type { NetworkSecurityGroup } from "@cdktf/provider-azurerm/lib/network-security-group";
import type { PrivateEndpoint } from "@cdktf/provider-azurerm/lib/private-endpoint";
import type { RouteTable } from "@cdktf/provider-azurerm/lib/route-table";
import type { Subnet } from "@cdktf/provider-azurerm/lib/subnet";
import { Fn } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { addressAt } from "../../core/address/cidr";
import { cleanFlag, wrongType } from "../../synth/arguments";
import { spreadRanges } from "../emit/assigned-ranges";
import { childId } from "../emit/construct-ids";
import { declareSubnet } from "../emit/declare";
import { deployedPath } from "../emit/moves";
import type { NetworkRecord, SubnetRecord } from "../emit/records";
import { cleanChoice, cleanRange, cleanText, requireKind } from "../input/clean";
import type { ResourceName } from "../input/existing-resource";
import { isReserved } from "../wiring/attachments";
import { rangesOf, type SecurityRuleSpec } from "../wiring/declarations";
import { intendedRange, isDeferred } from "../wiring/known-values";
import type { RouteSpec } from "../wiring/routing-policy";
import { allowTo } from "./allow-to";
import { cleanRule } from "./declared-rule";
import { addPrivateEndpoint } from "./private-endpoint";
import {
  type AllowToOptions,
  type EndpointOptions,
  type InboundRuleOptions,
  type OutboundRuleOptions,
  type SubnetOptions,
  SubnetPurpose,
  type SubnetRouteOptions,
} from "./subnet-props";
import { cleanSubnetRoute } from "./subnet-routes";

/** A subnet of a network, whether the library creates it or it exists already. */
export abstract class ClusterSubnet extends Construct {
  /** Its short name, never an ID. */
  readonly name: string;
  /**
   * Its IPv4 range. With `addressCount` it is a token. In the library's rules that token covers every range that the subnet
   * has, and anywhere else Terraform fails once there is more than one.
   */
  readonly cidr: string;
  /** Its IPv6 range. */
  readonly ipv6Cidr?: string;
  /** The service that it is for. */
  readonly purpose?: SubnetPurpose;

  /** @internal */
  protected readonly _delegation: string | undefined;

  /** @internal */
  abstract readonly _record: SubnetRecord;

  protected constructor(scope: Construct, name: string, options: SubnetOptions) {
    const { cidr, ipv6Cidr, purpose, delegation } = cleanSubnet(name, options);
    super(scope, childId(name));
    this.name = name;
    this.cidr = cidr;
    this.ipv6Cidr = ipv6Cidr;
    this.purpose = purpose;
    this._delegation = delegation;
  }

  /** Its resource ID. */
  abstract get id(): string;

  /** The provider's resource, for every other setting. Throws for an existing subnet, and with `subnetsRequireNsg`. */
  abstract get resource(): Subnet;

  /** Its NSG, when the library creates one. */
  abstract get securityGroup(): NetworkSecurityGroup | undefined;

  /**
   * Its route table, when the library creates one, for settings other than routes. Read it after declaring the subnet's
   * clusters: if one of them gives the subnet another table afterwards, synth refuses any use of this one.
   */
  abstract get routeTable(): RouteTable | undefined;

  /** All of its ranges, for rules that you write yourself. With `addressCount` it is a token for the whole list. */
  get addressPrefixes(): string[] {
    return spreadRanges(rangesOf(this));
  }

  /** The address of Azure's router in this subnet: the network address + 1. */
  get gatewayAddress(): string {
    const range = intendedRange(this.cidr);
    return range ? addressAt(range, 1).text : Fn.cidrhost(this.cidr, 1);
  }

  /**
   * Lets traffic in through the subnet's NSG. AKS never opens that NSG, so a public load balancer service needs this.
   * @param name The name of the security rule.
   */
  allowInbound(name: string, options: InboundRuleOptions): void {
    this._addRule(cleanRule("Allow", "Inbound", name, options));
  }

  /**
   * Keeps traffic out. At a priority of 1100 or more, even a deny-all leaves clusters, their probes and gateways working.
   * The checks refuse one that earlier allows defeat.
   * @param name The name of the security rule.
   */
  denyInbound(name: string, options: InboundRuleOptions): void {
    this._addRule(cleanRule("Deny", "Inbound", name, options));
  }

  /**
   * Lets traffic out, ahead of a rule that denies it.
   * @param name The name of the security rule.
   */
  allowOutbound(name: string, options: OutboundRuleOptions): void {
    this._addRule(cleanRule("Allow", "Outbound", name, options));
  }

  /**
   * Keeps traffic in. At a priority of 1100 or more, even a deny-all leaves clusters their DNS, endpoints and egress.
   * The checks refuse one that earlier allows defeat.
   * @param name The name of the security rule.
   */
  denyOutbound(name: string, options: OutboundRuleOptions): void {
    this._addRule(cleanRule("Deny", "Outbound", name, options));
  }

  /**
   * Lets this subnet reach a destination. It opens the NSGs of both ends and the firewall between them, as far as the app owns
   * them, and synth fails if the traffic is still blocked.
   * @param name Unique among the subnet's flows.
   * @param destination A subnet, a network, a private endpoint, an address, a CIDR range or a host name.
   */
  allowTo(name: string, destination: IConstruct | string, options: AllowToOptions): void {
    const subnet = this._record;
    allowTo({ owner: this, network: subnet.network, from: { subnet } }, { name, destination, options });
  }

  /**
   * Adds a route to whichever table the subnet ends up with, so it applies to every subnet that shares that table. The
   * table's clusters wait for it. It never changes a subnet's table, so synth fails if the subnet ends up with none.
   * Throws for an existing subnet, and for a route that is a default route or diverts the VNet's own traffic.
   * @param name Unique in the network, though several subnets may add the same route under it.
   */
  addRoute(name: string, options: SubnetRouteOptions): void {
    this._addRoute(cleanSubnetRoute(name, options));
  }

  /**
   * Gives one of your services an address in this subnet, and a name that resolves to it.
   * @param name Unique among the network's endpoints.
   */
  addPrivateEndpoint(name: string, options: EndpointOptions): PrivateEndpoint {
    return addPrivateEndpoint(this._record, name, options);
  }

  /** @internal */
  protected abstract _addRule(rule: SecurityRuleSpec): void;

  /** @internal */
  protected abstract _addRoute(route: RouteSpec): void;

  /**
   * The name of its NSG, for configuration files such as `azure.json`.
   * @internal
   */
  abstract get _securityGroupName(): ResourceName | undefined;

  /** @internal */
  abstract get _routeTableName(): ResourceName | undefined;

  /** @internal */
  protected _declare(
    network: NetworkRecord,
    options: SubnetOptions,
    ownership: Pick<SubnetRecord, "existing" | "pooled" | "resources">,
  ): SubnetRecord {
    const { name, cidr, ipv6Cidr, purpose, _delegation: delegation } = this;
    const routed = cleanFlag("routed", options.routed);
    return declareSubnet({
      ...ownership,
      network,
      path: this.node.path,
      deployedPath: deployedPath(this),
      name,
      cidr,
      ipv6Cidr,
      routed,
      purpose,
      delegation,
    });
  }
}

function cleanSubnet(
  name: string,
  { cidr, ipv6Cidr, purpose, delegation }: SubnetOptions,
): SubnetOptions & { cidr: string } {
  const what = `Subnet "${name}":`;
  if (cleanChoice(`${what} purpose`, purpose, "SubnetPurpose", SubnetPurpose)) {
    if (delegation !== undefined) {
      throw new Error(`Subnet "${name}" has a purpose, which decides its delegation. Give purpose or delegation.`);
    }
    if (isReserved({ name })) {
      throw new Error(`Azure reserves the name "${name}" for another service than ${purpose}. Rename the subnet.`);
    }
  }
  return {
    cidr: cleanRange(`${what} cidr`, cidr),
    ipv6Cidr: ipv6Cidr === undefined ? undefined : cleanRange(`${what} ipv6Cidr`, ipv6Cidr),
    purpose,
    delegation: delegation === undefined ? undefined : cleanDelegation(`${what} delegation`, delegation),
  };
}

function cleanDelegation(what: string, given: string): string {
  const example = "Microsoft.Web/serverFarms";
  const service = cleanText(what, given, example);
  if (isDeferred(service) || /^[\w.]+\/[\w/]+$/.test(service)) return service;
  throw wrongType(what, service, `a service's resource type, such as "${example}"`);
}

export function requireSubnet(what: string, subnet: ClusterSubnet): ClusterSubnet {
  return requireKind(what, subnet, "gatewayAddress", "a subnet from network.addSubnet() or network.subnet()");
}
