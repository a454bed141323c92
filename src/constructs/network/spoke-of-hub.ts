// What the prop hubVnet stands for.
import { Token } from "cdktf";
import type { Construct } from "constructs";
import { wrongType } from "../../synth/arguments";
import type { PeeredHub } from "../emit/hub-link";
import { type Estate, isHubVnet, type NetworkRecord } from "../emit/records";
import { Egress } from "./egress";
import type { HybridClusterVnetProps } from "./props";

export function estateOf(scope: Construct, { hubVnet }: HybridClusterVnetProps): Estate | undefined {
  if (hubVnet === undefined) return undefined;
  const record = (hubVnet as { _record?: NetworkRecord } | null)?._record;
  if (!record || !isHubVnet(record))
    throw wrongType("hubVnet", hubVnet, "a HubVnet. For any other hub, use the prop hub");
  if (record.scope.node.root !== scope.node.root) {
    throw new Error(
      `hubVnet is ${record.scope.node.path}, which belongs to another app. Describe it with the prop hub.`,
    );
  }
  return record.estate;
}

/** The props with those that the hub brings. It refuses any that would contradict them. */
export function withHubProps(props: HybridClusterVnetProps, { hub }: Estate): HybridClusterVnetProps {
  const { network, parts, dnsServers } = hub;
  const { firewall, hasGatewaySubnet, onPremisesRanges } = parts;
  const brought = {
    hub: { vnetId: network.id, addressSpace: network.addressSpace, gatewayTransit: hasGatewaySubnet },
    virtualHub: undefined,
    onPremisesRanges: onPremisesRanges.length > 0 ? [...onPremisesRanges] : undefined,
    gatewayType: parts.gatewayType,
    ...(firewall && {
      egress: Egress.virtualAppliance(firewall.settings.privateAddress, { publicAddresses: firewall.publicAddresses }),
    }),
    ...(dnsServers.length > 0 && { dnsServers }),
  } as Partial<HybridClusterVnetProps>;
  const clash = (Object.keys(brought) as (keyof HybridClusterVnetProps)[]).find((prop) => props[prop] !== undefined);
  if (clash) {
    const reason =
      clash === "hub" || clash === "virtualHub"
        ? "a spoke has one hub"
        : `hub ${network.scope.node.path} decides that for its spokes`;
    throw new Error(`A spoke has both hubVnet and ${clash}, but ${reason}. Remove ${clash}.`);
  }
  if (firewall && props.propagateGatewayRoutes === true) {
    throw new Error(
      "A spoke has both hubVnet and propagateGatewayRoutes, so its traffic to on-premises would pass the hub's firewall one way only. Remove propagateGatewayRoutes.",
    );
  }
  if (Array.isArray(props.addressSpace) && Token.isUnresolved(props.addressSpace)) {
    throw new Error(
      "The hub needs a route for each prefix of a spoke, but addressSpace is one token for the whole list. Give an array, whose items may be tokens.",
    );
  }
  if (props.ipamPool && parts.gatewayTable) {
    throw new Error(
      `Hub ${network.scope.node.path} routes its gateway's traffic through its firewall with one route for each prefix of a spoke, but with ipamPool only the deploy tells how many there are. Give the spoke an addressSpace instead.`,
    );
  }
  return { ...props, ...brought };
}

export function linkToHub(spoke: Construct, { hub }: Estate): PeeredHub {
  const { id, nameReference, placement, addressSpace } = hub.network;
  return {
    vnet: { id, name: nameReference, resourceGroupName: placement.resourceGroupName },
    addressSpace,
    provider: hub.providerFor(spoke),
    gatewayTransit: false,
    firewall: undefined,
    own: hub,
  };
}
