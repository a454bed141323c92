// Matches a `terraform_remote_state` to the backend of the root that writes that state.
import { posix } from "node:path";
import { groupBy } from "../../core/common/group";
import { rootFolder } from "../../core/common/root-path";
import { asBody, type ModuleConfiguration } from "../terraform/configuration";
import { type Instance, type Term, textOf } from "../terraform/instance";
import { referencesIn } from "../terraform/references";
import type { RootModule } from "../terraform/root-module";
import { isNearerTwin, mayAnswer } from "./kinship";

/** For each backend, the setting that names a state, and then those that say where it is kept. */
const SETTINGS: Readonly<Record<string, readonly [name: string, ...place: string[]]>> = {
  azurerm: ["key", "storage_account_name", "container_name"],
  s3: ["key", "bucket"],
  gcs: ["prefix", "bucket"],
  consul: ["path", "address"],
  http: ["address"],
  kubernetes: ["secret_suffix", "namespace"],
  local: ["path"],
  remote: ["workspaces", "organization", "hostname"],
};

/** The azurerm backend keeps a workspace's state under this key, which some read directly. */
const WORKSPACE_KEY = /^(.*)env:(.*)$/;

/** The local backend keeps it in this folder. */
const WORKSPACE_FOLDER = /terraform\.tfstate\.d\/([^/]+)\//;

interface State {
  /** Its backend and name. */
  readonly name: string;
  /** A part is undefined where the source does not give it, as when `-backend-config` does. */
  readonly place: readonly (string | undefined)[];
  readonly workspace: string | undefined;
}

export class States {
  private readonly byName: Map<string, (State & { readonly root: RootModule })[]>;
  /** The roots whose state could have any name. */
  private readonly unnamed: string[];

  constructor(roots: readonly RootModule[], unread: readonly string[]) {
    this.unnamed = [...unread];
    const states = roots.flatMap((root) => {
      const { path, workspace } = root.configuration;
      const { type, settings } = root.backend ?? { type: "local", settings: {} };
      const state = stateOf(type === "cloud" ? "remote" : type, settings, path, workspace);
      if (!state) this.unnamed.push(path);
      return state ? { ...state, root } : [];
    });
    this.byName = groupBy(states, ({ name }) => name);
  }

  /** The paths of the other roots whose state the data source could read. */
  readBy(lookUp: Instance): string[] {
    const workspace = lookUp.attribute("workspace") ?? "default";
    const [backend, settings] = [textOf(lookUp.attribute("backend")), lookUp.attribute("config")];
    const wanted = stateOf(backend ?? "", settings, lookUp.stack, ifText(workspace));
    if (!wanted) return [];
    const writers = (this.byName.get(wanted.name) ?? [])
      .filter(({ place }) => place.every((part, at) => mayEqual(part, wanted.place[at])))
      .filter(({ root, workspace }) => mayEqual(workspace, wanted.workspace) || !usesWorkspace(root.configuration))
      .map(({ root }) => root.configuration.path)
      .filter((path) => path !== lookUp.stack && mayAnswer(path, lookUp.stack));
    const isCertain = [wanted, ...(this.byName.get(wanted.name) ?? [])].every(
      ({ place }) => !place.includes(undefined),
    );
    if (isCertain || writers.length !== 1) return writers;
    return [...writers, ...this.unnamed.filter((other) => isNearerTwin(other, writers[0]!, lookUp.stack))];
  }
}

/** Undefined when the source does not name the state. */
function stateOf(backend: string, settings: Term | undefined, root: string, workspace?: string): State | undefined {
  const [naming, ...placing] = (Object.hasOwn(SETTINGS, backend) && SETTINGS[backend]) || [];
  if (naming === undefined) return undefined;
  const written = asBody(settings);
  const place = placing.map((setting) => ifText(written[setting]));
  const name = backend === "remote" ? asBody([written[naming]].flat()[0]).name : written[naming];
  if (backend === "local") {
    const file = ifText(name ?? "terraform.tfstate");
    if (file === undefined) return undefined;
    const path = posix.join(rootFolder(root), file);
    const inPath = WORKSPACE_FOLDER.exec(path)?.[1];
    return { name: `local ${path.replace(WORKSPACE_FOLDER, "")}`, place, workspace: inPath ?? workspace };
  }
  const text = ifText(name);
  if (!text) return undefined;
  const [, key = text, inKey] = (backend === "azurerm" && WORKSPACE_KEY.exec(text)) || [];
  return { name: `${backend} ${key}`, place, workspace: inKey ?? workspace };
}

function ifText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

function mayEqual(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b;
}

/** A root that does not is the same in every workspace. */
function usesWorkspace(root: ModuleConfiguration): boolean {
  const modules = new Set([root]);
  for (const { blocks } of modules) {
    for (const { body, called } of blocks) {
      if (referencesIn(body).some(({ root, keys }) => root === "terraform" && keys[0] === "workspace")) return true;
      if (called && "blocks" in called) modules.add(called);
    }
  }
  return false;
}
