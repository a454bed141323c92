import { prefixFor, usableAddresses } from "../../../core/address/azure-ranges";
import { groupBy } from "../../../core/common/group";
import { AKS_DELEGATION, isAksDelegation } from "../../../core/model/network";
import { knownItems } from "../../../core/model/value";
import { poolsIn } from "../../../core/topology/subnets";
import { sizedRange } from "../queries";
import { defineRule } from "../rule";
import { listed, plural, useBlock } from "../wording";

const ADDRESSES_PER_API_SERVER = 9;

export const apiSubnet = defineRule({
  id: "api-subnet",
  summary: "An API server subnet that is too small, shared or not delegated",
  severities: ["error", "warning"],
  why: "A VNet-integrated API server needs a subnet that is delegated to AKS and holds nothing else. It is a /28 or larger, with nine addresses for each cluster that shares it. A subnet with `delegation` in `ignore_changes` may leave it to AKS, as the examples of the Azure Verified Module do. Microsoft says both that AKS delegates the subnet of an Automatic cluster and that you must, so no delegation there is a warning.",
  fix: "Give API servers a delegated subnet of their own.",
  sources: ["aks-api-integration", "aks-automatic-network"],
  example: ({ integrated }) => ({
    wrong: integrated("10.40.8.0/29"),
    right: integrated("10.40.8.0/28"),
    show: ["virtual_network_integration_enabled", "subnet_id"],
  }),
  check(model, judge) {
    for (const [subnet, clusters] of groupBy(model.aksClusters, ({ apiServer }) => apiServer.subnet)) {
      if (!subnet) continue;
      const refuse = (problem: string, fix: string, severity: "error" | "warning" = "error"): void =>
        judge.report(severity, [subnet, ...clusters], `The API server subnet "${subnet.label}" ${problem}.`, fix);
      const occupants = [...poolsIn(subnet), ...subnet.occupants].map(({ label }) => label);
      if (occupants.length > 0) {
        refuse(`also holds ${listed(occupants)}`, "give the API server a subnet of its own.");
      } else if (
        !(subnet.keepsAddedDelegation && subnet.delegations.length === 0) &&
        !knownItems(subnet.delegations).some(isAksDelegation) &&
        judge.knowsAll(subnet.delegations)
      ) {
        const mayBeDoneByAks = subnet.delegations.length === 0 && clusters.every(({ automatic }) => automatic);
        refuse("is not delegated to AKS", `delegate it to ${AKS_DELEGATION}.`, mayBeDoneByAks ? "warning" : "error");
      }
      const range = judge.known(sizedRange(subnet));
      const needed = clusters.length * ADDRESSES_PER_API_SERVER;
      if (!range || usableAddresses(range) >= needed) continue;
      refuse(
        `(${range.text}) has ${usableAddresses(range)} usable addresses; ${plural(clusters.length, "cluster")} x ${ADDRESSES_PER_API_SERVER} need ${needed}`,
        `${useBlock(model, subnet, prefixFor(needed))}.`,
      );
    }
  },
});
