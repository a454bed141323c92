import { parseCidr } from "../../core/address/cidr";
import { valid } from "../../core/address/parsed";
import type {
  Allocation,
  EndpointPolicies,
  PoolRequest,
  SubnetSettings,
  VnetSettings,
} from "../../core/model/network-settings";
import { isKnown, Unknown, type Value } from "../../core/model/value";
import { isList, textOf } from "../terraform/instance";
import type { Fields } from "./fields";
import { flag, keyword, oneOf, text } from "./formats";

const policies = oneOf<EndpointPolicies>("Disabled", "Enabled", "NetworkSecurityGroupEnabled", "RouteTableEnabled");

export function readVnetSettings(fields: Fields): VnetSettings {
  return { encrypted: fields.hasBlock("encryption"), allocation: readAllocation(fields, "address_space") };
}

export function readSubnetSettings(fields: Fields): SubnetSettings {
  const leftToOthers = ["service_endpoints", "service_endpoint"].some((name) => fields.instance.ignoresChanges(name));
  return {
    serviceEndpoints: [
      ...fields.list("service_endpoints", keyword),
      // azurerm 5 writes each as a block.
      ...fields.blocks("service_endpoint").map((block) => block.required("service", keyword)),
      ...(leftToOthers ? [new Unknown(fields.path, "Its service endpoints are in ignore_changes")] : []),
    ],
    limitsStorage: fields.list("service_endpoint_policy_ids", text).length > 0,
    endpointPolicies: readEndpointPolicies(fields),
    linkServicePolicies:
      fields.optional("private_link_service_network_policies_enabled", flag) ?? linksByDefault(fields),
    defaultOutbound: fields.optional("default_outbound_access_enabled", flag) ?? true,
    allocation: readAllocation(fields, "address_prefixes"),
  };
}

/** azurerm 2 had an argument of the opposite sense. */
function linksByDefault(fields: Fields): Value<boolean> {
  const isOff = fields.optional("enforce_private_link_service_network_policies", flag) ?? false;
  return isKnown(isOff) ? !isOff : isOff;
}

function readEndpointPolicies(fields: Fields): Value<EndpointPolicies> {
  const azurerm3 = fields.optional("private_endpoint_network_policies_enabled", flag) ?? false;
  const implied = azurerm3 === true ? "Enabled" : azurerm3 || "Disabled";
  return fields.optional("private_endpoint_network_policies", policies) ?? implied;
}

function readAllocation(fields: Fields, rangesName: string): Allocation {
  const ranges = fields.term(rangesName);
  const pooled = fields.hasBlock("ip_address_pool");
  const hasRanges = isList(ranges) ? ranges.length > 0 : fields.certainlyHas(rangesName);
  return {
    // Azure accepts an IPAM pool together with the ranges that the pool allocated. Only azurerm refuses to have both.
    hasRanges: fields.viaAzapi && pooled !== false ? false : hasRanges,
    requests: isKnown(pooled) ? fields.blocks("ip_address_pool").map(readRequest) : [pooled],
  };
}

function readRequest(request: Fields): PoolRequest {
  const pool = request.referent("id")?.instance;
  const prefixes = pool?.mode === "resource" ? pool.attribute("address_prefixes") : undefined;
  const first = isList(prefixes) ? valid(parseCidr(textOf(prefixes[0]) ?? "")) : undefined;
  // The count is text, as an IPv6 pool's is too large for a number.
  const count = request.required("number_of_ip_addresses", text);
  const notACount = new Unknown(request.path, "number_of_ip_addresses is not a count");
  const poolId = textOf(request.term("id")) ?? "";
  return {
    pool: poolId.toLowerCase(),
    poolId,
    family: first?.family ?? new Unknown(request.path, "The ranges of its IPAM pool are not known"),
    addresses: isKnown(count) ? (/^[1-9]\d*$/.test(count) ? Number(count) : notACount) : count,
  };
}
