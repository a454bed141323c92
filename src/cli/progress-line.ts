import type { WriteStream } from "node:tty";

const START_OF_LINE = "\r";
const CLEAR_TO_END = "\x1b[K";

/** Gives a function that writes a text over the terminal's current line, which "" clears. Undefined for a pipe or file. */
export function progressLine(stream: WriteStream): ((text: string) => void) | undefined {
  if (!stream.isTTY) return undefined;
  return (text) => {
    // Some terminals wrap as soon as the last column is written, and some report no width.
    const room = (stream.columns || 80) - 1;
    const shown = Array.from(text.replace(/\p{Cc}/gu, " ")).slice(0, room);
    stream.write(`${START_OF_LINE}${shown.join("")}${CLEAR_TO_END}`);
  };
}
