import { codeBlocks, PAGES, readPage } from "./support/pages";
import { isQuotation } from "./support/quotations";
import { typeErrors } from "./support/type-check";

const typeScriptBlocks = (page: string, text?: string) =>
  codeBlocks(page, text).filter(({ language }) => language === "ts" || language === "typescript");

const MISTAKES = [
  ["a syntax error", "const = 1;", /Variable declaration expected/],
  ["a missing export", 'import { Nothing } from "cdktf-aks-vnet";', /no exported member 'Nothing'/],
  ["a missing cdktn export", 'import { Nothing } from "cdktf-aks-vnet/cdktn";', /no exported member 'Nothing'/],
  ["a misused app", "app.deploy();", /'deploy' does not exist on type 'App'/],
  ["a misused stack", "stack.deploy();", /'deploy' does not exist on type 'TerraformStack'/],
  ["a misused network", 'network.addSubnet("apps", { cidr: 24 });', /'number' is not assignable to type 'string'/],
  ["a misused cluster", 'cluster.addNodePool("apps", { count: "3" });', /'string' is not assignable to type 'number'/],
  ["a declaration that is wrong", "const earlier: string = 1;", /'number' is not assignable to type 'string'/],
  ["a name from another block", "console.log(earlier);", /Cannot find name 'earlier'/],
] as const;

const mistakes = typeScriptBlocks("mistakes.md", MISTAKES.map(([, code]) => `~~~ts\n${code}\n~~~\n`).join(""));
const written = PAGES.flatMap((page) => typeScriptBlocks(page)).filter(({ code }) => !isQuotation(code));

let errors: ReturnType<typeof typeErrors>;
beforeAll(() => {
  errors = typeErrors([...written, ...mistakes]);
}, 120_000);

test("every TypeScript block of the manual compiles, or is taken from the project's own code", () => {
  expect(written.length).toBeGreaterThan(0);
  expect(written.flatMap((block) => errors.get(block))).toEqual([]);
});

describe("the check", () => {
  test.each(MISTAKES.map(([name, , message], index) => ({ name, message, index })))(
    "reports $name, with its line",
    ({ message, index }) => {
      const [error] = errors.get(mistakes[index]!)!;
      expect(error).toMatch(message);
      expect(error).toContain(`mistakes.md:${3 * index + 2}: `);
    },
  );

  test("finds blocks under either name, and inside lists", () => {
    const text = "```typescript\none\n```\n\n1. Step\n\n   ```ts title\n   two\n   ```\n\n```sh\nthree\n```\n";
    expect(typeScriptBlocks("page.md", text).map(({ code }) => code)).toEqual(["one\n", "two\n"]);
  });

  test("accepts a quotation at any indentation, but not an altered one", () => {
    const example = readPage("examples/minimal.ts");
    expect(isQuotation(example.replace(/^/gm, "    "))).toBe(true);
    expect(isQuotation(example.replace("new App", "new Application"))).toBe(false);
  });
});
