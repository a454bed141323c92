import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../support/examples";
import { anchors, linkTargets, PAGES, readPage } from "./support/pages";

const HAS_SCHEME = /^[a-z]+:/i;

function brokenLinks(page: string, text: string) {
  return [...new Set(linkTargets(text))].filter((target) => {
    if (HAS_SCHEME.test(target)) return false;
    const [path, anchor] = target.split("#");
    if (!path) return !anchors(text).includes(anchor!);
    const file = join(dirname(page), path);
    if (!existsSync(join(ROOT, file))) return true;
    return anchor !== undefined && file.endsWith(".md") && !anchors(readPage(file)).includes(anchor);
  });
}

test.each(PAGES)("the relative links of %s resolve", (page) => {
  expect(brokenLinks(page, readPage(page))).toEqual([]);
});

test("the check reports missing files and anchors, and nothing else", () => {
  const text = `
# The \`Egress\` class, again

[ok](#the-egress-class-again) [ok](api.md#egress) [ok](../examples) [ok](https://example.com/missing) \`[ok](code.md)\`

| [bad](missing.md) | [bad](#missing) | [bad](api.md#missing) | ![bad](missing.png) |
| --- | --- | --- | --- |
`;
  expect(brokenLinks("docs/page.md", text)).toEqual(["missing.md", "#missing", "api.md#missing", "missing.png"]);
});
