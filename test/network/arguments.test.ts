// Plain JavaScript and YAML can put anything anywhere. Every argument is given each kind of value that it does not take.
import { Testing } from "cdktf";
import {
  AdvancedNetworkingCluster,
  ApiServer,
  DataPlane,
  DnsRouting,
  Egress,
  FirewallTier,
  GatewayType,
  HubVnet,
  HybridClusterVnet,
  NetworkChecks,
  NetworkPolicy,
  NetworkReport,
  NextHop,
  PodNetwork,
  SubnetPurpose,
} from "../../src";
import { newStack, problemsOf } from "../support/apps";
import {
  CENTRAL_ZONE,
  HUB,
  IDENTITY,
  networkId,
  newNetwork,
  REGISTRY,
  VIRTUAL_HUB,
  WINDOWS_ADMIN,
} from "../support/constructs";

function setting() {
  const { stack, network } = newNetwork({ hub: HUB });
  const subnet = network.addSubnet("other", { cidr: "10.1.200.0/24" });
  const cluster = (props: any = {}) => new AdvancedNetworkingCluster(stack, "cluster", { network, ...props });
  const spoke = (props: any) =>
    newNetwork({ name: "spoke", addressSpace: ["10.2.0.0/16"], ...props }, newStack("spoke", stack.node.root as any));
  return { stack, network, subnet, cluster, spoke, provider: stack.allProviders()[0] };
}

type Call = (given: ReturnType<typeof setting>) => [call: (...args: any[]) => unknown, ...args: unknown[]];

const POOL_ID = networkId("hub", "networkManagers/platform/ipamPools/spokes");
const route = () => ({ name: "lab", addressPrefix: "192.168.0.0/24", nextHop: NextHop.none() });
const pool = { vmSize: "Standard_D4s_v5", maxPods: 30, maxSurge: "10%", zones: ["1"], labels: { tier: "web" } };
const networkOptions = {
  location: "westeurope",
  addressSpace: ["10.2.0.0/16"],
  egress: Egress.loadBalancer(),
  gatewayType: GatewayType.VPN,
  onPremisesRanges: ["192.168.8.0/24"],
  peeredRanges: ["10.9.0.0/16"],
  dnsServers: ["10.2.200.4"],
  tags: { team: "a" },
  zoneTags: { team: "dns" },
  privateSubnets: true,
  movedFrom: "earlier",
};

const CALLS: Record<string, Call> = {
  HybridClusterVnet: ({ stack, provider }) => [
    (scope, id, props) => new HybridClusterVnet(scope, id, props),
    stack,
    "second",
    {
      ...networkOptions,
      provider,
      name: "second",
      resourceGroupName: "group",
      dnsRouting: DnsRouting.AUTO,
      propagateGatewayRoutes: true,
      routes: [route()],
      subnetRouteTables: { nodes: "shop" },
      hub: {
        ...HUB,
        provider,
        gatewayTransit: false,
        firewallPolicyId: networkId("hub", "firewallPolicies/hub"),
        firewallPriority: 700,
      },
    },
  ],
  ipamPool: ({ stack }) => [
    (ipamPool, options) =>
      new HybridClusterVnet(stack, "second", {
        resourceGroupName: "group",
        location: "westeurope",
        ipamPool,
      }).addSubnet("apps", options),
    { id: POOL_ID, addressCount: 4096 },
    { addressCount: 256 },
  ],
  fromExisting: ({ stack }) => [
    (scope, id, props) => HybridClusterVnet.fromExisting(scope, id, props),
    stack,
    "second",
    {
      ...networkOptions,
      vnetId: networkId("group", "virtualNetworks/second"),
      ipamPoolId: POOL_ID,
      subnetsRequireNsg: true,
      virtualHub: VIRTUAL_HUB,
      subnets: [{ name: "nodes", cidr: "10.2.0.0/20", routed: true }],
      routeTable: { id: networkId("group", "routeTables/second"), propagateGatewayRoutes: true, routes: [route()] },
    },
  ],
  addSubnet: ({ network }) => [
    network.addSubnet.bind(network),
    "apps",
    {
      cidr: "10.1.201.0/24",
      routed: false,
      serviceEndpoints: ["Microsoft.Sql"],
      purpose: SubnetPurpose.PRIVATE_ENDPOINTS,
    },
  ],
  subnet: ({ network }) => [network.subnet.bind(network), "other"],
  HubVnet: ({ stack, provider }) => [
    (scope, id, props) => new HubVnet(scope, id, props),
    stack,
    "central",
    {
      resourceGroupName: "group",
      location: "westeurope",
      addressSpace: ["10.5.0.0/22"],
      name: "central",
      firewall: { cidr: "10.5.0.0/26", tier: FirewallTier.PREMIUM, addressCount: 2, zones: ["1"] },
      gatewayCidr: "10.5.0.64/27",
      gatewayType: GatewayType.VPN,
      onPremisesRanges: ["192.168.0.0/20"],
      dnsForwarding: { inboundCidr: "10.5.0.96/28", outboundCidr: "10.5.0.112/28", domains: {} },
      bastionCidr: "10.5.0.128/26",
      privateSubnets: true,
      provider,
    },
  ],
  allowTo: ({ subnet }) => [
    subnet.allowTo.bind(subnet),
    "hub",
    "10.0.1.0/24",
    { ports: ["443"], priority: 2000, protocol: "Tcp" },
  ],
  allowInbound: ({ subnet }) => [
    subnet.allowInbound.bind(subnet),
    "web",
    { sources: ["Internet"], ports: ["443"], priority: 200, protocol: "Tcp" },
  ],
  denyOutbound: ({ subnet }) => [
    subnet.denyOutbound.bind(subnet),
    "mail",
    { destinations: ["Internet"], ports: ["25"], priority: 200, protocol: "Tcp" },
  ],
  addRoute: ({ spoke }) => [
    (name, options) =>
      spoke({ routes: [route()] })
        .network.subnet("nodes")
        .addRoute(name, options),
    "monitor",
    { addressPrefix: "AzureMonitor", nextHop: NextHop.internet() },
  ],
  addPrivateEndpoint: ({ subnet, provider }) => [
    subnet.addPrivateEndpoint.bind(subnet),
    "images",
    {
      resourceId: REGISTRY,
      subresource: "registry",
      privateDnsZoneName: "privatelink.azurecr.io",
      resolverVnetId: HUB.vnetId,
      zoneProvider: provider,
      resourceGroupName: "images",
      scope: subnet,
    },
  ],
  peerWith: ({ network, spoke, provider }) => [network.peerWith.bind(network), spoke({}).network, { provider }],
  addIngressSubnet: ({ cluster, subnet }) => [(ingress) => cluster().addIngressSubnet(ingress), subnet],
  "Egress.natGateway": ({ spoke }) => [
    (options) => spoke({ egress: Egress.natGateway(options) }),
    { addressCount: 2, zoneRedundant: false },
  ],
  AdvancedNetworkingCluster: ({ stack, network, subnet, provider }) => [
    (scope, id, props) => new AdvancedNetworkingCluster(scope, id, props),
    stack,
    "cluster",
    {
      network,
      subnet,
      provider,
      name: "shop",
      resourceGroupName: "shop",
      adminGroupObjectIds: [IDENTITY.principalId],
      apiServer: ApiServer.publicEndpoint(),
      assignRoles: true,
      dataPlane: DataPlane.AZURE,
      autoProvisioning: false,
      httpProxy: {
        url: "http://10.0.3.4:3128",
        httpsUrl: "http://10.0.3.4:3129",
        noProxy: [".lab"],
        trustedCa: "Q0E=",
      },
      dualStack: false,
      identity: IDENTITY,
      networkPolicy: NetworkPolicy.CALICO,
      ownRouteTable: false,
      podNetwork: PodNetwork.overlay(),
      serviceCidr: "10.96.0.0/16",
      dnsServiceIp: "10.96.0.10",
      systemPool: { ...pool, name: "core", count: 3, criticalAddonsOnly: true, subnet },
      tags: { team: "a" },
      windowsAdmin: WINDOWS_ADMIN,
    },
  ],
  bootstrapRegistry: ({ cluster, subnet, provider }) => [
    (bootstrapRegistry) => cluster({ bootstrapRegistry }),
    {
      endpoint: subnet.addPrivateEndpoint("images", { resourceId: REGISTRY, subresource: "registry" }),
      createCacheRule: true,
      registryProvider: provider,
      abac: false,
      kubeletPrincipalId: IDENTITY.principalId,
    },
  ],
  addNodePool: ({ cluster, subnet }) => [
    (name, options) => cluster({ podNetwork: PodNetwork.overlay() }).addNodePool(name, options),
    "apps",
    { ...pool, minCount: 1, maxCount: 3, spot: false, taints: ["a=b:NoSchedule"], subnet },
  ],
  addWindowsNodePool: ({ cluster }) => [
    (name, options) => cluster({ windowsAdmin: WINDOWS_ADMIN }).addWindowsNodePool(name, options),
    "win",
    { count: 2 },
  ],
  addWorkloadIdentity: ({ cluster }) => [
    (id, options) => cluster().addWorkloadIdentity(id, options),
    "api",
    { name: "api", namespace: "shop", serviceAccount: "api" },
  ],
  publicEndpoint: ({ cluster }) => [
    (options) => cluster({ apiServer: ApiServer.publicEndpoint(options) }),
    { authorizedRanges: ["203.0.113.0/24"] },
  ],
  privateEndpoint: ({ cluster, provider, stack }) => [
    (options) => cluster({ apiServer: ApiServer.privateEndpoint(options) }),
    { privateDnsZoneId: CENTRAL_ZONE, resolverVnetId: HUB.vnetId, zoneProvider: provider, zoneStack: stack },
  ],
  vnetIntegrated: ({ cluster, subnet }) => [
    (target, options) => cluster({ apiServer: ApiServer.vnetIntegrated(target, options) }),
    subnet,
    { privateCluster: true, zone: { subzone: "shop" } },
  ],
  overlay: ({ cluster }) => [(cidr) => cluster({ podNetwork: PodNetwork.overlay(cidr) }), "10.244.0.0/16"],
  kubenet: ({ cluster }) => [(cidr) => cluster({ podNetwork: PodNetwork.kubenet(cidr) }), "10.244.0.0/16"],
  podSubnet: ({ cluster, subnet }) => [
    (pods) => cluster({ podNetwork: PodNetwork.podSubnet(pods), systemPool: { maxPods: 30 } }),
    subnet,
  ],
  "Egress.virtualAppliance": ({ spoke }) => [
    (ip, options) => spoke({ egress: Egress.virtualAppliance(ip, options) }),
    "10.2.200.4",
    { publicAddresses: ["203.0.113.7"] },
  ],
  "Egress.virtualNetworkGateway": ({ spoke }) => [
    (options) => spoke({ egress: Egress.virtualNetworkGateway(options) }),
    { publicAddresses: ["203.0.113.7"] },
  ],
  "NextHop.virtualAppliance": ({ spoke }) => [
    (ip) => spoke({ routes: [{ ...route(), nextHop: NextHop.virtualAppliance(ip) }] }),
    "10.2.200.4",
  ],
  attach: ({ stack }) => [(scope, options) => NetworkChecks.attach(scope, options), stack, { warningsAsErrors: true }],
  suppress: ({ network }) => [
    (construct, rule, reason) => NetworkChecks.suppress(construct, rule, reason),
    network,
    "nsg-dns",
    "Reviewed",
  ],
  "NetworkReport.of": ({ stack }) => [(scope) => NetworkReport.of(scope), stack],
};

const isData = (value: any) => Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;

function pathsIn(value: any): string[][] {
  if (!isData(value)) return [];
  return Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])]);
}

function replaced(value: any, [key, ...rest]: string[], by: unknown): any {
  if (key === undefined) return by;
  return Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: replaced(value[key], rest, by) });
}

/** Terraform reads a number as a string, so one scalar in another's place is left to the checks. */
function wrongKindsFor(value: unknown): unknown[] {
  const [text, list, object, call] = ["text", ["text"], { key: "text" }, () => "text"];
  if (Array.isArray(value)) return [text, 7, object, call];
  if (typeof value === "object") return [text, 7, list, call, ...(isData(value) ? [] : [object])];
  return typeof value === "boolean" ? [text, list, object, call] : [list, object, call];
}

function outcomeOf(make: Call, change: (args: unknown[]) => unknown[]): string {
  const given = setting();
  const [call, ...args] = make(given);
  try {
    call(...change(args));
    Testing.synth(given.stack);
  } catch (error) {
    return (error as Error).message;
  }
  return problemsOf(given.stack.node.root).find(({ severity }) => severity === "error")?.message ?? "accepted";
}

describe.each(Object.entries(CALLS))("%s", (_, make) => {
  const [, ...valid] = make(setting());

  test("takes its valid arguments, and keys that it does not know", () => {
    const extra = (arg: any) => (isData(arg) ? { ...arg, costCentre: 7 } : arg);
    expect(outcomeOf(make, (args) => args.map(extra))).toBe("accepted");
  });

  // The keys of tags, labels and subnetRouteTables are the user's own.
  const props = pathsIn(valid).filter(
    (path) => /^[a-z]\w{2,}$/.test(path.at(-1)!) && !/tags|labels|subnetRouteTables/i.test(path.at(-2)!),
  );
  if (props.length > 0) {
    test("refuses a misspelling of any key, and names the right one", () => {
      const unnoticed = props.flatMap((path) => {
        const [parent, prop] = [path.slice(0, -1), path.at(-1)!];
        const typo = prop.replace(/..$/, (end) => end[0] + end);
        const value = path.reduce((value: any, key) => value[key], valid);
        const outcome = outcomeOf(make, (args) => replaced(args, [...parent, typo], value));
        return outcome.includes(`"${typo}", which would be ignored. Write ${prop}.`) ? [] : [`${typo}: ${outcome}`];
      });
      expect(unnoticed).toEqual([]);
    });
  }

  test("says what is wrong with a value of the wrong kind, wherever it is", () => {
    const faults = pathsIn(valid).flatMap((path) => {
      const prop = path.findLast((key) => !/^\d+$/.test(key)) ?? "";
      return wrongKindsFor(path.reduce((value: any, key) => value[key], valid)).flatMap((wrong) => {
        const outcome = outcomeOf(make, (args) => replaced(args, path, wrong));
        const isClear = outcome.includes(prop) && /must be|needs|There is no|takes/.test(outcome);
        return isClear ? [] : [`${path.join(".")} = ${JSON.stringify(wrong) ?? "a function"}: ${outcome}`];
      });
    });
    expect(faults).toEqual([]);
  });
});
