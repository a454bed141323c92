/** Made-up credentials. The stand-in serves every subscription ID; this one is merely the provider's default. */
export const ACCOUNT = {
  tenantId: "00000000-0000-4000-8000-000000000001",
  subscriptionId: "00000000-0000-4000-8000-000000000002",
  clientId: "00000000-0000-4000-8000-000000000003",
  objectId: "00000000-0000-4000-8000-000000000004",
  clientSecret: "not-a-secret",
} as const;
