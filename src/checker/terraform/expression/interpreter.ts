import { pathInCause } from "../data-files";
import { FUNCTIONS, invoke } from "../functions";
import type { FileFunctions } from "../functions/files";
import type { TerraformFunction } from "../functions/signature";
import { Opaque, type Term } from "../instance";
import { atMost, Failure, OpenObject, peel, plain, Referenced, SPLAT, type Traced } from "../traced";
import { pairsOf, select } from "../values/access";
import { deeper, reserveElements, spend } from "../values/limits";
import { LongNumber, parseNumber } from "../values/numbers";
import { asBool, asItems, asText, isNull, joinTexts, orUnknown } from "../values/operands";
import { Refusal, refuse, Undecided, undecided, undecidedBecause } from "../values/outcomes";
import { isSurelyText } from "../values/type";
import { waitsOnProbe } from "../withheld";
import { reconcile, reconcileWithFailed } from "./conditional";
import { type GivenTemplate, givenTemplate } from "./given-template";
import { applyBinary, applyUnary } from "./operators";
import { withOperands } from "./partial-results";
import type { Access, Call, Conditional, Expression, Loop, Step } from "./syntax";
import type { Unknowns } from "./unknowns";

/** Gives the names in an expression their meaning. */
export interface Scope {
  /** The value of `local.plan["nodes"]` is `lookUp("local", ["plan", "nodes"])`. */
  lookUp(root: string, keys: readonly Term[]): Traced;
}

/** The steps charged for throwing an error. Most of the time goes into building its stack trace. */
const STEPS_PER_ERROR = 50;
const STEPS_PER_ATTRIBUTE = 3;

/**
 * Functions whose result reveals only a little of a text. Synth must not record the whole text for their sake, since it
 * may be a secret.
 */
const PARTIAL_READERS = new Set(["length", "md5", "sha1", "sha256", "csvdecode", "jsondecode", "yamldecode"]);

const UNREADABLE: Expression = { kind: "unreadable", cause: "an expression that the checks cannot evaluate" };

/** Evaluates one expression. It throws a Refusal where Terraform fails, and gives an Opaque for what is not known. */
export class Interpreter {
  private variables: ReadonlyMap<string, Traced> | undefined;
  /**
   * The unknowns so far that could turn out to be errors. With one of these, the result of `try` or `can` is unknown.
   */
  private readonly doubts: Opaque[] = [];
  private readonly unknownsRead: Opaque[] = [];
  private isInTemplate = false;

  constructor(
    private readonly scope: Scope,
    private readonly unknowns: Unknowns,
    private readonly files: FileFunctions,
  ) {}

  value(expression: Expression): Traced {
    return expression.kind === "literal" ? expression.value : deeper(() => this.compound(expression));
  }

  private compound(expression: Exclude<Expression, { kind: "literal" }>): Traced {
    switch (expression.kind) {
      case "access":
        return this.access(expression);
      case "name":
        return this.access({ kind: "access", target: expression, steps: [] });
      case "number":
        return this.apply("a number", [], () => parseNumber(expression.digits));
      case "template":
        return this.concatenate(this.values(expression.parts));
      case "joined": {
        const texts = this.value(expression.loop);
        return texts instanceof Opaque ? texts : this.concatenate(asItems(texts));
      }
      case "tuple":
        return this.values(expression.items);
      case "object":
        return this.object(expression.entries.map(([key, value]) => [this.value(key), this.value(value)]));
      case "unary": {
        const operand = this.value(expression.operand);
        return this.apply(`the operator ${expression.operator}`, [operand], () =>
          applyUnary(expression.operator, operand),
        );
      }
      case "binary":
        return this.binary(expression.operator, expression.left, expression.right);
      case "conditional":
        return this.conditional(expression);
      case "loop":
        return this.apply("a for expression", [], () => this.loop(expression));
      case "call":
        return this.call(expression);
      case "unreadable":
        return this.doubt(this.unknowns.anonymous(expression.cause));
    }
  }

  private values(expressions: readonly Expression[]): Traced[] {
    spend(expressions.length);
    return expressions.map((expression) => this.value(expression));
  }

  /**
   * Runs an operation, and turns `Undecided` into an unknown. The same operation on the same `operands` gives an equal
   * unknown. With no operands listed, the unknown equals no other.
   */
  private apply(operation: string, operands: readonly Traced[], run: () => Traced): Traced {
    try {
      return run();
    } catch (error) {
      spend(STEPS_PER_ERROR);
      if (error instanceof Refusal) error.message ||= `${operation} that Terraform will refuse`;
      if (!(error instanceof Undecided)) throw error;
      const { unknown, message } = error;
      if (!unknown)
        return this.doubt(this.unknowns.anonymous(message || `${operation} that the checks cannot evaluate`));
      return this.doubt(
        operands.length > 0 ? this.unknowns.resultOf(operation, operands, unknown) : this.unknowns.after(unknown),
      );
    }
  }

  private doubt(unknown: Opaque): Opaque {
    this.doubts.push(unknown);
    this.unknownsRead.push(unknown);
    return unknown;
  }

  /** Evaluates an expression whose failure does not fail the whole, and returns a `Refusal` in place of throwing it. */
  private attempt(expression: Expression): { readonly result: Traced | Refusal; readonly doubt?: Opaque } {
    const before = this.doubts.length;
    try {
      return { result: this.value(expression), doubt: this.doubts[before] };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      spend(STEPS_PER_ERROR);
      return { result: error };
    } finally {
      this.doubts.length = before;
    }
  }

  private access({ target, steps }: Access): Traced {
    const keys = steps.map((step) => this.key(step));
    const isGlobal = target.kind === "name" && !this.variables?.has(target.name);
    const found = isGlobal
      ? this.scope.lookUp(target.name, keys)
      : this.index(target.kind === "name" ? this.variables!.get(target.name)! : this.value(target), keys);
    if (found instanceof Failure) refuse(found.cause);
    const value = peel(found);
    // A bare name may be a piece of a password that holds `${`, so no cause may quote it.
    if (isGlobal && keys.length === 0 && value instanceof Opaque) return this.value(UNREADABLE);
    const isWholeValue = keys.length <= Number(isGlobal && (target.name === "var" || target.name === "local"));
    if (value instanceof Opaque && !isSurelyText(value)) {
      if (isWholeValue || value instanceof OpenObject) this.unknownsRead.push(value);
      else this.doubt(value);
    }
    return found;
  }

  private key(step: Step): Term {
    if (step === "splat") return SPLAT;
    const key = this.value(step);
    if (key instanceof LongNumber) return this.unknowns.anonymous("an index that is not a whole number");
    const term = plain(key);
    return typeof term === "object" && !(term instanceof Opaque) ? refuse("an index that Terraform will refuse") : term;
  }

  private index(target: Traced, keys: readonly Term[]): Traced {
    return this.apply("an index", [target, ...keys], () => select(target, keys));
  }

  private concatenate(parts: readonly Traced[]): Traced {
    return this.apply("a template", [], () => {
      const texts = parts.map((part) => orUnknown(part, asText));
      // A null in a template is an error.
      for (const text of texts) if (text instanceof Opaque && !isSurelyText(text)) this.doubt(text);
      return joinTexts(texts);
    });
  }

  private object(entries: readonly (readonly [Traced, Traced])[]): Traced {
    spend(STEPS_PER_ATTRIBUTE * entries.length);
    return this.apply("an object", [], () => Object.fromEntries(entries.map(([key, value]) => [asText(key), value])));
  }

  private binary(operator: string, left: Expression, right: Expression): Traced {
    if (operator === "&&" || operator === "||") return this.logical(operator, left, right);
    const [a, b] = [this.value(left), this.value(right)];
    const hasLiteral = left.kind === "number" || right.kind === "number";
    const result = this.apply(`the operator ${operator}`, [a, b], () => applyBinary(operator, a, b, hasLiteral));
    return waitsOnProbe(result, true) && [a, b].some((one) => one === null || one === "")
      ? this.withheldValue()
      : result;
  }

  /**
   * An unknown that hides the probe behind it, so that synth does not record the value. It is used where only a text's
   * presence, length, hash or one JSON field is needed, and where the value would leave the result unknown anyway.
   */
  private withheldValue(): Opaque {
    return this.doubt(this.unknowns.anonymous("a value that is withheld"));
  }

  /** Either operand can decide the result alone, and then an error in the other does not count. */
  private logical(operator: "&&" | "||", left: Expression, right: Expression): Traced {
    const decisive = operator === "||";
    const sides = [this.attempt(left), this.attempt(right)];
    const operands = sides.flatMap(({ result }) => (result instanceof Refusal ? [] : [result]));
    return this.apply(`the operator ${operator}`, operands.length === 2 ? operands : [], () => {
      // Terraform takes a null for false in some places and refuses it in others.
      if (operands.some(isNull)) undecided();
      const flags = sides.map(({ result }) => (result instanceof Refusal ? result : orUnknown(result, asBool)));
      const deciding = sides[flags.indexOf(decisive)];
      for (const { doubt } of deciding ? [deciding] : sides) if (doubt) this.doubt(doubt);
      if (deciding) return decisive;
      const unknown = flags.find((flag) => flag instanceof Opaque);
      return unknown ? undecided(unknown) : operands.length === 2 ? !decisive : refuse();
    });
  }

  private conditional({ condition, whenTrue, whenFalse }: Conditional): Traced {
    const test = this.value(condition);
    const bare = peel(test);
    if (bare instanceof Opaque) {
      const results = [whenTrue, whenFalse].map((branch) => this.attempt(branch).result);
      const operands = results.some((result) => result instanceof Refusal) ? [] : [test, ...(results as Traced[])];
      return this.apply("a conditional", operands, () => undecided(bare));
    }
    return this.apply("a conditional", [], () => {
      const [taken, skipped] = asBool(test) ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
      const chosen = this.value(taken);
      const { result: other } = this.attempt(skipped);
      if (!(other instanceof Refusal)) return reconcile(chosen, other);
      return reconcileWithFailed(chosen, skipped, (part) => this.attempt(part).result);
    });
  }

  private loop({ keyName, valueName, collection, key, value, groups, filter }: Loop): Traced {
    const pairs = pairsOf(this.value(collection));
    reserveElements(pairs.length);
    const outer = this.variables;
    const variables = (this.variables = new Map(outer));
    const items: Traced[] = [];
    const grouped = new Map<string, Traced[]>();
    let undecidedFilter: Opaque | undefined;
    try {
      if (filter && pairs.length === 0) {
        // Terraform tries the condition even when there is nothing to filter.
        for (const name of [keyName ?? valueName, valueName])
          variables.set(name, this.unknowns.anonymous("an element"));
        const { result } = this.attempt(filter);
        if (result instanceof Refusal) throw result;
        if (!(peel(result) instanceof Opaque)) asBool(result);
      }
      for (const pair of pairs) {
        if (keyName) variables.set(keyName, pair[0]);
        variables.set(valueName, pair[1]);
        const isKept = !filter || orUnknown(this.value(filter), asBool);
        if (isKept instanceof Opaque) {
          // Modules often use such a filter to drop the nulls from an object. One unknown attribute should not make all
          // the other attributes unknown.
          const name = key && !groups && this.attempt(key).result;
          if (typeof name !== "string" || grouped.has(name)) return undecided(isKept);
          grouped.set(name, [this.unknowns.after(isKept)]);
          undecidedFilter ??= isKept;
        }
        if (isKept !== true) continue;
        const name = key && asText(this.value(key));
        if (name !== undefined && !grouped.has(name)) grouped.set(name, []);
        else if (undecidedFilter) undecided(undecidedFilter);
        else if (name !== undefined && !groups) refuse("a for expression that gives one key twice");
        (name === undefined ? items : grouped.get(name)!).push(this.value(value));
      }
    } finally {
      this.variables = outer;
    }
    if (!key) return items;
    const object = Object.fromEntries([...grouped].map(([name, group]) => [name, groups ? group : group[0]!]));
    return undecidedFilter ? this.doubt(atMost(object, this.unknowns.after(undecidedFilter))) : object;
  }

  private call({ name: qualified, args, expands }: Call): Traced {
    const name = qualified.replace(/^core::/, "");
    const operation = `a call of ${name}()`;
    if (name === "try" && !expands) return this.firstSuccess(args);
    if (name === "can" && !expands && args.length === 1) {
      return this.succeeds(args[0]!);
    }
    const given = this.values(args);
    if (name === "sensitive") return this.unknowns.secret("a sensitive value");
    const implementation = FUNCTIONS.get(name) ?? this.files.get(name) ?? this.templateFunction(name, args);
    const result = this.apply(operation, expands ? [...given, "..."] : given, () => {
      const operands = expands ? [...given.slice(0, -1), ...asItems(given.at(-1)!)] : given;
      if (implementation) return invoke(implementation, operands);
      // A function that the checks do not implement may give a new value at each call, as uuid() does.
      const unknown = operands.map(peel).find((operand) => operand instanceof Opaque);
      return unknown ? this.doubt(this.unknowns.after(unknown)) : undecided();
    });
    if (PARTIAL_READERS.has(name) ? waitsOnProbe(result, true) : !implementation && waitsOnProbe(result, false)) {
      return this.withheldValue();
    }
    if ((name === "file" || name === "templatefile") && result instanceof Opaque && waitsOnProbe(result, true)) {
      // The probe is in the file's path and not in its text, so a partial reader of the text must not hide it.
      return new Opaque(`the file at ${result.cause}`, result.text, result.provenance);
    }
    return result instanceof Opaque && !expands ? withOperands(result, name, given) : result;
  }

  private templateFunction(name: string, [first]: readonly Expression[]): TerraformFunction | undefined {
    if (name === "templatefile") {
      return (file, vars) => {
        const path = asText(file);
        const template = givenTemplate(this.files.textOf(path), vars, `the template ${pathInCause(path)}`);
        return this.files.from(path, this.render(template));
      };
    }
    // Terraform takes only a reference for the template, where OpenTofu takes any expression.
    return name === "templatestring" && (first?.kind === "access" || first?.kind === "name")
      ? (text, vars) => this.render(givenTemplate(asText(text), vars, "a templatestring()"))
      : undefined;
  }

  private render({ expression, variables }: GivenTemplate): Traced {
    if (this.isInTemplate) undecidedBecause("a template that renders another, which only OpenTofu allows");
    const outer = this.variables;
    [this.variables, this.isInTemplate] = [variables, true];
    try {
      return this.value(expression);
    } finally {
      [this.variables, this.isInTemplate] = [outer, false];
    }
  }

  private succeeds(expression: Expression): Traced {
    const before = this.unknownsRead.length;
    const { result, doubt } = this.attempt(expression);
    if (result instanceof Refusal) return false;
    // Elsewhere an unknown is assumed to have a type that fits. `can` is often used to test exactly that, so any
    // unknown that was read makes its result unknown.
    const unknown = doubt ?? (expression.kind === "access" ? undefined : this.unknownsRead[before]);
    return unknown ? this.unknowns.after(unknown) : true;
  }

  private firstSuccess(args: readonly Expression[]): Traced {
    for (const [at, arg] of args.entries()) {
      const { result, doubt } = this.attempt(arg);
      if (result instanceof Refusal) continue;
      if (!doubt) return result;
      this.doubt(doubt);
      // A reference to an attribute that only an apply fills in is returned as it is, so that the checks can still tell
      // which resource is meant.
      const isPending = result instanceof Referenced && result.value instanceof Opaque;
      return isPending || at === args.length - 1 ? result : this.unknowns.after(doubt);
    }
    return refuse("a call of try() that Terraform will refuse");
  }
}
