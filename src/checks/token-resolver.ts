import {
  DefaultTokenResolver,
  type IPostProcessor,
  type IResolvable,
  type IResolveContext,
  StringConcat,
  type TerraformStack,
  Token,
  Tokenization,
} from "cdktf";
import { isRecord, stackPrefix } from "./terraform/configuration";

/** Private fields of cdktf's Reference token. A contract test pins them. */
interface ReferenceFields {
  readonly identifier?: string;
  readonly originStack?: TerraformStack;
}

const MAX_NESTING = 100;
const UNRESOLVABLE = "${unresolvable}";
const HOLDS_TOKEN = /\{TfToken\[|e\+2\d\d/;

/**
 * Turns tokens into Terraform expressions without preparing the stacks, which would change their output. A reference
 * into another stack keeps that stack as a prefix; cdktf's own resolver would drop it or hide it behind remote state.
 */
export class TokenResolver extends DefaultTokenResolver {
  private readonly strings = new Map<string, unknown>();

  constructor(
    private readonly stack: TerraformStack,
    private readonly stackNumbers: ReadonlyMap<TerraformStack, number>,
  ) {
    super(new StringConcat());
  }

  /** Walks plain data itself and hands cdktf only the tokens, which is several times faster than its walk. */
  plain(value: unknown, ancestors: readonly object[] = []): unknown {
    if (typeof value === "string") return HOLDS_TOKEN.test(value) ? this.resolveText(value) : value;
    if (typeof value === "number") return Token.isUnresolved(value) ? this.resolveFully(value) : value;
    if (typeof value !== "object" || value === null) return value;
    if (ancestors.length > MAX_NESTING || ancestors.includes(value)) return UNRESOLVABLE;
    const path = [...ancestors, value];
    if (Array.isArray(value)) {
      if (value.length === 1 && Token.isUnresolved(value)) return this.resolveFully(value);
      return value.map((item) => this.plain(item, path)).filter((item) => item !== undefined);
    }
    if (Tokenization.isResolvable(value) || !isRecord(value)) return this.resolveFully(value);

    const result: Record<string, unknown> = {};
    for (const [key, item] of Object.entries(value)) {
      if (item === undefined || key === "//") continue;
      if (HOLDS_TOKEN.test(key)) return this.resolveFully(value);
      result[key] = this.plain(item, path);
    }
    return result;
  }

  override resolveToken(token: IResolvable, context: IResolveContext, postProcessor: IPostProcessor): unknown {
    const { identifier, originStack } = token as ReferenceFields;
    const number = originStack && originStack !== this.stack ? this.stackNumbers.get(originStack) : undefined;
    if (number === undefined) return super.resolveToken(token, context, postProcessor);
    const expression = `${stackPrefix(number)}.${identifier}`;
    return context.resolve(context.suppressBraces ? expression : `\${${expression}}`);
  }

  private resolveText(text: string): unknown {
    if (!this.strings.has(text)) this.strings.set(text, this.resolveFully(text));
    return this.strings.get(text);
  }

  private resolveFully(value: unknown): unknown {
    try {
      return Tokenization.resolve(value, { scope: this.stack, resolver: this, preparing: false });
    } catch {
      // A circular or misused token. Synth reports it in cdktf's words; here the value is just unknown.
      return UNRESOLVABLE;
    }
  }
}
