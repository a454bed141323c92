import type { Edit, ExampleBody } from "../../../src/checker/rules/examples/change";
import * as words from "../../../src/checker/rules/examples/changes";
import type { Edit } from "../support/plan";

const { associate, authorized, autoscaled, childOf, cluster, dnsServers, editPool, inGroup, integrated } = words;
const { kubenet, natEgress, newCluster, nodeSubnet, overlay, podSubnet, pool, privateCluster, profile, ref } = words;
const { resource, services, subnet, surge, systemPool, table, vnet, windowsAdmin, windowsPool } = words;

export interface ChangeCase extends Edit {
  when: string;
  /** The findings of the rules about changes, as "severity rule". */
  gives: string[];
  /** What the first one's message and fix must name. */
  names?: string[];
  /** The start of the row of docs/day-two.md that it stands for. */
  row?: string;
}

const REPLACES_CLUSTER = ["error change-replaces-cluster"];
const REPLACES_POOL = ["warning change-replaces-pool"];
const DELETES_CLUSTER = ["error change-deletes-cluster"];
const DELETES_POOL = ["warning change-deletes-pool"];
const OPENS = ["warning change-opens-api-server"];
const ROTATES = ["warning change-rotates-pool"];
const REIMAGES = ["warning change-reimages-nodes"];
const ONE_WAY = ["warning change-one-way"];
const REFUSED = ["error change-refused"];
const IN_USE = ["error change-subnet-in-use"];
const EGRESS = ["warning change-egress-address"];
const NOT_SENT = ["warning change-not-sent"];

const CLUSTER = "azurerm_kubernetes_cluster.shop";
const apps = pool("apps", { temporary_name_for_rotation: "appstmp" });
const rotatable = systemPool({ temporary_name_for_rotation: "systemtmp" });
const spare = subnet("spare", "10.40.8.0/22");
const inSpare: ExampleBody = { vnet_subnet_id: ref("subnet", "spare") };
const sparePool = [spare, apps, editPool("apps", inSpare)];
const cilium = profile({ network_data_plane: "cilium", network_policy: "cilium" });
const policy = (name: string) => profile({ network_policy: name });
const version = (number: string) => cluster({ kubernetes_version: number });
const autoProvisioning = cluster({ node_provisioning_profile: { mode: "Auto" } });
const vault = (access: string) => cluster({ key_management_service: { key_vault_network_access: access } });
const space = (...ranges: string[]) => vnet({ address_space: ranges });
const office = authorized("198.51.100.0/24");
const noApps = resource("kubernetes_cluster_node_pool", "apps", undefined);
const cache = cluster({ bootstrap_profile: { artifact_source: "Cache" } });
const noCluster = resource("kubernetes_cluster", "shop", undefined);
const inline = (range: string): Edit => [
  resource("subnet", "nodes", undefined),
  vnet({ subnet: [{ name: "nodes", address_prefixes: [range] }] }),
  systemPool({ vnet_subnet_id: `${ref("virtual_network", "spoke")}/subnets/nodes` }),
];
/** Gives the VNet's entry the subnets and the IDs that Azure lists in it. */
const listing =
  (...others: ExampleBody[]): Edit["adjust"] =>
  ({ "azurerm_virtual_network.spoke": { change } }) => {
    for (const side of [change.before, change.after]) {
      side.subnet = [...(side.subnet ?? []), ...others].map((one) => ({
        ...one,
        id: `${side.id}/subnets/${one.name}`,
      }));
    }
  };

const harmless = (when: string, row: string | undefined, edit: Edit, given?: Edit): ChangeCase => ({
  when,
  row,
  edit,
  given,
  gives: [],
});

const HARMLESS = [
  harmless("nothing changes", undefined, [], [apps, natEgress]),
  harmless("counts change", "`count`", [systemPool({ node_count: 5 }), editPool("apps", autoscaled(1, 9))], apps),
  harmless(
    "labels, taints and surge change",
    "`labels`",
    editPool("apps", { node_labels: { a: "b" }, node_taints: ["a=b:NoSchedule"], ...surge("2") }),
    apps,
  ),
  harmless("tags change", "`tags`", [
    cluster({ tags: { a: "b" } }),
    systemPool({ tags: { a: "b" } }),
    vnet({ tags: { a: "b" } }),
  ]),
  harmless("a pool is added", "Add a pool", apps),
  harmless("a pool is added in a new subnet", "A first pool in a subnet", sparePool),
  harmless("a subnet is added", "Add a subnet", spare),
  harmless("an empty subnet is resized", undefined, subnet("spare", "10.40.8.0/21"), spare),
  harmless("a node subnet gains a prefix", undefined, nodeSubnet(["10.40.0.0/22", "fd40::/64"])),
  harmless("a DNS server is added", "Add a DNS", dnsServers("10.40.0.4")),
  harmless("address space is appended", "Add address space", space("10.40.0.0/16", "10.41.0.0/16")),
  harmless("unused address space goes", undefined, space("10.40.0.0/17")),
  harmless(
    "one of several authorized ranges goes",
    "`authorizedRanges`",
    authorized("198.51.100.0/24"),
    authorized("198.51.100.0/24", "203.0.113.0/24"),
  ),
  harmless("an open API server gets a range of all", undefined, authorized("0.0.0.0/0")),
  harmless("half the internet is authorized", undefined, authorized("0.0.0.0/1"), office),
  harmless("a whole cluster is created", undefined, [newCluster("shop"), apps], noCluster),
  harmless("a pool moves from Ubuntu to Azure Linux", undefined, editPool("apps", { os_sku: "AzureLinux" }), [
    apps,
    editPool("apps", { os_sku: "Ubuntu" }),
  ]),
  harmless(
    "false is written for what was unset",
    undefined,
    systemPool({ fips_enabled: false, zones: [], os_disk_size_gb: 0 }),
  ),
  harmless("zones are reordered", undefined, systemPool({ zones: ["2", "1"] }), systemPool({ zones: ["1", "2"] })),
  harmless(
    "a version gains its patch",
    undefined,
    version("1.33.2"),
    cluster({ kubernetes_version: "1.33", current_kubernetes_version: "1.33.2" }),
  ),
  harmless(
    "the default artifact source is written out",
    undefined,
    cluster({ bootstrap_profile: { artifact_source: "Direct" } }),
  ),
  harmless(
    "a NAT gateway is renamed, and keeps its address",
    undefined,
    resource("nat_gateway", "nat", { name: "other" }),
    natEgress,
  ),
  harmless(
    "another route table is attached, with no kubenet",
    undefined,
    [inGroup("route_table", "other"), associate("nodes", "route_table", "other")],
    table(),
  ),
];

const REPLACEMENTS: ChangeCase[] = [
  {
    when: "a pool is removed",
    row: "Remove a pool",
    given: apps,
    edit: noApps,
    gives: DELETES_POOL,
    names: ['"apps"', "--allow-destroy azurerm_kubernetes_cluster_node_pool.apps"],
  },
  {
    when: "a subnet is deleted with its only pool",
    given: sparePool,
    edit: [resource("subnet", "spare", undefined), noApps],
    gives: DELETES_POOL,
  },
  {
    when: "the cluster is deleted, with its pool and its subnet",
    row: "Remove the cluster",
    given: apps,
    edit: [noCluster, noApps, resource("subnet", "nodes", undefined)],
    gives: DELETES_CLUSTER,
    names: ['"shop"', `--allow-destroy ${CLUSTER}`],
  },
  {
    when: "a private API server goes public",
    given: privateCluster,
    edit: cluster({ private_cluster_enabled: false }),
    gives: [...REPLACES_CLUSTER, ...OPENS],
  },
  {
    when: "a private API server goes public, with authorized ranges",
    given: privateCluster,
    edit: [cluster({ private_cluster_enabled: false }), office],
    gives: REPLACES_CLUSTER,
  },
  {
    when: "a cluster is replaced by one without its authorized ranges",
    given: office,
    edit: cluster({ name: "store", api_server_access_profile: undefined }),
    gives: [...REPLACES_CLUSTER, ...OPENS],
  },
  {
    when: "the service range changes",
    row: "Leaving an overlay",
    given: apps,
    edit: services("172.21.0.0/16"),
    gives: REPLACES_CLUSTER,
    names: ["network_profile.service_cidr changes from 172.20.0.0/16 to 172.21.0.0/16", `--allow-replace ${CLUSTER}`],
  },
  {
    when: "the cluster's name changes",
    row: "`name`",
    edit: cluster({ name: "store" }),
    gives: REPLACES_CLUSTER,
    names: ["from shop to store"],
  },
  {
    when: "the region changes",
    row: "Group, region",
    edit: cluster({ location: "westeurope" }),
    gives: REPLACES_CLUSTER,
  },
  {
    when: "the default pool's name changes",
    row: "The system pool's name",
    edit: systemPool({ name: "core" }),
    gives: REPLACES_CLUSTER,
    names: ["default_node_pool.name"],
  },
  {
    when: "the API server goes private",
    row: "A public API server to a private",
    edit: privateCluster,
    gives: REPLACES_CLUSTER,
  },
  {
    when: "the network policy is swapped",
    row: "One `networkPolicy`",
    given: policy("azure"),
    edit: policy("calico"),
    forcing: ["network_profile.0.network_policy"],
    gives: REPLACES_CLUSTER,
  },
  {
    when: "a Windows administrator is added",
    row: "A first `windowsAdmin`",
    edit: windowsAdmin(),
    forcing: ["windows_profile.0.admin_username"],
    gives: REPLACES_CLUSTER,
  },
  {
    when: "an older provider moves to an overlay",
    edit: overlay(),
    forcing: ["network_profile.0.pod_cidr"],
    gives: REPLACES_CLUSTER,
    names: ["azurerm 4.66"],
  },
  {
    when: "an older provider moves to Cilium",
    edit: cilium,
    forcing: ["network_profile.0.network_data_plane"],
    gives: REPLACES_CLUSTER,
    names: ["azurerm 4.59"],
  },
  {
    when: "the cluster is tainted",
    edit: [],
    adjust: ({ [CLUSTER]: entry }) => {
      entry.change.actions = ["create", "delete"];
      entry.action_reason = "replace_because_tainted";
    },
    gives: REPLACES_CLUSTER,
    names: ["terraform untaint"],
  },
  {
    when: "the cluster's address changes",
    edit: [noCluster, newCluster("main"), cluster({ name: "shop" }, "main")],
    gives: REPLACES_CLUSTER,
    names: [`from ${CLUSTER} to azurerm_kubernetes_cluster.main`, "moved block"],
  },
  {
    when: "one cluster goes as another comes",
    edit: [noCluster, newCluster("store")],
    gives: DELETES_CLUSTER,
    names: ['"shop"', '"store"'],
  },
  {
    when: "the cluster is only forgotten",
    edit: [noCluster, newCluster("store")],
    adjust: (entries) => {
      entries[CLUSTER].change.actions = ["forget"];
    },
    gives: [],
  },
  {
    when: "a subnet is replaced together with its cluster",
    given: apps,
    edit: [nodeSubnet("10.40.0.0/21", { name: "aks" }), cluster({ name: "store" })],
    gives: REPLACES_CLUSTER,
  },
  {
    when: "a subnet is replaced together with its pool",
    given: sparePool,
    edit: [subnet("spare", "10.40.8.0/21", { name: "web" }), editPool("apps", { name: "web" })],
    gives: REPLACES_POOL,
  },
  {
    when: "a pool moves to Spot",
    row: "`spot`",
    given: apps,
    edit: editPool("apps", { priority: "Spot", upgrade_settings: undefined }),
    gives: REPLACES_POOL,
    names: ["priority changes from none to Spot"],
  },
  {
    when: "one pool goes as another comes",
    row: "A user pool's name",
    given: apps,
    edit: [resource("kubernetes_cluster_node_pool", "apps", undefined), pool("web")],
    gives: REPLACES_POOL,
    names: ['"apps"', '"web"'],
  },
];

const UPDATES: ChangeCase[] = [
  ...Object.entries({ vm_size: "Standard_D8s_v5", max_pods: 50, zones: ["1"], only_critical_addons_enabled: true }).map(
    ([name, value]) => ({
      when: `the default pool's ${name} changes`,
      row: "`vmSize`",
      given: rotatable,
      edit: systemPool({ [name]: value }),
      gives: ROTATES,
      names: [`default_node_pool.${name} changes`, `to ${value}`],
    }),
  ),
  ...Object.entries({
    os_disk_size_gb: 64,
    os_disk_type: "Ephemeral",
    kubelet_disk_type: "Temporary",
    ultra_ssd_enabled: true,
    snapshot_id: "/s",
    fips_enabled: true,
    host_encryption_enabled: true,
    node_public_ip_enabled: true,
    linux_os_config: { swap_file_size_mb: 1 },
  }).map(([name, value]) => ({
    when: `a pool's ${name} changes`,
    row: "`podSubnet`",
    given: apps,
    edit: editPool("apps", { [name]: value }),
    gives: ROTATES,
    names: [name],
  })),
  {
    when: "a block of a pool changes",
    given: [apps, editPool("apps", { kubelet_config: { pod_max_pid: 100, cpu_manager_policy: "static" } })],
    edit: editPool("apps", { kubelet_config: { pod_max_pid: 200 } }),
    gives: ROTATES,
    names: ["kubelet_config changes from pod_max_pid=100 to pod_max_pid=200"],
  },
  {
    when: "a pool moves to a subnet that the plan creates",
    given: apps,
    edit: [spare, editPool("apps", inSpare)],
    gives: ROTATES,
    names: ["vnet_subnet_id changes from nodes to spare", "reported to fail"],
  },
  {
    when: "a pool has no name to rotate under",
    edit: systemPool({ max_pods: 50 }),
    gives: ["error change-rotates-pool"],
    names: ["default_node_pool.temporary_name_for_rotation"],
  },
  {
    when: "a pool's new size waits for the apply",
    given: apps,
    edit: editPool("apps", { vm_size: ref("public_ip", "exit", "sku") }),
    adjust: ({ "azurerm_kubernetes_cluster_node_pool.apps": { change } }) => {
      change.after_unknown.vm_size = true;
    },
    gives: ["unchecked change-rotates-pool"],
  },

  {
    when: "a first network policy is set",
    row: "A first `networkPolicy`",
    edit: policy("calico"),
    gives: REIMAGES,
    names: ["from none to calico", "all pools at once"],
  },
  {
    when: "the data plane becomes Cilium",
    row: "To the Cilium",
    given: policy("calico"),
    edit: cilium,
    gives: REIMAGES,
  },
  {
    when: "a proxy is set",
    row: "An HTTP proxy",
    edit: cluster({ http_proxy_config: { http_proxy: "http://proxy:3128" } }),
    gives: REIMAGES,
    names: ["http_proxy_config changes."],
  },
  {
    when: "certificates are trusted",
    row: "An HTTP proxy",
    edit: cluster({ custom_ca_trust_certificates_base64: ["AAAA"] }),
    gives: REIMAGES,
  },
  {
    when: "the OS channel leaves Unmanaged",
    row: "An HTTP proxy",
    given: cluster({ node_os_upgrade_channel: "Unmanaged" }),
    edit: cluster({ node_os_upgrade_channel: "NodeImage" }),
    gives: REIMAGES,
  },
  {
    when: "the OS channel moves between others",
    given: cluster({ node_os_upgrade_channel: "None" }),
    edit: cluster({ node_os_upgrade_channel: "NodeImage" }),
    gives: [],
  },
  {
    when: "artifacts come from a cache",
    edit: cluster({ bootstrap_profile: { artifact_source: "Cache" } }),
    gives: REIMAGES,
    names: ["--node-image-only"],
  },
  {
    when: "gMSA is turned on",
    given: windowsPool(),
    edit: windowsAdmin({ gmsa: {} }),
    gives: REIMAGES,
    names: ["Windows nodes"],
  },
  {
    when: "the Windows password changes",
    row: "The Windows password",
    given: windowsPool(),
    edit: windowsAdmin({ admin_password: "${var.other}" }),
    gives: REIMAGES,
    names: ["admin_password changes."],
  },

  {
    when: "pods move to an overlay",
    row: "From `PodNetwork",
    edit: overlay(),
    gives: ONE_WAY,
    names: ["to overlay", "reimages all pools"],
  },
  {
    when: "pods move from kubenet to an overlay",
    row: "From `PodNetwork",
    given: kubenet(),
    edit: overlay(),
    gives: ONE_WAY,
  },
  { when: "pods under Cilium move to an overlay", given: cilium, edit: overlay(), gives: ONE_WAY },
  {
    when: "the API server is integrated",
    row: "A public API server to a public",
    edit: integrated(),
    gives: ONE_WAY,
    names: ["az aks stop"],
  },
  {
    when: "Entra ID is turned on",
    row: "A first `adminGroup",
    edit: cluster({ azure_active_directory_role_based_access_control: { azure_rbac_enabled: true } }),
    gives: ONE_WAY,
  },
  {
    when: "the OIDC issuer is turned on",
    row: "The next Kubernetes",
    given: cluster({ oidc_issuer_enabled: false }),
    edit: cluster({ oidc_issuer_enabled: true }),
    gives: ONE_WAY,
  },
  {
    when: "the cluster and its pool are upgraded",
    row: "The next Kubernetes",
    given: [version("1.32"), systemPool({ orchestrator_version: "1.32" })],
    edit: [version("1.33"), systemPool({ orchestrator_version: "1.33" })],
    gives: ONE_WAY,
    names: ["from 1.32 to 1.33"],
  },
  {
    when: "a pool alone is upgraded",
    given: systemPool({ orchestrator_version: "1.32" }),
    edit: systemPool({ orchestrator_version: "1.33" }),
    gives: ONE_WAY,
  },

  {
    when: "a minor version is skipped",
    given: version("1.9"),
    edit: version("1.11"),
    gives: [...ONE_WAY, "warning change-refused"],
  },
  {
    when: "the version is below the one that runs",
    row: "A lower Kubernetes",
    given: cluster({ kubernetes_version: "1.33", current_kubernetes_version: "1.33.5" }),
    edit: version("1.33.2"),
    gives: REFUSED,
    names: ["from 1.33.5 to 1.33.2", "downgrade"],
  },
  {
    when: "long-term support skips a version",
    given: [version("1.30"), cluster({ support_plan: "AKSLongTermSupport" })],
    edit: version("1.32"),
    gives: [...ONE_WAY, "warning change-refused"],
  },
  {
    when: "a pod subnet gives way to an overlay",
    given: podSubnet(),
    edit: overlay(),
    outOfView: true,
    gives: REFUSED,
    names: ["pod subnet"],
  },
  {
    when: "an overlay comes under Azure's policy engine",
    given: policy("azure"),
    edit: overlay(),
    gives: REFUSED,
    names: ["--network-policy none"],
  },
  {
    when: "an overlay comes under Calico",
    given: policy("calico"),
    edit: overlay(),
    gives: [...ONE_WAY, "warning change-refused"],
  },
  {
    when: "Cilium comes with the overlay",
    edit: [overlay(), cilium],
    gives: [...REFUSED, ...ONE_WAY],
    names: ["together with"],
  },
  {
    when: "Cilium comes on kubenet",
    given: kubenet(),
    edit: cilium,
    outOfView: true,
    gives: REFUSED,
    names: ["on kubenet"],
  },
  {
    when: "Cilium comes with a Windows pool",
    given: windowsPool(),
    edit: cilium,
    outOfView: true,
    gives: REFUSED,
    names: ['"win"'],
  },
  { when: "Cilium comes with auto-provisioning", given: autoProvisioning, edit: cilium, gives: REFUSED },
  { when: "egress changes with auto-provisioning", given: autoProvisioning, edit: natEgress, gives: REFUSED },
  { when: "etcd's vault goes private", given: vault("Public"), edit: vault("Private"), gives: REFUSED },
  {
    when: "kubenet's table is swapped",
    given: [kubenet(), table()],
    edit: [inGroup("route_table", "other"), associate("nodes", "route_table", "other")],
    gives: REFUSED,
    names: ["from egress to other"],
  },

  {
    when: "the last authorized range goes",
    row: "Removing the last authorized",
    given: authorized("198.51.100.0/24"),
    edit: cluster({ api_server_access_profile: undefined }),
    gives: NOT_SENT,
    names: ["from 198.51.100.0/24 to none"],
  },
  {
    when: "every address is authorized",
    row: "Authorizing every address",
    given: office,
    edit: authorized("198.51.100.0/24", "0.0.0.0/0"),
    gives: OPENS,
    names: ["0.0.0.0/0", "every address"],
  },
  {
    when: "both halves of the internet are authorized",
    given: office,
    edit: authorized("0.0.0.0/1", "128.0.0.0/1"),
    gives: OPENS,
  },
  { when: "a policy comes with no load balancer", given: natEgress, edit: policy("calico"), gives: NOT_SENT },
];

const NETWORK: ChangeCase[] = [
  {
    when: "a DNS server gives way to another",
    row: "Remove a DNS",
    given: dnsServers("10.40.8.4"),
    edit: dnsServers("10.40.8.5"),
    gives: ["warning change-dns-servers"],
    names: ["go on asking 10.40.8.4"],
  },
  harmless("a DNS server goes from a VNet with no nodes", undefined, dnsServers("10.40.8.5"), [
    noCluster,
    dnsServers("10.40.8.4"),
  ]),
  {
    when: "a subnet grows under another stack's cluster",
    edit: nodeSubnet("10.40.0.0/21"),
    clusterElsewhere: true,
    gives: ["warning change-subnet-in-use"],
  },
  {
    when: "a subnet asks its IPAM pool for more",
    row: "Raising an `addressCount`",
    given: subnet("data", [], { address_prefixes: undefined, ...words.fromPool("256", "pool") }),
    edit: resource("subnet", "data", words.fromPool("512", "pool")),
    gives: [],
  },
  {
    when: "the node subnet becomes private",
    row: "`privateSubnets`",
    edit: resource("subnet", "nodes", { default_outbound_access_enabled: false }),
    gives: [],
  },
  {
    when: "the node subnet grows",
    row: "A subnet's `cidr`",
    given: apps,
    edit: nodeSubnet("10.40.0.0/21"),
    gives: IN_USE,
    names: ['"system", "apps"', "from 10.40.0.0/22 to 10.40.0.0/21"],
  },
  {
    when: "the node subnet is renamed",
    row: "A subnet's name",
    given: apps,
    edit: nodeSubnet("10.40.0.0/22", { name: "aks" }),
    gives: IN_USE,
    names: ["name changes from nodes to aks"],
  },
  {
    when: "the VNet alone is replaced",
    row: "A subnet's name",
    edit: vnet({ location: "westeurope" }),
    adjust: ({ "azurerm_subnet.nodes": { change } }) => {
      Object.assign(change, { actions: ["no-op"], after: change.before, after_unknown: {} });
    },
    gives: IN_USE,
    names: ['its VNet "spoke"'],
  },
  {
    when: "a subnet is deleted as its pool moves out",
    given: sparePool,
    edit: [resource("subnet", "spare", undefined), apps],
    gives: IN_USE,
    names: ["deletes it"],
  },
  { when: "the pod subnet moves", given: podSubnet(), edit: podSubnet("10.40.32.0/20"), gives: IN_USE },
  { when: "the API server's subnet moves", given: integrated(), edit: integrated("10.40.9.0/28"), gives: IN_USE },
  {
    when: "an inline node subnet grows",
    given: inline("10.40.0.0/22"),
    edit: inline("10.40.0.0/21"),
    adjust: listing(),
    gives: IN_USE,
  },
  {
    when: "the node subnet moves with its address space",
    edit: [space("10.41.0.0/16"), nodeSubnet("10.41.0.0/22")],
    gives: IN_USE,
  },

  {
    when: "a range goes as its subnet moves",
    row: "Shrinking or removing",
    given: spare,
    edit: [space("10.40.0.0/21"), subnet("spare", "10.40.4.0/22")],
    gives: ["error change-address-space"],
    names: ['"spare" still has 10.40.8.0/22'],
  },
  {
    when: "a range goes under someone else's subnet",
    row: "Shrinking or removing",
    edit: space("10.40.0.0/21"),
    adjust: listing({ name: "theirs", address_prefixes: ["10.40.99.0/24"] }),
    gives: ["error change-address-space"],
    names: ['"theirs"'],
  },
  {
    when: "a range goes with its subnet",
    given: spare,
    edit: [space("10.40.0.0/21"), resource("subnet", "spare", undefined)],
    gives: [],
  },
  {
    when: "a pool comes with its address space",
    edit: [space("10.40.0.0/16", "10.41.0.0/16"), sparePool, subnet("spare", "10.41.0.0/22")],
    gives: ["warning change-address-space"],
    names: ["10.41.0.0/22", "az aks update"],
  },
  {
    when: "a pool comes in old space, as new is added",
    edit: [space("10.40.0.0/16", "10.41.0.0/16"), sparePool],
    gives: [],
  },

  {
    when: "the outbound type changes",
    row: "`egress`",
    given: profile({ outbound_type: "loadBalancer" }),
    edit: natEgress,
    gives: EGRESS,
    names: ["from loadBalancer to userAssignedNATGateway", "reimage"],
  },
  {
    when: "egress ends as the cache begins",
    row: "`egress`",
    edit: [cache, profile({ outbound_type: "none" })],
    gives: EGRESS,
    names: ["artifact_source changes", "apply that alone. Then run `az aks upgrade --node-image-only` while egress"],
  },
  {
    when: "egress ends after the cache began",
    given: cache,
    edit: profile({ outbound_type: "none" }),
    gives: EGRESS,
    names: ["first run `az aks upgrade --node-image-only`"],
  },
  {
    when: "the NAT address is replaced",
    given: natEgress,
    edit: resource("public_ip", "exit", { name: "other" }),
    gives: EGRESS,
    names: ['"exit", which the plan replaces'],
  },
  {
    when: "the NAT gateway takes another address",
    given: natEgress,
    edit: [
      inGroup("public_ip", "other"),
      resource("nat_gateway_public_ip_association", "exit", { public_ip_address_id: ref("public_ip", "other") }),
    ],
    gives: EGRESS,
    names: ["detaches"],
  },
  {
    when: "the NAT gateway gains an address",
    given: natEgress,
    edit: [
      inGroup("public_ip", "other"),
      resource("nat_gateway_public_ip_association", "other", {
        nat_gateway_id: ref("nat_gateway", "nat"),
        public_ip_address_id: ref("public_ip", "other"),
      }),
    ],
    gives: [],
  },
  {
    when: "the load balancer loses an address",
    given: profile({
      load_balancer_profile: { outbound_ip_address_ids: ["/subscriptions/1/a", "/subscriptions/1/b"] },
    }),
    edit: profile({ load_balancer_profile: { outbound_ip_address_ids: ["/subscriptions/1/a"] } }),
    gives: EGRESS,
    names: ['"b"'],
  },
  harmless(
    "a route is added",
    undefined,
    childOf("route_table", "egress", "route", "lab", { address_prefix: "10.9.0.0/16", next_hop_type: "None" }),
    table(),
  ),
];

const RENAMES = ["error change-renames"];
const FIREWALL_ADDRESS = { subnet_id: ref("subnet", "AzureFirewallSubnet"), private_ip_address: words.APPLIANCE };
const firewall = (name: string, body: ExampleBody = {}) =>
  inGroup("firewall", name, { ip_configuration: FIREWALL_ADDRESS, ...body });
const behindFirewall = [words.forcedTunnel, firewall("hub")];
const noFirewall = resource("firewall", "hub", undefined);
const nodesAsMain = [
  resource("subnet", "nodes", undefined),
  subnet("main", "10.40.0.0/22", { name: "nodes" }),
  systemPool({ vnet_subnet_id: ref("subnet", "main") }),
];
const other = (address: string, name: string, body: ExampleBody = {}) =>
  inGroup("virtual_network", address, { name, address_space: ["10.0.0.0/22"], ...body });
const noOther = resource("virtual_network", "old", undefined);

const RENAMED: ChangeCase[] = [
  {
    when: "the node subnet's address changes",
    row: "The Terraform address of",
    edit: nodesAsMain,
    gives: RENAMES,
    names: ['running cluster "shop"', "add a moved block from azurerm_subnet.nodes to azurerm_subnet.main."],
  },
  {
    when: "the node subnet's address changes, out of view",
    edit: nodesAsMain,
    outOfView: true,
    gives: [...RENAMES, "unchecked change-rotates-pool"],
  },
  {
    when: "the VNet's address changes with its subnet's",
    edit: [
      nodesAsMain,
      resource("virtual_network", "spoke", undefined),
      inGroup("virtual_network", "main", { name: "spoke", address_space: ["10.40.0.0/16"] }),
      resource("subnet", "main", { virtual_network_name: "spoke" }),
    ],
    gives: RENAMES,
    names: [
      "moved blocks from azurerm_virtual_network.spoke to azurerm_virtual_network.main, from azurerm_subnet.nodes to azurerm_subnet.main",
    ],
  },
  {
    when: "the firewall's address changes",
    given: behindFirewall,
    edit: [noFirewall, firewall("main", { name: "hub" })],
    gives: RENAMES,
    names: ['running cluster "shop"', "from azurerm_firewall.hub to azurerm_firewall.main"],
  },
  {
    when: "the address of a VNet with no cluster changes",
    given: other("old", "data"),
    edit: [noOther, other("new", "data")],
    gives: ["warning change-renames"],
  },
  harmless("a VNet with no cluster goes", undefined, noOther, other("old", "data")),
  harmless("a VNet goes as another takes its range", undefined, [noOther, other("new", "web")], other("old", "data")),
  harmless(
    "a VNet goes as a namesake comes in another region",
    undefined,
    [noOther, other("new", "data", { location: "westus" })],
    other("old", "data"),
  ),
  {
    when: "the firewall goes from under its route",
    row: "Remove a firewall",
    given: behindFirewall,
    edit: noFirewall,
    gives: ["error change-deletes-firewall"],
    names: ['firewall "hub"', 'cluster "shop"'],
  },
  {
    when: "the firewall of another stack's cluster goes",
    given: behindFirewall,
    edit: noFirewall,
    clusterElsewhere: true,
    gives: ["warning change-deletes-firewall"],
  },
  {
    when: "a firewall goes whose place is sensitive",
    given: behindFirewall,
    edit: noFirewall,
    adjust: (entries) => (entries["azurerm_firewall.hub"].change.before_sensitive = { ip_configuration: true }),
    gives: ["unchecked change-deletes-firewall"],
  },
  {
    when: "the firewall goes with its cluster",
    given: behindFirewall,
    edit: [noFirewall, noCluster],
    gives: DELETES_CLUSTER,
  },
  harmless("another firewall takes over the subnet", undefined, [noFirewall, firewall("next")], behindFirewall),
  harmless(
    "the firewall goes as the route leads elsewhere",
    undefined,
    [noFirewall, resource("route", "default", { next_hop_in_ip_address: "10.40.251.4" })],
    behindFirewall,
  ),
];

export const CHANGE_CASES: ChangeCase[] = [...HARMLESS, ...REPLACEMENTS, ...RENAMED, ...UPDATES, ...NETWORK];
