// Some routes need exceptions if they point into the VNet, and an appliance's subnet must not be routed to itself. Where a
// pool assigns the ranges, only the ranges that are declared to be elsewhere can show that neither is the case.
import { addressCount } from "../../core/address/azure-ranges";
import { type Cidr, contains, hostRange } from "../../core/address/cidr";
import { distinct } from "../../core/common/lists";
import type { NetworkRecord } from "../emit/records";
import { isSummary, knownAddress, knownRange, knownRanges, mayComeFromPool } from "../wiring/known-values";
import { addedRoutes } from "../wiring/routes";
import type { RouteSpec } from "../wiring/routing-policy";

export function pooledRoutingErrors(network: NetworkRecord): string[] {
  const { routing, subnets, pool } = network;
  if (!routing || !pool) return [];
  const routes = [...routing.routes, ...addedRoutes(subnets)];
  const fix = network.existing
    ? "Declare the subnet that holds it in subnets, or give the added subnets a cidr."
    : "If it is in another network, declare that in hub, peeredRanges or onPremisesRanges. Otherwise give addressSpace in place of ipamPool.";
  const diverting = routes.filter((route) => mayDivertOwnSpace(network, route));
  const appliances = subnets.some(({ pooled }) => pooled)
    ? distinct(network.appliances).filter((address) => mayHoldAppliance(network, address))
    : [];
  const toLiterals = network.existing ? "give that subnet a cidr" : "give addressSpace in place of ipamPool";
  return [
    ...diverting.map(({ name, addressPrefix }) => {
      const range = knownRange(addressPrefix);
      const place = range
        ? `${range.text}, which may be in the range that the IPAM pool assigns`
        : "a subnet from the IPAM pool";
      return `Route "${name}" is for ${place}, and the routes that keep cluster and DNS traffic off such a route need literal ranges. ${range ? fix : `Remove the route, or ${toLiterals}.`}`;
    }),
    ...appliances.map(
      (address) =>
        `The appliance ${address} may be in a subnet that the IPAM pool assigns, and the library cannot tell which subnet to keep off the route to it. ${fix}`,
    ),
  ];
}

function mayDivertOwnSpace(network: NetworkRecord, { addressPrefix, nextHopType }: RouteSpec): boolean {
  if (nextHopType === "VnetLocal") return false;
  const range = knownRange(addressPrefix);
  if (!range) return network.subnets.some(({ pooled, cidr }) => pooled && cidr === addressPrefix);
  return !network.existing && !isWiderThanVnet(network, range) && mayBeInVnet(network, range);
}

/** Azure's own route for the VNet beats any wider one. A VNet of unknown size is taken to be less than a private block. */
function isWiderThanVnet({ pool }: NetworkRecord, range: Cidr): boolean {
  const addresses = Number(pool?.numberOfIpAddresses);
  return Number.isNaN(addresses) ? isSummary(range) : addressCount(range.prefix) > addresses;
}

function mayHoldAppliance(network: NetworkRecord, appliance: string): boolean {
  const address = knownAddress(appliance);
  if (!address) return false;
  const host = hostRange(address);
  const literalSubnets = knownRanges(network.subnets.map(({ cidr }) => cidr));
  return mayBeInVnet(network, host) && !literalSubnets.some((subnet) => contains(subnet, host));
}

function mayBeInVnet({ addressSpace, existing, routing, peerings }: NetworkRecord, range: Cidr): boolean {
  if (existing) return knownRanges(addressSpace).some((space) => contains(space, range));
  const peers = knownRanges([...peerings.keys()].flatMap((peer) => peer.addressSpace));
  return mayComeFromPool(range, [...routing!.otherNetworks, ...peers]);
}
