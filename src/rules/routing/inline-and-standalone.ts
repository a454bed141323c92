import type { Child, Resource } from "../../model/resource";
import { isKnown } from "../../model/value";
import type { Rule } from "../rule";
import { quoted } from "../wording";

export const inlineAndStandalone: Rule = {
  id: "inline-and-standalone",
  why: "A VNet, route table or NSG with an inline list of children deletes, at each apply, the children that are resources of their own.",
  fix: "Write all the children as resources of their own, and omit the inline list.",
  check(model, judge) {
    const check = (parent: Resource, attribute: string, children: readonly Child[]): void => {
      const standalone = children.filter(
        (child) => !child.inline && (isKnown(child.name) || child.label !== "(unknown)"),
      );
      if (standalone.length === 0) return;
      judge.error(
        [parent, ...standalone],
        `"${parent.label}" has an inline ${attribute} list, and also the standalone ${quoted(standalone)}; each apply undoes the other.`,
        `omit the ${attribute} attribute, and write each item as a resource of its own.`,
      );
    };
    for (const vnet of model.vnets) {
      if (vnet.hasInlineSubnets)
        check(
          vnet,
          "subnet",
          vnet.subnets.filter(({ managed }) => managed),
        );
    }
    for (const table of model.routeTables) if (table.hasInlineRoutes) check(table, "route", table.routes);
    for (const group of model.securityGroups) if (group.hasInlineRules) check(group, "security_rule", group.rules);
  },
};
