import { ACCOUNT } from "./account";
import { Json } from "./store";

/** Tells the provider that every Azure service is at `origin`. */
export function cloudMetadata(origin: string): Json {
  return {
    name: "StandIn",
    resourceManager: origin,
    microsoftGraphResourceId: origin,
    // With any other tenant or identity provider, the provider takes this for Azure Stack and refuses it.
    authentication: { loginEndpoint: origin, audiences: [origin], tenant: "common", identityProvider: "AAD" },
    suffixes: { storage: "storage.invalid", keyVaultDns: "vault.invalid" },
  };
}

export function accessToken(): Json {
  // Without `oid`, the provider asks Microsoft Graph who it is.
  const claims = { tid: ACCOUNT.tenantId, appid: ACCOUNT.clientId, oid: ACCOUNT.objectId };
  const encode = (part: Json) => Buffer.from(JSON.stringify(part)).toString("base64url");
  return { token_type: "Bearer", expires_in: 3600, access_token: `${encode({ alg: "none" })}.${encode(claims)}.` };
}
