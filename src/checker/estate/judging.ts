import { distinct } from "../../core/common/lists";
import { clusterStatuses } from "../pipeline/cluster-status";
import { inspectConfiguration, type Inspection, type Policy } from "../pipeline/inspection";
import type { ICustomRule } from "../rules/custom/api";
import type { StackConfiguration } from "../terraform/configuration";
import type { Instance } from "../terraform/instance";
import { crowdedSubnets, rootsSharingSubnets, subnetsUsedBy } from "./crowding";
import type { Estate } from "./estate";
import { doubted, mayBeMended, SecondLook, type Suspect, undecidedAdders } from "./second-look";
import { Surroundings } from "./surroundings";
import { joined, partOf, type Verdict } from "./verdict";

export interface Judging {
  readonly policy: Policy;
  readonly rules: readonly ICustomRule[];
  /** The roots that cannot be read. */
  readonly unread: readonly Suspect[];
  /** Is told of each root before it is judged. */
  readonly onRoot?: (root: string) => void;
}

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
  return joined([...parts.values()], crowded, judging.rules, estate);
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
