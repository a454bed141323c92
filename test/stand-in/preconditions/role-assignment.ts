import { ArmError } from "../arm-error";
import { nameOf, parentOf, sameId } from "../resource-id";
import { Resource, Store } from "../store";

/** A role can be granted to a principal only once at a scope, even under another name. */
export function checkRoleAssignment({ id, properties }: Resource, store: Store): void {
  const duplicate = store
    .childrenOf(parentOf(id), "roleAssignments")
    .find(
      (other) =>
        !sameId(other.id, id) &&
        other.properties.principalId === properties.principalId &&
        sameId(nameOf(other.properties.roleDefinitionId), nameOf(properties.roleDefinitionId)),
    );
  if (duplicate) throw new ArmError("RoleAssignmentExists", `${duplicate.id} already grants this role.`, 409);
}
