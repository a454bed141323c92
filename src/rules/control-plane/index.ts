import type { RuleArea } from "../rule";
import { controlPlaneAddress } from "./control-plane-address";
import { controlPlaneCount } from "./control-plane-count";

export const controlPlaneRules: RuleArea = {
  title: "Self-managed control planes",
  rules: [controlPlaneAddress, controlPlaneCount],
};
