import { InputError } from "../checker/disk/input-error";
import { readProject } from "../checker/disk/project";
import { baseOf } from "../checker/disk/root-folder";
import { below } from "../checker/pipeline/coverage";
import { readingOf } from "../checker/pipeline/inspection";
import { chooseHost, ipv4Spaces } from "../checker/sizing/host";
import { sizingJson } from "../checker/sizing/json";
import { countAskedBy } from "../checker/sizing/pooled";
import { type Site, siteOf } from "../checker/sizing/site";
import { sizingOf } from "../checker/sizing/sizing";
import { sizingText } from "../checker/sizing/text";
import type { Vnet } from "../core/model/network";
import { firstUnknown } from "../core/model/value";
import { withInputErrors } from "./input-errors";
import { modelOf } from "./model-of";
import type { SizeOptions } from "./options";
import type { Outcome, ProcessContext } from "./outcome";
import { notesOnSkipped } from "./skipped-folders";

export function size(options: SizeOptions, context: ProcessContext): Outcome {
  const { paths, question, format } = options;
  const { site, notes } =
    paths.length > 0
      ? withInputErrors(baseOf(paths), () => readSite(options, context))
      : { site: siteOf(readingOf([]).model, undefined, question.within), notes: [] };
  const sizing = sizingOf(question.workload, site);
  // A script that takes only the ranges from the JSON would never see these.
  const doubts = format === "json" ? site.unknowns.map((unknown) => `The ranges may not be free. ${unknown}`) : [];
  return {
    output: `${format === "json" ? sizingJson(sizing) : sizingText(sizing)}\n`,
    notes: [...notes, ...doubts],
    exitCode: sizing.chosen.placement.fits ? 0 : 1,
  };
}

function readSite(
  options: SizeOptions,
  { environment, progress }: ProcessContext,
): { site: Site; notes: readonly string[] } {
  const { paths, question } = options;
  const project = readProject(paths, { ...options, environment }, progress);
  const { model, skipped } = modelOf(project, baseOf(paths));
  const host = chooseHost(model, below(project.scopes), question.within);
  if (host) requireSize(host);
  const site = siteOf(model, host, question.within);
  const unread = [...notesOnSkipped(skipped), ...(project.noteOnRootsBelow?.() ?? [])];
  return { site: { ...site, unknowns: [...unread, ...site.unknowns] }, notes: project.notes };
}

function requireSize(host: Vnet): void {
  const count = countAskedBy(host);
  if (ipv4Spaces(host).length > 0 || typeof count === "number") return;
  const unknown = count ?? firstUnknown(host.addressSpace);
  const why = unknown ? `${unknown.explanation}. Give its variables or a --plan, or name` : "It has only IPv6. Name";
  throw new InputError(`No IPv4 space of VNet "${host.label}" is known. ${why} a block with --within.`);
}
