import {
  forcedTunnel,
  fromPool,
  inGroup,
  integrated,
  ref,
  resource,
  route,
  subnet,
  systemPool,
  vnet,
} from "../../../src/checker/rules/examples/changes";
import { VARIABLE } from "../support/baseline";
import type { Cases } from "../support/case";

const ipam = (name: string, range: string) =>
  resource("network_manager_ipam_pool", name, { address_prefixes: [range] });
const request = (name: string) => ({ id: ref("network_manager_ipam_pool", name), number_of_ip_addresses: "256" });
const encrypted = [integrated(), vnet({ encryption: { enforcement: "AllowUnencrypted" } })];

export const privateNodes = (value: unknown = false) =>
  resource("subnet", "nodes", { default_outbound_access_enabled: value });

export const landingZoneCases: Cases = {
  "ipam-pool": [
    {
      when: "a subnet has ranges and a pool",
      given: subnet("data", "10.40.9.0/24", fromPool("256")),
      error: ['"data"', "both address_prefixes and an ip_address_pool"],
      fix: "remove one",
      legal: resource("subnet", "data", { address_prefixes: undefined }),
      unknown: resource("subnet", "data", { address_prefixes: VARIABLE }),
    },
    {
      when: "a VNet has neither",
      given: inGroup("virtual_network", "data"),
      error: ["neither address_space"],
      fix: "set address_space",
      legal: inGroup("virtual_network", "data", fromPool("1024")),
    },
    {
      when: "a VNet has two IPv4 pools",
      given: [
        ipam("first", "10.64.0.0/12"),
        ipam("second", "10.80.0.0/12"),
        inGroup("virtual_network", "data", { ip_address_pool: [request("first"), request("second")] }),
      ],
      error: ["more than one ip_address_pool for IPv4"],
      fix: "one pool",
      legal: ipam("second", "fd64::/32"),
    },
  ],
  "private-subnet-egress": [
    {
      when: "a route goes around the firewall",
      given: [forcedTunnel, privateNodes(), route("monitor", "AzureMonitor", "Internet")],
      warning: ['"nodes"', '"monitor"'],
      fix: "NAT gateway",
      legal: route("monitor", "AzureMonitor"),
      unknown: privateNodes(VARIABLE),
    },
    {
      when: "a subnet that shows no use has no way out",
      given: subnet("data", "10.40.9.0/24", { default_outbound_access_enabled: false }),
      note: ['"data"', "a machine in it would have no way"],
      fix: "default_outbound_access_enabled",
      legal: resource("subnet", "data", { default_outbound_access_enabled: true }),
    },
  ],
  "vnet-encryption": [
    {
      when: "the nodes would encrypt",
      given: encrypted,
      error: ['"spoke"', 'pool "system"'],
      fix: "private_cluster_enabled",
      legal: vnet({ encryption: undefined }),
    },
    {
      when: "they are too old to",
      given: [encrypted, systemPool({ vm_size: "Standard_DS2_v2" })],
      warning: ["v3 or older"],
      fix: "encryption block",
      legal: vnet({ encryption: undefined }),
    },
  ],
};
