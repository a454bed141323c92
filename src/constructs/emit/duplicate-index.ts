// Finds the resources of an app that are the same thing to Azure, and the Terraform addresses that they go by.
import { createHash } from "node:crypto";
import type { RoleAssignment } from "@cdktf/provider-azurerm/lib/role-assignment";
import { TerraformResource, TerraformStack } from "cdktf";
import type { IConstruct } from "constructs";
import { groupBy } from "../../core/common/group";
import { memoize } from "../../core/common/memoize";
import { comparePaths } from "../../core/common/path-order";
import { roleOfDefinition } from "../../core/roles/roles";
import { perPass } from "../../synth/per-pass";
import { TokenResolver } from "../../synth/token-resolver";
import { deployedPath } from "./moves";

/** The values that make two resources of one type the same thing to Azure. With an undefined one, it equals no other. */
type Identity = readonly (string | undefined)[];

/** A resource, and the cluster or endpoint that it was made for. */
export interface Sharer<Resource extends TerraformResource = TerraformResource> {
  readonly resource: Resource;
  readonly user: string;
}

export interface Sharing<Resource extends TerraformResource = TerraformResource> {
  /** The path of the cluster, endpoint or network that it is made for. */
  readonly user: string;
  identity(resource: Resource): Identity;
  /** The token by which other resources' identities refer to it. */
  id?(): string;
  /** A construct path to name the shared address after. Unlike the identity, it stays when a literal becomes a variable. */
  readonly sharedPath?: string | undefined;
  /** Set when every duplicate refers to this one's cluster, which therefore cannot be removed before them. */
  readonly outlivesDuplicates?: boolean;
  /** Why these cannot share one resource without risking its replacement. The one that is written comes first. */
  conflict?(sharers: readonly Sharer<Resource>[]): string | undefined;
}

interface DuplicateGroup {
  /** All that are the same thing to Azure. The first is the one that is written. */
  readonly members: readonly TerraformResource[];
  /** The logical id that the first has in place of its own, when several share it. */
  readonly sharedId: string | undefined;
  /** The logical id that follows from the identity alone. */
  readonly identityId: string;
  /** The other logical ids that the resource may have in the state. */
  readonly formerIds: readonly string[];
  /** The member that writes the `moved` blocks from those. */
  readonly writesMoves: TerraformResource | undefined;
}

/** The library's resources that may be merged. A member of a group that is not here is the user's own. */
export const sharings = new WeakMap<TerraformResource, Sharing & { ownId(): string }>();

const HANDWRITTEN_EXPRESSION = /\$\{(?!TfToken\[)/;

/** Whether the resource stays in the app for as long as any duplicate of it does, as the user's own are taken to. */
export function isPermanent(resource: TerraformResource): boolean {
  const sharing = sharings.get(resource);
  return !sharing || sharing.outlivesDuplicates === true;
}

export function roleIdentity(role: Partial<RoleAssignment>): Identity {
  return [
    role.principalIdInput,
    role.scopeInput,
    role.roleDefinitionNameInput ?? roleOfDefinition(role.roleDefinitionIdInput),
  ];
}

/** Text that is equal for equal values, whichever tokens stand for them and whichever stacks they are used in. */
export function comparable(scope: IConstruct, values: Identity): string {
  return DuplicateIndex.of(scope).comparable(scope, values);
}

const indexOfApp = perPass((app: IConstruct) => new DuplicateIndex(app));

export class DuplicateIndex {
  static of(construct: IConstruct): DuplicateIndex {
    return indexOfApp(construct.node.root);
  }

  static groupOf(resource: TerraformResource): DuplicateGroup {
    return DuplicateIndex.of(resource).groupOf(resource);
  }

  private readonly stackNumbers: Map<TerraformStack, number>;
  private readonly byType: Map<string, TerraformResource[]>;
  private readonly byIdToken = new Map<string | undefined, TerraformResource>();
  private readonly resolver: TokenResolver;

  // Each type is grouped on first use, since grouping roles resolves references to zones, which groups the zones.
  private readonly byKey = memoize((resources: TerraformResource[]) => groupBy(resources, (one) => this.keyOf(one)));

  private readonly groupsAmong = memoize((resources: TerraformResource[]) => {
    const groups = [...this.byKey(resources).values()]
      .filter((members) => members.some((member) => sharings.has(member)))
      .map((members) => this.withAddresses(members.sort((a, b) => this.order(a, b))));
    return new Map(groups.flatMap((group) => group.members.map((member) => [member, group])));
  });

  /** Names another stack by a hash of its path. Its position in the app would change as stacks come and go. */
  private readonly stableResolver = memoize(
    (home: TerraformStack) => new TokenResolver(home, ({ node }) => parseInt(digest(node.path), 16)),
  );

  constructor(app: IConstruct) {
    const constructs = app.node.findAll();
    const stacks = constructs.filter((construct) => TerraformStack.isStack(construct));
    const resources = constructs.filter((construct) => TerraformResource.isTerraformResource(construct));
    this.stackNumbers = new Map(stacks.map((stack, number) => [stack, number]));
    this.byType = groupBy(resources, (resource) => resource.terraformResourceType);
    this.resolver = new TokenResolver(stacks[0]!, (stack) => this.stackNumbers.get(stack));
    for (const resource of resources) {
      const token = sharings.get(resource)?.id?.();
      if (token !== undefined) this.byIdToken.set(token, resource);
    }
  }

  isEarlier(a: TerraformStack, b: TerraformStack): boolean {
    return this.stackNumbers.get(a)! < this.stackNumbers.get(b)!;
  }

  comparable(scope: IConstruct, values: Identity): string {
    // "${var.x}" means something else in each stack.
    const stack = values.some((value) => HANDWRITTEN_EXPRESSION.test(value!)) && TerraformStack.of(scope).node.path;
    return JSON.stringify([stack, this.resolver.plain(values)]);
  }

  /** The cluster or endpoint for which the library writes this resource. Undefined when none, or when it is permanent. */
  userOf(type: string, scope: IConstruct, identity: Identity): string | undefined {
    const [found] = this.byKey(this.byType.get(type) ?? []).get(this.comparable(scope, identity).toLowerCase()) ?? [];
    const emitted = found && this.groupOf(found).members[0]!;
    return emitted && !isPermanent(emitted) ? sharings.get(emitted)!.user : undefined;
  }

  private groupOf(resource: TerraformResource): DuplicateGroup {
    const groups = this.groupsAmong(this.byType.get(resource.terraformResourceType) ?? []);
    // A resource that was removed from the app is in no group.
    return groups.get(resource) ?? this.withAddresses([resource]);
  }

  private keyOf(resource: TerraformResource): string {
    const identity = sharings.get(resource)?.identity(resource) ?? identityOfUsers(resource);
    // Azure ignores the case of names and IDs.
    return identity.includes(undefined) ? resource.node.path : this.comparable(resource, identity).toLowerCase();
  }

  /** The user's own comes first. Otherwise the earliest stack does, which is the one that a later stack can depend on. */
  private order(a: TerraformResource, b: TerraformResource): number {
    return (
      Number(sharings.has(a)) - Number(sharings.has(b)) ||
      Number(isPermanent(b)) - Number(isPermanent(a)) ||
      this.stackNumbers.get(a.cdktfStack)! - this.stackNumbers.get(b.cdktfStack)! ||
      comparePaths({ path: deployedPath(a) }, { path: deployedPath(b) })
    );
  }

  // Users' Terraform state holds the shared ids. How they are derived may never change.
  private withAddresses(members: readonly TerraformResource[]): DuplicateGroup {
    const emitted = members[0]!;
    // A `moved` block cannot cross stacks, and a permanent resource never has to move.
    const movable = members.filter((member) => member.cdktfStack === emitted.cdktfStack && !isPermanent(member));
    const [writesMoves] = movable;
    if (!writesMoves) return { members, sharedId: undefined, identityId: "", formerIds: [], writesMoves };

    const identityId = this.identityIdOf(writesMoves);
    const paths = new Set(movable.map((member) => sharings.get(member)!.sharedPath));
    const pathIds = [...paths].flatMap((path) => (path === undefined ? [] : sharedIdOf(path)));
    const ownIds = movable.map((member) => sharings.get(member)!.ownId());

    const isShared = emitted === writesMoves && movable.length > 1;
    const sharedId = isShared ? ((paths.size === 1 ? pathIds[0] : undefined) ?? identityId) : undefined;
    const currentId = sharedId ?? (emitted === writesMoves ? ownIds[0] : undefined);
    const formerIds = [...ownIds, ...pathIds, identityId].filter((id) => id !== currentId);
    return { members, sharedId, identityId, formerIds, writesMoves };
  }

  /** A zone in the identity counts by its own identity, as its address changes when another cluster comes to share it. */
  private identityIdOf(resource: TerraformResource): string {
    const values = sharings
      .get(resource)!
      .identity(resource)
      .map((value) => {
        const referred = this.byIdToken.get(value);
        return referred ? this.groupOf(referred).identityId : this.stableResolver(resource.cdktfStack).plain(value);
      });
    return sharedIdOf(JSON.stringify(values).toLowerCase());
  }
}

function sharedIdOf(text: string): string {
  return `shared_${digest(text).toUpperCase()}`;
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

/** Of the user's resources, only a single role assignment can stand in for one of the library's. */
function identityOfUsers(resource: TerraformResource): Identity {
  const single = resource.count === undefined && resource.forEach === undefined;
  return single && resource.terraformResourceType === "azurerm_role_assignment" ? roleIdentity(resource) : [undefined];
}
