import { VirtualNetwork } from "@cdktf/provider-azurerm/lib/virtual-network";
import { Testing } from "cdktf";
import { Construct } from "constructs";
import { NetworkChecks } from "../../src";
import { newApp, newStack } from "../support/apps";

function faultyStack(id: string, scope: Construct) {
  const stack = newStack(id, scope as ReturnType<typeof newApp>);
  const addressSpace = ["10.1.0.5/16"];
  new VirtualNetwork(stack, "vnet", {
    name: `vnet-${id}`,
    resourceGroupName: "group",
    location: "westeurope",
    addressSpace,
  });
  return stack;
}

describe("a stack that is made after attach", () => {
  test.each<[string, (stack: ReturnType<typeof newStack>) => unknown]>([
    ["Testing.synth", (stack) => Testing.synth(stack, true)],
    ["Testing.synthHcl", (stack) => Testing.synthHcl(stack, true)],
    ["Testing.fullSynth", (stack) => Testing.fullSynth(stack)],
  ])("is checked by %s", (_, synth) => {
    const app = newApp();
    NetworkChecks.attach(app);
    const stack = faultyStack("late", app);
    expect(() => synth(stack)).toThrow("cidr-syntax");
    expect(() => synth(stack)).toThrow("found 1 error.");
  });

  test("is reported with the others by app.synth, and is still checked alone afterwards", () => {
    const app = newApp();
    NetworkChecks.attach(app);
    const [stack] = [faultyStack("a", app), faultyStack("b", app)];
    expect(() => app.synth()).toThrow(/a\/vnet.*Likewise at b\/vnet/s);
    expect(() => Testing.synth(stack, true)).toThrow("found 1 error.");
  });

  test("is not checked outside the attached scope", () => {
    const app = newApp();
    const stage = new Construct(app, "stage");
    NetworkChecks.attach(stage);
    expect(() => Testing.synth(faultyStack("inside", stage), true)).toThrow("cidr-syntax");
    expect(() => Testing.synth(faultyStack("outside", app), true)).not.toThrow();
    expect(() => Testing.synth(faultyStack("other", newApp()), true)).not.toThrow();
  });
});
