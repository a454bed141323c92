import type { Cidr } from "../../core/address/cidr";
import { blocksBetween } from "../../core/address/free-blocks";
import { parseIp } from "../../core/address/ip";
import { valid } from "../../core/address/parsed";
import type { ApplicationRule, FirewallHost, FirewallRule, NatRule, NetworkRule } from "../../core/model/firewall";
import type { Resource } from "../../core/model/resource";
import type { AddressPattern } from "../../core/model/security";
import { ifKnown, isKnown, Unknown, type Value } from "../../core/model/value";
import { pendingOf } from "../terraform/instance";
import { ordinaryAttribute } from "./automatic";
import { asAzurerm } from "./azapi/adapter";
import type { Fields, Format } from "./fields";
import { ip, is, keyword, text, unlessEmpty, wholeNumber } from "./formats";
import { pointersById } from "./pointers";
import type { Registry } from "./registry";
import { TERRAFORM_TYPES } from "./resource-ids";
import { ruleAddresses } from "./rule-addresses";
import { port, ruleAddress } from "./security";

export interface IpGroup extends Resource {
  readonly members: FirewallRule["sources"][number][];
}

/** Azure Firewall also takes a span such as "10.0.0.4-10.0.0.9", which gives several ranges. */
export const firewallAddress: Format<AddressPattern | Cidr[]> = (term, fields, name) => {
  if (typeof term !== "string" || !/\d\s*-\s*\d/.test(term)) return ruleAddress(term, fields, name);
  const [first, last] = term.split("-").map((end) => valid(parseIp(end)));
  return first && last
    ? blocksBetween(first.family, first.value, last.value)
    : new Unknown(fields.path, `${name} holds a from-to range that cannot be read`);
};

export function firewallAddresses(fields: Fields, name: string): Value<AddressPattern>[] {
  return ruleAddresses(fields, name, firewallAddress).flat();
}

const host: Format<FirewallHost> = (term, fields, name) => {
  const pending = pendingOf(term);
  const isApiServer =
    pending &&
    asAzurerm(pending.instance).type === TERRAFORM_TYPES.cluster &&
    ordinaryAttribute(pending.attribute) === "fqdn";
  return isApiServer ? { path: pending.instance.origin.path } : keyword(term, fields, name);
};

/** The rules of one collection, which is a block of a policy's group or a resource of its own. */
export function readCollection(
  collection: Fields,
  kind: FirewallRule["kind"],
  ipGroups: Registry<IpGroup>,
): FirewallRule[] {
  const allows = kind === "nat" || collection.required("action", is("Allow"));
  const priority = collection.required("priority", wholeNumber);
  return collection.blocks("rule").map((rule) => {
    const addressesOf = (side: string): FirewallRule["sources"] => [
      ...firewallAddresses(rule, `${side}_addresses`),
      ...pointersById(rule, `${side}_ip_groups`, "ipGroup").flatMap((pointer) => ipGroups.resolve(pointer).members),
    ];
    const label = ifKnown(rule.optional("name", text)) ?? "(unknown)";
    const common = { label, allows, priority, sources: addressesOf("source") };
    if (kind === "application") return { ...common, ...readRequests(rule), kind };
    const packets = { ...common, ...readPackets(rule), destinations: addressesOf("destination") };
    if (kind === "network") return { ...packets, kind };
    // A policy's DNAT rule has one destination, and a classic rule has a list.
    const single = [unlessEmpty(rule, "destination_address", firewallAddress) ?? []].flat();
    return { ...packets, ...readTranslation(rule), destinations: [...packets.destinations, ...single], kind };
  });
}

function readPackets(rule: Fields): Pick<NetworkRule, "protocols" | "hosts" | "ports"> {
  return {
    protocols: rule.list("protocols", keyword).map((protocol) => (ifKnown(protocol) === "any" ? "*" : protocol)),
    hosts: rule.list("destination_fqdns", host),
    ports: rule.list("destination_ports", port),
  };
}

function readTranslation(rule: Fields): Pick<NatRule, "translatedAddress" | "translatedPort"> {
  const written = rule.term("translated_address");
  const byName = !written || (typeof written === "string" && !valid(parseIp(written)));
  return {
    translatedAddress: byName
      ? new Unknown(rule.path, "A DNAT rule translates to a host's name")
      : rule.required("translated_address", ip),
    translatedPort: rule.required("translated_port", wholeNumber),
  };
}

/** Each argument has one name in a firewall policy and another in a classic rule collection, so both are read. */
function readRequests(rule: Fields): Pick<ApplicationRule, "listeners" | "hosts" | "tags" | "matchesMore"> {
  const listeners = [...rule.blocks("protocols"), ...rule.blocks("protocol")].map((protocol) => {
    const [type, number] = [protocol.required("type", keyword), protocol.required("port", wholeNumber)];
    if (!isKnown(type)) return type;
    return isKnown(number) ? `${type}:${number}` : number;
  });
  return {
    listeners,
    hosts: ["destination_fqdns", "target_fqdns"].flatMap((name) => rule.list(name, host)),
    tags: ["destination_fqdn_tags", "fqdn_tags"].flatMap((name) => rule.list(name, keyword)),
    matchesMore: ["destination_urls", "web_categories", "destination_addresses"].some(
      (name) => rule.list(name, text).length > 0,
    ),
  };
}
