import { progressLine } from "../../src/cli/progress-line";

test("progress replaces the terminal's line, and never wraps", () => {
  const write = jest.fn();
  const show = progressLine({ isTTY: true, columns: 10, write } as any)!;
  for (const text of ["a\nb\x1b", "Reading envs/prod", ""]) show(text);
  expect(write.mock.calls.flat()).toEqual(["\ra b \x1b[K", "\rReading e\x1b[K", "\r\x1b[K"]);
});

test("a pipe gets no progress", () => {
  expect(progressLine({ isTTY: false } as any)).toBeUndefined();
});
