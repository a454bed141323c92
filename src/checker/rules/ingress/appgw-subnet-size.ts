import { prefixFor, SMALLEST_SUBNET, usableAddresses } from "../../../core/address/azure-ranges";
import type { ApplicationGateway } from "../../../core/model/gateway";
import { ifKnown } from "../../../core/model/value";
import type { Judge } from "../judge";
import { sizedRange } from "../queries";
import { defineRule } from "../rule";
import { count, listed, plural, useBlock } from "../wording";
import { ownSubnets } from "./own-subnets";

export const appgwSubnetSize = defineRule({
  id: "appgw-subnet-size",
  summary: "An application gateway subnet too small for its instances",
  severities: ["error", "warning"],
  why: "A gateway takes one address for each instance, and one for a private frontend. Too few for its capacity or min_capacity is an error. Too few for max_capacity, which is 125 when unset, is a warning. Microsoft advises a /24, but a smaller subnet that fits passes.",
  fix: "Use the larger block that the finding names, or allow fewer instances.",
  azureCodes: ["SubnetTooSmall"],
  sources: ["gateway-infrastructure", "support-gateway"],
  example: ({ applicationGateway, editGateway, gatewaySubnet }) => ({
    given: [applicationGateway(), editGateway({ sku: { capacity: 12 } })],
    wrong: gatewaySubnet("10.40.9.0/28"),
    show: ["capacity"],
  }),
  check(model, judge) {
    for (const { subnet, gateways } of ownSubnets(model, judge)) {
      const range = judge.known(sizedRange(subnet));
      if (!range || range.prefix > SMALLEST_SUBNET) continue;
      const usable = usableAddresses(range);
      const [least, most] = [demand(gateways, "fewestInstances", judge), demand(gateways, "mostInstances", judge)];
      const cannotStart = least.addresses > usable;
      const { addresses, terms } = cannotStart ? least : most;
      if (addresses <= usable) continue;
      judge.report(
        cannotStart ? "error" : "warning",
        [subnet, ...gateways],
        `Subnet "${subnet.label}" (${range.text}) has ${count(usable)} usable addresses; its application gateways need ${count(addresses)}${cannotStart ? "" : " at full scale"}: ${listed(terms, " + ")}.`,
        `${useBlock(model, subnet, prefixFor(Math.max(least.addresses, most.addresses)))}, or ${cannotStart ? "run fewer instances" : "set a lower max_capacity"}.`,
      );
    }
  },
});

/**
 * The addresses that the gateways need. With an unknown count this is a lower bound, which is still enough to show that
 * the subnet is too small.
 */
function demand(
  gateways: readonly ApplicationGateway[],
  bound: "fewestInstances" | "mostInstances",
  judge: Judge,
): { addresses: number; terms: string[] } {
  let addresses = 0;
  const terms = gateways.flatMap((gateway) => {
    const instances = judge.known(gateway[bound]) ?? ifKnown(gateway.fewestInstances) ?? 0;
    const frontends = judge.known(gateway.privateFrontends) ?? 0;
    addresses += instances + frontends;
    const frontend = frontends > 0 ? [plural(frontends, "private frontend")] : [];
    return [`${gateway.label} ${plural(instances, "instance")}`, ...frontend];
  });
  return { addresses, terms };
}
