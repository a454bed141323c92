import fc from "fast-check";
import { capacityRules } from "../../src/checker/rules/capacity";
import { needsOf } from "../../src/checker/sizing/needs";
import { subnetsInTurn } from "../../src/checker/sizing/placement";
import { POD_NETWORKS } from "../../src/checker/sizing/workload";
import { blockAround, cidr, contains, overlaps } from "../../src/core/address/cidr";
import { freeBlocks } from "../../src/core/address/free-blocks";
import { findingsOf, newStack, synth, verdicts } from "../support/apps";
import { SEEDED } from "../support/arbitraries";
import { checkAsJson, folderWith } from "../support/folders";
import { paste, sizeAsJson, subnet, vnet } from "./support";

const CAPACITY = capacityRules.rules.map(({ id }) => id);
const SPACE = cidr("10.64.0.0/12");

const workloads = fc.record({
  nodes: fc.oneof(fc.integer({ min: 3, max: 70 }), fc.integer({ min: 3, max: 1200 })),
  podNetwork: fc.constantFrom(...POD_NETWORKS),
  maxPods: fc.integer({ min: 10, max: 50 }),
});
type Workload = typeof workloads extends fc.Arbitrary<infer T> ? T : never;

// On either side of a boundary, and at AKS's limits.
const EDGES: Workload[] = [
  { nodes: 4, podNetwork: "node-subnet", maxPods: 30 },
  { nodes: 5, podNetwork: "node-subnet", maxPods: 30 },
  { nodes: 58, podNetwork: "overlay", maxPods: 250 },
  { nodes: 59, podNetwork: "overlay", maxPods: 250 },
  { nodes: 2, podNetwork: "pod-subnet", maxPods: 250 },
  { nodes: 5000, podNetwork: "overlay", maxPods: 250 },
];

/** Subnets that lie apart, each somewhere in a /17 of its own. */
const subnets = fc
  .uniqueArray(fc.tuple(fc.nat(7), fc.nat(2 ** 15 - 1), fc.integer({ min: 17, max: 28 })), { selector: ([at]) => at })
  .map((all) => all.map(([at, by, prefix]) => blockAround(4, SPACE.first + BigInt(at * 2 ** 15 + by), prefix)));

const argsOf = ({ nodes, podNetwork, maxPods }: Workload) =>
  `--nodes ${nodes} --pod-network ${podNetwork} --max-pods ${maxPods}`.split(" ");

/** The code once for each range that nodes decide, with that range halved. */
function halved(code: string, { nodeSubnet, podSubnet, podCidr }: Record<string, string | undefined>) {
  return [nodeSubnet, podSubnet, podCidr].flatMap((text) => {
    const range = text && cidr(text);
    if (!range || range.prefix === 29) return [];
    return code.replaceAll(`"${text}"`, `"${blockAround(4, range.first, range.prefix + 1).text}"`);
  });
}

const hasCapacityFault = (findings: { rule: string; severity: string }[]) =>
  findings.some(({ rule, severity }) => CAPACITY.includes(rule) && severity !== "unchecked");

test("the HCL, pasted among other subnets, gets no finding, and with any range halved it gets one", () => {
  const property = fc.property(workloads, subnets, (workload, taken) => {
    const network = vnet("main", SPACE.text) + taken.map(({ text }, at) => subnet(`s${at}`, "main", text)).join("");
    const proposal = sizeAsJson(folderWith({ "main.tf": network }), ...argsOf(workload));
    const findings = (hcl: string) => checkAsJson(folderWith({ "main.tf": network, "aks.tf": hcl })).findings;

    expect(verdicts(findings(proposal.hcl))).toEqual([]);
    for (const smaller of halved(proposal.hcl, proposal)) expect(hasCapacityFault(findings(smaller))).toBe(true);
  });
  fc.assert(property, { ...SEEDED, numRuns: 40, examples: EDGES.map((edge): [Workload, []] => [edge, []]) });
});

test("the TypeScript synthesizes with no finding, and with any range halved it gets one", () => {
  const property = fc.property(workloads, (workload) => {
    const proposal = sizeAsJson(...argsOf(workload), "--within", SPACE.text);
    const stackOf = (code: string) => {
      const stack = newStack();
      paste(code, { stack });
      return stack;
    };

    const stack = stackOf(proposal.typescript);
    expect(verdicts(findingsOf(stack))).toEqual([]);
    expect(JSON.stringify(synth(stack))).toContain(`"address_prefixes":["${proposal.nodeSubnet}"]`);
    for (const smaller of halved(proposal.typescript, proposal)) {
      expect(hasCapacityFault(findingsOf(stackOf(smaller)))).toBe(true);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 30, examples: EDGES.map((edge): [Workload] => [edge]) });
});

test("as many clusters as it counts can be placed, apart from each other and from what is taken", () => {
  const within = cidr("10.64.0.0/14");
  const property = fc.property(workloads, subnets, (workload, taken) => {
    const networks = vnet("far", "10.0.0.0/24") + taken.map(({ text }, at) => vnet(`v${at}`, text)).join("");
    const { room } = sizeAsJson(folderWith({ "main.tf": networks }), ...argsOf(workload), "--within", within.text);
    const placed = subnetsInTurn(needsOf(workload), freeBlocks(within, taken), Infinity);
    expect(placed).toHaveLength(room);

    const ranges = placed.flatMap(({ nodeSubnet, podSubnet }) => (podSubnet ? [nodeSubnet, podSubnet] : nodeSubnet));
    const sorted = [...ranges, ...taken].sort((a, b) => Number(a.first - b.first));
    expect(
      sorted.filter((range, at) => !contains(within, range) || (at > 0 && overlaps(range, sorted[at - 1]))),
    ).toEqual([]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 25 });
});
