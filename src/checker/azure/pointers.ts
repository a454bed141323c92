import { Malformed } from "../../core/address/parsed";
import { parseResourceId, type ResourceKind } from "../../core/address/resource-id";
import { isSymbolic, symbolFor } from "../../core/address/symbol";
import { firstUnknown, Unknown } from "../../core/model/value";
import { type Instance, isList, Opaque, pendingOf, type Term, textOf } from "../terraform/instance";
import { isAzapi } from "./azapi/adapter";
import type { Fields } from "./fields";
import { bareName } from "./formats";
import { idByName, idText, TERRAFORM_TYPES, underOtherAlias } from "./resource-ids";

/** What one resource says about another that it refers to. */
export interface Pointer {
  /** The target's ID, with symbols for its unknown parts. */
  readonly id: string;
  /** The target itself, when the reference leads straight to it. */
  readonly target?: Instance | undefined;
  readonly from: Instance;
  /** Why the target cannot be told for sure. */
  readonly doubt?: Unknown | undefined;
}

/** The paths of the root modules that make what a pointer names. It is given only when several roots are read. */
export type RootsMaking = (pointer: Pointer) => readonly string[];

export function pointerById(fields: Fields, name: string, kind: ResourceKind): Pointer | undefined {
  const term = fields.term(name);
  return term === undefined || term === "" ? undefined : toPointer(fields, name, kind, term);
}

export function pointersById(fields: Fields, name: string, kind: ResourceKind): Pointer[] {
  const term = fields.term(name) ?? [];
  return (isList(term) ? term : [term]).map((item) => toPointer(fields, name, kind, item));
}

/** For a child resource that refers to its parent by name. The parent is in the child's own resource group. */
export function pointerByName(fields: Fields, name: string, kind: ResourceKind): Pointer {
  const { instance } = fields;
  if (isAzapi(instance)) return pointerById(fields, "parent_id", kind) ?? pointerToNothing(fields, "parent_id");
  const spelling = [fields.optional(name, bareName), fields.optional("resource_group_name", bareName)];
  const referent = fields.referent(name)?.instance;
  const target =
    referent?.type === TERRAFORM_TYPES[kind] && !underOtherAlias(instance, referent) ? referent : undefined;
  const id = target ? idText(target) : idByName(instance, name, kind);
  const doubt = isSymbolic(id.replace(/^\/subscriptions\/[^/]*/, "")) ? firstUnknown(spelling) : undefined;
  return { id, from: instance, target, doubt };
}

function toPointer(fields: Fields, name: string, kind: ResourceKind, term: Term): Pointer {
  const from = fields.instance;
  const id = textOf(term)?.trim() ?? "";
  const pending = pendingOf(term);
  if (pending?.attribute === "id" && pending.instance.type === TERRAFORM_TYPES[kind])
    return { id, from, target: pending.instance };

  const parsed = parseResourceId(kind, id);
  if (!(parsed instanceof Malformed)) {
    const certain = !isSymbolic(parsed.resourceGroup + parsed.names.join(""));
    return { id, from, doubt: certain || !(term instanceof Opaque) ? undefined : fields.unknown(name, term) };
  }

  const referent = fields.referent(name);
  const isName = referent?.attribute === "name" && referent.instance.type.startsWith("azurerm_");
  // An unknown part may itself contain slashes, so an unknown ID is called malformed only if it belongs to a resource
  // in view.
  if (term instanceof Opaque && !isName && !(pending && id.startsWith("/"))) {
    return { id, from, doubt: fields.unknown(name, term) };
  }
  const problem = isName ? new Malformed("is a name where a resource ID belongs", "use the resource's id") : parsed;
  const doubt = fields.refuse("kind", name, term, problem);
  // The pointer still leads to the resource that was meant, so that this one mistake gives only one finding.
  const meant = referent?.instance.type === TERRAFORM_TYPES[kind] ? referent.instance : undefined;
  return { id: symbolFor(`${fields.path} ${name}`), from, target: meant, doubt };
}

/** Stands for a required reference that is missing. */
export function pointerToNothing({ instance, path }: Fields, name: string): Pointer {
  return { id: symbolFor(`${path} ${name}`), from: instance, doubt: new Unknown(path, `${name} is not set`) };
}
