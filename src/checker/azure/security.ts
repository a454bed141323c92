import { Malformed } from "../../core/address/parsed";
import { isServiceTag } from "../../core/model/network";
import {
  HIGHEST_PORT,
  MembersOf,
  parsePortRange,
  type PortRange,
  RULE_PROTOCOLS,
  type SecurityGroup,
  type SecurityRule,
} from "../../core/model/security";
import { isKnown, Unknown, type Value } from "../../core/model/value";
import { intendedTag } from "../../core/traffic/service-tags";
import type { Fields, Format } from "./fields";
import { comparableId, keyword, looseRange, oneOf, orServiceTag, unlessEmpty, wholeNumber } from "./formats";
import { pointerByName } from "./pointers";
import { type Registries, unknownSecurityRule } from "./registries";
import { ruleAddresses } from "./rule-addresses";
import { parentKey, type Source } from "./source";

export const ruleAddress = orServiceTag(looseRange);

const singleAddress: typeof ruleAddress = (term, fields, name) => {
  const value = ruleAddress(term, fields, name);
  const intended = isKnown(value) && isServiceTag(value) ? intendedTag(value.tag) : undefined;
  if (intended === undefined) return value;
  return fields.refuse("kind", name, term, new Malformed("is not a service tag", `write "${intended}"`));
};

const listedAddress: typeof ruleAddress = (term, fields, name) => {
  const value = ruleAddress(term, fields, name);
  if (!isKnown(value) || !isServiceTag(value)) return value;
  const problem = new Malformed(
    "is a tag, which Azure does not take in a list",
    "give each tag a rule of its own, in the singular attribute",
  );
  return fields.refuse("kind", name, term, problem);
};

export const port: Format<PortRange> = (term, fields, name) => {
  const value = keyword(term, fields, name);
  if (!isKnown(value)) return value;
  const refuse = (cause: string, fix: string): Unknown => fields.refuse("kind", name, term, new Malformed(cause, fix));
  const range = parsePortRange(value);
  if (!range) return refuse("is not a port range", 'write one port, one range such as "80-90", or "*"');
  const { from, to } = range;
  if (Math.max(from, to) > HIGHEST_PORT) return refuse("is past the last port", `use ports up to ${HIGHEST_PORT}`);
  return from > to ? refuse("ends before it starts", `write "${to}-${from}"`) : range;
};

const listedPort: typeof port = (term, fields, name) => {
  if (typeof term !== "string" || term.trim() !== "*") return port(term, fields, name);
  const fix = fields.instance.origin.fromConstruct
    ? 'give ports: ["*"] with no other port, or take "*" out'
    : `take "*" out, or set ${name.slice(0, -1)} to "*" in place of the list`;
  return fields.refuse("kind", name, term, new Malformed("means every port, which Azure does not take in a list", fix));
};

function mapKnown<T, U>(value: Value<T>, convert: (known: T) => U): Value<U> {
  return value instanceof Unknown ? value : convert(value);
}

export function readSecurityGroups(source: Source, { securityGroups }: Registries): void {
  const addRule = (group: SecurityGroup, fields: Fields, inline: boolean): void => {
    group.rules.push({ inline, ...source.named(fields, "security rule", parentKey(group)), ...readRule(fields) });
  };

  for (const fields of source.each("azurerm_network_security_group")) {
    const group = { rules: [], hasInlineRules: fields.owns("security_rule"), ...source.resource(fields, "NSG") };
    const { rules } = securityGroups.add(group, fields.instance);
    for (const rule of fields.blocks("security_rule")) addRule(group, rule, true);
    const influence = source.outsideInfluence(group);
    if (influence) rules.push(unknownSecurityRule(influence));
  }

  for (const fields of source.each("azurerm_network_security_rule")) {
    const pointer = pointerByName(fields, "network_security_group_name", "securityGroup");
    const { doubt } = pointer;
    if (doubt && !securityGroups.find(pointer)) {
      securityGroups.all.forEach((group) => group.rules.push(unknownSecurityRule(doubt)));
    }
    addRule(securityGroups.resolve(pointer), fields, false);
  }
}

function readRule(fields: Fields): Omit<SecurityRule, "path" | "name" | "label" | "inline"> {
  const single = <T>(name: string, format: Format<T>): Value<T>[] => {
    const value = unlessEmpty(fields, name, format);
    return value === undefined ? [] : [value];
  };
  const portsOf = (side: string): SecurityRule["ports"] => [
    ...single(`${side}_port_range`, port),
    ...fields.list(`${side}_port_ranges`, listedPort),
  ];
  const addressesOf = (side: string): SecurityRule["sources"] => [
    ...single(`${side}_address_prefix`, singleAddress),
    ...ruleAddresses(fields, `${side}_address_prefixes`, listedAddress),
    ...fields
      .list(`${side}_application_security_group_ids`, comparableId)
      .map((group) => (isKnown(group) ? new MembersOf(group, fields.path) : group)),
  ];
  return {
    priority: fields.required("priority", wholeNumber),
    direction: fields.required("direction", oneOf("Inbound", "Outbound")),
    allows: mapKnown(fields.required("access", oneOf("Allow", "Deny")), (access) => access === "Allow"),
    protocols: [mapKnown(fields.required("protocol", oneOf(...RULE_PROTOCOLS)), (protocol) => protocol.toLowerCase())],
    sources: addressesOf("source"),
    destinations: addressesOf("destination"),
    sourcePorts: portsOf("source"),
    ports: portsOf("destination"),
  };
}
