import { ifKnown } from "../../model/value";
import type { Rule } from "../rule";

export const literalPassword: Rule = {
  id: "literal-password",
  why: "A password that is known at synth time is written into cdk.tf.json, and from there into snapshots and build artifacts. Always a warning.",
  fix: "Pass it as a sensitive Terraform variable.",
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      if (!ifKnown(cluster.windowsProfile?.password)) continue;
      judge.warn(
        cluster,
        "windows_profile.admin_password is a literal, so it is written into the synthesized JSON.",
        "pass the stringValue of a TerraformVariable with sensitive: true.",
      );
    }
  },
};
