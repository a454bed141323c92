import type { TerraformProvider } from "cdktf";
import type { GatewayType } from "../network/props";

/** The tier of an Azure Firewall. Basic is left out, since it has no DNS proxy. */
export enum FirewallTier {
  /** Rules for addresses and names. */
  STANDARD = "Standard",
  /** Also TLS inspection and intrusion detection. */
  PREMIUM = "Premium",
}

/** A hub's Azure Firewall. */
export interface FirewallOptions {
  /** The range of `AzureFirewallSubnet`: a /26 or larger. */
  readonly cidr: string;
  /**
   * The tier of the firewall and of its policy. A change replaces the policy.
   * @default FirewallTier.STANDARD
   */
  readonly tier?: FirewallTier;
  /**
   * How many public addresses it has, from 1 to 250. Each gives 2,496 ports to each of its instances.
   * @default 1
   */
  readonly addressCount?: number;
  /**
   * The availability zones of the firewall and its addresses. A change replaces them.
   * @default - none, which every region takes
   */
  readonly zones?: string[];
}

/** A private resolver in the hub. */
export interface DnsForwardingOptions {
  /** The range of the subnet that takes queries, from the spokes and from on-premises: a /28 to a /24. */
  readonly inboundCidr: string;
  /** The range of the subnet that forwarded queries leave from: a /28 to a /24. */
  readonly outboundCidr: string;
  /** The addresses of the servers of each domain, as in `{ "corp.example": ["192.168.0.10"] }`. */
  readonly domains: Record<string, string[]>;
}

/** Props for `HubVnet`. */
export interface HubVnetProps {
  /** The resource group of the hub's resources, its private zones among them. */
  readonly resourceGroupName: string;
  /** The Azure region. */
  readonly location: string;
  /** The VNet's address space. */
  readonly addressSpace: string[];
  /**
   * The VNet's name, which also starts the names of the hub's other resources.
   * @default - the construct id
   */
  readonly name?: string;
  /**
   * An Azure Firewall, which the spokes send their egress, their DNS queries and their traffic to each other through.
   * @default - none; each spoke keeps its own egress
   */
  readonly firewall?: FirewallOptions;
  /**
   * The range of `GatewaySubnet`: a /27 or larger. Create the gateway yourself, and pass it to `useGateway`.
   * @default - no gateway
   */
  readonly gatewayCidr?: string;
  /**
   * The ranges that the gateway leads to.
   * @default - none declared
   */
  readonly onPremisesRanges?: string[];
  /**
   * The kind of that gateway.
   * @default GatewayType.VPN
   */
  readonly gatewayType?: GatewayType;
  /**
   * A private resolver, which forwards some domains to your own servers and answers their queries for the hub's zones.
   * @default - none
   */
  readonly dnsForwarding?: DnsForwardingOptions;
  /**
   * The range of `AzureBastionSubnet`: a /26 or larger. It gets the NSG that Azure demands. Create the host yourself.
   * @default - no Bastion subnet
   */
  readonly bastionCidr?: string;
  /**
   * Turns off Azure's default outbound access on the subnets that you add to the hub. Each spoke chooses for itself.
   * @default false
   */
  readonly privateSubnets?: boolean;
  /**
   * Tags for everything that the hub creates.
   * @default - no tags
   */
  readonly tags?: Record<string, string>;
  /**
   * Tags for the private DNS zones and their links, which take at most 15.
   * @default - `tags`
   */
  readonly zoneTags?: Record<string, string>;
  /**
   * The provider for the hub's resources. A spoke's stack needs one with the same `subscriptionId` or alias.
   * @default - the stack's default azurerm provider
   */
  readonly provider?: TerraformProvider;
  /**
   * The construct's path below its stack when it was first deployed, such as `"hub"`. Set it when you rename or wrap the
   * construct, and its resources keep their Terraform addresses and Azure names. Keep it for as long as they exist.
   * @default - it has not moved
   */
  readonly movedFrom?: string;
}
