import type { Rule } from "../rule";

export const cidrSyntax: Rule = {
  id: "cidr-syntax",
  why: "A range or address is misspelled: host bits set, no prefix length, a dotted mask, a leading zero, or a list in one string. The provider passes most of these on to Azure unread.",
  fix: "Write the spelling that the finding gives.",
  azureCodes: ["CidrStringParseError"],
  check(model, judge) {
    for (const value of model.malformedValues) {
      if (value.problem === "syntax") judge.error(value, value.message, value.fix);
    }
  },
};
