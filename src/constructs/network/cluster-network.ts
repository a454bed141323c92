import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { cleanFlag, cleanOptions, wrongType } from "../../synth/arguments";
import { declareFact } from "../../synth/facts";
import { NetworkChecks } from "../../synth/network-checks";
import type { PropKeys } from "../../synth/prop-keys";
import { declarePeering } from "../emit/declare";
import { type DeclaredVirtualHub, HubLink, type PeeredHub } from "../emit/hub-link";
import { declareMove } from "../emit/moves";
import { peerNetworks } from "../emit/peering";
import { declareProvider } from "../emit/provider-version";
import { DeploymentQueue } from "../emit/races";
import type { NetworkRecord } from "../emit/records";
import {
  cleanChoice,
  cleanList,
  cleanLocation,
  cleanMap,
  cleanRange,
  cleanScopeAndId,
  literalName,
  providerIn,
  requireKind,
} from "../input/clean";
import { azureName } from "../wiring/azure-name";
import type { RoutingPolicy } from "../wiring/routing-policy";
import { sharedTableConflict, uninspectedClusters } from "../wiring/shared-tables";
import { type ClusterSubnet, requireSubnet } from "./cluster-subnet";
import { addOnRulesOf } from "./declared-hub";
import { divertedServers, isForced } from "./declared-routing";
import { Egress } from "./egress";
import { contradictionsOf } from "./hub-agreement";
import { OwnedSubnet } from "./owned-subnet";
import { pooledRoutingErrors } from "./pooled-routing";
import { PEERING_KEYS, SUBNET_KEYS } from "./prop-keys";
import { type CommonNetworkOptions, GatewayType, type NetworkOptions, type PeeringOptions } from "./props";
import type { SubnetOptions } from "./subnet-props";

type OwnRecord = Pick<
  NetworkRecord,
  | "id"
  | "name"
  | "nameReference"
  | "placement"
  | "pool"
  | "dnsServers"
  | "routing"
  | "hasRoutes"
  | "dnsServersUndeclared"
  | "hasExistingTable"
  | "existing"
  | "existingTable"
  | "tables"
  | "nat"
>;

/** The subnet that a cluster uses when it names none. */
export const DEFAULT_SUBNET = "nodes";

/** A VNet that clusters can join: a `HybridClusterVnet`, or one from `HybridClusterVnet.fromExisting`. */
export abstract class ClusterNetwork extends Construct {
  /** The Azure region. */
  readonly location: string;
  /** The VNet's address space. With `ipamPool` it is a token for the whole list. */
  readonly addressSpace: string[];
  /** How traffic leaves for the internet. */
  readonly egress: Egress;

  /** @internal */
  abstract readonly _record: NetworkRecord;

  private readonly subnetsByName = new Map<string, ClusterSubnet>();

  protected constructor(scope: Construct, id: string, options: NetworkOptions) {
    super(...cleanScopeAndId(scope, id));
    declareMove(this, options.movedFrom);
    this.location = cleanLocation("location", options.location);
    this.addressSpace = cleanList("addressSpace", options.addressSpace, cleanRange);
    if (this.addressSpace.length === 0) throw wrongType("addressSpace", undefined, 'an array such as ["10.1.0.0/16"]');
    this.egress = requireKind(
      "egress",
      options.egress ?? Egress.loadBalancer(),
      "outboundType",
      "an Egress, such as Egress.natGateway()",
    );
    this.node.addValidation({ validate: () => this.routeTableErrors() });
    NetworkChecks.attach(this);
  }

  /** The VNet's resource ID. */
  abstract get id(): string;

  /** The VNet's short name. It is plain text, so using it makes no Terraform dependency. */
  get name(): string {
    return this._record.name;
  }

  /** The VNet's resource group. */
  get resourceGroupName(): string {
    return this._record.placement.resourceGroupName;
  }

  /** The subnets so far. */
  get subnets(): ClusterSubnet[] {
    return [...this.subnetsByName.values()];
  }

  /**
   * Creates a subnet, with an NSG and the network's route table and NAT gateway.
   * @param name Its name in Azure. To choose the default node subnet's range, add `nodes` before any cluster.
   */
  addSubnet(name: string, options: SubnetOptions): ClusterSubnet {
    return this._register(
      name,
      (cleanName) =>
        new OwnedSubnet(
          this._record,
          cleanName,
          cleanOptions(`Subnet "${cleanName}": the options argument`, options, '{ cidr: "10.1.0.0/22" }', SUBNET_KEYS),
        ),
    );
  }

  /**
   * Finds a subnet that was added or declared. Asking for `nodes` gives the default node subnet, and creates it if need be.
   * @param name Its name in Azure.
   */
  subnet(name: string): ClusterSubnet {
    const key = literalName("The subnet's name", name).toLowerCase();
    const found = this.subnetsByName.get(key) ?? (key === DEFAULT_SUBNET ? this._defaultSubnet() : undefined);
    if (found) return found;
    const names = this.subnets.map((subnet) => `"${subnet.name}"`).join(", ") || "none";
    throw new Error(
      `${this.node.path} has no subnet "${name}"; it has ${names}. Name one of those, or call addSubnet() first.`,
    );
  }

  /**
   * Creates both halves of a peering, in this network's stack. A second call, from either side, does nothing.
   * @param other A network in this stack, or in one that is deployed before it.
   */
  peerWith(other: ClusterNetwork, options: PeeringOptions = {}): void {
    const [near, far] = [this._record, requireNetwork({ network: other }, "The other network")._record];
    const { provider } = cleanOptions("The options argument", options, "{ provider }", PEERING_KEYS);
    if (near === far) throw new Error(`${this.node.path} cannot be peered with itself. Pass another network.`);
    if (near.peerings.has(far)) return;
    const isHubOf = (hub: NetworkRecord, spoke: NetworkRecord): boolean => spoke.hub?.vnetId === hub.id;
    if (isHubOf(far, near) || isHubOf(near, far)) {
      throw new Error(
        `${this.node.path} and ${other.node.path} are a spoke and its hub, which are peered already. Remove peerWith(). With the hub prop, give it a provider to create both halves.`,
      );
    }
    const sameStack = TerraformStack.of(other) === TerraformStack.of(this);
    const farProvider = providerIn(this, "provider", provider) ?? (sameStack ? far : near).placement.provider;
    const halves = peerNetworks(near, far, farProvider);
    near.peerings.set(far, halves);
    far.peerings.set(near, halves);
    declarePeering(near, far);
  }

  /**
   * Completes the record of a created or an existing VNet with the fields that both have.
   * @internal
   */
  protected _completeRecord(
    own: OwnRecord,
    options: CommonNetworkOptions,
    routing: RoutingPolicy,
    hub: PeeredHub | DeclaredVirtualHub | undefined,
  ): NetworkRecord {
    const record = {
      ...own,
      scope: this,
      addressSpace: this.addressSpace,
      outboundType: this.egress.outboundType,
      appliances: [...routing.appliances],
      subnetsRequireNsg: cleanFlag("subnetsRequireNsg", options.subnetsRequireNsg) ?? false,
      privateSubnets: cleanFlag("privateSubnets", options.privateSubnets) ?? false,
      zoneTags: cleanMap("zoneTags", options.zoneTags),
      subnetRouteTables: cleanSubnetRouteTables(options.subnetRouteTables),
      subnets: [],
      deployments: new DeploymentQueue(),
      endpoints: [],
      peerings: new Map(),
      openings: [],
    };
    if (!hub) return record;
    const spoke = {
      ...record,
      isForced: isForced(routing.routes),
      divertedServers: divertedServers(routing, own.dnsServers),
      addOnRules: () => addOnRulesOf(this._record),
    };
    const link = new HubLink(spoke, hub);
    if ("vnet" in hub && !hub.own) this.node.addValidation({ validate: () => contradictionsOf(this, hub) });
    return { ...record, hub: link, firewall: link.firewall };
  }

  /** @internal */
  protected abstract _defaultSubnet(): ClusterSubnet | undefined;

  /** @internal */
  protected _register(name: string, create: (cleanName: string) => ClusterSubnet): ClusterSubnet {
    const cleanName = literalName("The subnet's name", name);
    const sameName = this.subnetsByName.get(cleanName.toLowerCase());
    if (sameName) {
      const hint =
        sameName.name === DEFAULT_SUBNET ? "Add it before any cluster uses the default subnet, or choose" : "Choose";
      const range = sameName._record.pooled ? "from the IPAM pool" : sameName.cidr;
      throw new Error(`${this.node.path} already has a subnet "${sameName.name}" (${range}). ${hint} another name.`);
    }
    const subnet = create(cleanName);
    this.subnetsByName.set(cleanName.toLowerCase(), subnet);
    return subnet;
  }

  private routeTableErrors(): string[] {
    // A constructor that threw leaves the network in the tree with no record.
    const record = this._record as NetworkRecord | undefined;
    if (!record) return [];
    const createsTableOf = (name: string): boolean =>
      record.routing !== undefined && this.subnetsByName.get(name)?._record.existing === false;
    return [
      ...[...(record.subnetRouteTables?.keys() ?? [])]
        .filter((name) => !createsTableOf(name))
        .map(
          (name) =>
            `subnetRouteTables names "${name}", but ${this.node.path} creates no route table for a subnet of that name. Correct or remove the entry.`,
        ),
      ...record.subnets.flatMap((subnet) => sharedTableConflict(subnet) ?? []),
      uninspectedClusters(record) ?? [],
      pooledRoutingErrors(record),
    ].flat();
  }

  /**
   * Tells the checks what the network is connected to.
   * @internal
   */
  protected _declare(options: CommonNetworkOptions, facts: Record<string, unknown>): void {
    const ranges = (name: "onPremisesRanges" | "peeredRanges"): string[] | undefined =>
      options[name] && cleanList(name, options[name], cleanRange);
    const gatewayType = cleanChoice("gatewayType", options.gatewayType, "GatewayType", GatewayType);
    declareProvider(this);
    declareFact(this, "declared_network", {
      id: this.id,
      on_premises_ranges: ranges("onPremisesRanges"),
      peered_ranges: ranges("peeredRanges"),
      gateway_kind: gatewayType === GatewayType.EXPRESS_ROUTE ? "expressroute" : "vpn",
      egress_addresses: this.egress.publicAddresses,
      ...(this.egress.outboundType === "none" && { isolated: true }),
      ...facts,
    });
  }
}

function cleanSubnetRouteTables(given: Record<string, string> | undefined): Map<string, string> | undefined {
  if (given === undefined) return undefined;
  const entries = Object.entries(cleanMap("subnetRouteTables", given) ?? {});
  return new Map(
    entries.map(([subnet, table]) => [
      subnet.trim().toLowerCase(),
      azureName(48, literalName(`subnetRouteTables.${subnet}`, table)),
    ]),
  );
}

export function cleanNetworkProps<T extends CommonNetworkOptions>(props: T, keys: PropKeys<T>): T {
  return cleanOptions("The props argument", props, '{ location: "westeurope", addressSpace: ["10.1.0.0/16"] }', keys);
}

export function requireNetwork(
  props: { readonly network: ClusterNetwork } | undefined,
  what = "network",
): ClusterNetwork {
  return requireKind(
    what,
    props?.network as ClusterNetwork,
    "addSubnet",
    "a HybridClusterVnet, or the result of its fromExisting()",
  );
}

/** Throws unless the subnet is in `network`. It is for the subnets that decide which VNet a cluster is in. */
export function subnetOf(network: ClusterNetwork, what: string, chosen: ClusterSubnet): ClusterSubnet {
  const subnet = requireSubnet(what, chosen);
  if (subnet._record.network === network._record) return subnet;
  throw new Error(
    `${what} is ${subnet.node.path}, but network is ${network.node.path}. Pass the subnet's own network.`,
  );
}
