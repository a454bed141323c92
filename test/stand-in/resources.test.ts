import {
  CLUSTER,
  GROUP,
  IDENTITY,
  POD_SUBNET,
  putCluster,
  putPool,
  resourcesWithCluster,
  seededResources,
  SUBNET,
  TABLE,
  VNET,
} from "./fixtures";
import { OutsideChanges } from "./outside-changes";

test("IDs are matched without regard to case", () => {
  expect(seededResources().get(SUBNET.toUpperCase()).id).toBe(SUBNET);
});

test("a deletion takes descendants, but not a sibling whose name merely starts the same", () => {
  const resources = seededResources();
  resources.put(`${VNET}2`, {});
  resources.delete(VNET);

  expect(resources.ids()).toEqual([GROUP, TABLE, IDENTITY, `${VNET}2`]);
});

test("a node route survives a table update without routes, but not one that lists them", () => {
  const resources = seededResources();
  const node = { name: "node-0", podCidr: "100.64.0.0/24", address: "10.1.0.4" };
  const route = new OutsideChanges(resources).writeNodeRoute(TABLE, node);

  expect(resources.put(TABLE, { tags: { team: "a" } }).properties.routes).toEqual([route]);
  expect(resources.put(TABLE, { properties: { routes: [] } }).properties.routes).toEqual([]);
});

test("a cluster lists its pools as they are now, even after an update that carries a stale list", () => {
  const resources = resourcesWithCluster();
  putPool(resources, { minCount: 2 });
  new OutsideChanges(resources).autoscale(`${CLUSTER}/agentPools/system`, 5);

  expect(putCluster(resources).properties.agentPoolProfiles).toMatchObject([
    { name: "system", count: 5 },
    { name: "apps", count: 2 },
  ]);
});

describe("Azure's own values", () => {
  test("an identity keeps its principal across updates", () => {
    const resources = seededResources();
    const { principalId } = resources.get(IDENTITY).properties;

    expect(principalId).toMatch(/^[0-9a-f-]{36}$/);
    expect(resources.put(IDENTITY, {}).properties.principalId).toBe(principalId);
  });

  test("a cluster returns an issuer URL and never the Windows password", () => {
    const windowsProfile = { adminUsername: "aksadmin", adminPassword: "secret" };
    const { properties } = putCluster(
      resourcesWithCluster(),
      {},
      { oidcIssuerProfile: { enabled: true }, windowsProfile },
    );

    expect(properties.oidcIssuerProfile.issuerURL).toMatch(/^https:\/\/.+\.invalid\//);
    expect(properties.windowsProfile).toEqual({ adminUsername: "aksadmin" });
  });

  test("a regular pool gets a surge", () => {
    expect(putPool(resourcesWithCluster()).properties.upgradeSettings).toEqual({ maxSurge: "10%" });
  });

  test("a Spot pool gets a label, a taint and an eviction policy", () => {
    expect(putPool(resourcesWithCluster(), { scaleSetPriority: "Spot" }).properties).toMatchObject({
      nodeLabels: { "kubernetes.azure.com/scalesetpriority": "spot" },
      nodeTaints: ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"],
      scaleSetEvictionPolicy: "Delete",
    });
  });

  test("a pod subnet gets delegated to AKS", () => {
    const resources = resourcesWithCluster();
    putPool(resources, { podSubnetID: POD_SUBNET });

    expect(resources.get(POD_SUBNET).properties.delegations).toMatchObject([{ name: "aks-delegation" }]);
  });
});
