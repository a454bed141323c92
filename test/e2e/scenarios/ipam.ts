import { IPAM_POOL_ID } from "../../../examples/support/platform";
import { appCommand, applyAndReplan, networkId, Scenario, shortAddress, subnetId } from "../support";

const GROWN = appCommand("test/e2e/apps/grown-ipam.ts");

export const IPAM: Scenario = {
  name: "an IPAM pool assigns the ranges, a new subnet moves no other, and rules follow a raised count in one deploy",
  covers: "examples/ipam.ts",
  async run(sandbox) {
    const read = (id: string) => sandbox.azure.resources.get(id).properties;
    const rangesOf = (name: string): string[] => read(subnetId("ipam", name)).addressPrefixes;
    const allowed = (): string[] =>
      read(
        networkId("ipam", "networkSecurityGroups/network-nodes-nsg/securityRules/allow-cluster-inbound"),
      ).sourceAddressPrefixes.sort();

    sandbox.outside.seedIpamPool(IPAM_POOL_ID, ["10.64.0.0/16"]);
    const [stack] = await applyAndReplan(sandbox, "examples/ipam.ts");
    const [nodes, links] = [rangesOf("nodes"), rangesOf("links")];
    expect(nodes).toEqual([expect.stringMatching(/^10\.64\.[01]\.0\/24$/)]);
    expect(allowed()).toEqual([...nodes, "100.64.0.0/14"]);

    await sandbox.synth(GROWN);
    const changes = (await stack.plan()).map(({ action, address }) => `${action} ${shortAddress(address)}`);
    expect(changes).toEqual(Array(4).fill(expect.stringMatching(/^create .*network_admin/)));

    await sandbox.synth(GROWN, { RAISED: "true" });
    await stack.apply();
    expect(rangesOf("links")).toEqual(links);
    expect(rangesOf("nodes")).toEqual([...nodes, expect.stringMatching(/\/24$/)]);
    expect(allowed()).toEqual([...rangesOf("nodes"), "100.64.0.0/14"].sort());
    expect(await stack.plan()).toEqual([]);
  },
};
