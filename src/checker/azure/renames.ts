// A rename reaches a plan as unrelated deletions and creations. This finds them again, grouped by what was renamed.
import { groupBy, groupsOf } from "../../core/common/group";
import { distinct } from "../../core/common/lists";
import type { Change, Move, Rename } from "../../core/model/change";
import { isWithin, keyOf } from "../../core/model/resource-key";
import { type Instance, withoutInstanceKeys } from "../terraform/instance";
import { Counterparts } from "./counterparts";
import { logicalIdAt, provenScopeOf, readablePartOf, readableScopeOf } from "./logical-ids";
import { TERRAFORM_TYPES } from "./resource-ids";

/** The types whose move shows a network's rename, most telling first. */
const NETWORK_TYPES: readonly string[] = [TERRAFORM_TYPES.vnet, "azurerm_firewall", TERRAFORM_TYPES.subnet];

const MODULE_PATH = /^(?:module\.[^.[]+(?:\[(?:"(?:[^"\\]|\\.)*"|\d+)\])?\.)*/;

/** A construct that takes `movedFrom`, with the resources that the plan creates in it. */
interface Scope {
  readonly path: string;
  readonly created: readonly Change[];
  /** Its VNet or cluster, if that is among them. */
  readonly main: Change | undefined;
}

/** @param instances Those of the planned stack. */
export function findRenames(changes: readonly Change[], instances: readonly Instance[], stack: string): Rename[] {
  const deleted = changes.filter(({ action }) => action === "delete");
  const created = changes.filter(({ action }) => action === "create");
  if (deleted.length === 0 || created.length === 0) return [];
  const counterparts = new Counterparts(deleted, instances);
  const byReadablePart = groupBy(deleted, ({ type, address }) => `${type} ${logicalIdAt(address).readable}`);
  const taken = new Set(created.map((change) => counterparts.same(change)));

  const scopes = scopesOf(created, instances);
  const lookalikes = scopes.map(({ main }) =>
    main && !counterparts.same(main) ? counterparts.lookalikes(main).filter((one) => !taken.has(one)) : [],
  );
  const ofConstructs = scopes.flatMap((scope, at): Rename[] => {
    // With several candidates on either side, nothing shows which became which.
    const [lookalike, another] = lookalikes[at]!;
    const isSole = !another && lookalikes.filter((others) => others.includes(lookalike!)).length === 1;
    const same = sameResourceIn(scope, counterparts);
    const first = same ?? (scope.main && lookalike && isSole ? { deleted: lookalike, created: scope.main } : undefined);
    if (!first) return [];
    const moves = movesOf(scope, first, byReadablePart);
    const kind = scope.main?.type === TERRAFORM_TYPES.cluster ? "cluster" : "network";
    const formerPath = formerPathOf(scope, moves, stack);
    return [{ path: scope.path, fromConstruct: true, kind, moves, keepsName: same !== undefined, formerPath }];
  });
  // movedFrom covers the user's own resources in a construct too.
  const covered = new Set(ofConstructs.flatMap(({ moves }) => moves.map((move) => move.created)));
  const plain = created.filter((change) => !change.fromConstruct && !covered.has(change));
  return [...ofConstructs, ...plainRenames(movesAmong(plain, counterparts), changes)];
}

function scopesOf(created: readonly Change[], instances: readonly Instance[]): Scope[] {
  // A network's link to its hub declares that hub, and is no construct of the user's.
  const networks = instances.filter(({ type, origin }) => type === "declared_network" && !origin.path.includes("/@"));
  const clusters = created.filter(({ type, fromConstruct }) => fromConstruct && type === TERRAFORM_TYPES.cluster);
  const innermostFirst = distinct([
    ...networks.map(({ origin }) => origin.path),
    ...clusters.map(({ path }) => path.replace(/\/Default$/, "")),
  ]).sort((a, b) => b.length - a.length);
  const byScope = groupBy(created, ({ path }) => innermostFirst.find((scope) => path.startsWith(`${scope}/`)));
  return [...byScope].flatMap(([path, own]) =>
    path === undefined ? [] : { path, created: own, main: own.find((one) => one.path === `${path}/Default`) },
  );
}

function idsBelow({ path }: Scope, change: Change): string[] {
  return withoutInstanceKeys(change.path.slice(path.length + 1)).split("/");
}

/** An existing network has no resource of its own, so any child shows its rename: one that had another scope. */
function sameResourceIn(scope: Scope, counterparts: Counterparts): Move | undefined {
  const moves = movesAmong(scope.main ? [scope.main] : scope.created, counterparts);
  return moves.toSorted(mostTellingFirst).find(({ deleted, created }) => {
    const [former, present] = [deleted, created].map(({ address }) =>
      readableScopeOf(address, idsBelow(scope, created)),
    );
    return scope.main !== undefined || (former !== undefined && former !== present);
  });
}

function movesAmong(changes: readonly Change[], counterparts: Counterparts): Move[] {
  return changes.flatMap((created) => {
    const deleted = counterparts.same(created);
    return deleted ? { deleted, created } : [];
  });
}

function movesOf(scope: Scope, first: Move, deleted: ReadonlyMap<string, readonly Change[]>): Rename["moves"] {
  const former = readableScopeOf(first.deleted.address, idsBelow(scope, first.created)) ?? "";
  const others = scope.created
    .filter((created) => created !== first.created)
    .flatMap((created) =>
      (deleted.get(`${created.type} ${readablePartOf([former, ...idsBelow(scope, created)])}`) ?? []).map((one) => ({
        deleted: one,
        created,
      })),
    );
  return [first, ...others];
}

function formerPathOf(scope: Scope, moves: readonly Move[], stack: string): string | undefined {
  const hashed = moves.find(({ deleted }) => logicalIdAt(deleted.address).hash);
  const id = scope.path.split("/").at(-1)!;
  const path = hashed && provenScopeOf(hashed.deleted.address, idsBelow(scope, hashed.created), id)?.join("/");
  // movedFrom takes a path that starts like its stack's for a mistake, unless it is marked as relative.
  return path?.startsWith(`${stack}/`) ? `./${path}` : path;
}

/** Only a resource that keeps its Azure name counts here, since a `moved` block would not save any other. */
function plainRenames(moves: readonly Move[], changes: readonly Change[]): Rename[] {
  const vnets = moves.filter(({ created }) => created.type === TERRAFORM_TYPES.vnet);
  const leaderOf = (move: Move): Move => vnets.find((vnet) => isIn(move.deleted, vnet.deleted)) ?? move;

  return groupsOf(moves, (move) => {
    const leader = leaderOf(move);
    const [from, to] = modulesOf(leader);
    return from === to ? leader : `${from} ${to}`;
  }).flatMap((group): Rename[] => {
    const [first, ...others] = group.toSorted(mostTellingFirst);
    if (!first || !NETWORK_TYPES.includes(first.created.type)) return [];
    const module = wholeModule(first, changes);
    return [{ path: first.created.path, kind: "network", moves: [first, ...others], keepsName: true, module }];
  });
}

function mostTellingFirst(a: Move, b: Move): number {
  const rank = ({ created }: Move): number => NETWORK_TYPES.indexOf(created.type) + 1 || NETWORK_TYPES.length + 1;
  return rank(a) - rank(b);
}

function isIn(change: Change, vnet: Change): boolean {
  const [vnetId] = vnet.before("id");
  const ids = ["id", "subnet_id", "ip_configuration.subnet_id"].flatMap(change.before);
  return vnetId !== undefined && ids.some((id) => isWithin(keyOf(id), keyOf(vnetId)));
}

/** Each with its final dot, and empty for the root module. */
function modulesOf({ deleted, created }: Move): [string, string] {
  return [MODULE_PATH.exec(deleted.address)![0], MODULE_PATH.exec(created.address)![0]];
}

/** One `moved` block serves for a module call only if nothing stays in the old one, and nothing was in the new one. */
function wholeModule(move: Move, changes: readonly Change[]): Rename["module"] {
  const [from, to] = modulesOf(move);
  const only = (action: Change["action"], module: string): boolean =>
    changes.every((change) => change.action === action || !change.address.startsWith(module));
  const keepsItsPlace = move.deleted.address.slice(from.length) === move.created.address.slice(to.length);
  const isWhole = from !== "" && to !== "" && keepsItsPlace && only("delete", from) && only("create", to);
  return isWhole ? { from: from.slice(0, -1), to: to.slice(0, -1) } : undefined;
}
