import { accessRules } from "./access";
import { addressesRules } from "./addresses";
import { capacityRules } from "./capacity";
import { compatibilityRules } from "./compatibility";
import { controlPlaneRules } from "./control-plane";
import { namesRules } from "./names";
import { routingRules } from "./routing";
import type { Rule, RuleArea } from "./rule";

export const RULE_AREAS: readonly RuleArea[] = [
  addressesRules,
  capacityRules,
  compatibilityRules,
  routingRules,
  accessRules,
  namesRules,
  controlPlaneRules,
];

export const RULES: readonly Rule[] = RULE_AREAS.flatMap((area) => area.rules);
