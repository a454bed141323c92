import type { NatGateway } from "@cdktf/provider-azurerm/lib/nat-gateway";
import { VirtualNetwork } from "@cdktf/provider-azurerm/lib/virtual-network";
import { Fn, Token } from "cdktf";
import type { Construct } from "constructs";
import { blockAround } from "../../core/address/cidr";
import { OWN_RESOURCE } from "../emit/construct-ids";
import { formerId } from "../emit/moves";
import { NatEgress } from "../emit/nat-egress";
import type { NetworkRecord } from "../emit/records";
import { reference } from "../emit/reference";
import { RouteTables } from "../emit/route-tables";
import { cleanAddress, cleanList, cleanMap, cleanScopeAndId, cleanText, providerIn } from "../input/clean";
import { azureName } from "../wiring/azure-name";
import { intendedRange } from "../wiring/known-values";
import { cleanNetworkProps, ClusterNetwork, DEFAULT_SUBNET } from "./cluster-network";
import type { ClusterSubnet } from "./cluster-subnet";
import { cleanHub } from "./declared-hub";
import { hasGateway, routingPolicy } from "./declared-routing";
import { ExistingVnet } from "./existing-vnet";
import { noteCreatedNetwork } from "./hub-agreement";
import { vnetRangesFromPool } from "./ipam-pool";
import { VNET_KEYS } from "./prop-keys";
import type { ExistingVnetProps, HybridClusterVnetProps } from "./props";
import { estateOf, linkToHub, withHubProps } from "./spoke-of-hub";

/** A VNet for Linux and Windows clusters, with its subnets, NSGs, routes, egress and link to a hub. */
export class HybridClusterVnet extends ClusterNetwork {
  /** Uses a VNet that someone else owns, in any resource group, and changes nothing in it unasked. */
  static fromExisting(scope: Construct, id: string, props: ExistingVnetProps): ClusterNetwork {
    return new ExistingVnet(scope, id, props);
  }

  /** The provider's resource, for every other setting. The checks see what you change on it. */
  readonly resource: VirtualNetwork;

  /** @internal */
  override readonly _record: NetworkRecord;

  /** Creates the VNet, and attaches the checks to its stack. */
  constructor(scope: Construct, id: string, props: HybridClusterVnetProps) {
    props = cleanNetworkProps(props, VNET_KEYS);
    const assigned = vnetRangesFromPool(props);
    const estate = estateOf(cleanScopeAndId(scope, id)[0], props);
    if (estate) props = withHubProps(props, estate);
    const link = estate && linkToHub(scope, estate);
    // The base class refuses an empty address space.
    super(scope, id, { ...props, addressSpace: assigned?.list ?? props.addressSpace ?? [] });
    const name =
      props.name === undefined ? azureName(64, formerId(this) ?? id) : cleanText("name", props.name, "spoke");
    const resourceGroupName = cleanText("resourceGroupName", props.resourceGroupName, "network");
    const placement = {
      location: this.location,
      resourceGroupName,
      tags: cleanMap("tags", props.tags),
      provider: providerIn(this, "provider", props.provider),
    };
    const dnsServers = cleanList("dnsServers", props.dnsServers, cleanAddress);
    const { addressSpace } = this;
    this.resource = new VirtualNetwork(this, OWN_RESOURCE, {
      ...placement,
      name,
      ...(assigned ? { ipAddressPool: [assigned.request] } : { addressSpace: [...addressSpace] }),
      // Always set: when it is omitted the provider keeps whatever Azure has, so removing a server would do nothing.
      dnsServers,
    });
    assigned?.readFrom(this, this.resource);
    const hub = link ?? cleanHub(this, props);
    const routing = routingPolicy(props, this.egress, dnsServers);
    const tables = new RouteTables(this, name, placement, routing);
    // Declared routes get their table before any subnet takes it.
    tables.emit([]);
    const own = {
      id: reference(this.resource, "id"),
      name,
      nameReference: reference(this.resource, "name"),
      placement,
      pool: assigned?.request,
      dnsServers,
      routing,
      hasRoutes: routing.routes.length > 0,
      hasExistingTable: false,
      tables,
      nat: this.egress._nat && new NatEgress(this, name, placement, this.egress._nat),
    };
    this._record = this._completeRecord(own, props, routing, hub);
    // A HubVnet's gateway shows in the peerings, once the hub is told of it.
    this._declare(props, { has_gateway: !estate && hasGateway(props) });
    noteCreatedNetwork(this._record);
    if (estate) {
      this._record.estate = estate;
      estate.networks.push(this._record);
    }
  }

  /** The VNet's resource ID. */
  override get id(): string {
    return this._record.id;
  }

  /** The NAT gateway of `Egress.natGateway()`. */
  get natGateway(): NatGateway | undefined {
    return this._record.nat?.resource;
  }

  /** The first public address of that NAT gateway. */
  get natGatewayAddress(): string | undefined {
    return this.natGatewayAddresses[0];
  }

  /** All its public addresses, for other systems' allow lists. */
  get natGatewayAddresses(): string[] {
    return [...(this._record.nat?.publicAddresses ?? [])];
  }

  /**
   * The lower half of the first IPv4 prefix. Half of a pool's count would resize the subnet whenever the VNet grew.
   * @internal
   */
  protected override _defaultSubnet(): ClusterSubnet {
    if (this._record.pool) {
      throw new Error(
        `${this.node.path} takes its addresses from an IPAM pool, so it has no default subnet for nodes. Call addSubnet("${DEFAULT_SUBNET}", { addressCount }) before adding a cluster.`,
      );
    }
    const first = Token.isUnresolved(this.addressSpace)
      ? Token.asString(Fn.element(this.addressSpace, 0))
      : this.addressSpace.find((prefix) => intendedRange(prefix)?.family !== 6);
    if (first === undefined)
      throw new Error(`${this.node.path} has no IPv4 prefix for its nodes. Add one to addressSpace.`);
    const range = intendedRange(first);
    const cidr = range ? blockAround(4, range.first, Math.min(32, range.prefix + 1)).text : Fn.cidrsubnet(first, 1, 0);
    return this.addSubnet(DEFAULT_SUBNET, { cidr });
  }
}
