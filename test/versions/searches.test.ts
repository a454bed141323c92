import { AdvancedNetworkingCluster } from "../../src";
import { synth } from "../support/apps";
import { newNetwork } from "../support/constructs";

test("more clusters make no more searches of the stack for its provider", () => {
  const searches = (clusters: number) => {
    const { stack, network } = newNetwork();
    for (let number = 0; number < clusters; number++) new AdvancedNetworkingCluster(stack, `aks${number}`, { network });
    const search = jest.spyOn(stack, "allProviders");
    synth(stack);
    return search.mock.calls.length;
  };
  expect(searches(4)).toBe(searches(1));
});
