import { appCommand, Sandbox, withSandbox } from "../e2e/support";
import { REFUSED_EXAMPLE } from "../support/examples";

jest.setTimeout(10 * 60_000);
afterAll(Sandbox.closeAll);

test.concurrent("cdktf synth writes main.ts with no warning", () =>
  withSandbox(async (sandbox) => {
    const { output } = await sandbox.cdktf.synth(appCommand("main.ts"));

    expect(output).not.toMatch(/warn|error/i);
    expect(await sandbox.synthesizedFiles()).toContain("stacks/hybrid/cdk.tf.json");
  }),
);

test.concurrent("cdktf synth shows a warning once, and goes on", () =>
  withSandbox(async (sandbox) => {
    const { output } = await sandbox.cdktf.synth(appCommand("test/validate/apps/warning.ts"));

    expect(output.match(/warning retired-feature/g)).toHaveLength(1);
    expect(output).not.toMatch(/error/i);
    expect(await sandbox.synthesizedFiles()).toContain("stacks/warning/cdk.tf.json");
  }),
);

test.concurrent("cdktf synth fails on a refusal, and leaves no JSON", () =>
  withSandbox(async (sandbox) => {
    const synth = sandbox.cdktf.synth(appCommand(REFUSED_EXAMPLE));

    await expect(synth).rejects.toThrow(/exit code 1:.*error subnet-capacity/s);
    expect(await sandbox.synthesizedFiles()).toEqual([]);
  }),
);
