// What a platform team has made before the examples are deployed.
export const HUB_SUBSCRIPTION = "11111111-1111-1111-1111-111111111111";

const providersIn = (group: string): string => `/subscriptions/${HUB_SUBSCRIPTION}/resourceGroups/${group}/providers`;

export const HUB = `${providersIn("connectivity")}/Microsoft.Network`;
export const IPAM_POOL_ID = `${HUB}/networkManagers/platform/ipamPools/spokes`;
export const REGISTRY_ID = `${providersIn("services")}/Microsoft.ContainerRegistry/registries/images`;
export const VAULT_ID = `${providersIn("services")}/Microsoft.KeyVault/vaults/secrets`;
