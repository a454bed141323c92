import type { CustomFinding, Finding, ICustomRule, ICustomRuleView } from "../../src";

/** A rule that finds fault with whatever `select` returns. */
export const flagging = (
  id: string,
  select: (view: ICustomRuleView) => readonly { path: string }[],
  severity: CustomFinding["severity"] = "error",
): ICustomRule => ({
  id,
  check: (view) => select(view).map(({ path }) => ({ path, severity, message: "Against policy.", fix: "comply." })),
});

export const privateApi = flagging("acme-private", ({ clusters }) => clusters.filter((one) => one.isPrivate === false));

export const ownFindings = (findings: Finding[]) =>
  findings
    .filter(({ rule }) => rule.startsWith("acme"))
    .flatMap(({ severity, rule, path, places = [{ path }] }) =>
      places.map((place) => `${severity} ${rule} ${place.path}`),
    );
