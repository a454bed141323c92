import {
  DefaultTokenResolver,
  Lazy,
  StringConcat,
  type TerraformProvider,
  TerraformStack,
  Token,
  Tokenization,
} from "cdktf";
import type { Construct } from "constructs";
import { memoize } from "../../core/common/memoize";
import { type Major, majorsOf } from "../../core/model/azurerm-majors";
import { overrideAt } from "../../synth/cdktf-patches";
import { declareFact } from "../../synth/facts";
import { azureProviders } from "../input/providers";

const declareOnce = memoize((stack: TerraformStack): void => {
  declareFact(stack, "declared_provider", { constraint: Lazy.stringValue({ produce: () => constraintOf(stack) }) });
});

/** Tells the checks that the constructs write to this construct's stack, and which versions of azurerm that allows. */
export function declareProvider(construct: Construct): void {
  declareOnce(TerraformStack.of(construct));
}

/** Tells the checks that a prop needs this version of azurerm. */
export function needProvider(construct: Construct, prop: string, version: string): void {
  declareProvider(construct);
  declareFact(construct, "declared_provider_need", { prop, version });
}

/** The major version that the stack will run. Undefined if its constraint leaves that open, which the checks refuse. */
export function majorOf(stack: TerraformStack): Major | undefined {
  const [major, other] = majorsOf(constraintOf(stack) ?? "");
  return other ? undefined : major;
}

/** Undefined for a stack with no provider, which cdktf refuses. */
function constraintOf(stack: TerraformStack): string | undefined {
  const requirement = ["terraform", "required_providers", "azurerm"];
  const overrides = [overrideAt(stack, ...requirement, "version"), overrideAt(stack, ...requirement)];
  const override = overrides.find((value) => typeof value === "string");
  if (override !== undefined) return resolved(stack, override);
  // An override of null or undefined removes the bindings' pin.
  if (overrides[1] instanceof Object && "version" in overrides[1]) return "";
  const provider = anyProviderOf(stack);
  const { providerVersion, providerVersionConstraint } = provider?.terraformGeneratorMetadata ?? {};
  return provider && (providerVersion ?? providerVersionConstraint ?? "");
}

const providers = new WeakMap<TerraformStack, TerraformProvider>();

/** The search walks the whole stack, and every cluster asks. All of a stack's providers come from the same bindings. */
function anyProviderOf(stack: TerraformStack): TerraformProvider | undefined {
  const provider = providers.get(stack) ?? azureProviders(stack)[0];
  if (provider) providers.set(stack, provider);
  return provider;
}

function resolved(scope: TerraformStack, text: string): string {
  if (!Token.isUnresolved(text)) return text;
  return String(Tokenization.resolve(text, { scope, resolver: new DefaultTokenResolver(new StringConcat()) }));
}
