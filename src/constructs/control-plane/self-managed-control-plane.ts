import { Fn, Token } from "cdktf";
import { Construct } from "constructs";
import { DEFAULT_MAX_PODS } from "../../core/model/cluster";
import { cleanOptions } from "../../synth/arguments";
import { declareFact } from "../../synth/facts";
import { NetworkChecks } from "../../synth/network-checks";
import { serviceRange } from "../cluster/network-profile";
import { PodNetwork } from "../cluster/pod-network";
import { declareUse } from "../emit/declare";
import { declareMove, deployedPath, formerId } from "../emit/moves";
import type { ClusterRecord } from "../emit/records";
import { cleanText, cleanScopeAndId, requireKind } from "../input/clean";
import { type ClusterNetwork, requireNetwork, subnetOf } from "../network/cluster-network";
import type { ClusterSubnet } from "../network/cluster-subnet";
import { ownTableName } from "../network/own-table";
import { azureName } from "../wiring/azure-name";
import { controlPlaneAddresses } from "./addresses";
import { cleanAgentPools, cleanCount } from "./agent-pools";
import { type EngineSettings, refuseBrokenLimits } from "./engine-limits";
import { azureCniClusterSubnet, engineVnetCidr, hasOnePrefix } from "./engine-ranges";
import type { AksEngineApiModel, CloudProviderConfig } from "./outputs";
import { CONTROL_PLANE_KEYS } from "./prop-keys";
import type { SelfManagedControlPlaneProps } from "./props";

const ETCD_PEER_PORT = 2380;
const POD_NETWORKS = "PodNetwork.nodeSubnet() or PodNetwork.kubenet()";

/**
 * The network side of a cluster whose control plane you run yourself, with kubeadm, Cluster API or aks-engine. It wires
 * the subnets and derives the values that those tools need. It creates no virtual machines.
 */
export class SelfManagedControlPlane extends Construct {
  /** The static addresses of the control-plane nodes. */
  readonly addresses: string[];
  /** The API server's address: a lone node's own, or else the first node's + 10, for an internal load balancer. */
  readonly apiServerAddress: string;
  /** The value of etcd's `--initial-cluster`. */
  readonly etcdInitialCluster: string;

  private readonly engineModel: AksEngineApiModel;
  private readonly engineSettings: EngineSettings;
  private readonly nodeSubnet: ClusterSubnet;
  private readonly resourceGroupName: string;

  constructor(scope: Construct, id: string, props: SelfManagedControlPlaneProps) {
    super(...cleanScopeAndId(scope, id));
    props = cleanOptions("The props argument", props, "{ network }", CONTROL_PLANE_KEYS);
    const network = requireNetwork(props);
    declareMove(this, props.movedFrom);
    const name =
      props.name === undefined ? azureName(60, formerId(this) ?? id) : cleanText("name", props.name, "control-plane");
    const subnet = subnetOf(network, "subnet", props.subnet);
    const nodeSubnet = subnetOf(network, "nodeSubnet", props.nodeSubnet);
    const { mode, cidr: podCidr } = requireKind(
      "podNetwork",
      props.podNetwork ?? PodNetwork.nodeSubnet(),
      "mode",
      POD_NETWORKS,
    );
    if (mode !== "node-subnet" && mode !== "kubenet") {
      throw new Error(`Only managed AKS has the ${mode} pod network. Set podNetwork to ${POD_NETWORKS}.`);
    }
    const { count } = props;
    const maxPods = cleanCount("maxPods", props.maxPods ?? DEFAULT_MAX_PODS[mode]);
    const { serviceCidr, dnsServiceIp } = serviceRange(props);
    const pools = cleanAgentPools(props.agentPools, nodeSubnet);
    const members = [subnet, nodeSubnet, ...pools.map((pool) => pool.subnet)];
    requireLiteralRanges(network, members);
    this.resourceGroupName = cleanText("resourceGroupName", props.resourceGroupName, "cluster");
    ({ addresses: this.addresses, apiServerAddress: this.apiServerAddress } = controlPlaneAddresses(
      subnet.cidr,
      count,
      props.firstAddress,
    ));

    const podRanges = podCidr === undefined ? [] : [podCidr];
    const kubenet = mode === "kubenet";
    const record: ClusterRecord = {
      path: this.node.path,
      deployedPath: deployedPath(this),
      kind: "self-managed",
      primarySubnet: subnet._record,
      kubenet,
      ownTable: kubenet ? ownTableName(this, network) : undefined,
      podRanges,
      zone: undefined,
      uses: new Map(),
      ingress: new Set(),
      roles: undefined,
    };
    for (const member of members) {
      declareUse(record, member._record, "nodes");
      if (kubenet && !member._routeTableName) {
        throw new Error(
          `Kubenet needs a route table on subnet "${member.name}". Declare the existing VNet's routeTable.`,
        );
      }
    }

    this.etcdInitialCluster = this.addresses
      .map((address, node) => `${name}-${node}=https://${address}:${ETCD_PEER_PORT}`)
      .join(",");
    this.nodeSubnet = nodeSubnet;
    this.engineSettings = { pools, maxPods, serviceCidr, podCidr, subnets: members };
    const vnetCidr = engineVnetCidr(
      network.addressSpace,
      members.map(({ cidr }) => cidr),
    );
    this.engineModel = {
      apiVersion: "vlabs",
      location: network.location,
      properties: {
        orchestratorProfile: {
          kubernetesConfig: {
            networkPlugin: kubenet ? "kubenet" : "azure",
            clusterSubnet: podCidr ?? azureCniClusterSubnet(vnetCidr),
            serviceCidr,
            dnsServiceIP: dnsServiceIp,
            kubeletConfig: { "--max-pods": Token.isUnresolved(maxPods) ? Fn.tostring(maxPods) : `${maxPods}` },
            privateCluster: { enabled: true },
          },
        },
        masterProfile: {
          count,
          availabilityProfile: "AvailabilitySet",
          vnetSubnetId: subnet.id,
          firstConsecutiveStaticIP: this.addresses[0]!,
          vnetCidr,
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
      // The checks judge a VNet's only prefix on the VNet. Repeating it here would report one fault twice.
      vnet_cidr: hasOnePrefix(network.addressSpace) ? undefined : vnetCidr,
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

  /**
   * The network part of an aks-engine API model, to merge into a cluster definition. Throws if the cluster breaks a
   * limit of aks-engine, unless that limit's rule has been suppressed.
   */
  get aksEngineApiModel(): AksEngineApiModel {
    refuseBrokenLimits(this, this.engineSettings);
    return this.engineModel;
  }

  /** The network part of the cloud provider's `azure.json`. It holds no credentials. */
  get cloudProviderConfig(): CloudProviderConfig {
    const { name, _securityGroupName: group, _routeTableName: table, _record } = this.nodeSubnet;
    const { placement, existing, name: vnetName } = _record.network;
    return {
      location: placement.location,
      resourceGroup: this.resourceGroupName,
      vnetName,
      vnetResourceGroup: placement.resourceGroupName,
      subnetName: name,
      ...(group && { securityGroupName: group.name, securityGroupResourceGroup: group.resourceGroupName }),
      ...(table && { routeTableName: table.name, routeTableResourceGroup: table.resourceGroupName }),
      ...(existing && { networkResourceSubscriptionID: existing.subscription }),
    };
  }
}

/** Its nodes' addresses and the engine's model each take one range, which must never change. A pool may add a second. */
function requireLiteralRanges(network: ClusterNetwork, subnets: readonly ClusterSubnet[]): void {
  const cause = "A self-managed control plane needs fixed ranges for its addresses and its engine's model";
  if (network._record.pool && !network._record.existing) {
    throw new Error(`${cause}, but ${network.node.path} has an ipamPool. Give it an addressSpace instead.`);
  }
  const pooled = subnets.find(({ _record }) => _record.pooled);
  if (pooled) throw new Error(`${cause}, but subnet "${pooled.name}" has an addressCount. Give it a cidr instead.`);
}
