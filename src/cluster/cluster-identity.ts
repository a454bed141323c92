import { RoleAssignment } from "@cdktf/provider-azurerm/lib/role-assignment";
import { UserAssignedIdentity } from "@cdktf/provider-azurerm/lib/user-assigned-identity";
import type { TerraformProvider } from "cdktf";
import { Construct } from "constructs";
import { existingResource } from "../network/existing-resource";
import { cleanText } from "../network/input";
import { azureName, OWN_RESOURCE, type Placement, shortHash } from "../network/naming";
import { reference } from "../network/reference";
import type { ExistingIdentity } from "./props";

export interface ClusterIdentityProps {
  readonly clusterName: string;
  readonly placement: Placement;
  readonly existing: ExistingIdentity | undefined;
  readonly assignRoles: boolean;
}

/** The control plane's identity and its roles. It is user-assigned so that the roles can come before the cluster. */
export class ClusterIdentity extends Construct {
  readonly id: string;
  readonly principalId: string;
  private readonly assignmentsByScope = new Map<string, RoleAssignment>();

  constructor(
    scope: Construct,
    private readonly props: ClusterIdentityProps,
  ) {
    super(scope, "@identity");
    const { clusterName, placement, existing } = props;
    if (existing) {
      this.id = existingResource("identity.id", "identity", existing.id).id;
      this.principalId = cleanText(
        "identity.principalId",
        existing.principalId,
        "00000000-0000-0000-0000-000000000000",
      );
    } else {
      const identity = new UserAssignedIdentity(this, OWN_RESOURCE, {
        ...placement,
        name: azureName(128, clusterName, "identity"),
      });
      this.id = reference(identity, "id");
      this.principalId = reference(identity, "principal_id");
    }
  }

  get assignments(): RoleAssignment[] {
    return [...this.assignmentsByScope.values()];
  }

  assignmentsOn(scopes: readonly (string | undefined)[]): RoleAssignment[] {
    return scopes.flatMap((scope) => this.assignmentsByScope.get(scope ?? "") ?? []);
  }

  /** Grants a role once for each scope, as Azure refuses a repeat. */
  grant(id: string, roleDefinitionName: string, scope: string, provider?: TerraformProvider): void {
    if (!this.props.assignRoles || this.assignmentsByScope.has(scope)) return;
    // Ids repeat only when pools span networks, which the checks go on to refuse.
    const unique = this.node.tryFindChild(id) ? `${id}-${shortHash(scope, 6)}` : id;
    const assignment = new RoleAssignment(this, unique, {
      provider: provider ?? this.props.placement.provider,
      scope,
      roleDefinitionName,
      principalId: this.principalId,
      // Both spare Azure a lookup of the principal, which fails until a new identity has replicated.
      principalType: "ServicePrincipal",
      skipServicePrincipalAadCheck: true,
    });
    this.assignmentsByScope.set(scope, assignment);
  }
}
