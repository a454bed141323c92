import type { RuleArea } from "../rule";
import { changeAddressSpace } from "./change-address-space";
import { changeDeletesCluster } from "./change-deletes-cluster";
import { changeDeletesFirewall } from "./change-deletes-firewall";
import { changeDeletesPool } from "./change-deletes-pool";
import { changeDnsServers } from "./change-dns-servers";
import { changeEgressAddress } from "./change-egress-address";
import { changeNotSent } from "./change-not-sent";
import { changeOneWay } from "./change-one-way";
import { changeOpensApiServer } from "./change-opens-api-server";
import { changeRefused } from "./change-refused";
import { changeReimagesNodes } from "./change-reimages-nodes";
import { changeRenames } from "./change-renames";
import { changeReplacesCluster } from "./change-replaces-cluster";
import { changeReplacesPool } from "./change-replaces-pool";
import { changeRotatesPool } from "./change-rotates-pool";
import { changeSubnetInUse } from "./change-subnet-in-use";

export const changesRules: RuleArea = {
  id: "changes",
  title: "Changes to a live cluster",
  introduction:
    "These rules compare what is deployed with what is planned, so they run only in [`check --plan`](../command.md#with-a-saved-plan). In each example, the `-` lines are deployed and the `+` lines are the edit. See [all rules](../rules.md), the [starting configuration](../rules.md#the-starting-configuration) of the examples, and [what each change does](../day-two.md).",
  rules: [
    changeReplacesCluster,
    changeDeletesCluster,
    changeReplacesPool,
    changeDeletesPool,
    changeRotatesPool,
    changeReimagesNodes,
    changeOneWay,
    changeRefused,
    changeRenames,
    changeDeletesFirewall,
    changeSubnetInUse,
    changeAddressSpace,
    changeDnsServers,
    changeEgressAddress,
    changeOpensApiServer,
    changeNotSent,
  ],
};
