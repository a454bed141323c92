// Each test reads a fix, does what it says, and expects nothing to be left.
import fc from "fast-check";
import {
  AdvancedNetworkingCluster,
  type AdvancedNetworkingClusterProps,
  ApiServer,
  DataPlane,
  Egress,
  HybridClusterVnet,
  NetworkPolicy,
  PodNetwork,
  SelfManagedControlPlane,
  type SelfManagedControlPlaneProps,
} from "../../src";
import type { Edit } from "../../src/checker/rules/examples/change";
import {
  dualStack,
  kubenet,
  natEgress,
  natGateway,
  nodeSubnet,
  outbound,
  overlay,
  pool,
  profile,
  resource,
  services,
  systemPool,
  windowsPool,
} from "../../src/checker/rules/examples/changes";
import { findingsOf, newStack, problemsOf, verdicts } from "../support/apps";
import { networkId, WINDOWS_ADMIN } from "../support/constructs";
import { stackWith } from "./support/baseline";
import { newNetwork } from "./support/constructs";

type Stack = ReturnType<typeof newStack>;

function fixOf(rule: string, stack: Stack) {
  const findings = findingsOf(stack).filter((finding) => finding.rule === rule && finding.severity !== "unchecked");
  expect(findings).toHaveLength(1);
  return findings[0]!.fix;
}

const expectMended = (stack: Stack) => expect(problemsOf(stack)).toEqual([]);

describe("a self-managed cluster that outgrows its subnet", () => {
  const workers = (count: number) => ({ agentPools: [{ name: "linux", count }] });
  const plane = (props: Partial<SelfManagedControlPlaneProps>, cidr = "10.40.0.0/24") => {
    const stack = newStack();
    const network = newNetwork(stack);
    new SelfManagedControlPlane(stack, "masters", {
      network,
      resourceGroupName: "platform",
      subnet: network.addSubnet("masters", { cidr: "10.40.255.0/24" }),
      nodeSubnet: network.addSubnet("workers", { cidr }),
      count: 3,
      ...workers(10),
      ...props,
    });
    return stack;
  };

  test("is offered only what its construct accepts", () => {
    expect(fixOf("subnet-capacity", plane({}))).toBe(
      "use a /23 (10.40.2.0/23 is free), lower maxPods to 24, or switch to PodNetwork.kubenet().",
    );
    expectMended(plane({}, "10.40.2.0/23"));
    expectMended(plane({ maxPods: 24 }));
    expectMended(plane({ podNetwork: PodNetwork.kubenet() }));
  });

  test("is not offered kubenet for more nodes than a route table takes", () => {
    const agentPools = ["a", "b", "c", "d", "e"].map((name) => ({ name, count: 90 }));
    expect(fixOf("subnet-capacity", plane({ agentPools }, "10.40.0.0/22"))).toMatch(/free\), or allow fewer nodes\.$/);
  });

  test("is told that kubenet needs an existing VNet's route table", () => {
    const build = (networkProps = {}, props = {}) => {
      const stack = newStack();
      const network = HybridClusterVnet.fromExisting(stack, "network", {
        vnetId: networkId("platform", "virtualNetworks/spoke"),
        location: "northeurope",
        addressSpace: ["10.40.0.0/16"],
        subnets: [{ name: "all", cidr: "10.40.0.0/24" }],
        ...networkProps,
      });
      const subnet = network.subnet("all");
      const shared = { network, subnet, nodeSubnet: subnet, resourceGroupName: "platform", count: 3 };
      new SelfManagedControlPlane(stack, "masters", { ...shared, ...workers(30), ...props });
      return stack;
    };
    expect(fixOf("subnet-capacity", build())).toMatch(
      /^ask the VNet's owner .* PodNetwork.kubenet\(\) and declare the network's routeTable/,
    );
    const routeTable = { id: networkId("platform", "routeTables/nodes"), routes: [] };
    expectMended(build({ routeTable }, { podNetwork: PodNetwork.kubenet() }));
  });
});

test("a self-managed service range is not sent onto Docker's bridge", () => {
  const build = (serviceCidr: string) => {
    const stack = newStack();
    const network = newNetwork(stack, { addressSpace: ["172.16.0.0/16"] });
    const subnet = network.addSubnet("all", { cidr: "172.16.0.0/22" });
    const shared = { network, subnet, nodeSubnet: subnet, resourceGroupName: "platform", count: 3 };
    new SelfManagedControlPlane(stack, "masters", { ...shared, serviceCidr });
    return stack;
  };
  expect(fixOf("service-cidr-subnet-overlap", build("172.16.0.0/16"))).toContain("172.18.0.0/16 is free");
  expectMended(build("172.18.0.0/16"));
});

test("each way that a capacity fix offers is enough, and no way that would be is left out", () => {
  const nodes = fc.integer({ min: 2, max: 90 });
  fc.assert(
    fc.property(nodes, nodes, fc.integer({ min: 24, max: 27 }), (system, apps, prefix) => {
      const sized = (max_pods: number): Edit => [
        nodeSubnet(`10.40.0.0/${prefix}`),
        systemPool({ node_count: system, max_pods }),
        pool("apps", { node_count: apps, max_pods }),
      ];
      const errors = (...changes: Edit[]) =>
        problemsOf(stackWith(changes)).filter(({ severity }) => severity === "error");
      const fix = fixOf("subnet-capacity", stackWith(sized(110)));

      expect(errors(sized(110), overlay()).length === 0).toBe(fix.includes('"overlay"'));
      const pods = /max_pods to (\d+)/.exec(fix)?.[1];
      if (pods) expect(errors(sized(Number(pods)))).toEqual([]);
      expect(errors(sized(pods ? Number(pods) + 1 : 10))).not.toEqual([]);
    }),
    { seed: 11, numRuns: 25 },
  );
});

test("a capacity fix names the block that leaves no warning either", () => {
  const build = (cidr: string) => {
    const stack = newStack();
    const network = newNetwork(stack);
    const subnet = network.addSubnet("nodes", { cidr });
    new AdvancedNetworkingCluster(stack, "shop", { network, subnet, systemPool: { count: 12, maxPods: 30 } });
    return stack;
  };
  expect(fixOf("subnet-capacity", build("10.40.0.0/24"))).toMatch(
    /^use a \/23 .* A \/22 also leaves room to rotate a pool\.$/,
  );
  expect(verdicts(problemsOf(build("10.40.0.0/23")))).toEqual(["warning rotation-capacity"]);
  expectMended(build("10.40.0.0/22"));
});

describe("dual-stack behind a Standard NAT gateway", () => {
  const DETACH = "remove the azurerm_subnet_nat_gateway_association";

  test("is told to change the outbound type and to detach the gateway, or to upgrade it", () => {
    const fix = fixOf("dual-stack-features", stackWith(dualStack, natEgress));
    expect(fix).toContain(`set outbound_type to "loadBalancer" and ${DETACH}`);
    expectMended(stackWith(dualStack, outbound("loadBalancer")));
    expect(fix).toContain("StandardV2");
    expectMended(
      stackWith(dualStack, natEgress, [
        natGateway({ sku_name: "StandardV2" }),
        resource("public_ip", "exit", { sku: "StandardV2" }),
      ]),
    );
  });

  test("is not sent back to the gateway when half of that is done", () => {
    const fix = fixOf("nat-gateway-unexpected", stackWith(dualStack, natGateway()));
    expect(fix).toContain(DETACH);
    expect(fix).not.toContain("userAssignedNATGateway");
    expect(fixOf("nat-gateway-unexpected", stackWith(natGateway()))).toContain("userAssignedNATGateway");
  });

  test("takes one prop on a construct", () => {
    const build = (egress: Egress) => {
      const stack = newStack();
      const network = newNetwork(stack, { egress, addressSpace: ["10.40.0.0/16", "fd40::/48"] });
      const subnet = network.addSubnet("nodes", { cidr: "10.40.0.0/22", ipv6Cidr: "fd40::/64" });
      new AdvancedNetworkingCluster(stack, "shop", {
        network,
        subnet,
        podNetwork: PodNetwork.overlay(),
        dualStack: true,
      });
      return stack;
    };
    expect(fixOf("dual-stack-features", build(Egress.natGateway()))).toBe(
      "set the network's egress to Egress.loadBalancer().",
    );
    expectMended(build(Egress.loadBalancer()));
  });
});

test("two private zones of one name in a resource group are parted by a subzone", () => {
  const build = (subzones: boolean) => {
    const stack = newStack();
    for (const [number, name] of ["shop", "bank"].entries()) {
      const network = new HybridClusterVnet(stack, `${name}-network`, {
        resourceGroupName: "platform",
        location: "northeurope",
        addressSpace: [`10.4${number}.0.0/16`],
      });
      const apiServer = ApiServer.privateEndpoint(subzones ? { subzone: name } : {});
      new AdvancedNetworkingCluster(stack, name, { network, apiServer });
    }
    return stack;
  };
  expect(fixOf("duplicate-name", build(false))).toContain("its own subzone");
  expectMended(build(true));
});

describe("a fix names what must change with it", () => {
  test("Windows on kubenet with Azure's policy", () => {
    const given = [kubenet(), windowsPool(), profile({ network_policy: "azure" })];
    const { fix } = problemsOf(stackWith(given)).find(({ rule }) => rule === "mode-matrix")!;
    expect(fix).toBe(
      'set network_plugin to "azure" and network_plugin_mode to "overlay", and remove network_policy, as AKS lists no policy engine for Windows Server 2025.',
    );
    expectMended(stackWith(given, overlay(), profile({ network_policy: undefined })));
  });

  test("Windows on Cilium, in props", () => {
    const build = (props: Partial<AdvancedNetworkingClusterProps>) => {
      const stack = newStack();
      const shared = { network: newNetwork(stack), windowsAdmin: WINDOWS_ADMIN, podNetwork: PodNetwork.overlay() };
      new AdvancedNetworkingCluster(stack, "shop", { ...shared, ...props }).addWindowsNodePool("win");
      return stack;
    };
    const cilium = { networkPolicy: NetworkPolicy.CILIUM, dataPlane: DataPlane.CILIUM };
    expect(fixOf("cilium-pairing", build(cilium))).toContain("use DataPlane.AZURE, and remove networkPolicy");
    expectMended(build({ dataPlane: DataPlane.AZURE }));
  });

  test("a service range that is written twice", () => {
    const twice = (range: string) => stackWith(services(range), profile({ service_cidrs: [range] }));
    expect(fixOf("service-cidr-subnet-overlap", twice("10.40.0.0/24"))).toBe(
      "give service_cidr and service_cidrs a range that nothing else uses (172.16.0.0/24 is free), and set dns_service_ip inside it.",
    );
    expectMended(twice("172.16.0.0/24"));
  });
});
