import { groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import { rootName, rootOf } from "../../core/common/root-path";
import type { Finding, Suppression } from "../../core/model/finding";
import { type ClusterStatus, clusterStatuses } from "../pipeline/cluster-status";
import { below } from "../pipeline/coverage";
import { findingsOf, inspectConfiguration, type Inspection, type Policy, type Reading } from "../pipeline/inspection";
import type { ICustomRule } from "../rules/custom/api";
import type { Judgement } from "../rules/judge";
import type { StackConfiguration } from "../terraform/configuration";
import type { Instance } from "../terraform/instance";
import { crowdedSubnets, rootsSharingSubnets, subnetsUsedBy } from "./crowding";
import type { Estate } from "./estate";
import { doubted, mayBeMended, SecondLook, type Suspect, undecidedAdders } from "./second-look";
import { Surroundings, type View } from "./surroundings";

export interface Judging {
  readonly policy: Policy;
  readonly rules: readonly ICustomRule[];
  /** The roots that cannot be read. */
  readonly unread: readonly Suspect[];
  /** Is told of each root before it is judged. */
  readonly onRoot?: (root: string) => void;
}

export interface Verdict {
  readonly inspection: Inspection;
  readonly clusters: readonly ClusterStatus[];
}

/** What is kept of one root's inspection. */
type Part = Pick<Inspection, "reported" | "undecided" | "suppressions" | "brokenPaths"> &
  Pick<Verdict, "clusters"> & { readonly root: string };

export function judgeTogether(estate: Estate, judging: Judging): Verdict {
  const planned = estate.configuration.find(({ changes }) => changes);
  const whole = inspectPart(estate, estate.instancesOf(), judging, planned);
  const undecided = (): Suspect[] => undecidedAdders(estate, new Surroundings(estate));
  const inspection = whole.reported.some(mayBeMended) ? doubted(whole, [...judging.unread, ...undecided()]) : whole;
  return { inspection, clusters: clusterStatuses(inspection) };
}

/** Judges each root on its own. The others only answer its look-ups, so two copies of one environment never clash. */
export function judgeApart(estate: Estate, judging: Judging): Verdict {
  const surroundings = new Surroundings(estate);
  const inspectAll = (): Inspection =>
    inspectPart(estate, estate.instancesOf(surroundings.roots), { ...judging, rules: [] });
  const secondLook = new SecondLook(estate, surroundings, inspectAll, judging.unread);
  const used = new Map<string, string[]>();
  const parts = estate.ofEach(estate.roots.values(), ({ configuration }) => {
    const root = configuration.path;
    judging.onRoot?.(root);
    const view = surroundings.viewOf(root);
    const instances = surroundings.instancesSeenBy(root, view);
    const inspection = secondLook.at(
      inspectPart(estate, instances, judging, configuration.changes && configuration),
      root,
      view,
    );
    used.set(root, subnetsUsedBy(root, inspection.model));
    return partOf(inspection, root, view, surroundings.hasNodes(root));
  });

  const apart = [...parts.values()].flatMap(({ reported }) => reported);
  const crowded = rootsSharingSubnets(used).flatMap((roots) => {
    const seen = new Set(roots.flatMap((root) => surroundings.instancesSeenBy(root, surroundings.viewOf(root))));
    return crowdedSubnets(roots, inspectPart(estate, [...seen], { ...judging, rules: [] }).reported, apart);
  });
  return joined([...parts.values()], crowded, judging, estate.instancesOf(parts.keys()), estate);
}

function inspectPart(
  estate: Estate,
  instances: readonly Instance[],
  { policy, rules }: Judging,
  planned?: StackConfiguration,
): Inspection {
  const roots = distinct([planned?.path, ...instances.map(({ stack }) => stack)]);
  const configuration = roots.map((root) => estate.roots.get(root)!.configuration);
  return inspectConfiguration(configuration, policy, [""], rules, estate.read(instances, planned));
}

/**
 * Keeps what concerns the root. That includes a fault which its cluster brings out in a root that it finds, but not a
 * clash between two other roots.
 */
function partOf(inspection: Inspection, root: string, { found }: View, hasNodes: boolean): Part {
  const isOwn = below([root]);
  const clusters = clusterStatuses({ ...inspection, inScope: isOwn });
  const needed = new Set(clusters.flatMap(({ undecided }) => undecided));
  const concerns = (judgement: Judgement): boolean => {
    const roots = distinct([...judgement.paths].map(rootOf));
    if (roots.includes(root) || needed.has(judgement)) return true;
    return hasNodes && judgement.severity !== "unchecked" && roots.length === 1 && found.has(roots[0]!);
  };
  const reported = inspection.reported.filter(concerns);
  const hops = new Set(reported.map(({ hop }) => hop?.key));
  return {
    root,
    reported,
    clusters,
    undecided: inspection.undecided.filter(concerns),
    suppressions: inspection.suppressions,
    brokenPaths: inspection.brokenPaths.filter(({ key }) => hops.has(key)),
  };
}

function joined(
  parts: readonly Part[],
  more: readonly Judgement[],
  { rules }: Judging,
  instances: Instance[],
  estate: Estate,
): Verdict {
  const reported = withoutRepeats([...namingTheirRoots(parts), ...more]);
  let whole: Reading | undefined;
  const inspection: Inspection = {
    instances,
    // Only a report reads a model of all the roots.
    get model() {
      return (whole ??= estate.read(instances)).model;
    },
    get brokenPaths() {
      const vnets = new Map(this.model.vnets.map((vnet) => [`${vnet.path} ${vnet.label}`, vnet]));
      return parts
        .flatMap(({ brokenPaths }) => brokenPaths)
        .map((broken) => ({
          ...broken,
          through: distinct(broken.through.map(({ path, label }) => vnets.get(`${path} ${label}`))),
        }));
    },
    inScope: () => true,
    reported,
    findings: findingsOf(reported),
    undecided: withoutRepeats(parts.flatMap(({ undecided }) => undecided)),
    suppressions: joinSuppressions(parts.flatMap(({ suppressions }) => suppressions)),
    customRules: rules,
  };
  const clusters = groupsOf(
    parts.flatMap((part) => part.clusters),
    ({ cluster }) => cluster.path,
  ).map((same) => ({
    cluster: same[0].cluster,
    undecided: withoutRepeats(same.flatMap(({ undecided }) => undecided)),
  }));
  return { inspection, clusters };
}

/** Several roots may each overflow one subnet, and the findings at that subnet would not tell them apart. */
function namingTheirRoots(parts: readonly Part[]): Judgement[] {
  const ofOwners = new Set(
    parts.flatMap(({ root, reported }) => reported.filter(({ path }) => rootOf(path) === root).map(keyOf)),
  );
  return parts.flatMap(({ root, reported }) =>
    reported.map((one) => {
      const isBroughtOut =
        one.severity !== "unchecked" && !ofOwners.has(keyOf(one)) && [...one.paths].map(rootOf).includes(root);
      return isBroughtOut ? { ...one, message: `${one.message} This concerns the root ${rootName(root)}.` } : one;
    }),
  );
}

function keyOf({ rule, path, message }: Finding): string {
  return `${rule} ${path} ${message}`;
}

function withoutRepeats<T extends Finding>(findings: readonly T[]): T[] {
  return groupsOf(findings, keyOf).map(([first]) => first);
}

function joinSuppressions(suppressions: readonly Suppression[]): Suppression[] {
  return groupsOf(suppressions, ({ rule, path, reason }) => `${rule} ${path} ${reason}`).map((same) => ({
    ...same[0],
    findings: withoutRepeats(same.flatMap(({ findings }) => findings)),
  }));
}
