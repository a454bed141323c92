import type { Rule } from "../rule";

export const maxPods: Rule = {
  id: "max-pods",
  why: "AKS takes 10 to 250 pods a node, and the provider does not check. More than 110 on Windows is a warning.",
  fix: "Set max pods within the range.",
  check(model, judge) {
    for (const pool of model.aksPools) {
      const pods = judge.known(pool.writtenMaxPods);
      if (!pods) continue;
      if (pods < 10 || pods > 250) {
        judge.error(
          pool,
          `Pool "${pool.label}" has max_pods ${pods}; AKS takes 10 to 250.`,
          `use ${pods < 10 ? "10 or more" : "250 or fewer"}.`,
        );
      } else if (pods > 110 && judge.known(pool.windows)) {
        judge.warn(
          pool,
          `Windows pool "${pool.label}" has max_pods ${pods}; Microsoft advises at most 110.`,
          "use 110 or fewer.",
        );
      }
    }
  },
};
