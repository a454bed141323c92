import { isRootPath } from "../../core/common/root-path";
import type { Gap } from "../../core/model/gap";
import { Unknown } from "../../core/model/value";
import { type Instance, isSensitive, type Opaque } from "../terraform/instance";

/** What an unknown value of the instance waits on. */
export function gapsIn({ cause, provenance }: Opaque, holder: Instance): Gap[] {
  const sources = new Set(provenance.sources?.map(({ instance }) => instance));
  const gaps = [...sources].map(gapAt);
  if (provenance.secret) return [...gaps, { kind: "secret", name: "a secret", ...gapContextOf(holder) }];
  return gaps.length > 0 ? gaps : [{ kind: "expression", name: cause, ...gapContextOf(holder) }];
}

export function gapAt(instance: Instance): Gap {
  const { mode, address, outOfView } = instance;
  const gap = { name: address, ...gapContextOf(instance) };
  if (outOfView) return { ...gap, kind: "module", reason: outOfView };
  if (mode === "variable") return { ...gap, kind: isSensitive(instance) ? "secret" : "variable" };
  return { ...gap, kind: mode === "data" ? "data source" : "apply" };
}

export function unknownInModule(module: Instance): Unknown {
  const { address, origin, outOfView } = module;
  const state = outOfView === "not installed" && isInApp(module) ? "not local" : outOfView;
  const explanation = `${address} is ${state}, so any cluster or network in it goes unjudged`;
  return new Unknown(origin.path, explanation, false, [gapAt(module)]);
}

/** The facts that decide which fix is offered for an unknown value of this instance. */
export function gapContextOf(instance: Instance): Pick<Gap, "inApp" | "root" | "despitePlan"> {
  const { stack, hasPlan } = instance;
  return { inApp: isInApp(instance), root: isRootPath(stack) ? stack : undefined, despitePlan: hasPlan };
}

function isInApp({ stack }: Instance): boolean {
  return stack !== "" && !isRootPath(stack);
}
