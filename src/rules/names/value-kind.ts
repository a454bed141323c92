import type { Rule } from "../rule";

export const valueKind: Rule = {
  id: "value-kind",
  why: "IDs, names and ranges are all strings to Terraform, so one passes for another until Azure looks it up. This also covers a malformed ID, and a value of the wrong type.",
  fix: "Pass the attribute that the finding names.",
  check(model, judge) {
    for (const value of model.malformedValues) {
      if (value.problem === "kind") judge.error(value, value.message, value.fix);
    }
  },
};
