import type { PrivateDnsZone } from "@cdktf/provider-azurerm/lib/private-dns-zone";
import type { PrivateDnsZoneVirtualNetworkLink } from "@cdktf/provider-azurerm/lib/private-dns-zone-virtual-network-link";
import { Lazy, type TerraformProvider, type TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { type Forms, linkedZoneForms } from "../../core/model/azurerm-majors";
import { existingResource, type ExistingResource } from "../input/existing-resource";
import { azureName, shortHash } from "../wiring/azure-name";
import { isDeferred } from "../wiring/known-values";
import { OWN_RESOURCE } from "./construct-ids";
import { mergeDuplicates } from "./duplicates";
import { ignoreChanges } from "./lifecycle";
import { createForMajor } from "./major-forms";
import { deployedPath } from "./moves";
import { onDemand } from "./on-demand";
import type { Placement } from "./placement";
import { emittedResource, reference } from "./reference";
import { declareZoneUse, hasOutsideResolver, type ResolvingNetwork } from "./resolver-links";
import { centralLinkConflict, zoneConflict } from "./sharing-conflicts";

interface CentralZone {
  readonly id: string;
  /** The name of its link to the resolvers' VNet. */
  readonly linkName: string;
}

interface CreatedZone {
  readonly name: string;
  readonly networkId: string;
  readonly forApiServer: boolean;
  /**
   * Set when each cluster of a network has its own construct for the zone. They all give the same path, after which the
   * shared Terraform address is named.
   */
  readonly sharedPath?: string | undefined;
}

/** What a cluster or an endpoint needs of its zone. */
export interface ZoneInUse {
  readonly id: string;
  readonly links: readonly TerraformResource[];
}

/**
 * A private DNS zone that the library creates, or a central one that exists already, with the links that the library
 * adds to it.
 */
export class LinkedZone extends Construct {
  readonly id: string;
  private readonly linksByVnet = new Map<string, PrivateDnsZoneVirtualNetworkLink>();
  private readonly resource?: PrivateDnsZone;
  private readonly linkTarget: Forms;
  private readonly placement: Placement;

  /** @param owner The cluster, endpoint or network that it is made for. */
  constructor(
    private readonly owner: Construct,
    { scope, id, placement }: { readonly scope: Construct; readonly id: string; readonly placement: Placement },
    private readonly zone: CentralZone | CreatedZone,
  ) {
    super(scope, id);
    this.placement = placement;
    if ("id" in zone) {
      const central = existingResource("privateDnsZoneId", "privateZone", zone.id);
      this.id = central.id;
      this.linkTarget = linkedZoneForms({ ...central, id: asAzureSpellsIt(central) });
    } else {
      const { provider, resourceGroupName, tags } = placement;
      const config = { provider, resourceGroupName, tags, name: zone.name };
      const resource = mergeDuplicates(new onDemand.PrivateDnsZone(this, OWN_RESOURCE, config), {
        user: owner.node.path,
        identity: ({ nameInput }) => [nameInput, zone.networkId],
        id: () => this.id,
        sharedPath: zone.sharedPath,
        conflict: (sharers) => zoneConflict(sharers, zone.forApiServer),
      });
      this.resource = resource;
      this.id = reference(resource, "id");
      this.linkTarget = linkedZoneForms({
        id: this.id,
        name: reference(resource, "name"),
        resourceGroupName: Lazy.stringValue({ produce: () => emittedResource(resource).resourceGroupNameInput }),
      });
    }
  }

  get links(): PrivateDnsZoneVirtualNetworkLink[] {
    return [...this.linksByVnet.values()];
  }

  /**
   * Adds the links that a cluster or endpoint needs. A created zone is linked to the network, and to the VNet of DNS
   * servers that lie outside it. A central zone is linked only where the user says.
   */
  addLinksFor(user: Construct, network: ResolvingNetwork, given: string | undefined): this {
    const { zone } = this;
    let resolverVnetId = given;
    if (!("id" in zone)) {
      // Left to AKS, this link would be unknown to Terraform, and would block the zone's deletion.
      this.link("network", "network", network.id, zone.sharedPath);
      resolverVnetId ??= hasOutsideResolver(network) ? network.hub?.vnetId : undefined;
    }
    if (resolverVnetId) this.link("resolvers", "id" in zone ? zone.linkName : "resolvers", resolverVnetId);
    // A zone that the library creates is always linked to its own VNet, so relying on that link needs no check.
    if (!this.resource || resolverVnetId !== network.id) {
      declareZoneUse({ user, zoneId: this.id, network, resolverVnetId });
    }
    return this;
  }

  /** Links the zone to a VNet from another scope, which may be in a later stack. */
  linkFrom(
    scope: Construct,
    provider: TerraformProvider | undefined,
    name: string,
    virtualNetworkId: string,
  ): TerraformResource {
    const config = { provider, tags: this.placement.tags, name, virtualNetworkId };
    return createForMajor(
      onDemand.PrivateDnsZoneVirtualNetworkLink,
      scope,
      `${this.node.id}-link`,
      config,
      this.linkTarget,
    );
  }

  /**
   * Whether another cluster's zone is written in place of this one. That zone's own links then have the plain names.
   */
  private get isDuplicate(): boolean {
    return this.resource !== undefined && emittedResource(this.resource) !== this.resource;
  }

  private link(id: string, name: string, virtualNetworkId: string, sharedPath?: string): void {
    if (this.linksByVnet.has(virtualNetworkId)) return;
    if (this.node.tryFindChild(id)) {
      throw new Error(
        `Those that share ${this.node.path} name different resolver VNets. Give them one resolverVnetId, or give each cluster a subzone.`,
      );
    }
    const { provider, tags } = this.placement;
    const config = {
      provider,
      tags,
      name: Lazy.stringValue({
        produce: () => (this.isDuplicate ? azureName(80, name, shortHash(deployedPath(this), 6)) : name),
      }),
      virtualNetworkId,
    };
    const created = createForMajor(onDemand.PrivateDnsZoneVirtualNetworkLink, this, id, config, this.linkTarget);
    const link = mergeDuplicates(created, {
      user: this.owner.node.path,
      identity: () => [this.id, virtualNetworkId],
      sharedPath,
      // The links of a created zone are written in the same stack as the zone, and the zone reports any conflict.
      conflict: this.resource ? undefined : centralLinkConflict,
    });
    // The link's name depends on which cluster writes it, and a new name would replace the link.
    if (id === "resolvers") ignoreChanges(link, "name");
    this.linksByVnet.set(virtualNetworkId, link);
  }
}

/** azurerm 5 replaces a link whose zone's ID differs from the one in the state, even if only in letter case. */
function asAzureSpellsIt({ id, subscription }: ExistingResource): string {
  return isDeferred(subscription) ? id : id.replace(subscription, subscription.toLowerCase());
}
