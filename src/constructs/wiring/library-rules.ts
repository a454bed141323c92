import type { LIBRARY_RULE_NAMES } from "../../core/traffic/nsg/library-rules";
import type { SecurityRuleSpec } from "./declarations";

export interface LibraryRule extends SecurityRuleSpec {
  readonly name: (typeof LIBRARY_RULE_NAMES)[number];
}

export const WEB_PORTS = ["80", "443"];
