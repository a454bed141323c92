import { Route } from "@cdktf/provider-azurerm/lib/route";
import { type TerraformProvider, type TerraformResource, TerraformStack, Token } from "cdktf";
import { Construct } from "constructs";
import { cached } from "../../core/common/memoize";
import { isAmbiguousIn, matchingProvider } from "../input/providers";
import { azureName } from "../wiring/azure-name";
import { PRIORITY_OF_DENIALS, priorityOfConstruct, priorityOfNetwork } from "../wiring/group-priority";
import { intendedRange, isDeferred } from "../wiring/known-values";
import type { FirewallGroup, FirewallNeeds } from "./firewall-group";
import type { HubFirewall } from "./hub-firewall";
import type { OwnHub, Spoke } from "./hub-link";
import type { HubResolver } from "./hub-resolver";
import { HubZones, type ZoneClient } from "./hub-zones";
import type { ZoneInUse } from "./linked-zone";
import { deployedPath } from "./moves";
import { orderAfter } from "./order-after";
import type { PeeringEnd } from "./peering";
import { reference } from "./reference";
import { nameAfter } from "./remote-name";
import type { ServiceTable } from "./reserved-subnets";

export interface HubParts {
  readonly firewall: HubFirewall | undefined;
  readonly resolver: HubResolver | undefined;
  readonly hasGatewaySubnet: boolean;
  /** Set when that subnet has a firewall to route through. */
  readonly gatewayTable: ServiceTable | undefined;
  readonly onPremisesRanges: readonly string[];
  readonly gatewayType: string | undefined;
}

const NO_NEEDS: FirewallNeeds = { divertedServers: [], addOnRules: () => [] };

/** What a `HubVnet` does for its spokes. */
export class Hub implements OwnHub {
  readonly zones: HubZones;
  gateway: TerraformResource | undefined;
  private denials: FirewallGroup | undefined;
  private readonly gatewayUsers: (() => void)[] = [];
  private readonly lateGroups = new Map<Construct, FirewallGroup>();

  constructor(
    readonly network: PeeringEnd & { readonly zoneTags: Record<string, string> | undefined },
    readonly parts: HubParts,
  ) {
    this.zones = new HubZones(network);
  }

  /** The servers that spokes send their queries to. With none, each spoke is linked to every zone. */
  get dnsServers(): string[] {
    const { firewall, resolver } = this.parts;
    const server = firewall?.settings.privateAddress ?? resolver?.settings.inboundAddress;
    return server === undefined ? [] : [server];
  }

  /** What must exist before a cluster can start behind the hub. */
  get prerequisites(): TerraformResource[] {
    const { firewall, resolver } = this.parts;
    return [...(firewall ? [firewall.resource] : []), ...(resolver?.prerequisites ?? [])];
  }

  useGateway(gateway: TerraformResource): void {
    this.gateway = gateway;
    // A subnet takes no other write in the half hour that its gateway takes.
    const { gatewayTable } = this.parts;
    if (gatewayTable) orderAfter(gateway, () => [gatewayTable.association]);
    this.gatewayUsers.splice(0).forEach((use) => use());
  }

  onceGatewayIsKnown(use: () => void): void {
    if (this.gateway) use();
    else this.gatewayUsers.push(use);
  }

  /** The provider that writes to the hub from the construct's stack. Undefined for that stack's default one. */
  providerFor(construct: Construct): TerraformProvider | undefined {
    const { scope, placement } = this.network;
    const [own, other] = [TerraformStack.of(scope), TerraformStack.of(construct)];
    if (own === other) return placement.provider;
    if (isAmbiguousIn(own, placement.provider, other)) {
      throw new Error(
        `Stack ${other.node.path} has providers for several subscriptions, and that of hub ${scope.node.path} names none. Give the hub's provider its subscriptionId.`,
      );
    }
    const provider = matchingProvider(own, placement.provider, other);
    if (provider) return provider.alias === undefined ? undefined : provider;
    throw new Error(
      `Stack ${other.node.path} has no azurerm provider for the subscription of hub ${scope.node.path}. Create one there first, with the same subscriptionId or alias as the hub's.`,
    );
  }

  /**
   * A spoke's routes and rules are written in the hub's stack, so that stacks which deploy side by side do not update the
   * firewall at once. Only ranges that the spoke's stack works out must stay in that stack.
   */
  addSpoke(spoke: Spoke, link: Construct, provider: TerraformProvider | undefined): FirewallGroup | undefined {
    const inHub = !Token.isUnresolved(spoke.addressSpace) && !spoke.addressSpace.some(isDeferred);
    const scope = inHub ? new Construct(this.network.scope, `@spoke-${nameAfter(spoke.scope)}`) : link;
    const writer = inHub ? this.network.placement.provider : provider;
    spoke.addressSpace.forEach((prefix, at) => this.routeBack(scope, writer, spoke.scope, prefix, at));
    if (this.dnsServers.length === 0) this.zones.linkAllTo({ network: spoke, scope: link, provider });
    return this.groupFor(spoke, scope, writer);
  }

  /**
   * The zone of private API servers. Microsoft does not publish what AKS's FQDN tag holds, so the firewall denies these
   * names, or each cluster's own rule might let it call the API servers of other spokes.
   */
  apiZone(key: string, name: string, client: ZoneClient): ZoneInUse {
    const { scope, placement } = this.network;
    const place = {
      provider: placement.provider,
      name: "private-api-servers",
      priority: PRIORITY_OF_DENIALS,
      isLate: false,
    };
    this.denials ??= this.parts.firewall?.addGroup({ ...place, scope: new Construct(scope, "@denials") }, NO_NEEDS);
    this.denials?.open(key, {
      name: key,
      sources: ["*"],
      protocol: "Tcp",
      ports: ["443"],
      to: { host: `*.${name}` },
      denies: true,
    });
    return this.zones.zone(key, name, client);
  }

  /** A network's own rules, which exist before its clusters do. */
  groupFor(
    network: PeeringEnd & FirewallNeeds,
    scope: Construct,
    provider: TerraformProvider | undefined,
  ): FirewallGroup | undefined {
    const priority = priorityOfNetwork(network.addressSpace, deployedPath(network.scope));
    return this.parts.firewall?.addGroup(
      { scope, provider, name: nameAfter(network.scope), priority, isLate: false },
      network,
    );
  }

  /** The group for rules of a cluster or a subnet that name what only its own stack can refer to. */
  lateGroupOf(owner: Construct): FirewallGroup | undefined {
    const { firewall } = this.parts;
    const create = (): FirewallGroup => {
      const place = { name: nameAfter(owner), priority: priorityOfConstruct(deployedPath(owner)), isLate: true };
      return firewall!.addGroup(
        { ...place, scope: new Construct(owner, "@hub-rules"), provider: this.providerFor(owner) },
        NO_NEEDS,
      );
    };
    return firewall && cached(this.lateGroups, owner, create);
  }

  /**
   * Sends what comes from on-premises for a range through the firewall, which would otherwise see only the replies. A
   * summary of all spokes would lose to each peering's own route.
   */
  routeBack(
    scope: Construct,
    provider: TerraformProvider | undefined,
    owner: Construct,
    prefix: string,
    position = 0,
  ): void {
    const { firewall, gatewayTable } = this.parts;
    const range = intendedRange(prefix);
    if (!firewall || !gatewayTable || range?.family === 6) return;
    const key = range?.text.replace(/\W/g, "-") ?? String(position + 1);
    new Route(scope, `@return-${key}`, {
      provider,
      resourceGroupName: this.network.placement.resourceGroupName,
      routeTableName: reference(gatewayTable.table.resource, "name"),
      name: azureName(80, nameAfter(owner), key),
      addressPrefix: prefix,
      nextHopType: "VirtualAppliance",
      nextHopInIpAddress: firewall.settings.privateAddress,
    });
  }
}
