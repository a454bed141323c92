// A fault that says something is missing holds only if no other root adds it.
import { distinct } from "../../core/common/lists";
import { cached } from "../../core/common/memoize";
import { rootName, rootOf } from "../../core/common/root-path";
import type { Gap } from "../../core/model/gap";
import { keyOf, mayBeSame } from "../../core/model/resource-key";
import { gapsIn } from "../azure/gaps";
import type { Pointer } from "../azure/pointers";
import { findingsOf, type Inspection } from "../pipeline/inspection";
import { isFault, type Judgement } from "../rules/judge";
import { Opaque } from "../terraform/instance";
import { howToSettle } from "../trace/settling";
import { isMendable, mayMend } from "./additions";
import type { Estate } from "./estate";
import { mayAnswer } from "./kinship";
import type { Surroundings, View } from "./surroundings";

const NAMING_ARGUMENTS = ["name", "resource_group_name", "virtual_network_name"];

/** A root that may add to another's resources, though it cannot be told to which. */
export interface Suspect {
  readonly root: string;
  readonly types: readonly string[];
  /** The variables that would tell. Empty for a root that cannot be read. */
  readonly gaps: readonly Gap[];
  /** The roots whose resources it may name. Left out when that may be any. */
  readonly targets?: readonly string[];
}

export function mayBeMended(judgement: Judgement): boolean {
  return isFault(judgement) && isMendable(judgement.rule);
}

/** Judges again what roots outside a view could mend. */
export class SecondLook {
  private whole: Map<string, Judgement[]> | undefined;
  private suspects: Suspect[] | undefined;

  /**
   * @param inspectAll Judges all the roots as one estate. It is called at most once, and only if a fault needs it.
   * @param unread The roots that cannot be read.
   */
  constructor(
    private readonly estate: Estate,
    private readonly surroundings: Surroundings,
    private readonly inspectAll: () => Inspection,
    private readonly unread: readonly Suspect[],
  ) {}

  at(inspection: Inspection, root: string, view: View): Inspection {
    if (!inspection.reported.some(mayBeMended)) return inspection;
    const adders = this.surroundings.furtherAdders(root, view);
    // A root that shares nothing with any other is judged as it would be alone.
    if (view.roots.size + adders.length === 1) return inspection;
    const types = distinct(adders.flatMap((adder) => this.surroundings.additionsOf(adder)));
    const confirmed = amended(inspection, (fault) =>
      types.some((type) => mayMend(type, fault.rule)) ? this.inWhole(fault) : [fault],
    );
    this.suspects ??= [...this.unread, ...undecidedAdders(this.estate, this.surroundings)];
    return doubted(
      confirmed,
      this.suspects.filter(({ targets }) => targets?.some((target) => view.found.has(target)) ?? true),
    );
  }

  /** The fault if the whole estate has it too, and otherwise what that leaves unchecked in its place. */
  private inWhole(fault: Judgement): Judgement[] {
    this.whole ??= byPlace(this.inspectAll().reported);
    const alike = distinct([...fault.paths].flatMap((path) => this.whole!.get(`${fault.rule} ${path}`) ?? []));
    const isSame = (other: Judgement): boolean => isFault(other) && other.path === fault.path;
    return alike.some(isSame) ? [fault] : alike.filter(({ severity }) => severity === "unchecked");
  }
}

function byPlace(judgements: readonly Judgement[]): Map<string, Judgement[]> {
  const places = new Map<string, Judgement[]>();
  for (const one of judgements) for (const path of one.paths) cached(places, `${one.rule} ${path}`, () => []).push(one);
  return places;
}

/** Leaves unchecked each such fault that a suspect's resources could mend. */
export function doubted(inspection: Inspection, suspects: readonly Suspect[]): Inspection {
  return amended(inspection, (fault) => {
    const roots = distinct([...fault.paths].map(rootOf));
    const suspect = suspects.find(
      ({ root, types }) => !roots.includes(root) && types.some((type) => mayMend(type, fault.rule)),
    );
    if (!suspect) return [fault];
    const { root, gaps } = suspect;
    const why = gaps.length > 0 ? "what it refers to is not known" : "it cannot be read";
    const message = `${fault.message} The root ${rootName(root)} may add what is missing, but ${why}.`;
    const fix = gaps.length > 0 ? howToSettle(gaps) : "mend that root, and check again.";
    return [{ ...fault, severity: "unchecked", message, fix, gaps, hop: undefined }];
  });
}

/** The roots with additions that wait on a variable, and that may then name a resource of another root. */
export function undecidedAdders(estate: Estate, surroundings: Surroundings): Suspect[] {
  return surroundings.roots.flatMap((root) => {
    const types = surroundings.additionsOf(root);
    const isDeployed = estate.roots.get(root)!.configuration.defaults === "known";
    if (!isDeployed || types.length === 0 || surroundings.hasNodes(root)) return [];
    const open = surroundings.reachOf(root).unanswered.flatMap((pointer) => {
      const [gaps, key] = [variablesOf(pointer), keyOf(pointer.id)];
      const makers = gaps.length > 0 ? estate.makers.all.filter((maker) => mayBeSame(maker.key, key)) : [];
      const targets = makers.map((maker) => maker.root).filter((other) => other !== root && mayAnswer(root, other));
      return targets.length > 0 ? { gaps, targets } : [];
    });
    if (open.length === 0) return [];
    return {
      root,
      types,
      gaps: open.flatMap(({ gaps }) => gaps),
      targets: distinct(open.flatMap(({ targets }) => targets)),
    };
  });
}

function variablesOf({ target, doubt }: Pointer): Gap[] {
  const names = target ? NAMING_ARGUMENTS.map((name) => target.attribute(name)) : [];
  const gaps = [
    ...(doubt?.gaps ?? []),
    ...names.flatMap((name) => (name instanceof Opaque ? gapsIn(name, target!) : [])),
  ];
  return gaps.filter(({ kind }) => kind === "variable");
}

function amended(inspection: Inspection, amend: (fault: Judgement) => Judgement[]): Inspection {
  const reported = distinct(inspection.reported.flatMap((one) => (mayBeMended(one) ? amend(one) : one)));
  const hops = new Set(reported.map(({ hop }) => hop?.key));
  return {
    ...inspection,
    reported,
    findings: findingsOf(reported),
    undecided: distinct([...inspection.undecided, ...reported.filter(({ severity }) => severity === "unchecked")]),
    brokenPaths: inspection.brokenPaths.filter(({ key }) => hops.has(key)),
  };
}
