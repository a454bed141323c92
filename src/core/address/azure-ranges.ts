import { blockSize, cidr, type Cidr, contains, holds } from "./cidr";
import type { Family, Ip } from "./ip";
import { divide, type Spans, spansOf } from "./spans";

export const ANYWHERE = cidr("0.0.0.0/0");
export const ANYWHERE_IPV6 = cidr("::/0");

/** Azure's own resolver. It ignores user routes. */
export const AZURE_DNS = cidr("168.63.129.16/32");
export const INSTANCE_METADATA = cidr("169.254.169.254/32");

export const RFC_1918 = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"].map(cidr);

/** RFC 1918 and RFC 6598. Azure drops traffic to these unless a longer route claims it. */
export const PRIVATE_RANGES = [...RFC_1918, cidr("100.64.0.0/10")];
const UNIQUE_LOCAL = cidr("fc00::/7");

export const PRIVATE_SPACE = spansOf([...PRIVATE_RANGES, UNIQUE_LOCAL]);

/** No virtual network may touch these. */
export const FORBIDDEN_RANGES = [
  ...["224.0.0.0/4", "255.255.255.255/32", "127.0.0.0/8", "169.254.0.0/16"].map(cidr),
  AZURE_DNS,
];

/** The ordinary public addresses of each family. */
export const PUBLIC_SPACE: Record<Family, Spans> = {
  4: divide(
    spansOf([ANYWHERE]),
    spansOf([...PRIVATE_RANGES, ...FORBIDDEN_RANGES, cidr("0.0.0.0/8"), cidr("240.0.0.0/4")]),
  ).outside,
  6: spansOf([cidr("2000::/3")]),
};

/** AKS keeps these for its own components. */
export const AKS_RESERVED_RANGES = ["169.254.0.0/16", "172.30.0.0/16", "172.31.0.0/16", "192.0.2.0/24"].map(cidr);

/** Azure keeps the first four addresses of each subnet, and the last. */
export const RESERVED_AT_START = 4;
const RESERVED_PER_SUBNET = RESERVED_AT_START + 1;
export const SMALLEST_SUBNET = 29;

/** Subnets whose names Azure reserves for one service, with the longest prefix that each service takes. */
const SERVICE_SUBNETS = new Map([
  ["azurefirewallsubnet", 26],
  ["azurefirewallmanagementsubnet", 26],
  ["azurebastionsubnet", 26],
  ["routeserversubnet", 26],
  ["gatewaysubnet", 27],
]);

export function serviceSubnetPrefix(name: string): number | undefined {
  return SERVICE_SUBNETS.get(name.toLowerCase());
}

export function isPrivateRange(range: Cidr): boolean {
  return contains(UNIQUE_LOCAL, range) || PRIVATE_RANGES.some((block) => contains(block, range));
}

export function isPrivateAddress(ip: Pick<Ip, "family" | "value">): boolean {
  return holds(UNIQUE_LOCAL, ip) || PRIVATE_RANGES.some((block) => holds(block, ip));
}

export function isReservedIn(subnet: Cidr, { value }: Ip): boolean {
  return value < subnet.first + BigInt(RESERVED_AT_START) || value === subnet.last;
}

export function usableAddresses(subnet: Cidr): number {
  return Math.max(0, Number(blockSize(subnet.family, subnet.prefix)) - RESERVED_PER_SUBNET);
}

/** The addresses in an IPv4 range of that prefix length, counting those that Azure reserves. */
export function addressCount(prefix: number): number {
  return 2 ** (32 - prefix);
}

/** The longest IPv4 prefix of a subnet with that many usable addresses. */
export function prefixFor(addresses: number): number {
  return prefixForTotal(addresses + RESERVED_PER_SUBNET);
}

/** The longest IPv4 prefix of a subnet with that many addresses, counting those that Azure reserves. */
export function prefixForTotal(addresses: number): number {
  return Math.max(0, Math.min(SMALLEST_SUBNET, 32 - Math.ceil(Math.log2(addresses))));
}

/** The constructs' service range, which `size` proposes too, and the place of the cluster's DNS service in any such range. */
export const USUAL_SERVICE_CIDR = cidr("172.29.0.0/16");
export const DNS_SERVICE_OFFSET = 10;

/** Where aks-engine puts Docker's bridge on every node. */
export const DOCKER_BRIDGE = cidr("172.17.0.0/16");
