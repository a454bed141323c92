import type { PropKeys } from "../../synth/prop-keys";
import { WORDS_FOR_RANGES } from "./authorized-ranges";
import type {
  AdvancedNetworkingClusterProps,
  BootstrapRegistryOptions,
  ExistingIdentity,
  HttpProxyOptions,
  NodePoolOptions,
  PoolOptions,
  ServiceRangeOptions,
  SystemPoolOptions,
  WindowsAdmin,
  WorkloadIdentityOptions,
} from "./props";

export const SERVICE_RANGE_PROPS: PropKeys<ServiceRangeOptions>["props"] = { serviceCidr: [], dnsServiceIp: [] };

export const CLUSTER_KEYS: PropKeys<AdvancedNetworkingClusterProps> = {
  props: {
    ...SERVICE_RANGE_PROPS,
    network: [],
    name: [],
    resourceGroupName: [],
    subnet: ["vnetSubnetId"],
    podNetwork: ["networkProfile", "networkPlugin", "networkPluginMode", "podSubnetId"],
    ownRouteTable: [],
    networkPolicy: [],
    dataPlane: ["networkDataPlane"],
    dualStack: ["ipVersions"],
    ipv6PodCidr: [],
    ipv6ServiceCidr: [],
    systemPool: ["defaultNodePool"],
    apiServer: [
      "privateClusterEnabled",
      "enablePrivateCluster",
      "apiServerAccessProfile",
      "authorizedIpRanges",
      "apiServerAuthorizedIpRanges",
    ],
    httpProxy: ["httpProxyConfig"],
    bootstrapRegistry: ["bootstrapProfile"],
    autoProvisioning: ["nodeProvisioningProfile"],
    windowsAdmin: ["windowsProfile"],
    identity: ["identityIds"],
    assignRoles: [],
    adminGroupObjectIds: ["azureActiveDirectoryRoleBasedAccessControl"],
    tags: [],
    provider: [],
    movedFrom: [],
  },
  nested: {
    apiServer: ["authorizedRanges", ...WORDS_FOR_RANGES, "privateCluster", "privateDnsZoneId"],
    podNetwork: ["podCidr"],
  },
  usesNested: { apiServer: ({ isPrivate, authorizedRanges }) => isPrivate || authorizedRanges !== undefined },
  usage: {
    apiServer: "ApiServer.privateEndpoint(), or ApiServer.publicEndpoint({ authorizedRanges })",
    podNetwork: "PodNetwork.overlay(cidr), or another PodNetwork",
  },
  refused: { outboundType: "Set egress on the network, such as Egress.natGateway()." },
};

const POOL_PROPS: PropKeys<PoolOptions>["props"] = {
  vmSize: [],
  count: ["nodeCount"],
  minCount: [],
  maxCount: [],
  maxPods: [],
  maxSurge: ["upgradeSettings"],
  subnet: ["vnetSubnetId"],
  podSubnet: ["podSubnetId"],
  zones: ["availabilityZones"],
  labels: ["nodeLabels"],
};

const BY_BOUNDS = "Remove it: a pool autoscales when it has minCount and maxCount.";
const AUTOSCALING = { autoScalingEnabled: BY_BOUNDS, enableAutoScaling: BY_BOUNDS };

export const SYSTEM_POOL_KEYS: PropKeys<SystemPoolOptions> = {
  props: { ...POOL_PROPS, name: [], criticalAddonsOnly: ["onlyCriticalAddonsEnabled"] },
  refused: AUTOSCALING,
};

export const NODE_POOL_KEYS: PropKeys<NodePoolOptions> = {
  props: { ...POOL_PROPS, taints: ["nodeTaints"], spot: ["priority"] },
  usage: { spot: "true, for Spot VMs" },
  refused: { ...AUTOSCALING, osType: "Remove it: addNodePool() adds Linux nodes, and addWindowsNodePool() Windows." },
};

export const WINDOWS_ADMIN_KEYS: PropKeys<WindowsAdmin> = {
  props: { username: ["adminUsername"], password: ["adminPassword"] },
};

export const IDENTITY_KEYS: PropKeys<ExistingIdentity> = { props: { id: ["identityIds"], principalId: [] } };

export const HTTP_PROXY_KEYS: PropKeys<HttpProxyOptions> = {
  props: { url: ["httpProxy"], httpsUrl: ["httpsProxy"], noProxy: [], trustedCa: [] },
};

export const BOOTSTRAP_REGISTRY_KEYS: PropKeys<BootstrapRegistryOptions> = {
  props: {
    endpoint: ["containerRegistryId"],
    createCacheRule: [],
    registryProvider: [],
    abac: [],
    kubeletPrincipalId: [],
  },
  usage: { endpoint: "the registry's, from addPrivateEndpoint()" },
};

export const WORKLOAD_IDENTITY_KEYS: PropKeys<WorkloadIdentityOptions> = {
  props: { namespace: [], serviceAccount: ["serviceAccountName"], name: [] },
};
