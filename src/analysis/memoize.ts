/** Remembers a result for as long as its subject lives. Each check builds a new model, so nothing goes stale. */
export function memoize<Subject extends object, Result>(
  compute: (subject: Subject) => Result,
): (subject: Subject) => Result {
  const results = new WeakMap<Subject, Result>();
  return (subject) => {
    if (!results.has(subject)) results.set(subject, compute(subject));
    return results.get(subject)!;
  };
}
