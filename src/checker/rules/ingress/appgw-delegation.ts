import { APPLICATION_GATEWAY_DELEGATION } from "../../../core/model/gateway";
import { knownItems } from "../../../core/model/value";
import { isDelegatedTo, isolationOf } from "../../../core/topology/gateway-subnets";
import { defineRule } from "../rule";
import { listed, quoted } from "../wording";
import { givePurpose, ownSubnets } from "./own-subnets";

export const appgwDelegation = defineRule({
  id: "appgw-delegation",
  summary: "An application gateway subnet that is not delegated to gateways",
  severities: ["error", "note"],
  why: "A subscription with the network isolation feature refuses a new v2 gateway in an undelegated subnet. Users report that refusal for public gateways too. The checks cannot see the feature, and a gateway that runs needs no change, so this is a note, unless the gateway has no public frontend and so depends on it. A delegation to another service is always an error.",
  fix: `Delegate the subnet to ${APPLICATION_GATEWAY_DELEGATION}.`,
  azureCodes: ["ApplicationGatewayNetworkIsolationRequiresSubnetDelegation"],
  sources: ["support-gateway", "gateway-isolation"],
  example: ({ applicationGateway, resource }) => ({
    given: applicationGateway(),
    wrong: resource("subnet", "gateway", { delegation: undefined }),
    show: ["gateway_ip_configuration.subnet_id"],
  }),
  check(model, judge) {
    for (const home of ownSubnets(model, judge)) {
      const { subnet, gateways } = home;
      if (judge.known(isDelegatedTo(subnet, APPLICATION_GATEWAY_DELEGATION)) !== false) continue;
      const report = (severity: "error" | "note", problem: string, rest = ""): void =>
        judge.report(
          severity,
          [subnet, ...gateways],
          `Subnet "${subnet.label}" of application gateway ${quoted(gateways)} ${problem}.`,
          givePurpose(subnet) ?? `delegate it to ${APPLICATION_GATEWAY_DELEGATION}${rest}.`,
        );
      const others = knownItems(subnet.delegations);
      if (others.length > 0) {
        report("error", `is delegated to ${listed(others)}`, " instead, or move the gateway");
      } else if (isolationOf(home) === "certain") {
        report("error", "has no delegation, which a v2 gateway with no public frontend needs");
      } else if (gateways.some(({ isV2 }) => judge.known(isV2))) {
        report("note", "has no delegation, which Azure requires in a subscription with network isolation");
      }
    }
  },
});
