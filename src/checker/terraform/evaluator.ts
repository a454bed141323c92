import type { DataFiles } from "./data-files";
import { Interpreter, type Scope } from "./expression/interpreter";
import { parseTemplate } from "./expression/parser";
import type { Expression } from "./expression/syntax";
import { Unknowns } from "./expression/unknowns";
import { FileFunctions } from "./functions/files";
import { isRecord, Opaque, type Term } from "./instance";
import { peel, type Traced } from "./traced";
import { select } from "./values/access";
import { deeper, Reserve } from "./values/limits";
import { asText } from "./values/operands";
import { OverLimit, Refusal, Undecided } from "./values/outcomes";
import { onceForEachText } from "./values/text-cache";

export type { Scope };

/** Shared by all evaluators, since the roots of a repository call the same modules. */
const parse = onceForEachText(parseTemplate);

/** Evaluates values of Terraform JSON. A result is either exactly what Terraform would give, or unknown. */
export class Evaluator {
  private readonly files: FileFunctions;
  private readonly unknowns: Unknowns;
  private readonly reserve = new Reserve();

  /**
   * @param name Is part of each unknown's symbol. Evaluators need different names, or their unknowns could seem equal.
   */
  constructor(name = "value", files?: DataFiles) {
    this.files = new FileFunctions(files);
    this.unknowns = new Unknowns(name);
  }

  evaluate(written: unknown, scope: Scope): Traced {
    if (typeof written === "string") {
      return written.includes("{") ? this.evaluateParsed(parse(written), scope) : written.normalize();
    }
    if (Array.isArray(written))
      return this.guarded(() => deeper(() => written.map((item) => this.evaluate(item, scope))));
    return isRecord(written)
      ? this.guarded(() => deeper(() => this.object(written, scope)))
      : ((written ?? null) as Term);
  }

  evaluateParsed(expression: Expression, scope: Scope): Traced {
    return this.guarded(() => new Interpreter(scope, this.unknowns, this.files).value(expression));
  }

  /**
   * The part of a value that the keys lead to. A missing part gives a `Failure`, which `try` and `can` treat as an
   * error.
   */
  index(target: Traced, keys: readonly Term[]): Traced {
    if (keys.length === 0) return target;
    return this.guarded(() => {
      try {
        return select(target, keys);
      } catch (error) {
        if (error instanceof Refusal)
          return this.failure(error.message || "an element that the configuration does not hold");
        throw error;
      }
    });
  }

  /** An unknown that equals no other. */
  anonymous(cause: string): Opaque {
    return this.unknowns.anonymous(cause);
  }

  /** What a scope gives for a sensitive value. */
  secret(cause: string): Opaque {
    return this.unknowns.secret(cause);
  }

  /** What a scope returns for a lookup that Terraform is sure to refuse, and that `try` and `can` would catch. */
  failure(cause: string): Opaque {
    return this.unknowns.failure(cause);
  }

  private object(written: Record<string, unknown>, scope: Scope): Traced {
    const entries: [string, Traced][] = [];
    for (const [name, item] of Object.entries(written)) {
      const key = this.evaluate(name, scope);
      const bare = peel(key);
      if (bare instanceof Opaque) return this.unknowns.after(bare);
      entries.push([asText(key), this.evaluate(item, scope)]);
    }
    return Object.fromEntries(entries);
  }

  private guarded(work: () => Traced): Traced {
    try {
      return this.reserve.metered(work);
    } catch (error) {
      if (error instanceof OverLimit) return this.anonymous(error.message);
      if (error instanceof Refusal) return this.anonymous(error.message || "an expression that Terraform will refuse");
      if (!(error instanceof Undecided)) throw error;
      return error.unknown
        ? this.unknowns.after(error.unknown)
        : this.anonymous(error.message || "an expression that the checks cannot evaluate");
    }
  }
}
