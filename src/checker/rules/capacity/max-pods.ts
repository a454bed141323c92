import { defineRule } from "../rule";
import { setting } from "../terms";

export const LOWEST_MAX_PODS = 10;
export const HIGHEST_MAX_PODS = 250;

export const maxPods = defineRule({
  id: "max-pods",
  summary: "Too few or too many pods for a node",
  severities: ["error", "note"],
  why: "AKS takes 10 to 250 pods a node, and the provider does not check. More than 110 on Windows is a note, as Microsoft only advises against it.",
  fix: "Set max pods within the range.",
  sources: ["aks-ip-planning", "release-minimum-pods", "aks-overlay"],
  example: ({ overlay, systemPool }) => ({
    given: overlay(),
    wrong: systemPool({ max_pods: 300 }),
    right: systemPool({ max_pods: 250 }),
  }),
  check(model, judge) {
    for (const pool of model.aksPools) {
      const pods = judge.known(pool.writtenMaxPods);
      if (!pods) continue;
      if (pods < LOWEST_MAX_PODS || pods > HIGHEST_MAX_PODS) {
        judge.error(
          pool,
          `Pool "${pool.label}" has ${setting(pool, "max_pods")} ${pods}; AKS takes 10 to 250.`,
          `use ${pods < LOWEST_MAX_PODS ? "10 or more" : "250 or fewer"}.`,
        );
      } else if (pods > 110 && judge.known(pool.windows)) {
        judge.note(
          pool,
          `Windows pool "${pool.label}" has ${setting(pool, "max_pods")} ${pods}; Microsoft advises at most 110.`,
          "use 110 or fewer.",
        );
      }
    }
  },
});
