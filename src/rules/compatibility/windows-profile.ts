import type { Rule } from "../rule";
import { quoted } from "../wording";

export const windowsProfile: Rule = {
  id: "windows-profile",
  why: "Windows pools need an administrator account that was set when the cluster was created. Adding or renaming it later replaces the cluster.",
  fix: "Set windowsAdmin on the cluster from the start.",
  azureCodes: ["WindowsProfileMissing"],
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      if (cluster.windowsProfile || cluster.mode === "kubenet") continue;
      const pools = cluster.pools.filter((pool) => judge.known(pool.windows));
      if (pools.length === 0) continue;
      judge.error(
        [cluster, ...pools],
        `Pool ${quoted(pools)} runs Windows, but the cluster has no windows_profile.`,
        "set windowsAdmin (windows_profile) on the cluster, with the password from a sensitive variable.",
      );
    }
  },
};
