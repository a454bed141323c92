import { TerraformVariable } from "cdktf";
import { Egress, NetworkChecks, NetworkReport, NextHop } from "../../src";
import * as build from "../../src/checker/report/build";
import { renderHtml } from "../../src/checker/report/html/page";
import { renderMarkdown } from "../../src/checker/report/markdown/document";
import { code, codeBlock, markdownTable, markdownText } from "../../src/checker/report/markdown/syntax";
import { presentable } from "../../src/checker/report/shown";
import { isEarlierResult } from "../../src/cli/formats/earlier-result";
import { inspect } from "../../src/synth/inspect";
import { findingsOf, loadExample, newStack, rawStack, synth } from "../support/apps";
import { REFUSED_EXAMPLE, VALID_EXAMPLES } from "../support/examples";
import { FIREWALL, htmlOf, hub, markdownOf, rowsUnder, spoke, visibleText } from "./support";

describe("findings", () => {
  test("appear with their rule, path, message and fix", () => {
    const app = loadExample(REFUSED_EXAMPLE);
    const [markdown, page] = [markdownOf(app), visibleText(htmlOf(app))];

    expect(markdown).toContain("**2 errors** · 0 warnings");
    expect(page).toContain("2 errors 0 warnings");
    for (const { rule, path, message, fix } of findingsOf(app)) {
      expect(markdown).toContain(`- **error** \`${rule}\` at \`${path}\`: ${message}\n  - Fix: ${fix}`);
      expect(page).toContain(`error ${rule} ${path} ${message} Fix: ${fix}`);
    }
  });

  test("that are notes have a section after the errors and warnings, and their own count", () => {
    const app = loadExample(REFUSED_EXAMPLE);
    const inspection = inspect(app, [app]);
    const note = { severity: "note", rule: "advice", path: "shop", message: "True.", fix: "consider it." } as const;
    const report = build.buildReport({ ...inspection, findings: [...inspection.findings, note] });
    const [markdown, html] = [renderMarkdown(report), renderHtml(report)];

    expect(markdown).toContain("**2 errors** · 0 warnings · **1 note** · 0 unchecked values");
    expect(markdown).toMatch(/## Findings\n[^]*## Notes\n\n- \*\*note\*\* `advice` at `shop`: True\./);
    expect(visibleText(html)).toMatch(/0 warnings 1 note .* Findings .* Notes note advice shop True\. Fix: consider/);
    expect([markdown, html].map((text) => text.match(/advice/g)?.length)).toEqual([1, 1]);
    expect([markdown, html].map(isEarlierResult)).toEqual([true, true]);
  });

  test("that are unchecked take one row for each unknown value, with its rules", () => {
    const stack = newStack();
    spoke({}, { serviceCidr: new TerraformVariable(stack, "services", {}).stringValue }, stack);
    const message = "network_profile.service_cidr depends on the variable var.services.";
    const rules = findingsOf(stack).flatMap((finding) => (finding.message === message ? finding.rule : []));

    expect(rules.length).toBeGreaterThan(2);
    expect(rowsUnder("Unknown", stack).filter((row) => row[1] === message)).toEqual([
      ["test/shop", message, rules.join(", ")],
    ]);
    expect(visibleText(htmlOf(stack)).split(message)).toHaveLength(2);
  });
});

test("suppressions show their reasons, and unused ones are marked", () => {
  const { stack, cluster } = spoke({}, { systemPool: { count: 40 } });
  NetworkChecks.suppress(cluster, "subnet-capacity", "Never scaled up.");
  NetworkChecks.suppress(stack.node.root, "retired-feature", "Left over.");

  expect(rowsUnder("Reason", stack.node.root)).toEqual([
    ["subnet-capacity", "test/shop", "Never scaled up.", "hides 1 finding"],
    ["retired-feature", "the app", "Left over.", "unused"],
  ]);
  expect(visibleText(htmlOf(stack.node.root))).toMatch(/Never scaled up\. hides 1 finding .* Left over\. unused/);
});

test("an app with no network gives the counts alone", () => {
  expect(markdownOf(newStack())).toBe(
    "# Network report\n\n0 errors · 0 warnings · 0 unchecked values · 0 hub requests\n",
  );
});

test.each([...VALID_EXAMPLES, REFUSED_EXAMPLE])("%s gives a self-contained page with nothing internal", (file) => {
  const app = loadExample(file);
  const html = htmlOf(app);

  expect(html).toMatch(/^<!doctype html>/);
  expect(html).not.toMatch(/<(script|link|img|iframe)|\b(src|href)=|url\(|@import/);
  expect(html + markdownOf(app)).not.toMatch(/[⟨⟩]|\/Default|TfToken|undefined|NaN|\[object/);
});

test("a cluster in a subnet that is wholly unknown shows as unknown", () => {
  const pool = { name: "system", vnet_subnet_id: "${var.subnet}" };
  const cluster = {
    name: "${var.name}",
    default_node_pool: pool,
    network_profile: { outbound_type: "userDefinedRouting" },
  };
  const stack = rawStack({ azurerm_kubernetes_cluster: { cluster } });

  expect(rowsUnder("Range", stack)[0]).toEqual(["unknown", "VNet", "(unknown)", ""]);
  expect(markdownOf(stack)).toContain("on the firewall (address unknown)");
  expect(htmlOf(stack) + markdownOf(stack)).not.toMatch(/[⟨⟩]|undefined|NaN/);
});

test("symbols, tokens and control characters are replaced in every string", () => {
  const data = { list: ["a/⟨var.x⟩/b", "${TfToken[TOKEN.1]}"], nested: { text: "a\r\nb\u202Ec", number: 1 } };
  expect(presentable(data)).toEqual({ list: ["a/(unknown)/b", "(unknown)"], nested: { text: "a b c", number: 1 } });
});

test("the order of declaration changes nothing", () => {
  const [forwards, backwards] = [
    [4, 8],
    [8, 4],
  ].map((octets) => {
    const { stack, network, cluster } = spoke({ hub, egress: Egress.virtualAppliance(FIREWALL) });
    for (const octet of octets) {
      cluster.addNodePool(`p${octet}`, { subnet: network.addSubnet(`s${octet}`, { cidr: `10.1.${octet}.0/24` }) });
    }
    return markdownOf(stack) + htmlOf(stack);
  });
  expect(backwards).toBe(forwards);
});

test("report data is built once, and not for synth or findings", () => {
  const buildReport = jest.spyOn(build, "buildReport");
  const { stack } = spoke();
  synth(stack);
  const report = NetworkReport.of(stack);

  expect([report.findings, report.suppressions, buildReport.mock.calls]).toEqual([[], [], []]);
  report.toMarkdown();
  report.toHtml();
  expect(buildReport).toHaveBeenCalledTimes(1);
  buildReport.mockRestore();
});

describe("a hostile name", () => {
  const NAME = 'a|b `c` ``` "><img src=x onerror=y> [d](https://example.com) @team #12 *e*\n# f &amp;';

  function hostileStack() {
    const { stack, network, cluster } = spoke({
      name: NAME,
      hub,
      routes: [{ name: NAME, addressPrefix: "0.0.0.0/0", nextHop: NextHop.virtualAppliance(FIREWALL) }],
    });
    cluster.addNodePool("apps", { subnet: network.addSubnet(NAME, { cidr: "10.1.4.0/24" }) });
    NetworkChecks.suppress(cluster, "retired-feature", NAME);
    return stack;
  }

  test("stays text in HTML", () => {
    const html = htmlOf(hostileStack());
    expect(html).not.toMatch(/<img|"><img/);
    expect(visibleText(html)).toContain(`Cluster subnet ${NAME.replace("\n", " ")} 10.1.4.0/24`);
  });

  test("is only ever inside code in Markdown", () => {
    const markdown = markdownOf(hostileStack());
    const prose = markdown
      .replace(/^(`{3,})(?:text|mermaid)\n.*?\n\1$/gms, "")
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "");

    expect(markdown).toContain("@team");
    expect(prose).not.toMatch(/`|<img|@|\[|https:|#12|\*e\*|&|^# f/m);
  });

  test("adds no cell to a Markdown table", () => {
    const tables = markdownOf(hostileStack())
      .trimEnd()
      .split("\n\n")
      .filter((block) => block.startsWith("|"));
    const widths = tables.map((rows) => new Set(rows.split("\n").map((row) => row.split(/(?<!\\)\|/).length)).size);
    expect(widths).toEqual([1, 1, 1, 1, 1]);
  });

  test.each([
    ["see www.example.com", "see `www.example.com`"],
    ["ask @team about GH-12", "ask `@team` about `GH-12`"],
    ["_a_ ~b~ $c$ :smile: a\\", "`_a_` `~b~` `$c$` `:smile:` `a\\`"],
    ['Fix: max_pods of "a" (10.0.0.0/8 -> None).', 'Fix: max_pods of "a" (10.0.0.0/8 -> None).'],
  ])("prose %s", (prose, expected) => {
    expect(markdownText(prose)).toBe(expected);
  });

  test("cannot close its own code span, block or cell", () => {
    expect(code("`a``")).toBe("``` `a`` ```");
    expect(codeBlock("````")).toBe("`````text\n````\n`````");
    expect(markdownTable(["h"], [["a\\|b"]])).toContain("| a\\\\\\|b |");
  });
});

describe("a secret", () => {
  const everything = (stack: ReturnType<typeof newStack>) => {
    const report = NetworkReport.of(stack);
    return JSON.stringify([report.toHtml(), report.toMarkdown(), report.hubRequests, report.findings]);
  };

  test.each(["hunter2", "Long-hunter2-Passw0rd!", "hunter2${", "${hunter2 !}", '${bcrypt("hunter2")}'])(
    "written as the password %s is not shown",
    (password) => {
      const { stack, cluster } = spoke({}, { windowsAdmin: { username: "aksadmin", password } });
      cluster.addWindowsNodePool("win");

      expect(everything(stack)).toMatch(/password/);
      expect(everything(stack)).not.toContain("hunter2");
    },
  );

  test("in a variable's default, a service principal or a proxy URL is not shown", () => {
    const stack = newStack();
    const password = new TerraformVariable(stack, "admin", { sensitive: true, default: "hunter2" }).stringValue;
    const { cluster } = spoke({}, { windowsAdmin: { username: "aksadmin", password } }, stack);
    cluster.resource.putServicePrincipal({ clientId: "id", clientSecret: "hunter2" });
    cluster.resource.putHttpProxyConfig({ httpsProxy: "http://user:hunter2@proxy.invalid" });

    expect(everything(stack)).toContain("admin_password is left for Terraform");
    expect(everything(stack)).not.toContain("hunter2");
  });
});
