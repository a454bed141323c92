// Builds each app twice: as it is written, and with every construct of the library wrapped and renamed.
import { Testing } from "cdktf";
import fc from "fast-check";
import { build, estates } from "../hub/support/random-estates";
import { synthApp } from "../support/apps";
import { SEEDED } from "../support/arbitraries";
import { layouts, stepsOf } from "../support/layouts";

const mockRefactoring = { isOn: false, moved: 0 };

jest.mock("../../src", () => {
  const library = jest.requireActual("../../src");
  const { Construct } = jest.requireActual("constructs");
  const { TerraformStack } = jest.requireActual("cdktf");
  const refactored = (scope: any, id: string, props: object) => {
    if (!mockRefactoring.isOn) return [scope, id, props];
    const stack = TerraformStack.of(scope);
    const movedFrom = `./${`${scope.node.path}/${id}`.slice(stack.node.path.length + 1)}`;
    // Later constructs get earlier ids, so that nothing may rest on the order of the new paths.
    const wrapper = new Construct(scope, `team-${999_999 - mockRefactoring.moved++}`);
    return [wrapper, "renamed", { ...props, movedFrom }];
  };
  const moving = (name: string) =>
    new Proxy(library[name], {
      construct: (target, [scope, id, props], made) => Reflect.construct(target, refactored(scope, id, props), made),
      get: (target, key) =>
        key === "fromExisting"
          ? (scope: any, id: string, props: object) => target[key](...refactored(scope, id, props))
          : target[key],
    });
  const names = ["HybridClusterVnet", "HubVnet", "AdvancedNetworkingCluster", "SelfManagedControlPlane"];
  return { ...library, ...Object.fromEntries(names.map((name) => [name, moving(name)])) };
});

function expectSameWhenMoved(synth: () => unknown) {
  mockRefactoring.isOn = false;
  const [before, moved] = [synth(), mockRefactoring.moved];
  mockRefactoring.isOn = true;
  expect(synth()).toEqual(before);
  return mockRefactoring.moved - moved;
}

test("a network with any clusters writes the same Terraform", () => {
  const property = fc.property(layouts, (layout) => {
    const moved = expectSameWhenMoved(() => {
      const { stack, steps } = stepsOf(layout);
      for (const step of steps) step();
      return JSON.parse(Testing.synth(stack));
    });
    expect(moved).toBeGreaterThan(1);
  });
  fc.assert(property, { ...SEEDED, numRuns: 40, endOnFailure: true });
});

test("a hub with any spokes and flows writes the same Terraform", () => {
  const property = fc.property(estates, (estate) => {
    expect(expectSameWhenMoved(() => synthApp(build(estate).app))).toBeGreaterThan(1);
  });
  fc.assert(property, { ...SEEDED, numRuns: 10, endOnFailure: true });
});
