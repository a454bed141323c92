import {
  KubernetesCluster,
  type KubernetesClusterApiServerAccessProfile,
  type KubernetesClusterHttpProxyConfig,
  type KubernetesClusterNetworkProfile,
  type KubernetesClusterWindowsProfile,
} from "@cdktf/provider-azurerm/lib/kubernetes-cluster";
import { TerraformStack } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { nodeProvisioningDefaults } from "../../core/model/azurerm-majors";
import type { PodMode } from "../../core/model/cluster";
import { type EgressRule, requiredEgress } from "../../core/traffic/firewall/required-egress";
import { cleanFlag, cleanOptions } from "../../synth/arguments";
import { declareFact } from "../../synth/facts";
import { NetworkChecks } from "../../synth/network-checks";
import { refuseStrayKeys } from "../../synth/prop-keys";
import { childId, OWN_RESOURCE } from "../emit/construct-ids";
import { declareIngress, declareUse } from "../emit/declare";
import { checkAsDeployed } from "../emit/lifecycle";
import type { ZoneInUse } from "../emit/linked-zone";
import { addBlockDefaults } from "../emit/major-forms";
import { declareMove, deployedPath, formerId } from "../emit/moves";
import { apiServerOpening } from "../emit/openings";
import { orderAfter } from "../emit/order-after";
import type { Placement } from "../emit/placement";
import { clusterPrerequisites, endpointsBefore, poolPrerequisites } from "../emit/prerequisites";
import { needProvider } from "../emit/provider-version";
import { PoolQueue } from "../emit/races";
import type { ClusterRecord } from "../emit/records";
import { reference } from "../emit/reference";
import { roleAssignments, rolesAssignedElsewhere } from "../emit/role-assignments";
import { cleanList, cleanMap, cleanScopeAndId, cleanSwitch, cleanText, literalName, providerIn } from "../input/clean";
import { asTemplate } from "../input/template";
import { allowTo } from "../network/allow-to";
import { type ClusterNetwork, DEFAULT_SUBNET, requireNetwork, subnetOf } from "../network/cluster-network";
import { type ClusterSubnet, requireSubnet } from "../network/cluster-subnet";
import { guardOwnTable, ownTableName } from "../network/own-table";
import type { AllowToOptions } from "../network/subnet-props";
import type { SubnetUse } from "../wiring/declarations";
import { ruleRanges } from "../wiring/known-values";
import { isGateway } from "../wiring/subnet-services";
import { addOnsOf } from "./add-ons";
import { accessProfile } from "./api-access";
import { apiZone } from "./api-zone";
import { refuseEmptyRangesAtPlan } from "./authorized-ranges";
import { RegistryAccess } from "./bootstrap-registry";
import { ControlPlaneIdentity } from "./cluster-identity";
import { cleanSettings, type ClusterSettings } from "./cluster-settings";
import { proxyAddresses, proxyConfig } from "./http-proxy";
import { keepManagedRegistry } from "./managed-registry";
import { cleanPodNetwork, hasOwnRouteTable, networkProfile } from "./network-profile";
import { type NodePool, UserPool } from "./node-pool";
import type { PodNetwork } from "./pod-network";
import { keepDeployedMaxPods, type PoolContext, poolSettings } from "./pool-settings";
import { CLUSTER_KEYS, NODE_POOL_KEYS, WINDOWS_ADMIN_KEYS } from "./prop-keys";
import type {
  AdvancedNetworkingClusterProps,
  NodePoolOptions,
  PoolOptions,
  WindowsAdmin,
  WorkloadIdentityOptions,
} from "./props";
import { FederatedIdentity, type WorkloadIdentity } from "./workload-identity";

/** What the cluster's record and its resource are both made from. */
interface ClusterParts {
  readonly identity: ControlPlaneIdentity;
  /** The DNS zone of a private API server. */
  readonly zone: ZoneInUse | undefined;
  readonly profile: KubernetesClusterNetworkProfile;
  /** The pod ranges that lie outside the VNet's subnets. */
  readonly podRanges: string[];
  readonly proxy: KubernetesClusterHttpProxyConfig | undefined;
}

/** How nodes reach the bootstrap registry, and who may reach the API server. */
interface ClusterAccess {
  readonly registry: RegistryAccess | undefined;
  readonly access: KubernetesClusterApiServerAccessProfile | undefined;
}

/** An AKS cluster in your own VNet, created after the identity, roles, routes and rules that it needs. */
export class AdvancedNetworkingCluster extends Construct {
  /** The provider's resource, for every other AKS setting. The checks see what you change on it. */
  readonly resource: KubernetesCluster;
  /** The network that it is in. */
  readonly network: ClusterNetwork;
  /** The principal ID of the control plane's identity, for further role assignments. */
  readonly principalId: string;
  /** The resource ID of a private API server's DNS zone. */
  readonly privateDnsZoneId?: string;

  private readonly clusterName: string;
  private readonly placement: Placement;
  private readonly pods: PodNetwork;
  private readonly record: ClusterRecord;
  private readonly queue = new PoolQueue();
  private readonly pools: NodePool[] = [];
  private readonly publicApiServer: boolean;
  private readonly chosenSubnet: ClusterSubnet | undefined;
  private fqdn?: string;

  /** Creates the cluster with its system pool, and attaches the checks to its stack. */
  constructor(scope: Construct, id: string, props: AdvancedNetworkingClusterProps) {
    super(...cleanScopeAndId(scope, id));
    props = cleanOptions("The props argument", props, "{ network }", CLUSTER_KEYS);
    this.network = requireNetwork(props);
    declareMove(this, props.movedFrom);
    const settings = cleanSettings(formerId(this) ?? id, props);
    const { name, apiServer, systemPool } = settings;
    this.clusterName = name;
    this.placement = this.placementOf(props);
    this.pods = cleanPodNetwork(props.podNetwork);
    this.chosenSubnet = props.subnet === undefined ? undefined : requireSubnet("subnet", props.subnet);
    this.publicApiServer = !apiServer.isPrivate && !apiServer.subnet;

    const parts = this.createParts(props, settings);
    this.principalId = parts.identity.principalId;
    this.privateDnsZoneId = parts.zone?.id;
    this.record = this.createRecord(props, settings, parts);
    const system = this.placePool(literalName("systemPool.name", systemPool.name ?? "system"), systemPool, false, 3);
    this.declareNetworkNeeds(props, settings, parts);

    const registry = this.createRegistryAccess(props, settings, parts);
    const access = accessProfile(this.network, apiServer);
    this.resource = this.createResource(props, settings, { ...parts, system, registry, access });
    this.addOrdering(settings, { ...parts, registry, access });
    this.addLifecycle(settings, registry);
    keepDeployedMaxPods(this.resource, systemPool, system, "default_node_pool");
    this.attachChecks(settings);
    this.openApiServer();
  }

  /** The subnet of the pools that name none. */
  get subnet(): ClusterSubnet {
    return this.chosenSubnet ?? this.network.subnet(DEFAULT_SUBNET);
  }

  /** The hosts that its nodes must reach, for a firewall that the library does not manage. Read it after adding pools and add-ons. */
  get requiredEgress(): EgressRule[] {
    if (this.network.egress.outboundType === "none") return [];
    return requiredEgress({
      region: this.network.location,
      publicApiServer: this.publicApiServer,
      windows: [...this.record.uses.values()].some((uses) => uses.has("windows")),
      addOns: this.record.addOns!(),
    });
  }

  /**
   * Adds a Linux pool.
   * @param name Up to 12 lower-case letters and digits.
   */
  addNodePool(name: string, options: NodePoolOptions = {}): NodePool {
    return this.addPool(name, options, false);
  }

  /**
   * Adds a Windows pool. The cluster needs `windowsAdmin`.
   * @param name Up to 6 lower-case letters and digits.
   */
  addWindowsNodePool(name: string, options: NodePoolOptions = {}): NodePool {
    return this.addPool(name, options, true);
  }

  /**
   * Takes ingress from a subnet. A plain one gets the role that an internal load balancer needs there; a gateway's gets
   * the NSG rules that let it reach the cluster.
   */
  addIngressSubnet(subnet: ClusterSubnet): void {
    const record = requireSubnet("The ingress subnet", subnet)._record;
    if (!isGateway(record)) subnetOf(this.network, "An internal load balancer's subnet", subnet);
    declareIngress(this.record, record);
  }

  /**
   * Lets the pods reach a destination. It opens the NSGs of both ends and the firewall between them, as far as the app owns
   * them, and synth fails if the traffic is still blocked.
   * @param name Unique among the cluster's flows.
   * @param destination A subnet, a network, a private endpoint, an address, a CIDR range or a host name.
   */
  allowTo(name: string, destination: IConstruct | string, options: AllowToOptions): void {
    allowTo(
      { owner: this, network: this.network._record, from: { cluster: this.record } },
      { name, destination, options },
    );
  }

  /**
   * Creates a managed identity that one Kubernetes service account can sign in as, and turns workload identity on.
   * @param id Unique among the cluster's workload identities.
   */
  addWorkloadIdentity(id: string, options: WorkloadIdentityOptions): WorkloadIdentity {
    this.resource.workloadIdentityEnabled = true;
    const issuer = {
      clusterName: this.clusterName,
      url: reference(this.resource, "oidc_issuer_url"),
      placement: this.placement,
    };
    return new FederatedIdentity(...cleanScopeAndId(this, id), options, issuer);
  }

  private placementOf({ resourceGroupName, tags, provider }: AdvancedNetworkingClusterProps): Placement {
    const { network } = this;
    const sameStack = TerraformStack.of(network) === TerraformStack.of(this);
    return {
      location: network.location,
      resourceGroupName: cleanText("resourceGroupName", resourceGroupName ?? network.resourceGroupName, "payments"),
      tags: cleanMap("tags", tags),
      provider: providerIn(this, "provider", provider) ?? (sameStack ? network._record.placement.provider : undefined),
    };
  }

  private createParts(props: AdvancedNetworkingClusterProps, { name, apiServer }: ClusterSettings): ClusterParts {
    const { network, placement } = this;
    const identity = new ControlPlaneIdentity(this, {
      clusterName: name,
      placement,
      existing: props.identity || undefined,
    });
    const zone = apiServer.isPrivate ? apiZone(this, placement, network, apiServer) : undefined;
    const profile = networkProfile(props, this.pods);
    const podRanges = profile.podCidrs ?? (profile.podCidr === undefined ? [] : [profile.podCidr]);
    const clusterRanges = [...(profile.serviceCidrs ?? [profile.serviceCidr!]), ...podRanges];
    const proxy =
      props.httpProxy === undefined ? undefined : proxyConfig(props.httpProxy, network.addressSpace, clusterRanges);
    return { identity, zone, profile, podRanges, proxy };
  }

  /** Describes the cluster to the wiring, which derives its tables, NSG rules and roles from that. */
  private createRecord(
    props: AdvancedNetworkingClusterProps,
    { apiServer, systemPool, isolated, autoProvisioning, assignRoles }: ClusterSettings,
    { identity, zone, podRanges, proxy }: ClusterParts,
  ): ClusterRecord {
    const { network, placement } = this;
    const hub = zone && apiServer.zone?.privateDnsZoneId === undefined ? network._record.estate?.hub : undefined;
    const zoneProvider =
      providerIn(this, "zoneProvider", apiServer.zone?.zoneProvider) ??
      (hub ? hub.providerFor(this) : placement.provider);
    return {
      path: this.node.path,
      deployedPath: deployedPath(this),
      kind: "aks",
      primarySubnet: subnetOf(network, "The system pool's subnet", systemPool.subnet ?? this.subnet)._record,
      kubenet: this.pods.mode === "kubenet",
      ownTable: hasOwnRouteTable(props, this.pods) ? ownTableName(this, network) : undefined,
      mustChooseTable: props.ownRouteTable === undefined,
      podRanges,
      zone,
      uses: new Map(),
      ingress: new Set(),
      // AKS adds a private endpoint and a zone link for an isolated cluster's registry. Auto-provisioned nodes may join
      // any subnet.
      managesVnet: isolated || autoProvisioning,
      proxyAddresses: proxy && proxyAddresses(proxy),
      addOns: () =>
        addOnsOf(
          this.resource,
          this.pools.map(({ resource }) => resource),
          this.record.ingress,
        ),
      roles: assignRoles
        ? roleAssignments(identity, ({ scope }) => (scope === zone?.id ? zoneProvider : placement.provider))
        : rolesAssignedElsewhere(identity),
    };
  }

  /** Declares what the cluster needs of its network, beyond the subnets of its pools. */
  private declareNetworkNeeds(
    { ownRouteTable }: AdvancedNetworkingClusterProps,
    { apiServer }: ClusterSettings,
    { profile }: ClusterParts,
  ): void {
    // An overlay cluster may have been deployed with kubenet, and then still needs that table.
    if (this.record.kubenet || (this.pods.mode === "overlay" && ownRouteTable !== false)) {
      guardOwnTable(this, this.network);
    }
    if (profile.ipVersions) this.network._record.nat?.addIpv6Address();
    if (apiServer.subnet) this.use("The API server's subnet", apiServer.subnet, "api-server", false);
  }

  private createRegistryAccess(
    { bootstrapRegistry }: AdvancedNetworkingClusterProps,
    { name, assignRoles }: ClusterSettings,
    { identity }: ClusterParts,
  ): RegistryAccess | undefined {
    if (bootstrapRegistry === undefined) return undefined;
    const context = { clusterName: name, placement: this.placement, controlPlane: identity, assignRoles };
    return new RegistryAccess(this, bootstrapRegistry, context);
  }

  private createResource(
    props: AdvancedNetworkingClusterProps,
    { name, dnsPrefix, apiServer, systemPool, isolated, autoProvisioning }: ClusterSettings,
    {
      identity,
      zone,
      profile,
      proxy,
      system,
      registry,
      access,
    }: ClusterParts & ClusterAccess & { system: PoolContext },
  ): KubernetesCluster {
    const adminGroupObjectIds = cleanList("adminGroupObjectIds", props.adminGroupObjectIds, (what, group) =>
      cleanText(what, group, "<object ID>"),
    );
    const resource = new KubernetesCluster(this, OWN_RESOURCE, {
      ...this.placement,
      name,
      dnsPrefix,
      defaultNodePool: {
        ...poolSettings(systemPool, system),
        onlyCriticalAddonsEnabled: cleanSwitch("criticalAddonsOnly", systemPool.criticalAddonsOnly),
      },
      identity: { type: "UserAssigned", identityIds: [identity.id] },
      networkProfile: profile,
      privateClusterEnabled: apiServer.isPrivate,
      privateDnsZoneId: zone?.id,
      apiServerAccessProfile: access,
      httpProxyConfig: proxy,
      bootstrapProfile:
        isolated || registry ? { artifactSource: "Cache", containerRegistryId: registry?.registryId } : undefined,
      kubeletIdentity: registry?.kubelet?.identity,
      windowsProfile: props.windowsAdmin && windowsProfile(props.windowsAdmin),
      azureActiveDirectoryRoleBasedAccessControl: adminGroupObjectIds.length > 0 ? { adminGroupObjectIds } : undefined,
      // AKS turns the issuer on from Kubernetes 1.34, and the provider would see that as drift.
      oidcIssuerEnabled: true,
    });
    addBlockDefaults(resource, nodeProvisioningDefaults(autoProvisioning));
    return resource;
  }

  private addOrdering({ apiServer }: ClusterSettings, { zone, registry, access }: ClusterParts & ClusterAccess): void {
    const { resource, record } = this;
    orderAfter(
      resource,
      () => [...clusterPrerequisites(record), ...(zone?.links ?? []), ...(registry?.prerequisites ?? [])],
      (graph) => endpointsBefore(resource, record, graph),
    );
    if (access?.authorizedIpRanges && !apiServer.subnet) this.network._record.nat?.waitForAuthorizedRanges(resource);
  }

  private addLifecycle({ isolated, apiServer }: ClusterSettings, registry: RegistryAccess | undefined): void {
    const { resource } = this;
    if (isolated) keepManagedRegistry(resource);
    if (registry?.kubelet) checkAsDeployed(resource, ["kubelet_identity"], registry.kubelet.inUse);
    if (!apiServer.isPrivate) refuseEmptyRangesAtPlan(resource, apiServer.authorizedRanges);
  }

  /** Behind a `HubVnet`'s firewall, lets the pods call a public API server. Only the deployed cluster knows its name. */
  private openApiServer(): void {
    const group = this.publicApiServer ? this.network._record.estate?.hub.lateGroupOf(this) : undefined;
    if (!group) return;
    const sources = ruleRanges(
      [...this.record.uses.keys()].map(({ cidr }) => cidr),
      4,
    );
    group.open("api-server", apiServerOpening(sources, (this.fqdn ??= reference(this.resource, "fqdn"))));
  }

  private attachChecks({ autoProvisioning, assignRoles }: ClusterSettings): void {
    if (autoProvisioning) needProvider(this, "autoProvisioning", "4.57.0");
    declareFact(this, "declared_cluster", { id: reference(this.resource, "id"), assigns_roles: assignRoles });
    NetworkChecks.attach(this);
  }

  private addPool(name: string, given: NodePoolOptions, windows: boolean): NodePool {
    const poolName = literalName("The pool's name", name);
    if (this.node.tryFindChild(childId(poolName)))
      throw new Error(`${this.node.path} already has a pool "${poolName}". Choose another name.`);
    const options = cleanOptions(`Pool "${poolName}": the options argument`, given, "{ count: 2 }", NODE_POOL_KEYS);
    cleanFlag("spot", options.spot);
    const context = this.placePool(poolName, options, windows, 1);
    const subnets = [context.subnet, context.podSubnet].flatMap((subnet) => subnet?._record ?? []);
    const pool = new UserPool(this, options, {
      ...context,
      provider: this.placement.provider,
      kubernetesClusterId: reference(this.resource, "id"),
      queue: this.queue,
      prerequisites: () => poolPrerequisites(this.record, subnets),
    });
    this.pools.push(pool);
    this.openApiServer();
    return pool;
  }

  private placePool(name: string, options: PoolOptions, windows: boolean, defaultCount: number): PoolContext {
    const podSubnet = options.podSubnet ?? this.pods.subnet;
    return {
      name,
      windows,
      defaultCount,
      mode: this.pods.mode as PodMode,
      subnet: this.use("subnet", options.subnet ?? this.subnet, "nodes", windows),
      podSubnet: podSubnet && this.use("podSubnet", podSubnet, "pods", windows),
      tags: this.placement.tags,
    };
  }

  private use(what: string, subnet: ClusterSubnet, use: SubnetUse, windows: boolean): ClusterSubnet {
    const record = requireSubnet(what, subnet)._record;
    declareUse(this.record, record, use);
    if (windows) declareUse(this.record, record, "windows");
    return subnet;
  }
}

function windowsProfile(admin: WindowsAdmin): KubernetesClusterWindowsProfile {
  if (typeof admin === "object") refuseStrayKeys("windowsAdmin", admin, WINDOWS_ADMIN_KEYS);
  // Neither value is echoed: the two are easy to swap.
  if (typeof admin.username !== "string" || typeof admin.password !== "string") {
    throw new TypeError(
      "windowsAdmin needs a username and a password, both strings. Pass a sensitive variable's stringValue.",
    );
  }
  return { adminUsername: asTemplate(admin.username.trim()), adminPassword: asTemplate(admin.password) };
}
