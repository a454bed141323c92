// Users' state files hold these addresses, names and defaults: a release that changes one replaces their resources.
// The fixture is not a snapshot, so that `jest -u` cannot accept such a change.
//
// To add a new example, run `npx tsx scripts/pin-identity.ts`. If you edited an example itself and left the library
// alone, delete that example's entry first.
import { identityOf } from "../../scripts/tools/identity";
import { loadExample, synthApp } from "../support/apps";
import { VALID_EXAMPLES } from "../support/examples";
import pinned from "./pinned-identity.json";

test("exactly the valid examples are pinned (add one with `npx tsx scripts/pin-identity.ts`)", () => {
  expect(Object.keys(pinned).sort()).toEqual([...VALID_EXAMPLES].sort());
});

test.each(Object.entries(pinned))("%s keeps its addresses, names and replacement-forcing values", (file, identity) => {
  expect(identityOf(synthApp(loadExample(file)))).toEqual(identity);
});
