import { cluster, nodeSubnet, nsg, pool } from "../../src/checker/rules/examples/changes";
import { findingsOf } from "../support/apps";
import { stackWith, times } from "./support/baseline";

test("a cluster need not wait for an NSG", () => {
  expect(findingsOf(stackWith(nsg(), cluster({ depends_on: ["azurerm_role_assignment.network"] })))).toEqual([]);
});

test("a sum that is cut short names the largest pool", () => {
  const small = times(9, (n) => pool(`a${n}`, { node_count: 1, max_pods: 30 }));
  const findings = findingsOf(
    stackWith(nodeSubnet("10.40.0.0/22"), small, pool("z", { node_count: 90, max_pods: 30 })),
  );
  expect(findings.find(({ rule }) => rule === "subnet-capacity")!.message).toMatch(/: z 90 nodes x 31 \+ .* \+ 3 more/);
});
