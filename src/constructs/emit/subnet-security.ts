import { NetworkSecurityGroup } from "@cdktf/provider-azurerm/lib/network-security-group";
import { NetworkSecurityRule } from "@cdktf/provider-azurerm/lib/network-security-rule";
import { Construct } from "constructs";
import { azureName } from "../wiring/azure-name";
import type { SecurityRuleSpec } from "../wiring/declarations";
import { spreadRanges } from "./assigned-ranges";
import { childId, OWN_RESOURCE } from "./construct-ids";
import { ManagedChildren } from "./managed-children";
import type { Placement } from "./placement";
import { reference } from "./reference";

/** A subnet's NSG. Its rules are resources of their own, so that others can add theirs. */
export class SubnetSecurity extends Construct {
  readonly resource: NetworkSecurityGroup;
  readonly id: string;
  readonly rules = new ManagedChildren<SecurityRuleSpec, NetworkSecurityRule>(this, {
    plural: "rules",
    create: (spec) => this.createRule(spec),
    // Only the library's own rules change, and only in their lists of ranges and ports.
    update: (rule, { sources, destinations, ports }) => {
      if (!single(ports)) rule.destinationPortRanges = [...ports];
      if (!single(sources)) rule.sourceAddressPrefixes = spreadRanges(sources);
      if (!single(destinations)) rule.destinationAddressPrefixes = spreadRanges(destinations);
    },
  });
  private nameReference?: string;

  constructor(
    scope: Construct,
    vnetName: string,
    subnetName: string,
    private readonly placement: Placement,
  ) {
    super(scope, "@nsg");
    const name = azureName(80, vnetName, subnetName, "nsg");
    this.resource = new NetworkSecurityGroup(this, OWN_RESOURCE, { ...placement, name });
    this.id = reference(this.resource, "id");
  }

  private createRule(spec: SecurityRuleSpec): NetworkSecurityRule {
    return new NetworkSecurityRule(this, childId(spec.name), {
      provider: this.placement.provider,
      resourceGroupName: this.placement.resourceGroupName,
      networkSecurityGroupName: (this.nameReference ??= reference(this.resource, "name")),
      name: spec.name,
      priority: spec.priority,
      direction: spec.direction,
      access: spec.access,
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

/** Azure takes a tag or "*" only in the singular attributes. */
function single([only, ...rest]: readonly string[]): string | undefined {
  return rest.length === 0 && /^(\*|[a-z][\w.-]*)$/i.test(only ?? "") ? only : undefined;
}

function many(values: readonly string[]): string[] | undefined {
  return single(values) ? undefined : spreadRanges(values);
}
