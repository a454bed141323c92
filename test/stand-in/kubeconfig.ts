import { Json, Resource } from "./store";

/** The provider fetches and parses a cluster's credentials on every read. */
export function clusterCredentials(cluster: Resource, user: "clusterUser" | "clusterAdmin"): Json {
  const { name } = cluster;
  const server = `https://${cluster.properties.privateFQDN ?? cluster.properties.fqdn}:443`;
  const kubeconfig = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name, cluster: { server } }],
    users: [{ name: user, user: { token: "not-a-token" } }],
    contexts: [{ name, context: { cluster: name, user } }],
    "current-context": name,
  };
  return { kubeconfigs: [{ name: user, value: Buffer.from(JSON.stringify(kubeconfig)).toString("base64") }] };
}
