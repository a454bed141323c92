import { Fn, Token } from "cdktf";
import { Construct } from "constructs";
import { contains } from "../address/cidr";
import { declareFact } from "../checks/facts";
import { NetworkChecks } from "../checks/network-checks";
import { cleanPodNetwork, serviceRange } from "../cluster/network-profile";
import { DEFAULT_MAX_PODS } from "../model/cluster";
import { type ClusterNetwork, requireNetwork, subnetOf } from "../network/cluster-network";
import { cleanList, cleanOptions, cleanText, literalName } from "../network/input";
import { intendedRange, knownRanges } from "../network/known-values";
import { azureName } from "../network/naming";
import { ownTableName, Tenancy } from "../network/tenancy";
import { wired, type WiredSubnet } from "../network/wiring";
import { controlPlaneAddresses } from "./addresses";
import type { AksEngineApiModel, CloudProviderConfig } from "./outputs";
import type { SelfManagedControlPlaneProps } from "./props";
import { protectControlPlane } from "./security-rules";

const ETCD_PEER_PORT = 2380;

/**
 * The network side of a cluster whose control plane you run yourself, with kubeadm, Cluster API or aks-engine. It wires
 * the subnets and derives the values that those tools need. It creates no virtual machines.
 */
export class SelfManagedControlPlane extends Construct {
  /** The static addresses of the control-plane nodes. */
  readonly addresses: string[];
  /** The address of the API server's internal load balancer: the first node's + 10. */
  readonly apiServerAddress: string;
  /** The value of etcd's `--initial-cluster`. */
  readonly etcdInitialCluster: string;
  /** The network part of the cloud provider's `azure.json`. It holds no credentials. */
  readonly cloudProviderConfig: CloudProviderConfig;
  /** The network part of an aks-engine API model, to merge into a cluster definition. */
  readonly aksEngineApiModel: AksEngineApiModel;

  constructor(scope: Construct, id: string, props: SelfManagedControlPlaneProps) {
    super(scope, id);
    props = cleanOptions("The props argument", props, "{ network }");
    const network = requireNetwork(props);
    const name = props.name === undefined ? azureName(60, id) : cleanText("name", props.name, "control-plane");
    const subnet = subnetOf(network, "subnet", props.subnet);
    const nodeSubnet = subnetOf(network, "nodeSubnet", props.nodeSubnet);
    const { mode, cidr: podCidr } = cleanPodNetwork(props.podNetwork);
    if (mode !== "node-subnet" && mode !== "kubenet") {
      throw new Error(
        `Only managed AKS has the ${mode} pod network. Use PodNetwork.nodeSubnet() or PodNetwork.kubenet().`,
      );
    }
    const { count, maxPods = DEFAULT_MAX_PODS[mode] } = props;
    const { serviceCidr, dnsServiceIp } = serviceRange(props);
    const pools = cleanList("agentPools", props.agentPools ?? [{ name: "linux", count: 1 }], (what, pool) => ({
      ...pool,
      name: literalName(`${what}.name`, pool.name),
      subnet: wired(`${what}.subnet`, pool.subnet ?? nodeSubnet),
    }));
    ({ addresses: this.addresses, apiServerAddress: this.apiServerAddress } = controlPlaneAddresses(
      subnet.cidr,
      count,
      props.firstAddress,
    ));

    const podRanges = podCidr === undefined ? [] : [podCidr];
    const nodeSubnets = [nodeSubnet, ...pools.map((pool) => pool.subnet)];
    const tenancy = new Tenancy({
      managed: false,
      podRanges,
      ownTable: mode === "kubenet" ? ownTableName(this, network) : undefined,
    });
    for (const member of [subnet, ...nodeSubnets]) tenancy.use(member, "nodes");
    if (mode === "kubenet") [subnet, ...nodeSubnets].forEach((member) => member.routeTableName(true));
    protectControlPlane(subnet, nodeSubnets);

    this.etcdInitialCluster = this.addresses
      .map((address, node) => `${name}-${node}=https://${address}:${ETCD_PEER_PORT}`)
      .join(",");
    this.cloudProviderConfig = cloudProviderConfig(network, nodeSubnet, props.resourceGroupName, mode === "kubenet");
    this.aksEngineApiModel = {
      apiVersion: "vlabs",
      location: network.location,
      properties: {
        orchestratorProfile: {
          kubernetesConfig: {
            ...(podCidr === undefined
              ? { networkPlugin: "azure" }
              : { networkPlugin: "kubenet", clusterSubnet: podCidr }),
            serviceCidr,
            dnsServiceIP: dnsServiceIp,
            kubeletConfig: { "--max-pods": `${maxPods}` },
          },
        },
        masterProfile: {
          count,
          availabilityProfile: "AvailabilitySet",
          vnetSubnetId: subnet.id,
          firstConsecutiveStaticIP: this.addresses[0]!,
          vnetCidr: prefixHolding(network, subnet),
        },
        agentPoolProfiles: pools.map((pool) => ({
          name: pool.name,
          count: pool.count,
          osType: pool.windows ? "Windows" : "Linux",
          vnetSubnetId: pool.subnet.id,
        })),
      },
    };

    declareFact(this, "declared_control_plane", {
      name,
      resource_group_name: props.resourceGroupName,
      subnet_id: subnet.id,
      nodes: count,
      max_pods: maxPods,
      addresses: this.addresses,
      api_server_address: this.apiServerAddress,
      service_cidr: serviceCidr,
      dns_service_ip: dnsServiceIp,
      pod_cidrs: podRanges,
    });
    for (const pool of pools) {
      declareFact(this, "declared_pool", {
        name: pool.name,
        subnet_id: pool.subnet.id,
        nodes: pool.count,
        max_pods: maxPods,
        windows: pool.windows,
      });
    }
    NetworkChecks.attach(this);
  }
}

function cloudProviderConfig(
  network: ClusterNetwork,
  nodeSubnet: WiredSubnet,
  resourceGroup: string,
  kubenet: boolean,
): CloudProviderConfig {
  const group = nodeSubnet.securityGroupName();
  const table = nodeSubnet.routeTableName(kubenet);
  const { existing } = network._wiring;
  return {
    location: network.location,
    resourceGroup: cleanText("resourceGroupName", resourceGroup, "cluster"),
    vnetName: network.name,
    vnetResourceGroup: network.resourceGroupName,
    subnetName: nodeSubnet.name,
    ...(group && { securityGroupName: group.name, securityGroupResourceGroup: group.resourceGroupName }),
    ...(table && { routeTableName: table.name, routeTableResourceGroup: table.resourceGroupName }),
    ...(existing && { networkResourceSubscriptionID: existing.subscription }),
  };
}

function prefixHolding({ addressSpace }: ClusterNetwork, subnet: WiredSubnet): string {
  if (Token.isUnresolved(addressSpace)) return Token.asString(Fn.element(addressSpace, 0));
  const range = intendedRange(subnet.cidr);
  return knownRanges(addressSpace).find((space) => range && contains(space, range))?.text ?? addressSpace[0]!;
}
