import { VALID_EXAMPLES } from "../support/examples";
import { MOVE_TO_5 } from "./scenarios/azurerm-5";
import { FULL_CYCLES } from "./scenarios/full-cycles";
import { EXAMPLES } from "./scenarios/examples";
import { EXISTING_NETWORK } from "./scenarios/existing-network";
import { HUBS } from "./scenarios/hub";
import { IMPORT } from "./scenarios/import";
import { IPAM } from "./scenarios/ipam";
import { LANDING_ZONE } from "./scenarios/landing-zone";
import { ORDERING } from "./scenarios/ordering";
import { OWN_REGISTRY } from "./scenarios/own-registry";
import { RACES } from "./scenarios/races";
import { REDEPLOYS } from "./scenarios/redeploys";
import { REMOVALS } from "./scenarios/removals";
import { SHARING } from "./scenarios/sharing";
import { SPOKES } from "./scenarios/spokes";
import { UPGRADES } from "./scenarios/upgrades";
import { applyAndReplan, MADE_UP_PASSWORD, Sandbox, Scenario, withSandbox } from "./support";

// Scenarios mostly wait out the provider's fixed sleeps, and Jest overlaps tests only within one file and one block.
// The longest come first.
const scenarios = [
  ...FULL_CYCLES,
  ...HUBS,
  ...SPOKES,
  SHARING,
  OWN_REGISTRY,
  ...REMOVALS,
  LANDING_ZONE,
  ...REDEPLOYS,
  RACES,
  IPAM,
  MOVE_TO_5,
  ...ORDERING,
  IMPORT,
  ...EXAMPLES,
  ...UPGRADES,
  ...EXISTING_NETWORK,
];

const otherExamples = VALID_EXAMPLES.filter((file) => !scenarios.some(({ covers }) => covers === file)).map(
  (file): Scenario => ({
    name: `${file} applies and re-plans empty`,
    run: async (sandbox) => void (await applyAndReplan(sandbox, file)),
  }),
);

jest.setTimeout(12 * 60_000);
afterAll(Sandbox.closeAll);

for (const { name, run, options } of [...scenarios, ...otherExamples]) {
  test.concurrent(name, () =>
    withSandbox(run, { ...options, variables: { windows_admin_password: MADE_UP_PASSWORD, ...options?.variables } }),
  );
}
