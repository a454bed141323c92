import { VirtualNetworkPeering } from "@cdktf/provider-azurerm/lib/virtual-network-peering";
import { Fn, type TerraformResource, TerraformStack, Token } from "cdktf";
import { Construct } from "constructs";
import { declareFact } from "../checks/facts";
import { FirewallRules } from "./firewall-rules";
import { existingResource } from "./existing-resource";
import { providerIn } from "./input";
import { azureName, type Placement } from "./naming";
import type { HubOptions } from "./props";

const DEFAULT_FIREWALL_PRIORITY = 1000;

export interface Spoke {
  readonly id: string;
  readonly name: string;
  readonly nameReference: string;
  readonly addressSpace: string[];
  readonly placement: Placement;
  /** The DNS servers whose queries pass the firewall. */
  readonly divertedServers: readonly string[];
}

/** A spoke's peerings with its hub, and its rules in the hub's firewall. */
export class HubLink extends Construct {
  readonly vnetId: string;
  readonly firewall: FirewallRules | undefined;
  private readonly peerings: VirtualNetworkPeering[];

  constructor(scope: Construct, spoke: Spoke, options: HubOptions) {
    super(scope, "@hub");
    const hub = existingResource("hub.vnetId", "vnet", options.vnetId);
    const { gatewayTransit = false } = options;
    const provider = providerIn(this, "hub.provider", options.provider);
    this.vnetId = hub.id;
    declareFact(this, "declared_network", { id: hub.id, address_space: options.addressSpace });

    // The hub holds one of these for each spoke, and spokes in different stacks often share a name.
    const nameInHub = azureName(80, TerraformStack.of(this).node.id, spoke.name);
    const fromHub =
      provider &&
      new VirtualNetworkPeering(this, "from-hub", {
        provider,
        name: nameInHub,
        resourceGroupName: hub.resourceGroupName,
        virtualNetworkName: hub.name,
        remoteVirtualNetworkId: spoke.id,
        allowForwardedTraffic: true,
        allowGatewayTransit: gatewayTransit,
        // A peering does not learn of a changed address space until it is synced.
        triggers: { remote_address_space: joined(spoke.addressSpace) },
      });
    const toHub = new VirtualNetworkPeering(this, "to-hub", {
      provider: spoke.placement.provider,
      name: "hub",
      resourceGroupName: spoke.placement.resourceGroupName,
      virtualNetworkName: spoke.nameReference,
      remoteVirtualNetworkId: hub.id,
      allowForwardedTraffic: true,
      useRemoteGateways: gatewayTransit,
      triggers: { remote_address_space: joined(options.addressSpace) },
      // Azure refuses the use of a gateway that the other side has not offered.
      dependsOn: gatewayTransit && fromHub ? [fromHub] : undefined,
    });
    this.peerings = fromHub ? [toHub, fromHub] : [toHub];

    if (options.firewallPolicyId === undefined) return;
    const firewallPolicyId = existingResource("hub.firewallPolicyId", "firewallPolicy", options.firewallPolicyId).id;
    const priority = options.firewallPriority ?? DEFAULT_FIREWALL_PRIORITY;
    const config = { provider: provider ?? spoke.placement.provider, name: nameInHub, firewallPolicyId, priority };
    this.firewall = new FirewallRules(this, config, spoke.divertedServers);
  }

  get prerequisites(): TerraformResource[] {
    return this.firewall?.resource ? [...this.peerings, this.firewall.resource] : this.peerings;
  }
}

function joined(ranges: string[]): string {
  return Token.isUnresolved(ranges) ? Fn.join(",", ranges) : ranges.join(",");
}
