import { NetworkSecurityGroup } from "@cdktf/provider-azurerm/lib/network-security-group";
import { NetworkSecurityRule } from "@cdktf/provider-azurerm/lib/network-security-rule";
import { SubnetNetworkSecurityGroupAssociation } from "@cdktf/provider-azurerm/lib/subnet-network-security-group-association";
import type { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import type { Family } from "../address/ip";
import type { Direction } from "../model/security";
import { ruleRanges } from "./known-values";
import { childId, OWN_RESOURCE, type Placement } from "./naming";
import { reference } from "./reference";

export interface SecurityRuleSpec {
  readonly name: string;
  readonly priority: number;
  readonly direction: Direction;
  /** @default "Allow" */
  readonly access?: "Deny";
  readonly protocol: string;
  readonly ports: readonly string[];
  readonly sources: readonly string[];
  readonly destinations: readonly string[];
  /** For a rule that several clusters may ask for: the family of the ranges to pool, or "keep" if it never differs. */
  readonly merge?: Family | "keep";
}

/** A subnet's NSG. Its rules are resources of their own, so that others can add theirs. */
export class SubnetSecurity extends Construct {
  readonly resource: NetworkSecurityGroup;
  private readonly association: SubnetNetworkSecurityGroupAssociation;
  private readonly rules = new Map<string, { resource: NetworkSecurityRule; spec: SecurityRuleSpec }>();
  private nameReference?: string;

  constructor(
    scope: Construct,
    name: string,
    subnetId: string,
    private readonly placement: Placement,
  ) {
    super(scope, "@nsg");
    this.resource = new NetworkSecurityGroup(this, OWN_RESOURCE, { ...placement, name });
    this.association = new SubnetNetworkSecurityGroupAssociation(this, "@association", {
      provider: placement.provider,
      subnetId,
      networkSecurityGroupId: reference(this.resource, "id"),
    });
  }

  get prerequisites(): TerraformResource[] {
    return [this.association, ...[...this.rules.values()].map((rule) => rule.resource)];
  }

  permit(spec: SecurityRuleSpec): void {
    const earlier = this.rules.get(spec.name);
    if (!earlier) {
      this.rules.set(spec.name, { resource: this.createRule(spec), spec });
      return;
    }
    if (!spec.merge || !earlier.spec.merge)
      throw new Error(`${this.node.path} already has a rule "${spec.name}". Choose another name.`);
    if (spec.merge === "keep") return;
    const sources = ruleRanges([...earlier.spec.sources, ...spec.sources], spec.merge);
    const destinations = ruleRanges([...earlier.spec.destinations, ...spec.destinations], spec.merge);
    earlier.resource.sourceAddressPrefixes = sources;
    earlier.resource.destinationAddressPrefixes = destinations;
    earlier.spec = { ...spec, sources, destinations };
  }

  private createRule(spec: SecurityRuleSpec): NetworkSecurityRule {
    // Azure takes a tag or "*" only in the singular attributes.
    const single = ([only, ...rest]: readonly string[]): string | undefined =>
      rest.length === 0 && /^(\*|[a-z][\w.-]*)$/i.test(only ?? "") ? only : undefined;
    const many = (values: readonly string[]): string[] | undefined => (single(values) ? undefined : [...values]);
    return new NetworkSecurityRule(this, childId(spec.name), {
      provider: this.placement.provider,
      resourceGroupName: this.placement.resourceGroupName,
      networkSecurityGroupName: (this.nameReference ??= reference(this.resource, "name")),
      name: spec.name,
      priority: spec.priority,
      direction: spec.direction,
      access: spec.access ?? "Allow",
      protocol: spec.protocol,
      sourcePortRange: "*",
      destinationPortRange: single(spec.ports),
      destinationPortRanges: many(spec.ports),
      sourceAddressPrefix: single(spec.sources),
      sourceAddressPrefixes: many(spec.sources),
      destinationAddressPrefix: single(spec.destinations),
      destinationAddressPrefixes: many(spec.destinations),
    });
  }
}
