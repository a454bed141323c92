// Apps described as data, whose declarations can be made in any order.
import fc from "fast-check";
import {
  AdvancedNetworkingCluster,
  ApiServer,
  type ClusterNetwork,
  type ClusterSubnet,
  Egress,
  HybridClusterVnet,
  NextHop,
  PodNetwork,
  SelfManagedControlPlane,
  SubnetPurpose,
} from "../../src";
import { newStack } from "./apps";
import { CENTRAL_ZONE, HUB, IDENTITY, networkId, REGISTRY, VIRTUAL_HUB, WINDOWS_ADMIN } from "./constructs";

export interface PoolLayout {
  subnet: string;
  windows: boolean;
}

export interface ClusterLayout {
  subnet: string;
  pods: "node-subnet" | "pod-subnet" | "overlay" | "kubenet";
  ownRouteTable: boolean;
  api: "public" | "private" | "integrated" | "integrated-private";
  zone: "own" | "subzone" | "central" | "central-linked";
  sharedIdentity: boolean;
  assignRoles: boolean;
  ingress: string[];
  proxy: boolean;
  autoProvisioning: boolean;
  policyAddOn: boolean;
  pools: PoolLayout[];
  selfManaged: boolean;
}

export interface Layout {
  egress: "load-balancer" | "nat" | "wide-nat" | "appliance" | "none";
  virtualHub: boolean;
  subnetsRequireNsg: boolean;
  privateSubnets: boolean;
  /** Whether a pool assigns the ranges, as far as the rest of the layout lets it. */
  pooled: boolean;
  peered: boolean;
  /** The subnets that hold an endpoint, and those that deny all in both directions. */
  endpoints: string[];
  lockedDown: string[];
  /** The subnets that add routes, which an existing VNet's cannot. */
  withRoutes: string[];
  inspected: boolean;
  dnsServers: string[];
  existing: boolean;
  /** By subnet name; absent for the default. */
  routed: Record<string, boolean | undefined>;
  clusters: ClusterLayout[];
}

const APPLIANCE = "10.0.1.4";
const NODE_SUBNETS = ["a", "b", "c", "d"];
const SUBNETS = [...NODE_SUBNETS, "pods", "api", "dns", "plain", "gateway", "containers", "links"];
const PURPOSES: Record<string, SubnetPurpose> = {
  gateway: SubnetPurpose.APPLICATION_GATEWAY,
  containers: SubnetPurpose.GATEWAY_FOR_CONTAINERS,
  links: SubnetPurpose.PRIVATE_ENDPOINTS,
};
const PROXIES = ["http://10.0.3.4:3128", "http://proxy.example.com:8080", "http://proxy:3128"];
const POOL_NAMES = ["apps", "constructor", "default"];
const cidrOf = (name: string) => `10.1.${16 * SUBNETS.indexOf(name)}.0/${name in PURPOSES ? 24 : 20}`;

const nodeSubnet = fc.constantFrom(...NODE_SUBNETS);

/** Any mix, including those that the checks refuse. */
export const layouts: fc.Arbitrary<Layout> = fc.record({
  egress: fc.constantFrom("load-balancer", "nat", "wide-nat", "appliance", "appliance", "none"),
  virtualHub: fc.boolean(),
  subnetsRequireNsg: fc.constantFrom(false, false, true),
  privateSubnets: fc.boolean(),
  pooled: fc.boolean(),
  peered: fc.boolean(),
  endpoints: fc.subarray(["links", "c"]),
  lockedDown: fc.subarray(["c", "d", "pods", "api", "gateway", "links"]),
  withRoutes: fc.subarray(["a", "c", "pods", "dns", "gateway"]),
  inspected: fc.boolean(),
  dnsServers: fc.subarray(["10.0.2.4", "10.1.96.4", "10.1.0.4"]),
  existing: fc.constantFrom(false, false, false, true),
  routed: fc.dictionary(fc.constantFrom(...SUBNETS), fc.boolean(), { maxKeys: 2 }),
  clusters: fc.array(
    fc.record({
      subnet: nodeSubnet,
      pods: fc.constantFrom("node-subnet", "pod-subnet", "overlay", "kubenet"),
      ownRouteTable: fc.boolean(),
      api: fc.constantFrom("public", "private", "integrated", "integrated-private"),
      zone: fc.constantFrom("own", "subzone", "central", "central-linked"),
      sharedIdentity: fc.boolean(),
      assignRoles: fc.constantFrom(true, true, false),
      ingress: fc.subarray(["plain", "gateway", "containers", "a"]),
      proxy: fc.constantFrom(false, false, true),
      autoProvisioning: fc.constantFrom(false, false, true),
      policyAddOn: fc.boolean(),
      pools: fc.array(fc.record({ subnet: nodeSubnet, windows: fc.boolean() }), { maxLength: 3 }),
      selfManaged: fc.constantFrom(false, false, false, false, true),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

function isPooled({ pooled, existing, inspected, subnetsRequireNsg, clusters }: Layout): boolean {
  return pooled && !existing && !inspected && !subnetsRequireNsg && !clusters.some(({ selfManaged }) => selfManaged);
}

function networkOf(layout: Layout, stack = newStack()): ClusterNetwork {
  const egress = {
    "load-balancer": undefined,
    nat: Egress.natGateway(),
    "wide-nat": Egress.natGateway(layout.existing ? {} : { addressCount: 3, zoneRedundant: true }),
    none: Egress.none(),
    appliance: Egress.virtualAppliance(APPLIANCE),
  };
  const inspect = { name: "inspect", addressPrefix: "10.1.0.0/16", nextHop: NextHop.virtualAppliance(APPLIANCE) };
  const routes = layout.inspected ? [inspect] : [];
  const { dnsServers, subnetsRequireNsg, privateSubnets } = layout;
  const firewall = { firewallPolicyId: networkId("connectivity", "firewallPolicies/hub") };
  const virtualHub = layout.virtualHub ? { ...VIRTUAL_HUB, ...firewall, provider: stack.allProviders()[0] } : undefined;
  const common = {
    location: "westeurope",
    addressSpace: ["10.1.0.0/16"],
    egress: egress[layout.egress],
    dnsServers,
    subnetsRequireNsg,
    privateSubnets,
    virtualHub,
  };
  if (!layout.existing) {
    const hub = virtualHub ? undefined : { ...HUB, ...firewall };
    const ipamPool = {
      id: networkId("connectivity", "networkManagers/platform/ipamPools/spokes"),
      addressCount: 65536,
    };
    const addresses = isPooled(layout) && { addressSpace: undefined, ipamPool, onPremisesRanges: ["192.168.0.0/16"] };
    return new HybridClusterVnet(stack, "network", {
      ...common,
      ...addresses,
      resourceGroupName: "group",
      routes,
      hub,
    });
  }
  return HybridClusterVnet.fromExisting(stack, "network", {
    ...common,
    vnetId: networkId("group", "virtualNetworks/spoke"),
    peeredRanges: virtualHub ? [] : HUB.addressSpace,
    subnets: ["a", "b"].map((name) => ({ name, cidr: cidrOf(name), routed: layout.routed[name] })),
    routeTable: { id: networkId("group", "routeTables/spoke"), routes },
  });
}

/** The layout's network, and one step for each declaration. A step first takes any step that it needs. */
export function stepsOf(layout: Layout) {
  const stack = newStack();
  stack.addOverride("terraform.required_providers.azurerm.version", "~> 4.67");
  const network = networkOf(layout, stack);
  const sizeOf = (name: string) =>
    isPooled(layout) ? { addressCount: name in PURPOSES ? 256 : 4096 } : { cidr: cidrOf(name) };
  const subnets: Record<string, () => ClusterSubnet> = Object.fromEntries(
    SUBNETS.map((name) => [
      name,
      once(
        () =>
          network.subnets.find((subnet) => subnet.name === name) ??
          network.addSubnet(name, { ...sizeOf(name), routed: layout.routed[name], purpose: PURPOSES[name] }),
      ),
    ]),
  );

  // Several clusters in an inspected VNet must say whether they share a table.
  const mustChooseTable = layout.clusters.length > 1 && layout.inspected && !layout.existing;
  const clusterSteps = layout.clusters.flatMap((spec, number): (() => unknown)[] => {
    const podCidr = `100.${64 + 4 * number}.0.0/14`;
    if (spec.selfManaged) {
      const plane = () =>
        new SelfManagedControlPlane(stack, `plane${number}`, {
          network,
          subnet: subnets[spec.subnet](),
          nodeSubnet: subnets[spec.pools[0]?.subnet ?? spec.subnet](),
          resourceGroupName: "machines",
          count: 3,
          podNetwork: spec.pods === "kubenet" && !layout.existing ? PodNetwork.kubenet(podCidr) : undefined,
        });
      return [plane];
    }
    const zone = {
      own: {},
      subzone: { subzone: `team${number}` },
      central: { privateDnsZoneId: CENTRAL_ZONE },
      "central-linked": { privateDnsZoneId: CENTRAL_ZONE, resolverVnetId: HUB.vnetId },
    }[spec.zone];
    const cluster = once(
      () =>
        new AdvancedNetworkingCluster(stack, `cluster${number}`, {
          network,
          subnet: subnets[spec.subnet](),
          podNetwork: {
            "node-subnet": () => PodNetwork.nodeSubnet(),
            "pod-subnet": () => PodNetwork.podSubnet(subnets.pods()),
            overlay: () => PodNetwork.overlay(podCidr),
            kubenet: () => PodNetwork.kubenet(podCidr),
          }[spec.pods](),
          ownRouteTable:
            (spec.ownRouteTable && !layout.existing) ||
            (mustChooseTable && spec.pods !== "kubenet" ? false : undefined),
          apiServer: {
            public: () => ApiServer.publicEndpoint(),
            private: () => ApiServer.privateEndpoint(zone),
            integrated: () => ApiServer.vnetIntegrated(subnets.api()),
            "integrated-private": () => ApiServer.vnetIntegrated(subnets.api(), { privateCluster: true, zone }),
          }[spec.api](),
          identity: spec.sharedIdentity ? IDENTITY : undefined,
          httpProxy: spec.proxy ? { url: PROXIES[number] } : undefined,
          autoProvisioning: spec.autoProvisioning,
          assignRoles: spec.assignRoles,
          windowsAdmin: WINDOWS_ADMIN,
        }),
    );
    const pools = spec.pools.map(({ subnet, windows }, at) => () => {
      const options = { subnet: subnets[subnet]() };
      return windows ? cluster().addWindowsNodePool(`w${at}`, options) : cluster().addNodePool(POOL_NAMES[at], options);
    });
    const ingress = spec.ingress.map((name) => () => cluster().addIngressSubnet(subnets[name]()));
    const addOn = () => (cluster().resource.azurePolicyEnabled = spec.policyAddOn);
    return [cluster, ...pools, ...ingress, addOn];
  });
  const rule = () => subnets.c().allowInbound("web", { sources: ["Internet"], ports: ["443"], priority: 200 });
  const endpoints = layout.endpoints.map(
    (name) => () => subnets[name]().addPrivateEndpoint(`in-${name}`, { resourceId: REGISTRY, subresource: "registry" }),
  );
  const denies = layout.lockedDown.flatMap((name) => [
    () => subnets[name]().denyInbound("no-in", { sources: ["*"], ports: ["*"], priority: 4000 }),
    () => subnets[name]().denyOutbound("no-out", { destinations: ["*"], ports: ["*"], priority: 4000 }),
  ]);
  // One route is the same for all subnets. The other covers a DNS server in the hub, and differs for each.
  const routes = (layout.existing ? [] : layout.withRoutes).flatMap((name, at) => [
    () => subnets[name]().addRoute("lab", { addressPrefix: "192.168.0.0/24", nextHop: NextHop.none() }),
    () =>
      subnets[name]().addRoute(`hub-${name}`, {
        addressPrefix: `10.0.2.0/${24 + at}`,
        nextHop: NextHop.virtualAppliance(APPLIANCE),
      }),
  ]);
  const data = { resourceGroupName: "data", location: "westeurope", addressSpace: ["10.2.0.0/16"] };
  const peer = () => layout.peered && network.peerWith(new HybridClusterVnet(stack, "data", data));
  return {
    stack,
    network,
    steps: [...Object.values(subnets), ...clusterSteps, rule, ...endpoints, ...denies, ...routes, peer],
  };
}
