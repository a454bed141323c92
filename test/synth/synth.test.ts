import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { VirtualNetwork } from "@cdktf/provider-azurerm/lib/virtual-network";
import { App, Aspects, type TerraformStack, Testing } from "cdktf";
import { AdvancedNetworkingCluster, NetworkChecks, NetworkReport } from "../../src";
import { findingsOf, newApp, newOutdir, newStack, problemsOf, verdicts } from "../support/apps";
import { newNetwork } from "../support/constructs";

function clusterIn(app: App, id: string, props = {}) {
  const { stack, network } = newNetwork({ resourceGroupName: id }, newStack(id, app));
  return { stack, network, cluster: new AdvancedNetworkingCluster(stack, "cluster", { network, ...props }) };
}

const rawVnet = (stack: TerraformStack, space: string) =>
  new VirtualNetwork(stack, "vnet", {
    name: "vnet",
    location: "westeurope",
    resourceGroupName: stack.node.id,
    addressSpace: [space],
  });

const filesOf = (app: App) =>
  readdirSync(app.outdir, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? entry.name : [],
  );

const ERROR = { serviceCidr: "172.30.0.0/16" };
const WARNING = { serviceCidr: "10.1.128.0/20" };

let warn: jest.SpyInstance;
beforeEach(() => (warn = jest.spyOn(console, "warn").mockImplementation(() => {})));
afterEach(() => {
  warn.mockRestore();
  delete process.env.CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS;
});

describe("app.synth()", () => {
  test("reports the findings of all stacks at once, warnings too", () => {
    const app = newApp();
    clusterIn(app, "a", ERROR);
    clusterIn(app, "b", { ...WARNING, dnsServiceIp: "10.9.0.10" });
    expect(() => app.synth()).toThrow(
      /found 2 errors\.\n\nerror aks-reserved-range {2}a\/cluster\n {2}The service CIDR 172\.30.*\n {2}Fix: .*\n\nerror dns-service-ip {2}b\/cluster\n[^]*warning cluster-cidr-in-vnet {2}b\/cluster/,
    );
  });

  test("leaves no JSON of a faulty stack when a later one fails cdktf's own validation", () => {
    const app = newApp();
    clusterIn(app, "a", ERROR);
    newStack("b", app).node.addValidation({ validate: () => ["Not ready"] });
    expect(() => app.synth()).toThrow("Not ready");
    expect(filesOf(app)).not.toContain("cdk.tf.json");
  });

  test("leaves no JSON on an error, not even an earlier synth's, and keeps Terraform's own files", () => {
    const app = newApp();
    const { cluster } = clusterIn(app, "a");
    app.synth();
    expect(filesOf(app).sort()).toEqual(["cdk.tf.json", "manifest.json", "network-checks.json"]);
    writeFileSync(join(app.outdir, "stacks/a/terraform.tfstate"), "{}");

    cluster.resource.addOverride("network_profile.dns_service_ip", "10.9.0.10");
    expect(() => app.synth()).toThrow("dns-service-ip");
    expect(filesOf(app)).toEqual(["terraform.tfstate"]);

    cluster.resource.addOverride("network_profile.dns_service_ip", "172.29.0.10");
    app.synth();
    expect(existsSync(join(app.outdir, "stacks/a/cdk.tf.json"))).toBe(true);
  });

  test("refuses a service CIDR that an override moves onto a subnet", () => {
    const app = newApp();
    const { cluster } = clusterIn(app, "a");
    cluster.resource.addOverride("network_profile.service_cidr", "10.1.4.0/24");
    cluster.resource.addOverride("network_profile.dns_service_ip", "10.1.4.10");
    expect(() => app.synth()).toThrow(/found 1 error\.\n\nerror service-cidr-subnet-overlap/);
  });

  test("sees what aspects do, in the last stack too", () => {
    const app = newApp();
    clusterIn(app, "a");
    const { stack, network } = clusterIn(app, "z");
    Aspects.of(stack).add({ visit: () => (network.resource.addressSpace = ["10.2.0.0/16"]) });
    expect(() => app.synth()).toThrow("subnet-outside-vnet");
  });

  test("refuses a stack that an aspect mends only after it was written", () => {
    const app = newApp();
    const { network } = clusterIn(app, "a");
    network.resource.addressSpace = ["10.2.0.0/16"];
    Aspects.of(newStack("z", app)).add({ visit: () => (network.resource.addressSpace = ["10.1.0.0/16"]) });
    expect(() => app.synth()).toThrow("subnet-outside-vnet");
  });

  test("prints a warning once when run directly", () => {
    const app = newApp();
    clusterIn(app, "a", WARNING);
    app.synth();
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/^warning cluster-cidr-in-vnet {2}a\/cluster\n/)]]);
  });

  test("leaves warnings to the CLI, through the manifest, when it runs the app", () => {
    process.env.CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS = "true";
    const app = newApp();
    clusterIn(app, "a", WARNING);
    clusterIn(app, "ab");
    app.synth();
    app.synth();
    const { stacks } = JSON.parse(readFileSync(join(app.outdir, "manifest.json"), "utf8"));
    expect(stacks.a.annotations).toEqual([
      { constructPath: "a/cluster", level: "@cdktf/warn", message: expect.stringContaining("cluster-cidr-in-vnet") },
    ]);
    expect(stacks.ab.annotations).toEqual([]);
    expect(warn).not.toHaveBeenCalled();
  });

  test("checks HCL output too", () => {
    process.env.SYNTH_HCL_OUTPUT = "true";
    try {
      const app = new App({ outdir: newOutdir() });
      const { cluster } = clusterIn(app, "a");
      app.synth();
      expect(readFileSync(join(app.outdir, "stacks/a/cdk.tf"), "utf8")).toMatch(
        /depends_on = \[[^\]]*azurerm_role_assignment/,
      );
      cluster.resource.networkProfile.serviceCidr = "172.30.0.0/16";
      expect(() => app.synth()).toThrow("aks-reserved-range");
      expect(filesOf(app)).toEqual([]);
    } finally {
      delete process.env.SYNTH_HCL_OUTPUT;
    }
  });
});

describe("cdktf's test helpers", () => {
  test("an error stops those that validate, and only for its own stack", () => {
    const app = newApp();
    const { stack } = clusterIn(app, "bad", ERROR);
    expect(() => Testing.synth(stack, true)).toThrow("aks-reserved-range");
    expect(() => Testing.fullSynth(stack)).toThrow("aks-reserved-range");
    expect(Testing.synth(stack)).toContain("172.30.0.0/16");
    expect(Testing.synth(clusterIn(app, "good").stack, true)).toContain("172.29.0.0/16");
  });

  test("a cluster's stack is stopped by what it does to another stack's subnet", () => {
    const app = newApp();
    const { network } = newNetwork({ addressSpace: ["10.1.0.0/26"] }, newStack("net", app));
    const stack = newStack("apps", app);
    new AdvancedNetworkingCluster(stack, "cluster", { network });
    expect(() => Testing.synth(stack, true)).toThrow("error subnet-capacity  net/network/nodes");
  });
});

describe("NetworkChecks.attach", () => {
  test("leaves the JSON byte-identical, across stacks too", () => {
    const build = (attach: boolean) => {
      const app = newApp();
      const [first, second] = [newStack("a", app), newStack("b", app)];
      rawVnet(second, "10.2.0.0/16").location = rawVnet(first, "10.1.0.0/16").location;
      if (attach) {
        NetworkChecks.attach(app);
        expect(problemsOf(app)).toEqual([]);
      }
      const unprepared = Testing.synth(second, true);
      app.synth();
      return [
        unprepared,
        ...["a", "b"].map((id) => readFileSync(join(app.outdir, `stacks/${id}/cdk.tf.json`), "utf8")),
      ];
    };
    expect(build(true)).toEqual(build(false));
  });

  test("a stack that is not attached is reported, but does not stop synth", () => {
    const app = newApp();
    clusterIn(app, "a");
    const legacy = newStack("legacy", app);
    rawVnet(legacy, "10.1.0.5/16");
    app.synth();
    expect(verdicts(problemsOf(app))).toEqual(["error cidr-syntax"]);
    NetworkChecks.attach(legacy);
    expect(() => app.synth()).toThrow("found 1 error.");
  });

  test("on an app, it covers stacks that come later", () => {
    const app = newApp();
    NetworkChecks.attach(app);
    rawVnet(newStack("late", app), "10.1.0.5/16");
    expect(() => app.synth()).toThrow("cidr-syntax");
  });

  test("warningsAsErrors holds for its own stack only", () => {
    const app = newApp();
    NetworkChecks.attach(clusterIn(app, "prod", WARNING).stack, { warningsAsErrors: true });
    clusterIn(app, "dev", WARNING);
    expect(findingsOf(app).map(({ severity, path }) => `${severity} ${path}`)).toEqual([
      "error prod/cluster",
      "warning dev/cluster",
    ]);
    expect(() => app.synth()).toThrow("found 1 error.");
  });
});

describe("NetworkChecks.suppress", () => {
  test("hides one rule at and below a construct, and the report lists it", () => {
    const app = newApp();
    const { stack } = clusterIn(app, "a", { ...ERROR, systemPool: { count: 1 } });
    clusterIn(app, "ab", ERROR);
    NetworkChecks.suppress(stack, "aks-reserved-range", " Agreed with support. ");
    NetworkChecks.suppress(stack, "max-pods", "Left over.");

    const { findings, suppressions } = NetworkReport.of(app);
    expect(findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual([
      "aks-reserved-range ab/cluster",
      "system-pool a/cluster",
    ]);
    expect(suppressions).toEqual([
      {
        rule: "aks-reserved-range",
        path: "a",
        reason: "Agreed with support.",
        findings: [expect.objectContaining({ path: "a/cluster" })],
      },
      { rule: "max-pods", path: "a", reason: "Left over.", findings: [] },
    ]);
    expect(Testing.synth(stack, true)).toContain("172.30.0.0/16");
  });

  test("works on any construct that takes part in the finding", () => {
    const { stack, network } = newNetwork({ addressSpace: ["10.1.0.0/26"] });
    const cluster = new AdvancedNetworkingCluster(stack, "cluster", { network });
    expect(verdicts(problemsOf(stack))).toEqual(["error subnet-capacity"]);
    NetworkChecks.suppress(cluster, "subnet-capacity", "Never deployed.");
    expect(problemsOf(stack)).toEqual([]);
  });

  test("needs a reason and a real rule", () => {
    const stack = newStack();
    expect(() => NetworkChecks.suppress(stack, "max-pods", " ")).toThrow("needs a reason");
    expect(() => NetworkChecks.suppress(stack, "max-pods", undefined as any)).toThrow("needs a reason");
    expect(() => NetworkChecks.suppress(stack, "subnet_capacity", "Because.")).toThrow(
      /no rule "subnet_capacity".* such as subnet-capacity/,
    );
  });
});
