import type { Firewall } from "@cdktf/provider-azurerm/lib/firewall";
import type { FirewallPolicy } from "@cdktf/provider-azurerm/lib/firewall-policy";
import type { FirewallPolicyRuleCollectionGroup } from "@cdktf/provider-azurerm/lib/firewall-policy-rule-collection-group";
import type { NetworkSecurityGroup } from "@cdktf/provider-azurerm/lib/network-security-group";
import type { PrivateDnsResolver } from "@cdktf/provider-azurerm/lib/private-dns-resolver";
import type { PrivateDnsResolverDnsForwardingRuleset } from "@cdktf/provider-azurerm/lib/private-dns-resolver-dns-forwarding-ruleset";
import type { PublicIp } from "@cdktf/provider-azurerm/lib/public-ip";
import type { RouteTable } from "@cdktf/provider-azurerm/lib/route-table";
import type { VirtualNetworkGateway } from "@cdktf/provider-azurerm/lib/virtual-network-gateway";
import { Lazy, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { wrongType } from "../../synth/arguments";
import { Hub } from "../emit/hub";
import { HubFirewall } from "../emit/hub-firewall";
import { HubResolver, type ResolverSettings } from "../emit/hub-resolver";
import { orderAfter } from "../emit/order-after";
import { attachOwnTable, secureBastion } from "../emit/reserved-subnets";
import type { ClusterSubnet } from "../network/cluster-subnet";
import { addOnRulesOf } from "../network/declared-hub";
import { Egress } from "../network/egress";
import { HybridClusterVnet } from "../network/hybrid-cluster-vnet";
import type { HybridClusterVnetProps, IHubVnet } from "../network/props";
import type { SubnetOptions } from "../network/subnet-props";
import { sharesEgress } from "../wiring/attachments";
import { TO_INTERNET } from "../wiring/routing-policy";
import { cleanHubSettings, type HubSettings } from "./hub-settings";
import type { HubVnetProps } from "./props";

const RESOLVERS = "Microsoft.Network/dnsResolvers";

/** The hub of a hub-and-spoke network: its firewall, DNS and private zones, and the subnets of its gateway and Bastion. */
export class HubVnet extends HybridClusterVnet implements IHubVnet {
  /** The subnet for your gateway, from `gatewayCidr`. */
  readonly gatewaySubnet?: ClusterSubnet;
  /** The subnet for your Bastion host, from `bastionCidr`. */
  readonly bastionSubnet?: ClusterSubnet;
  /** That subnet's NSG. */
  readonly bastionSecurityGroup?: NetworkSecurityGroup;

  private readonly hub: Hub;

  /** Creates the VNet and the parts that the props ask for, and attaches the checks to its stack. */
  constructor(scope: Construct, id: string, props: HubVnetProps) {
    const settings = cleanHubSettings(props);
    // The VNet's egress needs the firewall's addresses, and the firewall needs the VNet.
    const addresses: string[] = [];
    super(scope, id, networkProps(settings, addresses));
    const { gatewayCidr, bastionCidr, onPremisesRanges } = settings;
    const resolver = settings.resolver && this.createResolver(settings.resolver);
    const firewall = this.createFirewall(settings, resolver);
    addresses.push(...(firewall?.publicAddresses ?? []));

    this.gatewaySubnet =
      gatewayCidr === undefined ? undefined : super.addSubnet("GatewaySubnet", { cidr: gatewayCidr });
    this.bastionSubnet =
      bastionCidr === undefined ? undefined : super.addSubnet("AzureBastionSubnet", { cidr: bastionCidr });
    this.bastionSecurityGroup =
      this.bastionSubnet && secureBastion(this.bastionSubnet, this.bastionSubnet._record).resource;
    const gatewayTable =
      firewall && this.gatewaySubnet && attachOwnTable(this.gatewaySubnet, this.gatewaySubnet._record, "gateway");

    const record = this._record;
    const { gatewayType } = settings.props;
    this.hub = new Hub(record, {
      firewall,
      resolver,
      gatewayTable,
      hasGatewaySubnet: gatewayCidr !== undefined,
      onPremisesRanges,
      gatewayType,
    });
    record.estate = { hub: this.hub, networks: [record] };
    const needs = { divertedServers: [], addOnRules: () => addOnRulesOf(record) };
    record.firewall = this.hub.groupFor(
      { ...record, ...needs },
      new Construct(this, "@own-rules"),
      record.placement.provider,
    );
  }

  /** The firewall's resource. */
  get firewall(): Firewall | undefined {
    return this.hub.parts.firewall?.resource;
  }

  /** Its policy. Groups of your own take a priority from 100 to 999, and so come before the library's. */
  get firewallPolicy(): FirewallPolicy | undefined {
    return this.hub.parts.firewall?.policy;
  }

  /** Its private address, which is the first usable one of its subnet. */
  get firewallAddress(): string | undefined {
    return this.hub.parts.firewall?.settings.privateAddress;
  }

  /** Its public addresses, which all the spokes' traffic leaves from. */
  get firewallPublicIps(): PublicIp[] {
    return [...(this.hub.parts.firewall?.publicIps ?? [])];
  }

  /** The groups of rules that the library has added to the policy so far. */
  get firewallRuleGroups(): FirewallPolicyRuleCollectionGroup[] {
    return this.hub.parts.firewall?.ruleGroups ?? [];
  }

  /** The table that sends traffic from on-premises through the firewall. */
  get gatewayRouteTable(): RouteTable | undefined {
    return this.hub.parts.gatewayTable?.table.resource;
  }

  /** The private resolver of `dnsForwarding`. */
  get dnsResolver(): PrivateDnsResolver | undefined {
    return this.hub.parts.resolver?.resource;
  }

  /** Its forwarding ruleset. */
  get dnsRuleset(): PrivateDnsResolverDnsForwardingRuleset | undefined {
    return this.hub.parts.resolver?.ruleset;
  }

  /** Where servers on-premises forward the queries for the hub's zones. */
  get dnsInboundAddress(): string | undefined {
    return this.hub.parts.resolver?.settings.inboundAddress;
  }

  /**
   * Tells the hub of its gateway. Every spoke then uses the gateway, and its peerings wait for it.
   * @param gateway In the hub's stack, and in `gatewaySubnet`.
   */
  useGateway(gateway: VirtualNetworkGateway): void {
    const { path } = this.node;
    if (
      (gateway as Partial<VirtualNetworkGateway> | undefined)?.terraformResourceType !==
      "azurerm_virtual_network_gateway"
    ) {
      throw wrongType("The gateway", gateway, "a VirtualNetworkGateway");
    }
    if (!this.gatewaySubnet) throw new Error(`${path} has no subnet for a gateway. Give it a gatewayCidr.`);
    if (gateway.cdktfStack !== TerraformStack.of(this)) {
      throw new Error(
        `${gateway.node.path} is outside the stack of ${path}, so spokes could not wait for it. Create it in that stack.`,
      );
    }
    this.hub.useGateway(gateway);
  }

  /**
   * Creates a subnet, with an NSG. Its egress, and its traffic with on-premises, pass the firewall.
   * @param name Its name in Azure.
   */
  override addSubnet(name: string, options: SubnetOptions): ClusterSubnet {
    const subnet = super.addSubnet(name, options);
    if (sharesEgress(subnet._record)) this.hub.routeBack(subnet, this._record.placement.provider, subnet, subnet.cidr);
    return subnet;
  }

  /**
   * Half of a hub would take in the subnets of its services.
   * @internal
   */
  protected override _defaultSubnet(): ClusterSubnet {
    throw new Error(
      `${this.node.path} is a hub, and has no default subnet for nodes. Add one with addSubnet(), and give it as subnet.`,
    );
  }

  private createResolver(settings: ResolverSettings): HubResolver {
    // Queries to and from on-premises take the gateway directly, both ways.
    const delegated = (name: string, cidr: string): ClusterSubnet =>
      super.addSubnet(name, { cidr, delegation: RESOLVERS, routed: false });
    const [inbound, outbound] = [
      delegated("dns-inbound", settings.inboundCidr),
      delegated("dns-outbound", settings.outboundCidr),
    ];
    return new HubResolver(inbound._record, outbound._record, settings);
  }

  private createFirewall(
    { firewall, gatewayCidr }: HubSettings,
    resolver: HubResolver | undefined,
  ): HubFirewall | undefined {
    if (!firewall) return undefined;
    const subnet = super.addSubnet("AzureFirewallSubnet", { cidr: firewall.cidr });
    // A default route that the gateway learns would cut the firewall off from Azure.
    const own = gatewayCidr === undefined ? undefined : attachOwnTable(subnet, subnet._record, "firewall");
    own?.table.routes.set([TO_INTERNET]);
    if (own) orderAfter(own.association, () => own.table.routes.children());
    const dns = resolver && { servers: [resolver.settings.inboundAddress], resources: () => [resolver.inbound] };
    return new HubFirewall(subnet._record, firewall, dns, () => (own ? [own.association] : []));
  }
}

function networkProps({ props, firewall }: HubSettings, addresses: readonly string[]): HybridClusterVnetProps {
  const { resourceGroupName, location, addressSpace, name, tags, zoneTags, provider, movedFrom } = props;
  const { onPremisesRanges, gatewayType, privateSubnets } = props;
  const identity = { resourceGroupName, location, name, tags, zoneTags, provider, movedFrom };
  const publicAddresses = Array.from({ length: firewall?.addressCount ?? 0 }, (_, at) =>
    Lazy.stringValue({ produce: () => addresses[at] }),
  );
  const egress = firewall && Egress.virtualAppliance(firewall.privateAddress, { publicAddresses });
  const dnsServers = firewall && [firewall.privateAddress];
  return { ...identity, addressSpace, onPremisesRanges, gatewayType, privateSubnets, egress, dnsServers };
}
