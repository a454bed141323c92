import { Egress } from "../../../src";
import {
  associate,
  inGroup,
  natEgress,
  ref,
  resource,
  subnet,
  systemPool,
} from "../../../src/checker/rules/examples/changes";
import { VARIABLE } from "../support/baseline";
import type { Cases } from "../support/case";
import { withConstructs } from "../support/constructs";

const gateway = (body) => resource("nat_gateway", "nat", body);
const address = (body) => resource("public_ip", "exit", body);
const v2 = [gateway({ sku_name: "StandardV2" }), address({ sku: "StandardV2" })];

export const natCases: Cases = {
  "nat-gateway-addresses": [
    {
      when: "a /28 has an address beside it",
      given: [
        natEgress,
        inGroup("public_ip_prefix", "more"),
        resource("nat_gateway_public_ip_prefix_association", "more", {
          nat_gateway_id: ref("nat_gateway", "nat"),
          public_ip_prefix_id: ref("public_ip_prefix", "more"),
        }),
      ],
      error: ["17 IPv4", '"more"'],
      fix: "remove some",
      legal: resource("nat_gateway_public_ip_association", "exit", undefined),
      unknown: resource("public_ip_prefix", "more", { prefix_length: VARIABLE }),
    },
    {
      when: "an address has another SKU",
      given: [natEgress, gateway({ sku_name: "StandardV2" })],
      error: ['"exit" is Standard.'],
      fix: '"StandardV2"',
      legal: v2,
      unknown: address({ sku: VARIABLE }),
    },
    {
      when: "a Standard gateway has IPv6",
      given: [natEgress, address({ ip_version: "IPv6" })],
      error: ["IPv6", '"exit"'],
      fix: "StandardV2",
      legal: v2,
    },
  ],
  "nat-gateway-placement": [
    {
      when: "it is on the GatewaySubnet",
      given: [
        natEgress,
        subnet("edge", "10.40.255.0/27", { name: "GatewaySubnet" }),
        associate("edge", "nat_gateway", "nat"),
      ],
      error: ["GatewaySubnet"],
      fix: "remove",
      legal: subnet("edge", "10.40.255.0/27"),
    },
  ],
  "nat-gateway-region": [
    {
      when: "a zone-redundant gateway is in a region without them",
      given: withConstructs({ location: "Canada East", egress: Egress.natGateway({ zoneRedundant: true }) }),
      warning: ["StandardV2", "canadaeast"],
      fix: "zoneRedundant",
      also: ["error provider-version"],
      legal: withConstructs({ location: "Canada East", egress: Egress.natGateway() }),
    },
  ],
  "nat-gateway-zones": [
    {
      when: "StandardV2 names a zone",
      given: [natEgress, v2, gateway({ zones: ["1"] })],
      error: ["StandardV2", "zones 1"],
      fix: "remove zones",
      legal: gateway({ zones: [] }),
      unknown: gateway({ zones: VARIABLE }),
    },
    {
      when: "pools span zones under a Standard gateway",
      given: [natEgress, systemPool({ zones: ["1", "2"] })],
      note: ['"system"', "1, 2"],
      fix: "StandardV2",
      legal: v2,
      unknown: systemPool({ zones: VARIABLE }),
    },
  ],
};
