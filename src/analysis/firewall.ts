import { ANYWHERE } from "../address/azure-ranges";
import { contains } from "../address/cidr";
import type { Ip } from "../address/ip";
import { RangeIndex } from "../address/range-index";
import type { Model } from "../model/model";
import { isServiceTag, type Subnet } from "../model/network";
import type { FirewallRules } from "../model/security";
import { ifKnown, knownItems } from "../model/value";
import { memoize } from "./memoize";
import { distinct, ipv4Prefix } from "./topology";
import { DNS_SERVICES, matchesPacket } from "./traffic-match";

const groupsBySource = memoize(
  (model: Model) =>
    new RangeIndex(
      model.firewallRules.flatMap((owner) =>
        knownItems([...owner.aksSources, ...owner.networkAllows.flatMap((rule) => rule.sources)]).map((source) => ({
          owner,
          range: isServiceTag(source) ? ANYWHERE : source,
        })),
      ),
    ),
);

/** The firewall rules of the app that name the subnet as a source. */
export function firewallRulesFor(model: Model, subnet: Subnet): FirewallRules[] {
  const prefix = ifKnown(ipv4Prefix(subnet));
  const covering = prefix ? groupsBySource(model).overlapping(prefix) : [];
  return distinct(covering.filter(({ range }) => contains(range, prefix!)).map(({ owner }) => owner));
}

/** Whether a firewall rule in the app lets the subnet query the server over both UDP and TCP. */
export function firewallAllowsDns(model: Model, subnet: Subnet, server: Ip): boolean {
  const prefix = ifKnown(ipv4Prefix(subnet));
  if (!prefix) return false;
  const rules = firewallRulesFor(model, subnet).flatMap((group) => group.networkAllows);
  return [prefix.first, prefix.last].every((value) =>
    DNS_SERVICES.every((service) => {
      const packet = { ...service, source: { family: prefix.family, value }, destination: server };
      return rules.some((rule) => matchesPacket(rule, packet, []) === true);
    }),
  );
}
