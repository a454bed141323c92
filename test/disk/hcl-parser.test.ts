import { parseHcl } from "../../src/checker/disk/hcl-parser";

test("a wake-up that comes before the answer is not taken for a time-out", () => {
  const wait = jest.spyOn(Atomics, "wait").mockReturnValueOnce("ok");
  try {
    expect(parseHcl([{ path: "main.tf", text: "locals {\n  a = 1\n}\n" }], () => {})).toEqual([{ locals: [{ a: 1 }] }]);
  } finally {
    wait.mockRestore();
  }
});

test.each([
  ["a syntax error", "a = ", () => {}, /^b\.tf:1: /],
  ["a crash", `a = ${"!".repeat(1e5)}true`, () => {}, /^b\.tf: The HCL parser gave up/],
  ["a refusal", "", ({ path }: { path: string }) => expect(path).not.toBe("b.tf"), /b\.tf/],
])("after %s in one of several files, the next caller gets its own replies", (_, text, check, message) => {
  const files = [
    { path: "a.tf", text: "a = 1" },
    { path: "b.tf", text },
    { path: "c.tf", text: "c = 3" },
  ];
  expect(() => parseHcl(files, check)).toThrow(message);
  expect(parseHcl([{ path: "d.tf", text: "d = 4" }], () => {})).toEqual([{ d: 4 }]);
});
