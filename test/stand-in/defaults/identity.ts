import { randomUUID } from "node:crypto";
import { ACCOUNT } from "../account";
import { parentOf } from "../resource-id";
import { Resource, Store } from "../store";

/** A test may choose the principal of an identity that it seeds. The provider never sends one. */
export function completeIdentity({ id, properties }: Resource, store: Store): void {
  const previous = store.get(id)?.properties;
  properties.tenantId = ACCOUNT.tenantId;
  properties.principalId = previous?.principalId ?? properties.principalId ?? randomUUID();
  properties.clientId = previous?.clientId ?? randomUUID();
}

export function completeRoleAssignment({ id, properties }: Resource): void {
  properties.scope = parentOf(id);
  properties.principalType ??= "ServicePrincipal";
}
