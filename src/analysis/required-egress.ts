/** Hosts that nodes must reach on one TCP port. */
export interface EgressRule {
  /** A short name for the rule. */
  readonly name: string;
  /** The host names; `*` stands for any subdomain. */
  readonly fqdns: string[];
  /** `Https` or `Http`. */
  readonly protocol: string;
  /** The TCP port. */
  readonly port: number;
}

/** Azure Firewall's own list of the hosts that AKS needs. */
export const AKS_FQDN_TAG = "AzureKubernetesService";

// Both lists follow "Outbound network and FQDN rules for AKS clusters", for Azure's public cloud.
const CORE_HOSTS = [
  "mcr.microsoft.com",
  "*.data.mcr.microsoft.com",
  "mcr-0001.mcr-msedge.net",
  "management.azure.com",
  "login.microsoftonline.com",
  "packages.microsoft.com",
  "acs-mirror.azureedge.net",
  "packages.aks.azure.com",
];

export function windowsEgress(): EgressRule[] {
  return [
    { name: "windows-https", protocol: "Https", port: 443, fqdns: ["onegetcdn.azureedge.net", "go.microsoft.com"] },
    {
      name: "windows-http",
      protocol: "Http",
      port: 80,
      fqdns: ["*.mp.microsoft.com", "www.msftconnecttest.com", "ctldl.windowsupdate.com"],
    },
  ];
}

export function requiredEgress(cluster: { region: string; publicApiServer: boolean; windows: boolean }): EgressRule[] {
  const apiServer = cluster.publicApiServer ? [`*.hcp.${cluster.region}.azmk8s.io`] : [];
  return [
    { name: "aks", protocol: "Https", port: 443, fqdns: [...apiServer, ...CORE_HOSTS] },
    ...(cluster.windows ? windowsEgress() : []),
  ];
}
