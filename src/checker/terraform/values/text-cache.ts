import { cached } from "../../../core/common/memoize";
import { Refusal, Undecided } from "./outcomes";

const MAX_CHARACTERS = 16_000_000;

/**
 * Remembers what a function gives for each text, and that it has no value for one. It forgets everything when it is
 * full, so it may outlive a run.
 */
export function onceForEachText<T>(compute: (text: string) => T): (text: string) => T {
  const outcomes = new Map<string, T | Refusal | Undecided>();
  let characters = 0;
  const attempt = (text: string): T | Refusal | Undecided => {
    characters += text.length;
    if (characters > MAX_CHARACTERS) {
      outcomes.clear();
      characters = text.length;
    }
    try {
      return compute(text);
    } catch (error) {
      if (error instanceof Refusal || error instanceof Undecided) return error;
      throw error;
    }
  };
  return (text) => {
    const outcome = cached(outcomes, text, () => attempt(text));
    if (outcome instanceof Refusal || outcome instanceof Undecided) throw outcome;
    return outcome;
  };
}
