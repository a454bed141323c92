import { FORBIDDEN_RANGES } from "../../address/azure-ranges";
import { overlaps } from "../../address/cidr";
import type { Rule } from "../rule";

export const forbiddenRange: Rule = {
  id: "forbidden-range",
  why: "A VNet may not touch multicast, broadcast, loopback or link-local space, or Azure's resolver at 168.63.129.16. Other public space is legal.",
  fix: "Use private address space.",
  check(model, judge) {
    for (const vnet of model.vnets) {
      for (const space of judge.eachOwn(vnet, vnet.addressSpace)) {
        const forbidden = FORBIDDEN_RANGES.find((range) => overlaps(range, space));
        if (!forbidden) continue;
        judge.error(
          vnet,
          `VNet "${vnet.label}" (${space.text}) overlaps ${forbidden.text}, which Azure allows in no VNet.`,
          "use a range inside 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16.",
        );
      }
    }
  },
};
