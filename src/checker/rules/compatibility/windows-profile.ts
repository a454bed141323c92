import { windowsPools } from "../queries";
import { addWindowsAdmin } from "../remedies";
import { defineRule } from "../rule";
import { setting } from "../terms";
import { quoted } from "../wording";

export const windowsProfile = defineRule({
  id: "windows-profile",
  summary: "A Windows pool in a cluster with no Windows administrator",
  severities: ["error", "note"],
  why: "Windows pools use an administrator account that was set when the cluster was created, and adding or renaming it later replaces the cluster. AKS documents it as required, yet has made one up for clusters without it, so for raw resources, which may be running already, this is a note. For an AdvancedNetworkingCluster it is an error.",
  fix: "Give the cluster a windows_profile from the start, which is `windowsAdmin` on a construct.",
  azureCodes: ["WindowsProfileMissing"],
  sources: ["aks-node-pools"],
  example: ({ pool, windowsAdmin }) => ({
    given: pool("win", { os_type: "Windows", fips_enabled: true }),
    right: windowsAdmin(),
    show: ["os_type"],
  }),
  check(model, judge) {
    for (const cluster of model.aksClusters) {
      if (cluster.windowsProfile || cluster.mode === "kubenet") continue;
      const pools = windowsPools(cluster, judge);
      if (pools.length === 0) continue;
      judge.report(
        cluster.fromConstruct ? "error" : "note",
        [cluster, ...pools],
        `Pool ${quoted(pools)} runs Windows, but the cluster has no ${setting(cluster, "windows_profile")}, so AKS either refuses the pool or makes up an account.`,
        `${addWindowsAdmin(cluster)}.`,
      );
    }
  },
});
